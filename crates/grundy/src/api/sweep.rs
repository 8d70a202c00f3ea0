//! Many games in one job.

use std::path::{Path, PathBuf};
use std::time::Duration;

use grundy_core::{Goal, Play};
use grundy_games::Bounds;
use grundy_sweep::{DryRun, Request, Shard, Sought, Totals};

use super::claim::Claim;
use super::error::Result;
use super::settings::Settings;
use super::space::Space;

/// A job that goes through a family of games, and keeps its results in a folder.
///
/// It seeks the period of each game, or writes its table. The folder's `summary.csv` has a row for
/// each game. Running the same sweep again resumes it.
///
/// ```
/// use grundy::{Settings, Sweep};
///
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path().join("pairs");
/// let totals = Sweep::new("subtraction:{1..6 choose 2}")
///     .periods(1000)
///     .claim(&"preperiod == 0".parse()?)
///     .run(&folder, &Settings::new())?;
/// assert_eq!((totals.proved(), totals.checked_claims()), (15, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sweep {
    request: Request,
    space: Space,
    /// An index and a count, which are checked when it is run.
    shard: Option<(u64, u64)>,
}

impl Sweep {
    /// A sweep of a family such as `octal:0.???`, a file with a game on each line, or a manifest.
    ///
    /// A manifest, whose name ends in `.toml`, states its own jobs. Only its last heap and its
    /// [`time_per_game`](Self::time_per_game) can be changed here.
    pub fn new(source: impl Into<String>) -> Self {
        Self {
            request: Request::new(source),
            space: Space::new(),
            shard: None,
        }
    }

    /// Seeks each game's period up to heap `max`. Without this or `tables`, that is 10,000.
    pub fn periods(self, max: u64) -> Self {
        self.within(&Space::up_to(max))
    }

    /// Seeks each game's period along every row that the piles and the ranges of `rows` fix.
    ///
    /// The column without a range grows, up to the largest pile of `rows` or else to 10,000.
    pub fn periods_along(self, rows: &Space) -> Self {
        let mut sweep = self.within(rows);
        sweep.request.along_rows = true;
        sweep
    }

    /// Writes each game's table on `space`, and seeks no periods.
    pub fn tables(self, space: &Space) -> Self {
        let Bounds { max, .. } = space.bounds;
        if space.bounds
            == (Bounds {
                max,
                ..Bounds::default()
            })
        {
            return self.within(&space.clone().min(0));
        }
        self.within(space)
    }

    /// As the command takes its flags: any bound but the largest pile asks for tables.
    pub(crate) fn within(mut self, space: &Space) -> Self {
        self.space = space.clone();
        self.request.along_rows = false;
        self
    }

    /// Seeks each game's misère quotient, up to the heap that [`periods`](Self::periods) sets.
    pub fn quotients(mut self) -> Self {
        self.request.sought = Sought::Quotients;
        self
    }

    /// Sets the most elements of a candidate for a quotient. The default is 250.
    pub fn max_order(mut self, elements: usize) -> Self {
        self.request.max_order = Some(elements);
        self
    }

    /// Takes each game in misère play.
    pub fn misere(mut self) -> Self {
        self.request.play = Play::Misere;
        self
    }

    /// Seeks only who wins, not the Grundy values.
    pub fn outcomes(mut self) -> Self {
        self.request.goal = Goal::Outcomes;
        self
    }

    /// Adds a claim about each table, or else about the rows of the summary.
    pub fn claim(mut self, claim: &Claim) -> Self {
        self.request.claims.push(claim.to_string());
        self
    }

    /// Sets the time allowed to each game in each round.
    pub fn time_per_game(mut self, time: Duration) -> Self {
        self.request.seconds = Some(time);
        self
    }

    /// Takes each game as deep as this much work allows, but not past a largest heap that is set.
    ///
    /// Work is given as the time that it takes a typical processor. It is counted and not timed, so
    /// every machine reaches the same heap. It needs built-in games on one heap.
    pub fn work_per_game(mut self, work: Duration) -> Self {
        self.request.work = Some(work);
        self
    }

    /// Does only part `index` of `count`, counting from 1. [`merge`](Self::merge) joins the parts.
    pub fn shard(mut self, index: u64, count: u64) -> Self {
        self.shard = Some((index, count));
        self
    }

    /// Lists its work, and does none of it.
    pub fn dry_run(&self, settings: &Settings) -> Result<DryRun> {
        let request = self.request(settings)?;
        Ok(grundy_sweep::dry_run(&request, &settings.start())?)
    }

    /// Does its work in `folder`, or what is left of it.
    ///
    /// A game that fails is no error: the rest is done, and [`Totals::failure_message`] tells of it.
    pub fn run(&self, folder: impl AsRef<Path>, settings: &Settings) -> Result<Totals> {
        let request = self.request(settings)?;
        let context = settings.start();
        Ok(grundy_sweep::sweep(&request, folder.as_ref(), &context)?)
    }

    /// Joins the folders of all the shards of a sweep into the one that a single run would make.
    pub fn merge(
        shards: impl IntoIterator<Item: Into<PathBuf>>,
        folder: impl AsRef<Path>,
        settings: &Settings,
    ) -> Result<Totals> {
        let shards: Vec<PathBuf> = shards.into_iter().map(Into::into).collect();
        let context = settings.start();
        Ok(grundy_sweep::merge(&shards, folder.as_ref(), &context)?)
    }

    /// Writes the sweep in `folder` as one HTML page. It need not be finished.
    pub fn report(
        folder: impl AsRef<Path>,
        page: impl AsRef<Path>,
        settings: &Settings,
    ) -> Result<()> {
        let context = settings.start();
        Ok(grundy_sweep::report(
            folder.as_ref(),
            page.as_ref(),
            &context,
        )?)
    }

    pub(crate) fn request(&self, settings: &Settings) -> Result<Request> {
        let shard = self.shard.map(|(index, count)| Shard::new(index, count));
        Ok(Request {
            bounds: self.space.admitted()?.clone(),
            shard: shard.transpose()?,
            rules: settings.rules.clone(),
            ..self.request.clone()
        })
    }
}
