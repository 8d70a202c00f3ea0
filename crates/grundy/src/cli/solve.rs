//! `grundy solve`

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use grundy_core::pace::{Pace, Trend};
use grundy_core::words::counted;
use grundy_core::{Context, Result, reject};
use grundy_enumerate::read::Input;
use grundy_games::{Detail, Game, analyse, assess};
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
        let effort = if self.moves {
            Detail::Options
        } else if self.grundy {
            Detail::Value
        } else if settings.outcomes {
            Detail::Outcome
        } else {
            Detail::QuickValue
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
        let position = game.shape().parse(&text)?;
        drop(text);
        let solver = game.solver(context)?;
        let mut shown = 0;
        if game.players().is_some() && !settings.json && !settings.embedded {
            let winner =
                analyse(&game, &*solver, position.clone(), Detail::Outcome, context)?.to_string();
            writeln!(io::stdout(), "{winner}").map_err(stdout_failed)?;
            shown = winner.lines().count();
        }
        let analysis = analyse(&game, &*solver, position, effort, context)?;
        if shown == 0 {
            return Ok(Answer::of(analysis));
        }
        Ok(Answer::new(
            analysis.to_string().lines().skip(shown).join("\n"),
            serde_json::Value::Null,
        ))
    }
}

fn whole_file(path: &Path, context: &Context) -> Result<String> {
    let input = Input::once(path, context)?;
    let (mut lines, mut text) = (input.lines(context)?, String::new());
    while let Some(line) = lines.next_line()? {
        if !line.is_comment() {
            text.extend([line.text, "\n"]);
        }
        context.need_memory(3.0 * text.len() as f64, "so long a position")?;
    }
    Ok(text)
}

fn batch(
    game: &Game,
    path: &Path,
    effort: Detail,
    json: bool,
    context: &Context,
) -> Result<Answer> {
    let (input, shape, solver) = (
        Input::once(path, context)?,
        game.shape(),
        game.solver(context)?,
    );
    let mut lines = input.lines(context)?;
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
        let blank = line.text.trim().is_empty() && !shape.has_blank_position();
        let header = line.number == 1
            && ["position", "string"]
                .iter()
                .any(|name| line.text.trim().eq_ignore_ascii_case(name));
        if blank || header || line.is_comment() {
            continue;
        }
        let place =
            |error: grundy_core::Error| error.at(format!("{}, line {}", input.name(), line.number));
        let position = shape.parse(line.text).map_err(place)?;
        let found = assess(&*solver, &position, effort).map_err(place)?;
        left_out += u64::from(found.grundy.is_none() && effort != Detail::Outcome);
        let written = match json {
            true => writeln!(
                out,
                "{}",
                serde_json::json!(
                    analyse(game, &*solver, position, effort, context).map_err(place)?
                )
            ),
            false => writeln!(
                out,
                "{position},{},{}",
                found.outcome,
                found.grundy.iter().format("")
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
