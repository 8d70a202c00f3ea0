//! The search for the period of a one-heap game, and all that is known when it ends.

mod findings;
mod search;

pub use findings::Findings;
pub use search::{Reached, admit, attempt, default_max, extend, find, seek};
