//! The language of claims and rule files: Python's expressions over exact integers.
//!
//! This crate is internal to `grundy` and changes without notice.
//!
//! # From a text to its meaning
//!
//! 1. **A tree.** [`syntax`] parses a text into a [`syntax::Node`], and prints one back.
//! 2. **A bound tree.** A [`Scope`] replaces each name in the tree by a column, a loop variable or
//!    a short expression. A [`Formula`] is a bound tree, with its text for errors to point into.
//! 3. **A value.** A formula is evaluated on one row of a table, to a [`Value`]. This defines the
//!    language. A faster way takes whole [`Column`]s at once, where it can.
//! 4. **A term.** Once the number of piles is known, the lists and loops of a formula can be
//!    unrolled into a [`term::Term`] over integers alone. Proofs are about terms.
//!
//! The moves of a rule file have the same two meanings. [`rules`] interprets them with values, and
//! compiles them into terms.
//!
//! ```
//! use grundy_core::Context;
//! use grundy_lang::{Column, Formula, Scope, Value};
//!
//! let mut scope = Scope::default();
//! scope.define_list("p", &[0, 1]);
//! let formula = Formula::parse("sum(p) % 3", &scope)?;
//!
//! let context = Context::default();
//! let columns = [Column::Ints(vec![4]), Column::Ints(vec![7])];
//! assert_eq!(formula.on_row(&columns, 0, &context)?, Value::Int(2));
//! assert_eq!(formula.unroll(2, &context)?.value(&[4, 7]), Some(2));
//! # Ok::<(), grundy_core::Error>(())
//! ```

#![warn(missing_docs)]

mod arithmetic;
mod bind;
mod builtins;
mod column;
mod divisors;
mod eval;
mod feature;
mod formula;
mod normal;
mod operator;
pub mod partition;
pub mod rules;
mod source;
mod spelling;
pub mod syntax;
pub mod term;
mod unroll;
mod value;

pub use arithmetic::zeckendorf;
pub use bind::{Resolver, Scope};
pub use column::{Alphabet, Column};
pub use divisors::LARGEST_FOR_DIVISORS;
pub use feature::{Feature, GraphFeature, MisereFeature, PartitionFeature, SizeLetter};
pub use formula::{Formula, RowError};
pub use spelling::nearest;
pub use syntax::lex::quoted_texts;
pub use value::Value;
