//! The kinds of [`Source`](crate::Source).

mod computed;
mod file;
mod held;
mod preview;

pub use file::TableFile;
pub use held::Held;
