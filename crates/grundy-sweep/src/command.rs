//! The command line's spelling, for what goes in files.
//!
//! A folder has the same bytes whichever front end has made it, and a report shows the shell
//! commands that reproduce it. So those do not take their wording from the run.

use grundy_core::words::shell_word;
use grundy_core::{Goal, Mention, Setting, given};
use grundy_enumerate::as_flag;
use grundy_games::{Bounds, Game};

use crate::job::Job;
use crate::shard::Shard;
use crate::study::Study;

/// A game, with the space of a table or the bounds of a row.
pub(crate) fn subject(game: &str, space: Option<&Bounds>) -> String {
    match space {
        Some(space) => format!("{game} {}", space.message().worded(as_flag)),
        None => game.to_owned(),
    }
}

/// The command that makes a folder.
pub(crate) fn sweep(study: &Study, shard: Option<Shard>, folder: &str) -> String {
    let invocation = study.invocation().worded(as_flag);
    let mut command = format!("{invocation} -o {}", shell_word(folder));
    if let Some(shard) = shard {
        command += &format!(" --shard {shard}");
    }
    command
}

/// The command that seeks one game's period, up to heap `max`.
pub(crate) fn period(job: &Job, game: &Game, row: Option<&Bounds>, max: u64) -> String {
    let game = subject(&shell_word(&game.to_string()), row);
    let max = flag(given(Setting::Max, max));
    format!("grundy period {game}{max}{}", goal_flag(job))
}

/// The command that finds one game's quotient, up to heap `max`.
pub(crate) fn quotient(job: &Job, game: &Game, max: u64) -> String {
    let order = flag(given(Setting::MaxOrder, job.quotient_limits(max).order));
    let max = flag(given(Setting::Max, max));
    format!(
        "grundy quotient {}{max}{order}",
        shell_word(&game.to_string())
    )
}

/// The command that lists the values that a search has gone through, but for its bounds.
pub(crate) fn values(job: &Job, game: &Game, row: Option<&Bounds>) -> String {
    // A game on strings has the values of its runs.
    let name = match game.heap_moves().filter(|_| game.piles().is_none()) {
        Some(rule) => rule.to_string(),
        None => game.to_string(),
    };
    format!(
        "grundy table {}{}",
        subject(&shell_word(&name), row),
        goal_flag(job)
    )
}

/// The command that makes one table.
pub(crate) fn table(job: &Job, game: &Game, space: &Bounds) -> String {
    let subject = subject(&shell_word(&game.to_string()), Some(space));
    let mut command = format!("grundy table {subject}{}", goal_flag(job));
    if let Some(filter) = job.filter() {
        command += &flag(given(Setting::Filter, filter));
    }
    command
}

/// With a space before it.
fn flag(mention: Mention) -> String {
    format!(" {}", as_flag(&mention))
}

fn goal_flag(job: &Job) -> String {
    match job.goal {
        Goal::Values => String::new(),
        Goal::Outcomes => flag(Setting::Outcomes.into()),
    }
}
