//! What a caller asks to have swept.

use std::path::Path;
use std::time::Duration;

use grundy_core::{Context, Goal, Play, Result, Setting, reject};
use grundy_enumerate::{Format, RuleFiles};
use grundy_games::Bounds;

use crate::games::Games;
use crate::job::{Budget, Job, MAX_SECONDS, Tables, each_row};
use crate::plan::Plan;
use crate::shard::Shard;
use crate::sought::Sought;
use crate::study::Study;
use crate::{manifest, vet};

/// The name of the one job of a sweep that has no manifest.
const JOB_NAME: &str = "sweep";

/// What to sweep.
///
/// ```
/// use grundy_core::Context;
/// use grundy_sweep::{Request, dry_run};
///
/// let mut request = Request::new("subtraction:{1..3 choose 2}");
/// request.bounds.max = Some(500);
///
/// let work: Vec<String> = dry_run(&request, &Context::default())?.work().collect();
/// assert_eq!(work[0], "subtraction:1,2: period, up to heap 500");
/// assert_eq!(work.len(), 3);
/// # Ok::<(), grundy_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// A family such as `octal:0.???`, the path of a file with a game on each line, or the path of
    /// a manifest, which ends in `.toml`.
    ///
    /// A manifest states its own jobs. Beside one, `bounds` may have only a `max`, and `play`,
    /// `goal` and `claims` must keep their defaults.
    pub source: String,
    /// With no more than a `max`, each game's period is sought up to that heap. With any other
    /// bound, each game's table on this space is written.
    pub bounds: Bounds,
    /// Whether the piles and the ranges of `bounds` fix rows, along which periods are sought.
    pub along_rows: bool,
    /// What is sought of each game, if not its table.
    pub sought: Sought,
    /// The most elements of a candidate for a quotient.
    pub max_order: Option<usize>,
    /// Who wins when the moves run out.
    pub play: Play,
    /// Whether values are wanted, or only outcomes.
    pub goal: Goal,
    /// Claims about each table, or else about the rows of the summary.
    pub claims: Vec<String>,
    /// The time allowed to each game in each round.
    pub seconds: Option<Duration>,
    /// The work allowed to each game, as the time that it would take a typical processor.
    pub work: Option<Duration>,
    /// The only part of the sweep to do.
    pub shard: Option<Shard>,
    /// Rule files that are given as text, and need not be on the disk.
    pub rules: RuleFiles,
}

impl Request {
    /// A request for this [`source`](Self::source), with every default.
    pub fn new(source: impl Into<String>) -> Self {
        Self {
            source: source.into(),
            ..Self::default()
        }
    }

    /// Reads its files and lists its units. Fails if some job could never run.
    pub(crate) fn plan(&self, context: &Context) -> Result<Plan> {
        let Budget { seconds, work, .. } = self.budget();
        for (setting, seconds) in [(Setting::Seconds, seconds), (Setting::Work, work)] {
            if seconds >= Some(MAX_SECONDS) {
                reject!([setting, " must be below 10^9"]);
            }
        }
        if work == Some(0.0) {
            reject!([Setting::Work, " must be positive"]);
        }
        let mut study = if manifest::is_named(&self.source) {
            self.study_of_manifest(context)?
        } else {
            self.study_of_games(context)?
        };
        study.rules = self.rules.clone();
        vet::plan(study, context)
    }

    fn wants_tables(&self) -> bool {
        let only_max = Bounds {
            max: self.bounds.max,
            ..Bounds::default()
        };
        self.bounds != only_max && !self.along_rows
    }

    fn rows(&self) -> Result<Vec<Bounds>> {
        if !self.along_rows {
            return Ok(Vec::new());
        }
        let Bounds {
            piles, max, ranges, ..
        } = self.bounds.clone();
        if self.bounds
            != (Bounds {
                piles,
                max,
                ranges,
                ..Bounds::default()
            })
        {
            reject!([
                Setting::Periods,
                " takes no bounds but ",
                Setting::Piles,
                ", ",
                Setting::Range,
                " and ",
                Setting::Max
            ]);
        }
        each_row(piles, &self.bounds.ranges)
    }

    fn budget(&self) -> Budget {
        Budget {
            // A table's `max` belongs to its space.
            max: self.bounds.max.filter(|_| !self.wants_tables()),
            seconds: self.seconds.map(|seconds| seconds.as_secs_f64()),
            work: self.work.map(|work| work.as_secs_f64()),
            memory: None,
            max_order: self.max_order,
        }
    }

    fn study_of_games(&self, context: &Context) -> Result<Study> {
        let tables = self.wants_tables().then(|| Tables {
            spaces: vec![self.bounds.clone()],
            format: Some(Format::Csv),
            filter: None,
            select: None,
        });
        let job = Job {
            name: JOB_NAME.to_owned(),
            games: Games::read(&self.source, Path::new(""), context)?,
            play: self.play,
            goal: self.goal,
            tables,
            sought: Sought::Periods,
            along_rows: self.rows()?,
            budget: self.budget(),
            claims: self.claims.clone(),
            charts: Vec::new(),
        };
        Ok(Study {
            title: self.source.clone(),
            source: self.source.clone(),
            manifest: None,
            jobs: vec![job.seeking(self.sought)?],
            rules: RuleFiles::default(),
        })
    }

    /// The manifest's study, with this request's budget in place of its own.
    fn study_of_manifest(&self, context: &Context) -> Result<Study> {
        let describes_a_job = self.wants_tables()
            || self.along_rows
            || self.sought != Sought::default()
            || self.play != Play::default()
            || self.goal != Goal::default()
            || !self.claims.is_empty();
        if describes_a_job {
            reject!([
                "with a manifest, only the budgets (",
                Setting::Max,
                ", ",
                Setting::Seconds,
                ", ",
                Setting::Work,
                ") can be given as flags; put the rest in ",
                &self.source
            ]);
        }
        let budget = self.budget();
        let mut study = manifest::read(&self.source, context)?;
        for job in &mut study.jobs {
            if job.seeks_periods() {
                job.budget.max = budget.max.or(job.budget.max);
            }
            if job.sought == Sought::Quotients {
                job.budget.max_order = budget.max_order.or(job.budget.max_order);
            } else if job.seeks_periods() {
                job.budget.work = budget.work.or(job.budget.work);
            }
            job.budget.seconds = budget.seconds.or(job.budget.seconds);
        }
        Ok(study)
    }
}
