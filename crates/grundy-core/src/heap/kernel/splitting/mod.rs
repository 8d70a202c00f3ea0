//! The kernel for games that split a heap in two.
//!
//! A heap of n has about n / 2 splits. A split of a *sum* s has a *part* a and its *partner*
//! s − a, and its value is the xor of theirs. There are two methods to get through them.
//!
//! - In most games there is a [mask](crate::heap::rare) under which few heaps have a rare
//!   value. The [`sparse`] method then tries only a few splits of each sum.
//! - Otherwise the [`dense`] method looks at every split, a whole vector of them at a time.
//!
//! A [`census`] keeps track of the rare heaps, and [`costs`] says which method is quicker.
//! That choice affects the time, but never a value.
//!
//! Each `dispatch!` here compiles its expression once for each set of vector instructions. That
//! only covers what is inlined into it, which is why so much is `#[inline(always)]`.

mod census;
mod costs;
mod dense;
mod driver;
mod settled;
mod sparse;
mod splits;
mod workers;

pub(super) use driver::Splitting;
pub(in crate::heap) use settled::{Settled, Undecided};
pub(in crate::heap) use sparse::Replay;
pub(super) use splits::Splits;
