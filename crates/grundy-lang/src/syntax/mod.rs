//! The tree of an expression, and the ways to read, build and print one.

mod build;
mod precedence;
mod print;
mod tree;

pub use print::{Printed, Style};
pub use tree::{Clause, Kind, MAX_DEPTH, Node};

pub use crate::arithmetic::{Comparison, Operator};
pub use crate::builtins::Builtin;
pub use crate::source::Span;
