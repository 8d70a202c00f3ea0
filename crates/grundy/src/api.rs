//! The library's public items. They wrap the inner crates, so that those stay free to change.

use std::fmt::{self, Display};

use grundy_core::Context;
use grundy_enumerate::solve::{self, Effort};
use grundy_enumerate::{self as inner, Game};

/// Bad input or refused work. Its message names the cause and the way out.
#[derive(Clone, Debug)]
pub struct Error(grundy_core::Error);

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Error {}

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The next player, who is to move.
    N,
    /// The previous player: the player to move loses.
    P,
}

/// A position of some game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Position {
    /// The piles, then any state beside them.
    Piles(Vec<u64>),
    /// A string such as `++-+`.
    Text(String),
}

/// A move, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The position after it.
    pub to: Position,
    /// The move in words.
    pub description: String,
}

/// What [`solve`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Who wins.
    pub outcome: Outcome,
    /// The Grundy value, unless it would take far longer than the outcome.
    pub grundy: Option<u64>,
    /// A move that wins, if there is one to make.
    pub winning_move: Option<Move>,
}

fn wins(
    game: &str,
    position: impl FnOnce(&Game) -> grundy_core::Result<inner::Position>,
) -> grundy_core::Result<bool> {
    let context = Context::default();
    let game = Game::parse(game, &context)?;
    Ok(!game.solver(&context)?.loses(&position(&game)?)?)
}

/// MatchNim as TopCoder poses it: `"Yvonne"`, who moves first, or `"Zara"`.
///
/// # Errors
/// Only far outside the judge's limits, where the work is refused.
pub fn who_wins(piles: &[u64]) -> Result<&'static str, Error> {
    let first_wins =
        wins("matchnim", |_| Ok(inner::Position::Piles(piles.to_vec()))).map_err(Error)?;
    Ok(if first_wins { "Yvonne" } else { "Zara" })
}

/// Flip Game II as LeetCode poses it: whether the player to move can force a win.
///
/// # Errors
/// If `state` has characters other than `+` and `-`.
pub fn can_win(state: &str) -> Result<bool, Error> {
    wins("flip", |game| inner::Position::parse(state, &game.shape())).map_err(Error)
}

/// Solves a position of a game, both written as on the command line.
///
/// # Errors
/// If either cannot be read, or the work is past the default limits.
pub fn solve(game: &str, position: &str) -> Result<Solution, Error> {
    let context = Context::default();
    let game = Game::parse(game, &context).map_err(Error)?;
    let position = inner::Position::parse(position, &game.shape()).map_err(Error)?;
    let found = solve::solve(&game, position, Effort::IfQuick, false, &context).map_err(Error)?;
    let winning_move = found.winning_move.map(|step| Move {
        to: match step.to {
            inner::Position::Piles(piles) => Position::Piles(piles),
            inner::Position::Text(text) => Position::Text(text),
        },
        description: step.words,
    });
    Ok(Solution {
        outcome: if found.loses { Outcome::P } else { Outcome::N },
        grundy: found.grundy,
        winning_move,
    })
}
