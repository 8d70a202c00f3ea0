//! Closed forms, from a table's numbers alone.
//!
//! The rows are split by size. Each *guesser* sees only the smaller ones, and proposes formulas
//! for their values. A formula becomes a guess if the `Judge` finds that it holds on every row, the
//! unseen larger ones too.
//!
//! To add a guesser, write a module with a function `guess` that takes the `Search`, and give it
//! a line in `guessers`. `bit_columns` is a short one to start from.

mod amend;
mod automaton;
mod beatty;
mod bit_columns;
mod blocks;
mod claim;
mod condition;
mod course;
mod data;
mod exceptions;
mod expressions;
mod forms;
mod guessers;
mod guesses;
mod judge;
mod lookup;
mod options;
mod parts;
mod periodic;
mod pile_function;
mod proving;
mod recurrence;
mod relations;
mod residues;
mod roles;
mod search;
mod shorthand;
mod split;
mod translations;
mod unions;

pub use automaton::GuessedAutomaton;
pub(crate) use course::formulas_within;
pub use course::guess;
pub use guesses::{Guess, Guesses};
pub use options::GuessOptions;
