//! The command line: what each word means, and what becomes of the answer.

mod answer;
mod args;
mod check;
pub mod embed;
mod games;
mod period;
mod plot;
mod signals;
mod solve;
mod sweep;
mod table;
mod terminal;
mod theorem;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{CommandFactory, Parser, Subcommand};
use grundy_core::{Context, Error, ErrorKind, Result};

use answer::{Answer, Status};
use args::Settings;

/// Solve and tabulate impartial games; guess, check and prove their formulas.
#[derive(Parser)]
#[command(name = "grundy", version, after_help = STATUSES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten, next_help_heading = "Settings")]
    settings: Settings,
}

const STATUSES: &str = "Exit status: 0 done, or the claim holds; 1 the claim is false; 2 bad input, refused work or a failed write; 3 undecided.";

#[derive(Subcommand)]
enum Command {
    /// List the games, or print one's rule file
    Games(games::Games),
    /// Find the winner, the Grundy value and a winning move
    Solve(solve::Solve),
    /// Write the value of every position in a space
    Table(table::Table),
    /// Count the positions of each value
    Count(table::Count),
    /// Test a claim on every position of a space or a table
    Check(check::Check),
    /// Compare someone's table with our values
    Compare(check::Compare),
    /// Chart a table
    Plot(plot::Plot),
    /// Find and prove the period of a one-heap game
    Period(period::Period),
    /// Propose closed forms for the values
    Guess(theorem::Guess),
    /// Fit a thin set of rows as linear families
    Families(theorem::Families),
    /// Prove a claim for positions of every size
    Prove(theorem::Prove),
    /// Go through a family of games, or a study, in a folder that can be resumed
    Sweep(sweep::Sweep),
    /// Join the shards of a sweep
    Merge(sweep::Merge),
    /// Write a sweep or a table as one HTML page
    Report(sweep::Report),
    /// Print the licences of grundy and of its font
    #[command(alias = "licences")]
    Licenses,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    fn saves_on_interrupt(&self) -> bool {
        matches!(&self.command, Command::Period(command) if command.saves_on_interrupt())
    }

    fn run(&self, context: &Context) -> Result<Answer> {
        let settings = &self.settings;
        match &self.command {
            Command::Games(command) => command.run(context),
            Command::Solve(command) => command.run(settings, context),
            Command::Table(command) => command.run(settings, context),
            Command::Count(command) => command.run(settings, context),
            Command::Check(command) => command.run(settings, context),
            Command::Compare(command) => command.run(settings, context),
            Command::Plot(command) => command.run(settings, context),
            Command::Period(command) => command.run(settings, context),
            Command::Guess(command) => command.run(settings, context),
            Command::Families(command) => command.run(settings, context),
            Command::Prove(command) => command.run(settings, context),
            Command::Sweep(command) => command.run(settings, context),
            Command::Merge(command) => command.run(context),
            Command::Report(command) => command.run(settings, context),
            Command::Licenses => {
                let (own, font) = (include_str!("../../LICENSE"), grundy_plot::FONT_LICENCE);
                let text = format!(
                    "grundy\n\n{own}\nThe DejaVu Sans font, which is built in for charts\n\n{font}"
                );
                Ok(Answer::new(
                    text.trim_end(),
                    serde_json::json!({"grundy": own, "DejaVu Sans": font}),
                ))
            }
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Self::command(), "grundy", &mut script);
                let script = String::from_utf8_lossy(&script);
                Ok(Answer::new(script.trim_end(), script.as_ref().into()))
            }
        }
    }
}

fn stdout_failed(cause: io::Error) -> Error {
    Error::io("write the output", &cause)
}

/// Runs the command that `words` spell, the program's name first, and returns its exit status.
pub fn main(words: impl Iterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(args::protect(words.collect())) {
        Ok(cli) => cli,
        Err(usage) => {
            // With the terminal gone there is nobody to tell.
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    let context = terminal::attach(cli.settings.context(), cli.settings.quiet);
    signals::watch(&context, cli.saves_on_interrupt());
    let mut status = Status::Done;
    let finished = cli.run(&context).and_then(|answer| {
        status = answer.status;
        let written = answer.write(
            cli.settings.form(),
            &mut io::stdout(),
            "the output",
            &context.with_time_lifted(),
        );
        answer
            .failure
            .map_or(written, |failure| Err(Error::input(failure)))
    });
    match finished {
        Err(error) if error.kind() != ErrorKind::ClosedPipe => {
            let _ = writeln!(io::stderr(), "error: {}", error.worded(context.wording));
            if error.kind() == ErrorKind::Interrupted {
                signals::INTERRUPTED
            } else {
                Status::Failed as u8
            }
        }
        _ => status as u8,
    }
}
