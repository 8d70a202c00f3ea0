//! The misère quotient of a game on heaps: its search within limits, and what is known at the end.

mod heaps;
mod report;
mod seek;
mod sums;

pub use report::Report;
pub use seek::{Found, Limits, Stage, Stop, seek};
pub(crate) use sums::{MisereSums, suggesting_outcomes};
