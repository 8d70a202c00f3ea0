//! The tree of an expression, and the ways to read, build and print one.

mod build;
mod call;
mod grammar;
pub(crate) mod lex;
mod parser;
mod precedence;
mod print;
mod tree;

pub(crate) use parser::Parser;
pub use print::{Printed, Style};
pub use tree::{Clause, Kind, MAX_DEPTH, Node};

pub use crate::builtins::Builtin;
pub use crate::operator::{Comparison, Operator};
pub use crate::source::Span;
