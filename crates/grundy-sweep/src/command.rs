//! The command line's spelling, for what goes in files.
//!
//! A folder has the same bytes whichever front end has made it, and a report shows the shell
//! commands that reproduce it. So those do not take their wording from the run.

use grundy_core::words::shell_word;
use grundy_core::{Goal, Mention};
use grundy_enumerate::{Game, SpaceSpec};

use crate::job::Job;
use crate::shard::Shard;
use crate::study::Study;

/// The wording of a sweep's files.
pub(crate) fn as_flag(mention: &Mention) -> String {
    match mention {
        Mention::Setting(setting) => format!("--{}", setting.name()),
        Mention::Value(setting, value) => format!("--{} {}", setting.name(), shell_word(value)),
        Mention::RuleFile(game) => format!("`grundy games {game}`"),
        _ => "`grundy games`".to_owned(),
    }
}

/// A game and, for a table, its space.
pub(crate) fn subject(game: &str, space: Option<&SpaceSpec>) -> String {
    match space {
        Some(space) => format!("{game} {space}"),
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
pub(crate) fn period(job: &Job, game: &Game, max: u64) -> String {
    let game = shell_word(&game.to_string());
    format!("grundy period {game} --max {max}{}", goal_flag(job))
}

/// The command that makes one table.
pub(crate) fn table(job: &Job, game: &Game, space: &SpaceSpec) -> String {
    let subject = subject(&shell_word(&game.to_string()), Some(space));
    let mut command = format!("grundy table {subject}{}", goal_flag(job));
    if let Some(filter) = job.filter() {
        command += &format!(" --where {}", shell_word(filter));
    }
    command
}

fn goal_flag(job: &Job) -> &'static str {
    match job.goal {
        Goal::Values => "",
        Goal::Outcomes => " --outcomes",
    }
}
