//! The library's public items. They wrap the inner crates, so that those stay free to change.

use std::fmt::{self, Display};

use grundy_core::Context;
pub use grundy_core::Outcome;
use grundy_enumerate::RuleFiles;
use grundy_games::{Detail, Game, analyse};
pub use grundy_games::{Move, Position};

/// Bad input or refused work. Its message names the cause and the way out.
#[derive(Clone, Debug)]
pub struct Error(grundy_core::Error);

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Error {}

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
    position: impl FnOnce(&Game) -> grundy_core::Result<Position>,
) -> grundy_core::Result<bool> {
    let context = Context::default();
    let game = Game::parse(game, &RuleFiles::default(), &context)?;
    Ok(game.solver(&context)?.outcome(&position(&game)?)? == Outcome::N)
}

/// MatchNim as TopCoder poses it: `"Yvonne"`, who moves first, or `"Zara"`.
///
/// # Errors
/// Only far outside the judge's limits, where the work is refused.
pub fn who_wins(piles: &[u64]) -> Result<&'static str, Error> {
    let first_wins = wins("matchnim", |_| Ok(Position::Piles(piles.to_vec()))).map_err(Error)?;
    Ok(if first_wins { "Yvonne" } else { "Zara" })
}

/// Flip Game II as LeetCode poses it: whether the player to move can force a win.
///
/// # Errors
/// If `state` has characters other than `+` and `-`.
pub fn can_win(state: &str) -> Result<bool, Error> {
    wins("flip", |game| game.shape().parse(state)).map_err(Error)
}

/// Solves a position of a game, both written as on the command line.
///
/// # Errors
/// If either cannot be read, or the work is past the default limits.
pub fn solve(game: &str, position: &str) -> Result<Solution, Error> {
    let context = Context::default();
    let game = Game::parse(game, &RuleFiles::default(), &context).map_err(Error)?;
    let position = game.shape().parse(position).map_err(Error)?;
    let solver = game.solver(&context).map_err(Error)?;
    let found = analyse(&game, &*solver, position, Detail::QuickValue, &context).map_err(Error)?;
    Ok(Solution {
        outcome: found.outcome,
        grundy: found.grundy,
        winning_move: found.winning_move,
    })
}
