//! The values of one heap in rows of one period each.
//!
//! Each heap is compared with the last one of its column in the table. Those
//! that differ are the exceptions to the period, and are coloured.

use grundy_core::heap::Values;
use grundy_core::heap::period::Period;
use grundy_core::{Result, Setting, reject};

use crate::axis::{Dimension, Extent};
use crate::figure::{Figure, Ink, Key, Point};
use crate::options::Kind;
use crate::panels::{Cell, Cells, MOST_CELLS_A_SIDE};
use crate::sequence::Sequence;
use crate::subject::Subject;

/// Enough rows past the exceptions to show that the values have settled.
const SETTLED_ROWS: usize = 4;

pub(super) fn attempt(subject: &Subject) -> Result<Option<Figure>> {
    if subject.options.wanted_kind() != Kind::Fold {
        return Ok(None);
    }
    let sequence = Sequence::require(subject)?;
    let Fold { period, note } = Fold::choose(&sequence, subject.options.period)?;
    let values = &sequence.values;
    let width = period.period as usize;
    let shown = values.len().min(heaps_worth_showing(period));

    let mut cells = grid(width, shown)?;
    let mut scale = Extent::EMPTY;
    for heap in 0..shown {
        let cell = cell(values, heap, period);
        let place = Point::new((heap % width) as f64, (heap / width) as f64);
        scale.include(cell.value);
        cells.add(place, cell);
    }
    Ok(Some(Figure {
        notes: vec![note],
        panels: vec![cells.numbered_panel(subject.options.size)],
        legend: vec![Key::new(Ink::Pale, "periodic value")],
        colour_bar: Some(Dimension::new("exceptional value", scale)),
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
        let len = sequence.values.len() as u64;
        let own = sequence
            .period
            .filter(|own| wanted.is_none_or(|wanted| wanted == own.period.period));
        let fold = match own {
            Some(own) => Some(Self {
                period: own.period,
                note: own.to_string(),
            }),
            None => wanted.map(|width| Self::imposed(width, len)),
        };
        match fold {
            Some(fold) if (1..len).contains(&fold.period.period) => Ok(fold),
            _ => reject!([
                "no period shows in this table; make it longer, ",
                "or give one below its length with ",
                Setting::Period
            ]),
        }
    }

    /// A fold by a width that is no known period, so any of the `len` heaps may be an exception.
    fn imposed(width: u64, len: u64) -> Self {
        Self {
            period: Period {
                preperiod: len,
                period: width,
                saltus: 0,
            },
            note: format!("folded by {width} and compared with the last row"),
        }
    }
}

/// The preperiod, a quarter as much again, and a few rows more.
fn heaps_worth_showing(period: Period) -> usize {
    let preperiod = period.preperiod as usize;
    let width = period.period as usize;
    let rows = (preperiod + preperiod / 4) / width + SETTLED_ROWS;
    rows * width
}

fn grid(width: usize, heaps: usize) -> Result<Cells> {
    let columns = Extent::new(0.0, (width - 1) as f64);
    let rows = Extent::new(0.0, ((heaps - 1) / width) as f64);
    Cells::new(
        Dimension::new(format!("n mod {width}"), columns),
        Dimension::new(format!("n // {width}"), rows),
        MOST_CELLS_A_SIDE,
    )
}

fn cell(values: &Values, heap: usize, period: Period) -> Cell {
    let width = period.period as usize;
    let rows_to_last = (values.len() - 1 - heap) / width;
    let last = values.get(heap + rows_to_last * width);
    let value = values.get(heap);
    let is_periodic = value + rows_to_last * period.saltus as usize == last;
    let value = value as f64;
    let ink = if is_periodic {
        Ink::Pale
    } else {
        Ink::Scaled(value)
    };
    Cell {
        value,
        ink,
        is_ringed: false,
    }
}
