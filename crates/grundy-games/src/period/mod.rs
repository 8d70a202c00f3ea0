//! The search for a period along a row of a game or a family of graphs, and all that is known when
//! it ends.

mod along_row;
mod by_quotient;
mod by_rule;
mod family;
mod findings;
mod rare_heaps;
mod row;
mod search;
mod verdict;

pub(crate) use by_rule::{Derivation, RegularRows};
pub use family::along_family;
pub use findings::Findings;
pub use rare_heaps::RareHeaps;
pub(crate) use row::Line;
pub use row::{Row, Rows};
pub use search::{Reached, seek_each};
pub use verdict::Verdict;
