//! Runs that keep only their first and their last values, and still find what all would show.
//!
//! Once the rare heaps of a game have ended, a new heap needs few earlier ones. If the [`plan`]
//! allows, the [`search`] then holds only an [`abridgement`]. A [`survey`] gathers what is told of the
//! values that pass, and [`marks`] notice a period, whose [`preperiod`]
//! is found by guessing some heaps once more.

mod abridgement;
mod marks;
mod plan;
mod preperiod;
mod search;
mod survey;
#[cfg(test)]
mod tests;

pub(super) use plan::Plan;
pub(super) use search::{Outcome, Search};
pub use survey::Summary;
