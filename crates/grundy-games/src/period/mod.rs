//! The search for the period of a one-heap game or a family of graphs, and all that is known when it ends.

mod family;
mod findings;
mod search;

pub use family::along_family;
pub use findings::Findings;
pub use search::{Reached, admit, attempt, default_max, extend, find, seek};
