//! The tree of an expression, and the ways to read, build and print one.
//!
//! Claims, guesses and the moves of rule files all use this one tree. `text.parse()` reads a
//! [`Node`], its constructors build one in code, and its `Display` prints it.

mod atom;
mod build;
mod call;
mod grammar;
pub(crate) mod lex;
mod notation;
mod parser;
mod precedence;
mod printed;
mod printer;
mod tree;

pub(crate) use parser::Parser;
pub use printed::Printed;
pub use printer::Style;
pub use tree::{Clause, Kind, MAX_DEPTH, Node};

pub use crate::builtins::Builtin;
pub use crate::operator::{Comparison, Operator};
pub use crate::source::Span;
