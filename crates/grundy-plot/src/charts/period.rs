//! The values of one heap, with the preperiod and the first period shaded.

use grundy_core::Result;
use grundy_core::heap::period::Period;

use crate::axis::{Extent, HALF_CELL};
use crate::figure::{Figure, Ink, Key, Mark, Panel, Point};
use crate::options::Kind;
use crate::quantity::Quantity;
use crate::sequence::Sequence;
use crate::subject::Subject;

/// A period's band is at least one part in this many of the axis, or it would not show.
const THINNEST_BAND: f64 = 300.0;

pub(super) fn attempt(subject: &Subject) -> Result<Option<Figure>> {
    match &subject.coordinates()?[..] {
        [heap] => along(subject, heap),
        _ => Ok(None),
    }
}

/// The chart of the values as `heap` grows, if they are a sequence.
pub(super) fn along(subject: &Subject, heap: &Quantity) -> Result<Option<Figure>> {
    if subject.options.wanted_kind() != Kind::Auto {
        return Ok(None);
    }
    let Some(sequence) = Sequence::read(subject, heap)? else {
        return Ok(None);
    };
    let mut panel = sequence.panel(0, |_, value| value == 0)?;
    let mut legend = subject.outcome_legend();
    let mut notes = Vec::new();
    if let Some(known) = &sequence.period {
        legend.extend(shade(&mut panel, known.period));
        notes.push(known.to_string());
    }
    Ok(Some(Figure {
        notes,
        panels: vec![panel],
        legend,
        ..Figure::default()
    }))
}

/// Puts the bands of `period` behind the marks of `panel`, and returns their keys.
fn shade(panel: &mut Panel, period: Period) -> Vec<Key> {
    let first_heap = panel.x.extent.low;
    let start = first_heap.max(period.preperiod as f64);
    let least_width = panel.x.extent.span() / THINNEST_BAND;
    let end = start + least_width.max(period.period as f64);
    let mut keys = Vec::new();
    if start > first_heap {
        add_band(panel, Extent::new(first_heap, start), Ink::Pale);
        keys.push(Key::new(Ink::Pale, "preperiod"));
    }
    add_band(panel, Extent::new(start, end), Ink::Band);
    keys.push(Key::new(Ink::Band, "first period"));
    keys
}

/// Shades the heaps from `heaps.low` to just before `heaps.high`.
fn add_band(panel: &mut Panel, heaps: Extent, ink: Ink) {
    let values = panel.y.extent;
    let from = Point::new(heaps.low - HALF_CELL, values.low - HALF_CELL);
    let to = Point::new(heaps.high - HALF_CELL, values.high + HALF_CELL);
    panel.marks.insert(0, Mark::Rectangle(from, to, ink));
}
