//! SMT-LIB: how problems are built, printed and put to z3.
//!
//! A problem is built from typed terms, [`Number`] and [`Truth`], which share
//! their parts. It becomes text only as a whole [`Script`].

mod discharge;
mod expr;
pub(super) mod integers;
mod obligation;
mod script;
mod theory;
mod translate;
mod tree;
mod z3;

pub(super) use discharge::{Cause, Discharger, Failure};
pub(super) use expr::{Boolean, Function, Number, Numeric, Truth};
pub(super) use obligation::{Obligation, Preamble};
pub(super) use script::{Command, Script};
pub(super) use theory::Theory;
pub(super) use translate::{Translator, needs_bits, written_size};
pub(super) use tree::Variable;
pub(super) use z3::Z3;
