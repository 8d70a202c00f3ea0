//! The positions that a space depends on, and an order in which options come first.

mod cases;
mod closure;
mod order;
mod positions;
mod sample;

pub(crate) use order::Axis;
pub(crate) use positions::{Region, Use};
pub(crate) use sample::Sample;
