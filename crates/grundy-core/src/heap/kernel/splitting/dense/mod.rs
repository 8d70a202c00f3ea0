//! The method that looks at every split.
//!
//! Marking the value of a split takes a store of its own, and nearly all of those marks are
//! there already. So the splits are [sifted](sieve) by the vector, and only those with a value
//! that is still missing are marked.
//!
//! Heaps are valued in [batches](batch). The splits of a batch's sums into two earlier heaps
//! are independent of each other, so threads can share them out.

mod batch;
mod columns;
mod sieve;

pub(super) use batch::{Dense, limit_for};
pub(super) use sieve::sifting_limit;
