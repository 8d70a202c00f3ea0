//! `grundy sweep`, `merge` and `report`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use grundy_core::words::parse_seconds;
use grundy_core::{Goal, Setting};
use grundy_sweep::Shard;

use super::answer::{Answer, Status};
use super::flags::Call;
use super::source::{RowArgs, SpaceArgs, claim_of};
use crate::{Error, Play, Result, Sweep, Totals};

#[derive(Args)]
pub struct SweepArgs {
    /// A family such as 'octal:0.???', a file of game names, or a manifest (.toml)
    source: String,
    /// The sweep's folder; the same command resumes it
    #[arg(short, long, value_name = "DIR", required_unless_present = "dry_run")]
    output: Option<PathBuf>,
    /// Do only part I of N, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// The time allowed to each game in each round
    #[arg(long, value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Go as deep as this much work allows each game; it is counted, so all machines agree
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    work: Option<Duration>,
    /// A claim about the summary, or about each table; repeatable
    #[arg(long, allow_hyphen_values = true)]
    claim: Vec<String>,
    /// Seek periods along the rows that --range fixes, and write no tables
    #[arg(long)]
    periods: bool,
    /// Seek each game's misère quotient
    #[arg(long, conflicts_with = "periods")]
    quotients: bool,
    /// The most elements of a candidate for a quotient [default: 250]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    max_order: Option<u16>,
    /// List the work, and do none
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    space: SpaceArgs,
}

impl SweepArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        let sweep = self.sweep(call)?;
        match &self.output {
            Some(folder) if !self.dry_run => Ok(answer_of(sweep.run(folder, &call.settings)?)),
            _ => Ok(Answer::of(sweep.dry_run(&call.settings)?)),
        }
    }

    fn sweep(&self, call: &Call) -> Result<Sweep> {
        let mut sweep = match self.periods {
            true => Sweep::new(&self.source).periods_along(&self.space.space()),
            false => Sweep::new(&self.source).within(&self.space.space()),
        };
        if self.quotients {
            sweep = sweep.quotients();
        }
        if let Some(elements) = self.max_order {
            sweep = sweep.max_order(elements.into());
        }
        if call.play == Play::Misere {
            sweep = sweep.misere();
        }
        if call.goal == Goal::Outcomes {
            sweep = sweep.outcomes();
        }
        for text in &self.claim {
            sweep = sweep.claim(&claim_of(Setting::Claim, text)?);
        }
        if let Some(time) = self.seconds {
            sweep = sweep.time_per_game(time);
        }
        if let Some(work) = self.work {
            sweep = sweep.work_per_game(work);
        }
        if let Some(shard) = self.shard {
            sweep = sweep.shard(shard.index(), shard.count());
        }
        Ok(sweep)
    }
}

fn answer_of(totals: Totals) -> Answer {
    let status = match totals.false_claims() {
        0 => Status::Done,
        _ => Status::False,
    };
    let failure = totals.failure_message();
    Answer::of(totals).with_status(status).with_failure(failure)
}

#[derive(Args)]
pub struct MergeArgs {
    /// The folder of each shard
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder of the whole sweep
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

impl MergeArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        Sweep::merge(&self.shards, &self.output, &call.settings).map(answer_of)
    }
}

#[derive(Args)]
pub struct ReportArgs {
    /// A sweep's folder, or a table
    #[arg(value_name = "DIR|FILE")]
    source: PathBuf,
    /// The page to write
    #[arg(short, long, value_name = "REPORT.html")]
    output: PathBuf,
    #[command(flatten)]
    rows: RowArgs,
}

impl ReportArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        if !self.source.is_dir() {
            let table = self.rows.read(&self.source, call)?;
            table.report(&self.output, &call.settings)?;
        } else if self.rows.is_used() {
            return Err(Error::input(
                "a sweep's report has all its games; --where works on its summary.csv",
            ));
        } else {
            Sweep::report(&self.source, &self.output, &call.settings)?;
        }
        Ok(Answer::written())
    }
}
