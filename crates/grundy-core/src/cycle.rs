//! Noticing that a depth-first search goes round in a circle.

use itertools::Itertools;

use crate::{Error, words};

/// The most states of a cycle that a message shows.
const MOST_SHOWN: usize = 12;

/// The end of a search's path that a new state should be compared with: the new state
/// closes a cycle if it equals the first entry. `None` for an empty path.
///
/// This is Brent's test. A search that is caught in a cycle repeats it for ever. So it is
/// enough to compare each new state with one other, the last at a depth of 1, 2, 4, 8, ….
#[inline]
pub fn suspect<T>(path: &[T]) -> Option<&[T]> {
    let depth = 1 << path.len().checked_ilog2()?;
    Some(&path[depth - 1..])
}

/// The error for states that each have a move to the next, and the last to the first.
#[cold]
pub fn endless_play<T>(cycle: &[T], show: impl Fn(&T) -> String) -> Error {
    let mut shown = cycle.iter().take(MOST_SHOWN).map(&show).collect_vec();
    if cycle.len() > MOST_SHOWN {
        shown.push("…".to_owned());
    }
    shown.push(show(&cycle[0]));
    let moves = words::counted(cycle.len() as u64, "move");
    let states = shown.join(" -> ");
    Error::input(format!(
        "play need not end, so there is no Grundy value: a cycle of {moves}, {states}"
    ))
}
