//! `grundy guess`, `grundy families` and `grundy prove`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use grundy_core::words::{counted, parse_size};
use grundy_core::{Context, Result};
use grundy_patterns::prove::{self, Proof, ProveOptions};
use grundy_patterns::{families, guess};

use super::args::{Settings, Source, parse_seconds};
use super::{Answer, Status};

#[derive(Args)]
pub(super) struct Guess {
    /// A name from `grundy games`
    game: Option<String>,
    #[command(flatten)]
    source: Source,
}

impl Guess {
    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        let guesses = guess::guess(&self.source.open(self.game.as_deref(), settings, context)?)?;
        let status = if guesses.best().is_none() {
            Status::Undecided
        } else {
            Status::Done
        };
        Ok(Answer::of(guesses).with_status(status))
    }
}

#[derive(Args)]
pub(super) struct Families {
    /// A name from `grundy games`
    game: Option<String>,
    /// Fit on the rows with piles up to this, and test on the rest
    #[arg(long, value_name = "M", value_parser = parse_size)]
    fit: u64,
    #[command(flatten)]
    source: Source,
}

impl Families {
    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        let rows = self.source.open(self.game.as_deref(), settings, context)?;
        let families = families::fit_and_test(&rows, self.fit)?;
        if families.holds() {
            return Ok(Answer::of(families));
        }
        context.warn(format!(
            "on {} past the fit, the families are wrong {}",
            counted(families.tested(), "row"),
            counted(families.failures(), "time")
        ));
        Ok(Answer::of(families).with_status(Status::Undecided))
    }
}

#[derive(Args)]
pub(super) struct Prove {
    /// A name from `grundy games`
    game: String,
    /// A claim such as 'g == sum(p)' or 'lose == (p1 == p2)'
    claim: String,
    /// The number of piles
    #[arg(long, value_name = "K", value_parser = parse_size)]
    piles: Option<u64>,
    /// Only for piles from this size up
    #[arg(long, value_name = "A", value_parser = parse_size)]
    min: Option<u64>,
    /// Show a claim with bit operations for piles and state below 2^W
    #[arg(long, value_name = "W", default_value_t = 16, value_parser = clap::value_parser!(u32).range(1..=62))]
    bits: u32,
    /// The z3 program
    #[arg(long, value_name = "PATH", default_value = "z3")]
    solver: PathBuf,
    /// The time allowed for each obligation
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = parse_seconds)]
    timeout: Duration,
    /// Write the obligations as SMT-LIB, with what they show
    #[arg(long, value_name = "FILE")]
    emit: Option<PathBuf>,
}

impl Prove {
    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        let mut options = ProveOptions::new()
            .bits(self.bits)
            .z3(&self.solver)
            .timeout(self.timeout);
        if let Some(piles) = self.piles {
            options = options.piles(piles);
        }
        if let Some(min) = self.min {
            options = options.min(min);
        }
        if let Some(file) = &self.emit {
            options = options.emit(file);
        }
        let game = settings.game(&self.game, context)?;
        let proof = prove::prove(&game, &self.claim, &options, context)?;
        let status = match proof {
            Proof::Proved(_) => Status::Done,
            Proof::Refuted(_) => Status::False,
            _ => Status::Undecided,
        };
        Ok(Answer::of(proof).with_status(status))
    }
}
