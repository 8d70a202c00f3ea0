//! `grundy sweep`, `grundy merge` and `grundy report`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use grundy_core::{Context, Result, reject};
use grundy_enumerate::Format;
use grundy_enumerate::files::AtomicFile;
use grundy_games::Bounds;
use grundy_plot::report::Page;
use grundy_sweep::{Budget, Games, Job, Plan, Shard, Study, Tables, Totals};

use super::answer::{Body, Form};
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

pub(super) fn answer(totals: &Totals) -> Answer {
    let status = if totals.has_false_claim() {
        Status::False
    } else {
        Status::Done
    };
    Answer::new(totals, totals.json())
        .with_status(status)
        .with_failure(totals.failure())
}

struct DryRun {
    plan: Plan,
    shard: Option<Shard>,
}

impl Body for DryRun {
    fn write(&self, form: Form, out: &mut dyn Write) -> io::Result<()> {
        let lines = self.plan.listing(self.shard).map_err(io::Error::other)?;
        let (open, between, close) = if form == Form::Json {
            ("{\"work\":[", ",", "]}")
        } else {
            ("", "\n", "")
        };
        write!(out, "{open}")?;
        lines.enumerate().try_for_each(|(place, line)| {
            let line = if form == Form::Json {
                serde_json::Value::from(line).to_string()
            } else {
                line
            };
            write!(out, "{}{line}", if place == 0 { "" } else { between })
        })?;
        write!(out, "{close}")
    }
}

impl Sweep {
    fn plan(&self, settings: &Settings, context: &Context) -> Result<Plan> {
        let space = self.space.spec();
        let budget = Budget {
            max: space.max,
            seconds: self.seconds.map(|seconds| seconds.as_secs_f64()),
            memory: None,
        };
        let space = Bounds { max: None, ..space };
        let tables = (space != Bounds::default()).then(|| Tables {
            spaces: vec![space],
            format: Some(Format::Csv),
            ..Tables::default()
        });
        let (misere, outcomes, claims) = (settings.misere, settings.outcomes, self.claim.clone());
        let flags = Job {
            name: "sweep".to_owned(),
            games: Games::List(Vec::new()),
            misere,
            outcomes,
            tables,
            budget,
            claims,
            charts: Vec::new(),
        };
        let study = Study {
            rules: settings.rules.clone(),
            ..Study::read(&self.source, flags, context)?
        };
        Plan::new(study, context)
    }

    pub(super) fn open(
        &self,
        settings: &Settings,
        context: &Context,
    ) -> Result<grundy_sweep::Sweep> {
        let Some(folder) = &self.output else {
            reject!("give the sweep's folder with -o")
        };
        grundy_sweep::Sweep::open(self.plan(settings, context)?, self.shard, folder, context)
    }

    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        if self.dry_run {
            return Ok(Answer::of(DryRun {
                plan: self.plan(settings, context)?,
                shard: self.shard,
            }));
        }
        let mut sweep = self.open(settings, context)?;
        sweep.run(context)?;
        Ok(answer(&sweep.finish(context)?))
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
        Ok(answer(&grundy_sweep::merge(
            &self.shards,
            &self.output,
            context,
        )?))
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
        let page = match self.source.is_dir() {
            true if self.rows.is_used() => {
                reject!("a sweep's report has all its games; --where works on its summary.csv")
            }
            true => grundy_sweep::report(&self.source, context)?,
            false => Page::of_table(&self.rows.read(
                &self.source,
                self.rows.offset,
                settings,
                context,
            )?)?,
        };
        let mut file = AtomicFile::create(&self.output, context)?;
        page.write(file.writer())
            .map_err(|cause| file.failed(&cause))?;
        file.commit().map(|()| Answer::written())
    }
}
