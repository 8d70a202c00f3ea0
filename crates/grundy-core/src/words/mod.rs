//! Numbers and texts, as people read and type them.

mod read;
mod write;

pub use read::{parse_bytes, parse_seconds, parse_size, parse_span};
pub(crate) use write::listed;
pub use write::{bytes, counted, duration, grouped, shell_word, shortened};
