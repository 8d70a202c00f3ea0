//! MatchNim: take t ≥ 1 matches from a pile, then burn up to t piles.
//!
//! No play outlasts the matches, so a position's value is at most its sum, and it nearly
//! always equals it. A position whose value is its sum is *ordinary*; any other is an
//! *exception*. So to solve the game is to find its [`Exceptions`].
//!
//! ```
//! use grundy_core::matchnim::Exceptions;
//! use grundy_core::{Context, Goal};
//!
//! let exceptions = Exceptions::below(&[5, 5, 5], Goal::Values, &Context::default())?;
//! assert_eq!(exceptions.value(&[5, 2, 1]), 8);
//! assert_eq!(exceptions.value(&[1, 1, 1]), 0);
//! # Ok::<(), grundy_core::Error>(())
//! ```
//!
//! There are three algorithms, and `docs/methods/matchnim.md` argues each.
//!
//! | module | goes through | suits |
//! |---|---|---|
//! | `listing` | the few positions that could be exceptions | large piles |
//! | `bitset` | every position | many small piles |
//! | `losing` | every multiset with one pile less | outcomes |
//!
//! The exceptions lie along [families](Family), and [`proof`] decides whether some given ones
//! are all of them.

mod algorithm;
mod bitset;
mod ceiling;
mod colex;
mod exceptions;
mod family;
mod listing;
mod losing;
pub mod proof;
mod rule;

pub use exceptions::Exceptions;
pub use family::{Family, Progression, value_by};
pub use rule::{MatchNim, Move, for_each_move, move_between, nonempty_descending};
