//! Runs that keep only their first and their last values, and still find what all would show.
//!
//! Once the rare heaps of a game have ended, a new heap needs few earlier ones. If the [`plan`]
//! allows, the [`course`] then holds only an [`abridgement`]. A [`survey`] gathers what is told
//! of the values that pass, and [`marks`] notice a period. Its [`preperiod`] is found by guessing
//! some heaps once more.

mod abridgement;
mod course;
mod marks;
mod plan;
mod preperiod;
mod survey;
#[cfg(test)]
mod tests;

pub(super) use course::{Course, Stop};
pub(super) use plan::Plan;
pub use survey::Summary;
