//! Rows: where they come from, how threads go through them, and the files that hold them.
//!
//! A [`Source`] is a game on a space, a file, or columns in memory. [`Rows`]
//! streams one in [`Block`]s, through a filter, to whatever folds them: a file
//! that is [written](mod@write), a [`count`], a check or a chart.
//!
//! This crate is internal to `grundy` and changes without notice.

#![warn(missing_docs)]

mod block;
mod cell;
mod command_line;
pub mod count;
pub mod files;
mod format;
mod label;
mod pipeline;
pub mod read;
mod recipe;
mod rows;
mod rule_files;
mod schema;
pub mod side;
mod source;
mod sources;
mod tallies;
pub mod write;

pub use block::Block;
pub use cell::Cell;
pub use command_line::as_flag;
pub use format::Format;
pub use label::Label;
pub use read::Layout;
pub use recipe::Recipe;
pub use rows::Rows;
pub use rule_files::RuleFiles;
pub use schema::{COUNT, GRUNDY, HEAP, OUTCOME, Schema};
pub use source::Source;
pub use sources::{Held, TableFile};
