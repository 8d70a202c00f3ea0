//! Charts and the HTML report.
//!
//! [`chart`] turns rows into a [`Chart`] in three steps, each with a folder:
//!
//! 1. `charts` has a module for each kind of chart. The first that suits the
//!    rows and the [`PlotOptions`] is taken.
//! 2. It gathers the rows into the bins of its `panels`, so a picture's size
//!    does not grow with the table. The result is a `figure`: plain data.
//! 3. `draw` paints a figure as SVG, from which libraries make PNG and PDF. It knows nothing of
//!    tables.
//!
//! This crate is internal to `grundy` and changes without notice.

#![warn(missing_docs)]

mod axis;
mod chart;
mod charts;
mod draw;
mod figure;
mod options;
mod palette;
mod panels;
mod provenance;
mod quantity;
pub mod report;
mod save;
mod sequence;
mod size;
mod subject;

pub use chart::{Chart, chart};
pub use draw::FONT_LICENCE;
pub use options::{Kind, PlotOptions};
pub use save::{ImageFormat, PictureFile};
