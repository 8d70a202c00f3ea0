//! `grundy solve`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use grundy_core::Goal;
use itertools::Itertools;

use super::answer::{Answer, Form, stdout_failed};
use super::batch::Batch;
use super::flags::Call;
use crate::{Detail, Error, Game, Position, Result, Solver};

#[derive(Args)]
pub struct SolveArgs {
    /// A name from `grundy games`
    game: String,
    /// Piles or a partition such as 1 3 3, a string such as ++-+, or a graph such as grid:3x4 or a file
    #[arg(allow_negative_numbers = true, conflicts_with_all = ["batch", "file"])]
    position: Vec<String>,
    /// List each option with its value
    #[arg(long, conflicts_with = "batch")]
    moves: bool,
    /// Compute the Grundy value even if that takes long
    #[arg(long)]
    grundy: bool,
    /// Solve a position on each line, or on each row of a table, and answer in CSV; - is standard input
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
    /// Read the one position from a file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    file: Option<PathBuf>,
}

impl SolveArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        let game = call.game(&self.game)?;
        let solver = game.solver(&call.settings)?;
        let detail = self.detail(call.goal);
        if let Some(path) = &self.batch {
            let batch = Batch {
                game: &game,
                solver: &solver,
                detail,
                form: call.form,
            };
            batch.solve(path, &call.settings.start())?;
            return Ok(Answer::written());
        }
        let position = self.position(&game, call)?;
        if game.inner.players().is_some() && call.form == Form::Text {
            return winner_first(&solver, position, detail);
        }
        Ok(Answer::of(solver.analyse(position, detail)?))
    }

    fn detail(&self, goal: Goal) -> Detail {
        match goal {
            _ if self.moves => Detail::Options,
            _ if self.grundy => Detail::Value,
            Goal::Outcomes => Detail::Outcome,
            Goal::Values => Detail::QuickValue,
        }
    }

    fn position(&self, game: &Game, call: &Call) -> Result<Position> {
        match &self.file {
            Some(path) => game.load_position(path, &call.settings),
            None if self.position.is_empty() => Err(Error::input(
                "give a position, or --batch FILE; an empty one is written '' or []",
            )),
            None => game.typed_position(&self.position.join(" "), &call.settings),
        }
    }
}

/// A contest's problem asks only who wins, so that is printed before the value is sought.
fn winner_first(solver: &Solver, position: Position, detail: Detail) -> Result<Answer> {
    let opening = solver
        .analyse(position.clone(), Detail::Outcome)?
        .to_string();
    writeln!(io::stdout(), "{opening}").map_err(stdout_failed)?;
    let analysis = solver.analyse(position, detail)?;
    let whole = analysis.to_string();
    let rest = whole.lines().skip(opening.lines().count()).join("\n");
    Ok(Answer::with_text(rest, analysis))
}
