//! The exceptions, value by value, without visiting the ordinary positions.
//!
//! A position with more than v matches has the value v exactly if it has no smaller value
//! and no option of value v. An ordinary option of sum v has that value. So the position
//! must be a *candidate*: all its options of sum v are exceptions. Those have smaller
//! values, so they are known by now, and there are few candidates.
//!
//! A position's *top* is its fewest largest piles that hold more than v matches, and its
//! other piles are *low*. For each v, a [`level`] holds the exceptions of sum v. The
//! [`tops`] of all candidates follow from those, and a [`walk`] adds the low piles one at
//! a time. `docs/methods/matchnim.md` proves that no position is missed.

mod driver;
pub(super) mod level;
mod needs;
pub(super) mod piles;
mod single;
pub(super) mod subsets;
pub(super) mod tops;
pub(super) mod walk;

pub(super) use driver::{Listing, exceptions};
pub(super) use needs::{MAX_SIZE, check_size, memory, seconds};
pub(super) use piles::MAX_PILES;
pub(super) use single::STEPS_PER_POSITION;
