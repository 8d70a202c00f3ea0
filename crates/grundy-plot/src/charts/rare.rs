//! The values of one heap, with the rare ones set apart from the common ones.

use grundy_core::heap::RareValues;
use grundy_core::{Result, reject, words};

use crate::figure::{Figure, Ink, Key};
use crate::options::Kind;
use crate::sequence::Sequence;
use crate::subject::Subject;

/// The empty heap is not counted as either rare or common.
const FIRST_HEAP: usize = 1;

pub(super) fn attempt(subject: &Subject) -> Result<Option<Figure>> {
    if subject.options.wanted_kind() != Kind::Rare {
        return Ok(None);
    }
    let (sequence, mut notes) = Sequence::require(subject)?;
    let Some(values) = sequence.values_from_zero() else {
        reject!("rare values are told from the heaps 0 or 1 on, and this table starts later");
    };
    let Some(rare) = RareValues::find(values, values.len()) else {
        reject!("every value is 0, so none is rare");
    };
    let panel = sequence.panel(FIRST_HEAP, |heap, value| rare.is_rare(heap, value))?;
    notes.push(describe(&rare));
    Ok(Some(Figure {
        notes,
        panels: vec![panel],
        legend: vec![
            Key::new(Ink::Main, "common value"),
            Key::new(Ink::Accent, "rare value"),
        ],
        ..Figure::default()
    }))
}

fn describe(rare: &RareValues) -> String {
    let heaps = words::counted(rare.heaps, "rare heap");
    let parity = match rare.swapped_parity {
        Some(_) => " and the heap's parity",
        None => "",
    };
    format!("{heaps} under the mask {:#b}{parity} (observed)", rare.mask)
}
