//! One position: who wins, its value, and how.

use std::fmt::{self, Display};

use grundy_core::{Context, Outcome, Result, Setting, message, words};
use itertools::Itertools;
use serde::Serialize;

use crate::game::Game;
use crate::position::{Move, Position};
use crate::solver::Solver;

/// The most options that are listed with their values.
const MOST_OPTIONS: usize = 100_000;

/// How much to find out about a position, beside who wins and by which move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// Nothing more.
    Outcome,
    /// Its Grundy value, unless that would take far longer than its outcome.
    #[default]
    QuickValue,
    /// Its Grundy value.
    Value,
    /// Its Grundy value, and that of each option.
    Options,
}

impl Detail {
    /// A value that is only wanted if it is quick is not missed in a game that has none.
    fn for_solver(self, solver: &dyn Solver) -> Self {
        match self {
            Self::QuickValue if !solver.has_values() => Self::Outcome,
            other => other,
        }
    }
}

/// Who wins a position, and its value if that was reached.
#[derive(Clone, Copy, Debug)]
pub struct Assessment {
    /// Who wins.
    pub outcome: Outcome,
    /// The Grundy value.
    pub grundy: Option<u64>,
}

/// A move, and the Grundy value of the position after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ValuedMove {
    /// The position after it.
    pub to: Position,
    /// The move in words.
    pub description: String,
    /// The Grundy value of that position.
    pub grundy: u64,
}

/// All that was found out about one position. It prints as `grundy solve` does.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The game's name.
    pub game: String,
    /// The position that was solved.
    pub position: Position,
    /// Who wins.
    pub outcome: Outcome,
    /// The Grundy value, if the [`Detail`] reached it.
    pub grundy: Option<u64>,
    /// A move that wins, if there is one to make.
    pub winning_move: Option<Move>,
    /// Every option with its value, for [`Detail::Options`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<ValuedMove>>,
    /// What was proved to get the answer, if the position is too large to search. It is for people
    /// to read, and its wording may change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
    #[serde(skip)]
    players: Option<[&'static str; 2]>,
    /// Why there is no value, though one was wanted.
    #[serde(skip)]
    excuse: Option<String>,
    /// The lines of a drawing of the position and the winning move.
    #[serde(skip)]
    picture: Vec<String>,
}

/// Finds who wins, and the value if `detail` asks for it.
pub fn assess(solver: &dyn Solver, position: &Position, detail: Detail) -> Result<Assessment> {
    let detail = detail.for_solver(solver);
    let is_value_wanted = match detail {
        Detail::Outcome => false,
        Detail::QuickValue => !solver.is_value_slow(position),
        Detail::Value | Detail::Options => true,
    };
    if is_value_wanted {
        let value = solver.value(position)?;
        return Ok(Assessment {
            outcome: Outcome::of(value),
            grundy: Some(value),
        });
    }
    let outcome = solver.outcome(position)?;
    let is_known_to_be_zero = outcome == Outcome::P && detail != Detail::Outcome;
    Ok(Assessment {
        outcome,
        grundy: is_known_to_be_zero.then_some(0),
    })
}

/// Solves `position` with a `solver` of `game`.
pub fn analyse(
    game: &Game,
    solver: &dyn Solver,
    position: Position,
    detail: Detail,
    context: &Context,
) -> Result<Analysis> {
    game.admit(&position)?;
    let detail = detail.for_solver(solver);
    // The options come first, so that too many are refused at once.
    let options = match detail {
        Detail::Options => Some(game.moves(&position, MOST_OPTIONS, context)?),
        _ => None,
    };
    let Assessment { outcome, grundy } = assess(solver, &position, detail)?;
    let winning_move = match outcome {
        Outcome::N => solver.winning_move(&position)?,
        Outcome::P => None,
    };
    let valued = |Move { to, description }: Move| -> Result<ValuedMove> {
        context.poll()?;
        let grundy = solver.value(&to)?;
        Ok(ValuedMove {
            to,
            description,
            grundy,
        })
    };
    let moves = options
        .map(|options| options.into_iter().map(valued).try_collect())
        .transpose()?;
    let excuse = (grundy.is_none() && detail != Detail::Outcome).then(|| {
        context.word(&message![
            "not computed, as it would take a while; add ",
            Setting::GrundyValue,
            " to get it"
        ])
    });
    let after = winning_move.as_ref().map(|found| &found.to);
    let picture = game.shape().picture(&position, after).unwrap_or_default();
    Ok(Analysis {
        picture,
        game: game.to_string(),
        position,
        outcome,
        grundy,
        winning_move,
        moves,
        proof: None,
        players: game.players(),
        excuse,
    })
}

/// A position within a sentence.
fn shown(position: &Position) -> String {
    match position.text() {
        None | Some("") => words::shortened(&position.to_string()),
        Some(text) => words::shortened(text),
    }
}

impl Analysis {
    /// The same, as an answer that `proof` has given. For the other crates of `grundy`.
    #[doc(hidden)]
    pub fn resting_on(self, proof: String) -> Self {
        Self {
            proof: Some(proof),
            excuse: self.excuse.and(Some(
                "not known, as the proof gives only outcomes".to_owned(),
            )),
            ..self
        }
    }

    fn winner(&self) -> String {
        match (self.players, self.outcome) {
            (Some([first, _]), Outcome::N) => format!("{first} wins, moving first"),
            (Some([_, second]), Outcome::P) => format!("{second} wins, moving second"),
            (None, Outcome::N) => "The player to move wins".to_owned(),
            (None, Outcome::P) => "The player to move loses".to_owned(),
        }
    }

    fn write_options(&self, moves: &[ValuedMove], out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "\n{}, by value:",
            words::counted(moves.len() as u64, "option")
        )?;
        let by_value = moves
            .iter()
            .sorted_by_key(|option| option.grundy)
            .collect_vec();
        for ValuedMove {
            to,
            description,
            grundy,
        } in &by_value
        {
            write!(out, "\n{grundy:>5}  {description} -> {}", shown(to))?;
        }
        if let Some(mex) = self.grundy.filter(|_| !moves.is_empty()) {
            let values = by_value.iter().map(|option| option.grundy).dedup();
            write!(out, "\nmex {{{}}} = {mex}", values.format(", "))?;
        }
        Ok(())
    }
}

impl Display for Analysis {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} {}", self.game, shown(&self.position))?;
        write!(out, "{} (outcome {}).", self.winner(), self.outcome)?;
        match (&self.winning_move, self.outcome) {
            (Some(Move { to, description }), _) => {
                write!(out, "\nWinning move: {description} -> {}", shown(to))?
            }
            (None, Outcome::N) => write!(out, "\nThere is no move, which wins in misère play.")?,
            (None, Outcome::P) => {}
        }
        for line in &self.picture {
            write!(out, "\n  {line}")?;
        }
        if let Some(value) = self.grundy {
            write!(out, "\nGrundy value: {value}")?;
        }
        if let Some(excuse) = &self.excuse {
            write!(out, "\nGrundy value: {excuse}")?;
        }
        if let Some(proof) = &self.proof {
            write!(
                out,
                "\nThe position is too large to search, so this rests on a proof: {proof}."
            )?;
        }
        match &self.moves {
            Some(moves) => self.write_options(moves, out),
            None => Ok(()),
        }
    }
}
