//! Claims about the rows of a table: checking, guessing and proving them.
//!
//! | module | asks | answers with |
//! |---|---|---|
//! | [`check`] | Is this claim true of every row? | a [`Verdict`] |
//! | [`compare`] | Does this table agree with the game? | a [`Verdict`] |
//! | [`guess`] | Which formula gives these values? | [`Guesses`](guess::Guesses) |
//! | [`families`] | Which lines do these rows lie on? | [`Families`](families::Families) |
//! | [`prove`] | Is this claim true for all sizes? | a [`Proof`](prove::Proof) |
//! | [`learn`] | Which automaton gives this game's values? | a [`Learning`](learn::Learning) |
//! | [`solve`] | Who wins this position, however large? | an [`Answer`](solve::Answer) |
//!
//! This crate is internal to `grundy` and changes without notice. But `grundy` re-exports the
//! types of the answers, so what their documentation shows is promised.

#![warn(missing_docs)]

mod automatic;
pub mod check;
pub mod classify;
pub mod compare;
mod decision;
mod examine;
pub mod families;
pub mod guess;
pub mod learn;
mod lines;
mod numbers;
pub mod prove;
pub mod solve;
mod verdict;

pub use decision::Decision;
pub use verdict::{Counterexample, Verdict};
