//! The limits past which an expression is not unrolled.

use crate::source::{Fault, Span};

/// The most steps for one formula, or for all the moves of a rule file.
pub(super) const MOST_STEPS: usize = 2_000_000;
/// Going through the parts of a value is quick, so this many count as one step.
pub(super) const PARTS_PER_STEP: usize = 8;
/// The most parts of one term.
pub(super) const LARGEST_TERM: usize = 20_000;
/// The most values that one call may list.
pub(super) const LONGEST_LIST: i128 = 100_000;
/// The most items that are folded into one term, since it nests one level for each.
pub(super) const LONGEST_FOLD: usize = LARGEST_TERM / 32;

pub(crate) fn too_large(span: Span) -> Fault {
    span.fault("this is too large to unroll")
}
