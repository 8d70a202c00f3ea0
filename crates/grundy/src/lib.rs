//! Solve impartial games.
//!
//! ```
//! assert_eq!(grundy::who_wins(&[1, 1, 1])?, "Zara");
//! assert!(grundy::can_win("++++")?);
//!
//! let solution = grundy::solve("matchnim", "4 4 4")?;
//! assert_eq!(solution.grundy, Some(3));
//! assert_eq!(solution.outcome, grundy::Outcome::N);
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! Everything documented here keeps working in later releases. The `grundy` command,
//! which this crate also builds, makes tables, checks claims and draws charts.

#![warn(missing_docs)]

mod api;
mod checkpoint;
mod periods;
// Shared with the binary and the Python package, which are released with this crate. Not part of its API.
#[doc(hidden)]
pub mod cli;

pub use api::{Error, Move, Outcome, Position, Solution, can_win, solve, who_wins};
