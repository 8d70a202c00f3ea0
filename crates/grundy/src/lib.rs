//! A toolkit for research on impartial games: tabulate a game, look at it, guess a formula,
//! check it and prove it.
//!
//! ```
//! use grundy::{Claim, Game, Settings, Space};
//!
//! // Take one, two or three counters from a heap.
//! let game = Game::from_rules("piles n\nmove choose t in 1..min(n, 3); n -= t")?;
//! let settings = Settings::new();
//!
//! let table = game.table(&Space::up_to(100), &settings)?;
//! let guesses = table.guess(&settings)?;
//! let claim = Claim::from(guesses.best().expect("a formula fits"));
//! assert_eq!(claim.to_string(), "g == n % 4");
//!
//! let larger = game.table(&Space::up_to(100_000), &settings)?;
//! assert!(larger.check(&claim, &settings)?.holds());
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | name a game, or write one as a rule file | [`Game`] |
//! | write a game in Rust | [`Ruleset`] |
//! | solve positions | [`Game::solve`], [`Solver`] |
//! | compute, read, write, count or chart values | [`Table`], [`Space`] |
//! | guess, check and prove a formula | [`Table::guess`], [`Table::check`], [`Game::prove`] |
//! | find the period of a game on one heap | [`Game::period`] |
//! | go through a family of games | [`Sweep`] |
//! | learn which method a table gets, and how long it takes | [`Table::explain`] |
//! | set limits, show progress, stop a call | [`Settings`] |
//!
//! Each result tells whether it is proved, checked up to a bound, or merely observed. It displays
//! as the `grundy` command prints it, and serialises as that command's JSON.
//!
//! Everything documented here keeps working in later releases. The default feature `cli` builds
//! the command; a program that only calls the library can leave it out.

#![warn(missing_docs)]

mod api;
// The binary and the Python package, which are released with this crate, share these two modules.
// They are no part of what is promised.
#[doc(hidden)]
pub mod bindings;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use api::chart::Chart;
pub use api::claim::Claim;
pub use api::counts::{Count, Counts};
pub use api::data::*;
pub use api::error::{Error, Result};
pub use api::explanation::Explanation;
pub use api::files::{ReadOptions, WriteOptions};
pub use api::game::Game;
pub use api::learn::{Automaton, Learning};
pub use api::one_call::{Solution, can_win, solve, who_wins};
pub use api::period::PeriodOptions;
pub use api::periodicity::{Period, Periodicity};
pub use api::periods::Periods;
pub use api::quotient::{Quotient, QuotientOptions};
pub use api::ruleset::{Options, Ruleset};
pub use api::settings::{Settings, Stop};
pub use api::solver::Solver;
pub use api::space::Space;
pub use api::sweep::Sweep;
pub use api::table::Table;

/// Runs the programs that the manual shows.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
