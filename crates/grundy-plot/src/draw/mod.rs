//! A figure as a picture, by way of plotters.
//!
//! Lengths here are in the pixels of an SVG picture. A `Pen` scales them for a bitmap.

mod colour_bar;
mod image;
mod labels;
mod layout;
mod marks;
mod panel;
mod pen;

pub(crate) use image::{png, svg};
pub use pen::FONT_LICENCE;
