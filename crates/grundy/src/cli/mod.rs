//! The command line. It parses flags, calls the library, and prints what that answers.

mod answer;
mod batch;
mod claims;
mod classify;
mod flags;
mod games;
mod guess;
mod learn;
mod period;
mod plot;
mod quotient;
mod signals;
mod solve;
mod source;
mod sweep;
mod table;
mod terminal;
mod words;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{CommandFactory, Parser, Subcommand};
use grundy_enumerate::as_flag;
use serde::Serialize;

use self::answer::{Answer, Status};
use self::flags::{Call, Flags};
use self::signals::Ending;
use crate::{Error, ErrorKind, Result, Stop};

const STATUSES: &str = "Exit status: 0 done, or the claim holds; 1 the claim is false; \
                        2 bad input, refused work or a failed write; 3 undecided.";

/// Solve and tabulate impartial games; guess, check and prove their formulas.
#[derive(Parser)]
#[command(name = "grundy", version, after_help = STATUSES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten, next_help_heading = "Settings")]
    flags: Flags,
}

#[derive(Subcommand)]
enum Command {
    /// List the games, or print one's rule file
    Games(games::GamesArgs),
    /// Find the winner, the Grundy value and a winning move
    Solve(solve::SolveArgs),
    /// Write the value of every position in a space
    Table(table::TableArgs),
    /// Count the positions of each value
    Count(table::CountArgs),
    /// Say which method a game gets on a space, why, and how long it would take
    Explain(table::ExplainArgs),
    /// Test a claim on every position of a space or a table
    Check(claims::CheckArgs),
    /// Compare someone's table with our values
    Compare(claims::CompareArgs),
    /// Chart a table
    Plot(plot::PlotArgs),
    /// Find and prove a period: of one heap, along rows, or along a family of graphs
    Period(period::PeriodArgs),
    /// Test whether a game is tame, miserable, pet, domestic, returnable or forced in misère play
    Classify(classify::ClassifyArgs),
    /// Compute the misère quotient of a game on heaps
    Quotient(quotient::QuotientArgs),
    /// Propose closed forms for the values, or for a set of positions
    Guess(guess::GuessArgs),
    /// Fit a thin set of rows as linear families
    Families(claims::FamiliesArgs),
    /// Prove a claim for positions of every size
    Prove(claims::ProveArgs),
    /// Find an automaton for the values or the losing positions, and prove it
    Learn(learn::LearnArgs),
    /// Go through a family of games, or a study, in a folder that can be resumed
    Sweep(sweep::SweepArgs),
    /// Join the shards of a sweep
    Merge(sweep::MergeArgs),
    /// Write a sweep or a table as one HTML page
    Report(sweep::ReportArgs),
    /// Print the licences of grundy and of its font
    #[command(alias = "licences")]
    Licenses,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    fn run(&self, call: &Call) -> Result<Answer> {
        match self {
            Self::Games(args) => args.run(call),
            Self::Solve(args) => args.run(call),
            Self::Table(args) => args.run(call),
            Self::Count(args) => args.run(call),
            Self::Explain(args) => args.run(call),
            Self::Check(args) => args.run(call),
            Self::Compare(args) => args.run(call),
            Self::Plot(args) => args.run(call),
            Self::Period(args) => args.run(call),
            Self::Classify(args) => args.run(call),
            Self::Quotient(args) => args.run(call),
            Self::Guess(args) => args.run(call),
            Self::Families(args) => args.run(call),
            Self::Prove(args) => args.run(call),
            Self::Learn(args) => args.run(call),
            Self::Sweep(args) => args.run(call),
            Self::Merge(args) => args.run(call),
            Self::Report(args) => args.run(call),
            Self::Licenses => Ok(licences()),
            Self::Completions { shell } => Ok(completions(*shell)),
        }
    }

    fn ending(&self) -> Ending {
        match self {
            Self::Period(args) if args.has_checkpoint() => Ending::AfterSaving,
            _ => Ending::AtOnce,
        }
    }
}

fn licences() -> Answer {
    #[derive(Serialize)]
    struct Licences {
        grundy: &'static str,
        #[serde(rename = "DejaVu Sans")]
        font: &'static str,
    }

    let grundy = include_str!("../../LICENSE");
    let font = grundy_plot::FONT_LICENCE;
    let text =
        format!("grundy\n\n{grundy}\nThe DejaVu Sans font, which is built in for charts\n\n{font}");
    Answer::with_text(text.trim_end(), Licences { grundy, font })
}

fn completions(shell: clap_complete::Shell) -> Answer {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "grundy", &mut script);
    let script = String::from_utf8_lossy(&script).into_owned();
    Answer::with_text(script.trim_end(), script.clone())
}

/// Runs the command that `words` spell, the program's name first, and returns its exit status.
pub fn main(words: impl Iterator<Item = OsString>) -> u8 {
    main_with(words, |ending| {
        let stop = Stop::new();
        signals::watch(&stop, ending);
        stop
    })
}

/// The same with `stop` in place of signals, so that nothing but the command itself ends it.
pub fn main_until(words: impl Iterator<Item = OsString>, stop: Stop) -> u8 {
    main_with(words, |_| stop)
}

fn main_with(words: impl Iterator<Item = OsString>, stop: impl FnOnce(Ending) -> Stop) -> u8 {
    let cli = match Cli::try_parse_from(words::protect(words.collect())) {
        Ok(cli) => cli,
        Err(usage) => {
            // With the terminal gone there is nobody to tell.
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    let call = cli.flags.call(&stop(cli.command.ending()));
    let status = match cli.command.run(&call) {
        Ok(answer) => deliver(answer, &call),
        Err(error) => complain(&error).unwrap_or(Status::Done),
    };
    status as u8
}

fn deliver(answer: Answer, call: &Call) -> Status {
    // The work is done, so the time limit must not cut its result short.
    let context = call.settings.start().with_time_lifted();
    let written = answer.write(call.form, &mut io::stdout(), "the output", &context);
    let failure = answer.failure.map(Error::input).or(written.err());
    let complaint = failure.and_then(|error| complain(&error));
    complaint.unwrap_or(answer.status)
}

/// Prints an error, and returns its status. A reader that has gone, as `head` does, is no failure.
fn complain(error: &Error) -> Option<Status> {
    let status = match error.kind() {
        ErrorKind::ClosedPipe => return None,
        ErrorKind::Interrupted => Status::Interrupted,
        _ => Status::Failed,
    };
    let _ = writeln!(io::stderr(), "error: {}", error.worded(as_flag));
    Some(status)
}
