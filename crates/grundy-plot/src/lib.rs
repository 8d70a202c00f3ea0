//! Charts and the HTML report.
//!
//! A table is first reduced to a [`Chart`] of bounded size, which is then drawn.
//! This crate is internal to `grundy` and changes without notice.

mod axis;
mod chart;
mod choose;
mod draw;
mod heat;
mod image;
mod numbers;
mod points;
pub mod report;
mod sequence;
mod strings;

pub use chart::Chart;
pub use choose::{Kind, PlotOptions, chart};
pub use image::{FONT_LICENCE, ImageFormat};
