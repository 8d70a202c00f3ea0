//! Writing tables.

mod cells;
mod encoder;
mod export;
mod matrix;
mod periodic;
mod quick;
mod selection;
mod sheet;
mod text;

pub use cells::{csv_cell, csv_header, csv_text};
pub use export::{Export, ExportOptions};
pub use selection::{Selection, Sink};
