//! One position: who wins, its value, and how.

use grundy_core::{Context, Result};
use itertools::Itertools;
use serde_json::json;

use crate::{Game, Move, Position, Solver};

/// The most options that are listed with their values.
const MAX_LISTED: usize = 100_000;

/// How hard to try for the Grundy value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    Never,
    #[default]
    IfQuick,
    Always,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub game: String,
    pub position: Position,
    pub loses: bool,
    pub grundy: Option<u64>,
    pub winning_move: Option<Move>,
    /// Every option and its value, if asked for.
    pub options: Option<Vec<(Move, u64)>>,
}

/// Whether the player to move loses, and the value if `effort` reaches it.
pub fn classify(
    solver: &dyn Solver,
    position: &Position,
    effort: Effort,
) -> Result<(bool, Option<u64>)> {
    if effort == Effort::Always || (effort == Effort::IfQuick && !solver.value_is_slow(position)) {
        return solver
            .value(position)
            .map(|value| (value == 0, Some(value)));
    }
    solver
        .loses(position)
        .map(|loses| (loses, (loses && effort != Effort::Never).then_some(0)))
}

pub fn solve(
    game: &Game,
    position: Position,
    effort: Effort,
    list_options: bool,
    context: &Context,
) -> Result<Solution> {
    game.shape().admit(&position)?;
    let solver = game.solver(context)?;
    let moves = list_options
        .then(|| game.moves(&position, MAX_LISTED, context))
        .transpose()?;
    let (loses, grundy) = classify(
        &*solver,
        &position,
        if list_options { Effort::Always } else { effort },
    )?;
    let winning_move = if loses {
        None
    } else {
        solver.winning_move(&position)?
    };
    let valued = |step: Move| {
        context
            .poll()
            .and_then(|()| solver.value(&step.to))
            .map(|value| (step, value))
    };
    let options = moves
        .map(|moves| moves.into_iter().map(valued).collect::<Result<_>>())
        .transpose()?;
    Ok(Solution {
        game: game.to_string(),
        position,
        loses,
        grundy,
        winning_move,
        options,
    })
}

impl Solution {
    pub fn outcome(&self) -> &'static str {
        if self.loses { "P" } else { "N" }
    }

    pub fn json(&self) -> serde_json::Value {
        let step = |step: &Move| json!({"to": step.to.json(), "description": step.words});
        let mut object = json!({
            "game": self.game,
            "position": self.position.json(),
            "outcome": self.outcome(),
            "grundy": self.grundy,
            "winning_move": self.winning_move.as_ref().map(step),
        });
        if let Some(options) = &self.options {
            let valued = options.iter().map(|(option, value)| {
                let mut object = step(option);
                object["grundy"] = (*value).into();
                object
            });
            object["moves"] = valued.collect_vec().into();
        }
        object
    }
}
