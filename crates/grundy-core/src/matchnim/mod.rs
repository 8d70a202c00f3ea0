//! MatchNim: take t ≥ 1 matches from a pile, then burn up to t piles.
//!
//! No play outlasts the matches, so a position's value is at most its sum, and nearly
//! always equals it. Both fast methods therefore return only the [`Exceptions`].
//! `docs/matchnim.md` gives the arguments.

mod bitset;
mod candidates;
mod exceptions;
mod listing;
mod losing;
mod rule;

pub use exceptions::Exceptions;
pub use rule::{MatchNim, Move, for_each_move, move_between, nonempty_descending};
