//! The values of one heap in rows of one period each.
//!
//! Each heap is compared with the last one of its column in the table. Those
//! that differ are the exceptions to the period, and are coloured.

use grundy_core::heap::period::Period;
use grundy_core::{Result, Setting, reject, words};

use crate::axis::{Dimension, Extent};
use crate::figure::{ColourBar, Edge, Figure, Ink, Key, Point, Ramp};
use crate::options::Kind;
use crate::panels::Cell;
use crate::sequence::Sequence;
use crate::subject::Subject;

/// Enough rows past the exceptions to show that the values have settled.
const SETTLED_ROWS: usize = 4;

pub(super) fn attempt(subject: &Subject) -> Result<Option<Figure>> {
    if subject.options.wanted_kind() != Kind::Fold {
        return Ok(None);
    }
    let (sequence, mut notes) = Sequence::require(subject)?;
    let Fold { period, note } = Fold::choose(&sequence, subject.options.period)?;
    notes.push(note);
    let width = period.period as usize;
    let heaps = sequence.heaps();
    let shown = heaps.start..heaps.end.min(end_worth_showing(period, heaps.start));

    if shown.end < heaps.end {
        notes.push(format!("shown to {}", words::grouped(shown.end - 1)));
    }
    if subject.shows_outcomes() {
        notes.push("0 loses, 1 wins".to_owned());
    }

    let columns = Extent::new(0.0, (width - 1) as f64);
    let rows = Extent::new(
        (shown.start / width) as f64,
        ((shown.end - 1) / width) as f64,
    );
    let name = &sequence.heap_name;
    let mut cells = subject.cells(
        Dimension::new(format!("{name} mod {width}"), columns),
        Dimension::new(format!("{name} // {width}"), rows),
        1,
    )?;
    let mut exceptional = Extent::EMPTY;
    for heap in shown {
        let value = sequence.value(heap) as f64;
        let is_exception = is_exception(&sequence, heap, period);
        if is_exception {
            exceptional.include(value);
        }
        cells.add(
            Point::new((heap % width) as f64, (heap / width) as f64),
            value,
            is_exception,
        );
    }

    let bar = ColourBar {
        dimension: Dimension::new("exceptional value", exceptional),
        ramp: Ramp::OnPale,
    };
    let has_merged = cells.has_merged();
    let ink = |cell: Cell| match cell.marked {
        0 => Ink::Pale,
        _ if has_merged => Ink::Main,
        _ => bar.ink(cell.extreme),
    };
    let mut panel = cells.panel(ink, |_, _| None);
    cells.number(&mut panel);
    if let Some(board) = &mut panel.board {
        board.first_row = Edge::Top;
    }
    let mut legend = vec![Key::new(Ink::Pale, "periodic value")];
    if has_merged {
        legend.push(Key::new(Ink::Main, "some exceptional value"));
    }
    Ok(Some(Figure {
        notes,
        panels: vec![panel],
        legend,
        colour_bar: (exceptional != Extent::EMPTY && !has_merged).then_some(bar),
        ..Figure::default()
    }))
}

/// The period to fold by, and what the chart says of it.
struct Fold {
    period: Period,
    note: String,
}

impl Fold {
    /// The sequence's own period, unless the user wants another.
    fn choose(sequence: &Sequence, wanted: Option<u64>) -> Result<Self> {
        let heaps = sequence.heaps();
        let own = sequence
            .period
            .as_ref()
            .filter(|own| wanted.is_none_or(|wanted| wanted == own.period.period));
        let fold = match own {
            Some(own) => Some(Self {
                period: own.period,
                note: own.to_string(),
            }),
            None => wanted.map(|width| Self::imposed(width, heaps.end as u64)),
        };
        match fold {
            Some(fold) if (1..heaps.len() as u64).contains(&fold.period.period) => Ok(fold),
            Some(_) => reject!([
                Setting::Period,
                " must be at least 1, and below the length of the table"
            ]),
            None => reject!([
                "no period shows in this table; make it longer, ",
                "or give one below its length with ",
                Setting::Period
            ]),
        }
    }

    /// A fold by a width that is no known period, so any heap before `end` may be an exception.
    fn imposed(width: u64, end: u64) -> Self {
        Self {
            period: Period {
                preperiod: end,
                period: width,
                saltus: 0,
            },
            note: format!("folded by {width} and compared with the last row"),
        }
    }
}

/// Past the preperiod by a quarter of what the table has of it, and by a few rows more.
fn end_worth_showing(period: Period, first_heap: usize) -> usize {
    let unsettled = (period.preperiod as usize).saturating_sub(first_heap);
    let width = period.period as usize;
    let rows = (first_heap + unsettled + unsettled / 4) / width + SETTLED_ROWS;
    rows * width
}

fn is_exception(sequence: &Sequence, heap: usize, period: Period) -> bool {
    let width = period.period as usize;
    let rows_to_last = (sequence.heaps().end - 1 - heap) / width;
    let last = sequence.value(heap + rows_to_last * width);
    sequence.value(heap) + rows_to_last * period.saltus as usize != last
}
