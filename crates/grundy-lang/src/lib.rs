//! The language of claims and rule files: Python's expressions over exact integers.
//!
//! This crate is internal to `grundy` and changes without notice.

mod arithmetic;
mod bind;
mod builtins;
mod column;
mod columnwise;
mod eval;
mod formula;
mod lex;
mod normal;
mod parse;
pub mod rules;
mod source;
pub mod syntax;
pub mod term;
mod unroll;
mod value;

pub use bind::{Resolver, Scope};
pub use column::{Alphabet, Column};
pub use formula::{Formula, RowError};
pub use lex::quoted_texts;
pub use source::nearest;
pub use value::Value;
