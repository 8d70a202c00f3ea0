//! The functions of the language: their names, their values and their costs.

mod apply;
mod builtin;
mod cost;
mod range;

pub use builtin::Builtin;
pub(crate) use builtin::{FUNCTIONS, Function};
pub(crate) use range::{Range, index_place};
