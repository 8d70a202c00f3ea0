//! `grundy solve`

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use grundy_core::pace::{Pace, Trend};
use grundy_core::words::{counted, shortened};
use grundy_core::{Context, Result, reject};
use grundy_enumerate::read::Input;
use grundy_enumerate::solve::{self, Effort, Solution};
use grundy_enumerate::{Game, Move, Position, Shape};
use itertools::Itertools;

use super::args::Settings;
use super::{Answer, stdout_failed};

#[derive(Args)]
pub(super) struct Solve {
    /// A name from `grundy games`
    game: String,
    /// Piles such as 1 3 3, or a string such as ++-+
    #[arg(allow_negative_numbers = true, conflicts_with_all = ["batch", "file"])]
    position: Vec<String>,
    /// List each option with its value
    #[arg(long, conflicts_with = "batch")]
    moves: bool,
    /// Compute the Grundy value even if that takes long
    #[arg(long)]
    grundy: bool,
    /// Solve a position a line, and answer in CSV; - is standard input
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
    /// Read the one position from a file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    file: Option<PathBuf>,
}

impl Solve {
    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        let game = settings.game(&self.game, context)?;
        let effort = if self.grundy {
            Effort::Always
        } else if settings.outcomes {
            Effort::Never
        } else {
            Effort::IfQuick
        };
        if let Some(path) = &self.batch {
            return batch(&game, path, effort, settings.json, context);
        }
        let text = match &self.file {
            Some(path) => whole_file(path, context)?,
            None if self.position.is_empty() => {
                reject!("give a position, or --batch FILE; an empty one is written '' or []")
            }
            None => self.position.join(" "),
        };
        let position = Position::parse(&text, &game.shape())?;
        drop(text);
        // A MatchNim value can take seconds, so a person gets the winner first.
        let mut shown = 0;
        if game.to_string() == "matchnim" && !settings.json && !settings.embedded {
            let winner = describe(
                &solve::solve(&game, position.clone(), Effort::Never, false, context)?,
                Effort::Never,
            );
            writeln!(io::stdout(), "{}", winner.join("\n")).map_err(stdout_failed)?;
            shown = winner.len();
        }
        let solution = solve::solve(&game, position, effort, self.moves, context)?;
        Ok(Answer::new(
            describe(&solution, effort)[shown..].join("\n"),
            if settings.json || settings.embedded {
                solution.json()
            } else {
                serde_json::Value::Null
            },
        ))
    }
}

fn whole_file(path: &Path, context: &Context) -> Result<String> {
    let input = Input::once(path, context)?;
    let (mut lines, mut text) = (input.lines()?, String::new());
    while let Some(line) = lines.next_line()? {
        if !line.is_comment() {
            text.extend([line.text, "\n"]);
        }
        context.need_memory(3.0 * text.len() as f64, "so long a position")?;
    }
    Ok(text)
}

fn describe(solution: &Solution, effort: Effort) -> Vec<String> {
    let shown = |position: &Position| match position {
        Position::Text(text) if !text.is_empty() => shortened(text),
        _ => shortened(&position.to_string()),
    };
    let worded = |step: &Move| format!("{} -> {}", step.words, shown(&step.to));
    let winner = match (
        solution.game.trim_start_matches("misere:") == "matchnim",
        solution.loses,
    ) {
        (true, false) => "Yvonne wins, moving first",
        (true, true) => "Zara wins, moving second",
        (false, false) => "The player to move wins",
        (false, true) => "The player to move loses",
    };
    let mut lines = vec![
        format!("{} {}", solution.game, shown(&solution.position)),
        format!("{winner} (outcome {}).", solution.outcome()),
    ];
    lines.extend(
        solution
            .winning_move
            .iter()
            .map(|step| format!("Winning move: {}", worded(step))),
    );
    if !solution.loses && solution.winning_move.is_none() {
        lines.push("There is no move, which wins in misère play.".to_owned());
    }
    lines.extend(match solution.grundy {
        Some(value) => Some(format!("Grundy value: {value}")),
        None => (effort != Effort::Never).then(|| {
            "Grundy value: not computed, as it would take a while; add --grundy to get it"
                .to_owned()
        }),
    });
    if let Some(options) = &solution.options {
        lines.push(format!(
            "{}, by value:",
            counted(options.len() as u64, "option")
        ));
        let sorted = options
            .iter()
            .sorted_by_key(|(_, value)| *value)
            .collect_vec();
        lines.extend(
            sorted
                .iter()
                .map(|(step, value)| format!("{value:>5}  {}", worded(step))),
        );
        if !sorted.is_empty() {
            let values = sorted.iter().map(|(_, value)| value).dedup().join(", ");
            lines.push(format!(
                "mex {{{values}}} = {}",
                solution.grundy.unwrap_or_default()
            ));
        }
    }
    lines
}

fn batch(
    game: &Game,
    path: &Path,
    effort: Effort,
    json: bool,
    context: &Context,
) -> Result<Answer> {
    let (input, shape, solver) = (
        Input::once(path, context)?,
        game.shape(),
        game.solver(context)?,
    );
    let mut lines = input.lines()?;
    let mut out = BufWriter::new(io::stdout());
    if !json {
        writeln!(out, "position,outcome,grundy").map_err(stdout_failed)?;
    }
    let mut left_out = 0;
    let mut pace = Pace::new(
        context,
        &"solving these positions",
        input.size().unwrap_or(0),
        Trend::Steady,
    );
    while let Some(line) = pace
        .reach(lines.consumed())
        .and_then(|()| lines.next_line())?
    {
        context.poll()?;
        // A blank line is the empty string, but no position of piles.
        let blank = line.text.trim().is_empty() && !matches!(shape, Shape::Strings(_));
        let header = line.number == 1
            && ["position", "string"]
                .iter()
                .any(|name| line.text.trim().eq_ignore_ascii_case(name));
        if blank || header || line.is_comment() {
            continue;
        }
        let place =
            |error: grundy_core::Error| error.at(format!("{}, line {}", input.name(), line.number));
        let position = Position::parse(line.text, &shape).map_err(place)?;
        let (loses, grundy) = solve::classify(&*solver, &position, effort).map_err(place)?;
        left_out += u64::from(grundy.is_none() && effort != Effort::Never);
        let winning_move = if json && !loses {
            solver.winning_move(&position).map_err(place)?
        } else {
            None
        };
        let solution = Solution {
            game: game.to_string(),
            position,
            loses,
            grundy,
            winning_move,
            options: None,
        };
        let written = match json {
            true => writeln!(out, "{}", solution.json()),
            false => writeln!(
                out,
                "{},{},{}",
                solution.position,
                solution.outcome(),
                grundy.iter().format("")
            ),
        };
        // A program that feeds us a line at a time waits for each answer.
        written
            .and_then(|()| {
                if lines.is_drained() {
                    out.flush()
                } else {
                    Ok(())
                }
            })
            .map_err(stdout_failed)?;
    }
    out.flush().map_err(stdout_failed)?;
    if left_out > 0 {
        context.watcher.warn(&format!(
            "{} left out as slow to compute; add --grundy to get them",
            counted(left_out, "Grundy value")
        ));
    }
    Ok(Answer::written())
}
