//! What the first cells of a column look like.

use itertools::Itertools;

use super::numbers::{is_missing, is_signs, outcome_named, truth_named, whole_number};

/// It helps to tell what a column is, where its header does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    /// Whole numbers, each above the one before. So is a column without cells.
    Rising,
    /// Otherwise, only 0 and 1.
    Bits,
    /// Other whole numbers.
    Numbers,
    /// P and N, or other words for them.
    Outcomes,
    /// True and false, in any of their spellings.
    Truths,
    /// Strings of `+` and `-`, at least in part.
    Signs,
    Other,
}

impl Look {
    /// As many cells as are worth looking at.
    pub const CELLS: usize = 200;

    pub fn of(cells: impl Iterator<Item: AsRef<str>>) -> Self {
        let cells = cells.collect_vec();
        let cells = cells.iter().map(AsRef::as_ref);
        let cells = cells.filter(|cell| !is_missing(cell)).collect_vec();
        let numbers = cells.iter().filter_map(|cell| whole_number(cell));
        let numbers = numbers.collect_vec();
        // A damaged cell is reported when it is read, and should not change what its column is.
        let is_most = |count: usize| 2 * count > cells.len() || cells.is_empty();
        if is_most(numbers.len()) && numbers.is_sorted_by(|earlier, later| earlier < later) {
            Self::Rising
        } else if is_most(numbers.len()) && numbers.iter().all(|number| (0..=1).contains(number)) {
            Self::Bits
        } else if is_most(numbers.len()) {
            Self::Numbers
        } else if is_most(cells.iter().filter_map(|cell| outcome_named(cell)).count()) {
            Self::Outcomes
        } else if is_most(cells.iter().filter_map(|cell| truth_named(cell)).count()) {
            Self::Truths
        } else if cells.iter().any(|cell| is_signs(cell)) {
            Self::Signs
        } else {
            Self::Other
        }
    }

    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Rising | Self::Bits | Self::Numbers)
    }
}
