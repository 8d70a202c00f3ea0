//! Reading tables as researchers keep them. `docs/reading.md` lists what is accepted.
//!
//! A file's bytes become `lines`. One of the `layouts` knows a `sample` of those, and tells the
//! file's `structure`: a `header`, and a reader that turns lines into `cells`. The header gives
//! each column a name and a `role`, and so a `meaning`.

mod cells;
mod furniture;
mod grid;
mod header;
mod layouts;
mod lines;
mod lists;
mod look;
mod meaning;
mod names;
mod numbers;
mod reading;
mod records;
mod role;
mod sample;
mod separator;
mod splitter;
mod structure;

pub(crate) use cells::Cells;
pub(crate) use header::{Header, Origin};
pub(crate) use layouts::detect_structure;
pub(crate) use lines::read_long_text;
pub use lines::{Input, Line, Lines, read_text};
pub(crate) use look::Look;
pub(crate) use meaning::Meaning;
pub use names::names_a_position;
pub(crate) use names::{is_pile_name, outcome_if_true};
pub use reading::{Layout, Reading};
pub(crate) use role::Role;
pub use splitter::without_quotes;
pub(crate) use structure::{Reader, Structure};
