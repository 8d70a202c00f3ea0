//! Exact counts of positions that are too many to list.

mod multisets;
mod strings;
mod sums;

pub use multisets::multisets_by_sum;
pub use strings::strings_by_value;
pub use sums::sums_by_value;
