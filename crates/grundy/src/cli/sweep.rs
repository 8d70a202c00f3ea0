//! `grundy sweep`, `grundy merge` and `grundy report`

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use grundy_core::{Context, Goal, Play, Result, reject};
use grundy_sweep::{Request, Shard, Totals};

use super::args::{RowArgs, Settings, SpaceArgs, parse_seconds};
use super::{Answer, Status};

#[derive(Args)]
pub(super) struct Sweep {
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
    /// A claim about the summary, or about each table; repeatable
    #[arg(long, allow_hyphen_values = true)]
    claim: Vec<String>,
    /// List the work, and do none
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    space: SpaceArgs,
}

pub(super) fn answer(totals: Totals) -> Answer {
    let status = match totals.false_claims() {
        0 => Status::Done,
        _ => Status::False,
    };
    let failure = totals.failure();
    Answer::of(totals).with_status(status).with_failure(failure)
}

impl Sweep {
    pub(super) fn request(&self, settings: &Settings) -> Request {
        Request {
            source: self.source.clone(),
            bounds: self.space.spec(),
            play: match settings.misere {
                true => Play::Misere,
                false => Play::Normal,
            },
            goal: match settings.outcomes {
                true => Goal::Outcomes,
                false => Goal::Values,
            },
            claims: self.claim.clone(),
            seconds: self.seconds,
            shard: self.shard,
            rules: settings.rules.clone(),
        }
    }

    pub(super) fn folder(&self) -> Result<&Path> {
        match &self.output {
            Some(folder) => Ok(folder),
            None => reject!("give the sweep's folder with -o"),
        }
    }

    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        let request = self.request(settings);
        if self.dry_run {
            return grundy_sweep::dry_run(&request, context).map(Answer::of);
        }
        grundy_sweep::sweep(&request, self.folder()?, context).map(answer)
    }
}

#[derive(Args)]
pub(super) struct Merge {
    /// The folder of each shard
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder of the whole sweep
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

impl Merge {
    pub(super) fn run(&self, context: &Context) -> Result<Answer> {
        grundy_sweep::merge(&self.shards, &self.output, context).map(answer)
    }
}

#[derive(Args)]
pub(super) struct Report {
    /// A sweep's folder, or a table
    #[arg(value_name = "DIR|FILE")]
    source: PathBuf,
    /// The page to write
    #[arg(short, long, value_name = "REPORT.html")]
    output: PathBuf,
    #[command(flatten)]
    rows: RowArgs,
}

impl Report {
    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        if !self.source.is_dir() {
            let offset = self.rows.offset;
            let rows = self.rows.read(&self.source, offset, settings, context)?;
            grundy_sweep::report_table(&rows, &self.output)?;
        } else if self.rows.is_used() {
            reject!("a sweep's report has all its games; --where works on its summary.csv");
        } else {
            grundy_sweep::report(&self.source, &self.output, context)?;
        }
        Ok(Answer::written())
    }
}
