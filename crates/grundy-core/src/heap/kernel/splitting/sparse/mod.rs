//! The method for games with few rare heaps: guess a block of values, and then verify it.
//!
//! A split has a common value only if exactly one of its heaps is rare. So the rare heaps are
//! the only parts that can make a common value an option.
//!
//! 1. The [`guess`] takes every heap of a block to be common. Each then has the least common
//!    value that no split with a rare heap gives.
//! 2. That is right if every smaller rare value is an option. To [`verify`] it takes one split
//!    for each, a *witness*. If a value has none, it is the heap's own, and the heap is rare.
//!    All that was guessed after it is dropped.
//!
//! No value leaves a [`streak`] of blocks before it is verified. A poor mask or poor
//! [`witnesses`] cost time, but never give a wrong value.
//!
//! Both steps try one part for a *row* of 64 sums at once, since consecutive sums have
//! consecutive partners. The [`tape`] holds those in the form that the [`planes`] need.

mod gifts;
mod guess;
mod near;
mod planes;
mod replay;
mod rhythm;
mod scan;
mod source;
mod space;
mod streak;
mod tape;
#[cfg(test)]
mod tests;
mod verify;
mod witnesses;

pub(super) use planes::operations_per_part;
pub(in crate::heap) use replay::Replay;
pub(super) use rhythm::Rhythm;
pub(super) use space::Space;
pub(super) use streak::Sparse;
