//! The value of a bound tree.
//!
//! An [`Evaluator`] takes one row at a time, and defines the language.
//! [`columnwise`] is the fast path.

mod budget;
pub(crate) mod columnwise;
mod lanes;
mod operators;
mod row;

pub(crate) use budget::{Budget, MAX_STEPS};
pub(crate) use operators::{binary, holds};
pub(crate) use row::Evaluator;
