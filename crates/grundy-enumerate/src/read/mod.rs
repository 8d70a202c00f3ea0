//! Reading tables as researchers keep them. `docs/tables.md` lists what is accepted.
//!
//! A file's bytes become `lines`. A `sample` of those tells its `layout`: where
//! the rows are, and how they split into cells. Its `header` then gives each
//! column a name and a `role`, and so a `meaning`.

mod header;
mod layout;
mod layouts;
mod lines;
mod meaning;
mod numbers;
mod role;
mod sample;

pub(crate) use header::Header;
pub(crate) use layout::Layout;
pub(crate) use layouts::detect_layout;
pub use lines::{Input, Line, Lines, read_text};
pub(crate) use meaning::Meaning;
pub use meaning::Reading;
pub(crate) use role::Role;
