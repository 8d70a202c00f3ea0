//! Answers in one call, with the default settings.

use grundy_core::Outcome;
use grundy_games::Move;

use super::error::Result;
use super::game::Game;
use super::settings::Settings;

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

/// Solves a position of a game, both written as on the command line.
///
/// It fails if either cannot be read, or the work is past the default limits.
///
/// ```
/// let solution = grundy::solve("matchnim", "4 4 4")?;
/// assert_eq!(solution.grundy, Some(3));
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn solve(game: &str, position: &str) -> Result<Solution> {
    let game: Game = game.parse()?;
    let analysis = game.solve(game.position(position)?, &Settings::new())?;
    Ok(Solution {
        outcome: analysis.outcome,
        grundy: analysis.grundy,
        winning_move: analysis.winning_move,
    })
}

/// MatchNim as TopCoder poses it: `"Yvonne"`, who moves first, or `"Zara"`.
///
/// It fails only far outside the judge's limits, where the work is refused.
///
/// ```
/// assert_eq!(grundy::who_wins(&[1, 1, 1])?, "Zara");
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn who_wins(piles: &[u64]) -> Result<&'static str> {
    let game: Game = "matchnim".parse()?;
    Ok(match game.solver(&Settings::new())?.outcome(piles)? {
        Outcome::N => "Yvonne",
        Outcome::P => "Zara",
    })
}

/// Flip Game II as LeetCode poses it: whether the player to move can force a win.
///
/// It fails if `state` has characters other than `+` and `-`.
///
/// ```
/// assert!(grundy::can_win("++++")?);
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn can_win(state: &str) -> Result<bool> {
    let game: Game = "flip".parse()?;
    let solver = game.solver(&Settings::new())?;
    Ok(solver.outcome(game.position(state)?)? == Outcome::N)
}
