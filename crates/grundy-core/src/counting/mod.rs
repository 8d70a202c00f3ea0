//! Exact counts of positions that are too many to list.

mod multisets;
mod strings;

pub use multisets::multisets_by_sum;
pub use strings::strings_by_value;
