//! `grundy period`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use grundy_core::Goal;
use grundy_core::words::{parse_seconds, parse_size};
use grundy_games::ColumnRange;

use super::answer::{Answer, Status};
use super::flags::Call;
use crate::{PeriodOptions, Result};

#[derive(Args)]
pub struct PeriodArgs {
    /// A name from `grundy games`
    game: String,
    /// The last heap to compute [default: 10^6, or less for the slower families]
    #[arg(long, value_name = "N", value_parser = parse_size, allow_negative_numbers = true)]
    max: Option<u64>,
    /// The number of piles
    #[arg(long, value_name = "K", value_parser = parse_size, allow_negative_numbers = true)]
    piles: Option<u64>,
    /// Fix a column, as in p1=3, or take a range of rows, as in p1=0..10; repeatable. The column
    /// that is left free takes the place of the heap
    #[arg(long, value_name = "COLUMN=A..B")]
    range: Vec<ColumnRange>,
    /// Save the table of the rows, or its chart as .png, .svg or .pdf; repeatable
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Go along a family of graphs, as in path:0..200 or grid:2x1..30
    #[arg(long, value_name = "SPEC")]
    graphs: Option<String>,
    /// Go on to --max even after a proof
    #[arg(long)]
    exhaust: bool,
    /// Save the values here at intervals and on Ctrl-C, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The time between saves
    #[arg(
        long,
        value_name = "SECONDS",
        default_value = "30",
        requires = "checkpoint"
    )]
    #[arg(value_parser = parse_seconds)]
    checkpoint_every: Duration,
}

impl PeriodArgs {
    pub fn has_checkpoint(&self) -> bool {
        self.checkpoint.is_some()
    }

    pub fn run(&self, call: &Call) -> Result<Answer> {
        let game = call.game(&self.game)?;
        let found = game.periods(&self.options(call.goal), &call.settings)?;
        // What has been found is printed, even if it cannot be saved.
        let saved = self
            .output
            .iter()
            .try_for_each(|path| found.save(path, &call.settings));
        let status = if found.is_proved() {
            Status::Done
        } else {
            Status::Undecided
        };
        let answer = match found.only() {
            Some(only) => Answer::of(only.clone()),
            None => Answer::of(found),
        };
        let failure = saved.err().map(|error| error.to_string());
        Ok(answer.with_status(status).with_failure(failure))
    }

    fn options(&self, goal: Goal) -> PeriodOptions {
        let mut options = PeriodOptions::new().checkpoint_every(self.checkpoint_every);
        if let Some(max) = self.max {
            options = options.max(max);
        }
        if let Some(piles) = self.piles {
            options = options.piles(piles);
        }
        for ColumnRange { column, span } in &self.range {
            options = options.range(column, span.low..=span.high);
        }
        if let Some(family) = &self.graphs {
            options = options.graphs(family);
        }
        if self.exhaust {
            options = options.exhaust();
        }
        if goal == Goal::Outcomes {
            options = options.outcomes();
        }
        if let Some(path) = &self.checkpoint {
            options = options.checkpoint(path);
        }
        options
    }
}
