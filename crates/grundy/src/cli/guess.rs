//! `grundy guess`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use grundy_core::words::{parse_seconds, parse_size};

use super::answer::{Answer, Status};
use super::flags::Call;
use super::source::SourceArgs;
use crate::{Guess, GuessOptions, Proof, ProveOptions, Result};

#[derive(Args)]
pub struct GuessArgs {
    /// A name from `grundy games`
    game: Option<String>,
    /// Describe the positions of this Grundy value; --outcomes is the value 0
    #[arg(long, value_name = "V", value_parser = parse_size, allow_negative_numbers = true)]
    value: Option<u64>,
    /// The time for the search [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Try to prove each guess for positions of every size
    #[arg(long)]
    prove: bool,
    /// With --prove, the time for each of z3's obligations; automata have a third of it
    #[arg(long, value_name = "SECONDS", default_value = "10", requires = "prove")]
    #[arg(value_parser = parse_seconds)]
    timeout: Duration,
    /// With --prove, the z3 program
    #[arg(long, value_name = "PATH", default_value = "z3", requires = "prove")]
    solver: PathBuf,
    #[command(flatten)]
    source: SourceArgs,
}

impl GuessArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        let table = self.source.open(self.game.as_deref(), call)?;
        let guesses = table.guess_with(&self.options(), &call.settings)?;
        let status = match guesses.best().map(Guess::proof) {
            Some(None) if !self.prove => Status::Done,
            Some(Some(Proof::Proved(_))) => Status::Done,
            Some(Some(Proof::Refuted(_))) => Status::False,
            _ => Status::Undecided,
        };
        Ok(Answer::of(guesses).with_status(status))
    }

    fn options(&self) -> GuessOptions {
        let mut options = GuessOptions::new();
        if let Some(value) = self.value {
            options = options.value(value);
        }
        if let Some(time) = self.seconds {
            options = options.time(time);
        }
        if self.prove {
            options = options.prove(ProveOptions::new().z3(&self.solver).timeout(self.timeout));
        }
        options
    }
}
