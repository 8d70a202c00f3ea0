//! `grundy period`

use std::path::PathBuf;
use std::time::Duration;

use crate::periods::{self as period, PeriodOptions};
use clap::Args;
use grundy_core::words::parse_size;
use grundy_core::{Context, Result};

use super::args::{Settings, parse_seconds};
use super::{Answer, Status};

#[derive(Args)]
pub(super) struct Period {
    /// A game on one heap
    game: String,
    /// The last heap to compute [default: 10^6, or less for the slower families]
    #[arg(long, value_name = "N", value_parser = parse_size, allow_negative_numbers = true)]
    max: Option<u64>,
    /// Go on to --max even after a proof
    #[arg(long)]
    exhaust: bool,
    /// Save the values here at intervals and on Ctrl-C, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The time between saves
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds, requires = "checkpoint")]
    checkpoint_every: Duration,
}

impl Period {
    pub(super) fn saves_on_interrupt(&self) -> bool {
        self.checkpoint.is_some()
    }

    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        let checkpoint = self
            .checkpoint
            .clone()
            .map(|path| (path, self.checkpoint_every));
        let options = PeriodOptions {
            max: self.max,
            exhaust: self.exhaust,
            outcomes: settings.outcomes,
            checkpoint,
        };
        let findings = period::period(&settings.game(&self.game, context)?, &options, context)?;
        let status = if findings.proof.is_some() {
            Status::Done
        } else {
            Status::Undecided
        };
        Ok(Answer::new(&findings, serde_json::json!(findings)).with_status(status))
    }
}
