//! The period of a game on one heap, or along a row.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use grundy_core::heap::{Run, Values};
use grundy_core::words::counted;
use grundy_core::{Context, ErrorKind, Goal, Setting, reject};
use grundy_games::period::{Findings, Row, Rows, Verdict, along_family, seek_each};

use super::checkpoint::Checkpoint;
use super::error::Result;
use super::game::Game;
use super::periodicity::Periodicity;
use super::periods::Periods;
use super::settings::Settings;
use super::space::{Space, admit_size};

const DEFAULT_SAVE_INTERVAL: Duration = Duration::from_secs(30);

impl Game {
    /// Computes heap after heap, until a theorem proves that the values repeat for ever.
    ///
    /// The game must be played on one heap, or have all columns but one fixed by a
    /// [range](PeriodOptions::range), or be played on the [graphs](PeriodOptions::graphs) of a family.
    pub fn period(&self, options: &PeriodOptions, settings: &Settings) -> Result<Periodicity> {
        let context = self.start(settings)?;
        if options.graphs.is_none() {
            // Several rows are refused before any is computed.
            Row::within(&self.inner, options.rows.admitted()?, &context)?;
        }
        Ok(self.periods_in(options, &context)?.rows.remove(0))
    }

    /// The same for each of several rows.
    ///
    /// ```
    /// use grundy::{Game, PeriodOptions, Settings};
    ///
    /// let options = PeriodOptions::new().range("p1", 0..=3).max(500);
    /// let found = "wythoff".parse::<Game>()?.periods(&options, &Settings::new())?;
    ///
    /// let periods = found.rows().iter().filter_map(|row| row.period());
    /// assert_eq!(periods.map(|one| one.period).collect::<Vec<_>>(), [1, 3, 3, 6]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn periods(&self, options: &PeriodOptions, settings: &Settings) -> Result<Periods> {
        Ok(self.periods_in(options, &self.start(settings)?)?)
    }

    fn periods_in(
        &self,
        options: &PeriodOptions,
        context: &Context,
    ) -> grundy_core::Result<Periods> {
        if let Some(graphs) = &options.graphs {
            if options.max.is_some() || options.checkpoint.is_some() || options.rows != Space::new()
            {
                reject!([
                    "the range of ",
                    Setting::Graphs,
                    " says how far to go, so it takes no ",
                    Setting::Max,
                    ", no other bound and no checkpoint"
                ]);
            }
            return along_family(&self.inner, graphs, options.goal, context).map(Periods::single);
        }
        admit_size(Setting::Max, options.max)?;
        let rows = Rows::within(&self.inner, options.rows.admitted()?, context)?;
        if options.checkpoint.is_none()
            && !options.exhaust
            && let Some(findings) =
                rows.all[0].by_quotient(options.max.or(rows.last), options.goal, context)?
        {
            return Ok(Periods::single(findings));
        }
        let max = match options.max.into_iter().chain(rows.last).min() {
            Some(asked) => asked,
            None => rows.all[rows.all.len() - 1].default_max(context)?,
        };
        let run = Run {
            max,
            exhaust: options.exhaust,
            goal: options.goal,
            patient: options.checkpoint.is_some(),
            work: None,
        };
        let has_bounds = options.rows != Space::new() || !rows.all[0].is_whole_game();
        if options.checkpoint.is_some() && has_bounds {
            reject!("a checkpoint holds the heaps of a whole game, and not a row");
        }
        match rows.is_single {
            true => options
                .seek(&rows.all[0], run, context)
                .map(Periods::single),
            false => seek_each(&rows.all, run, context).map(Periods::several),
        }
    }
}

impl PeriodOptions {
    fn seek(&self, row: &Row, run: Run, context: &Context) -> grundy_core::Result<Findings> {
        let Some(path) = &self.checkpoint else {
            return row.find(run, context);
        };
        // Such a run is meant to go on until it is stopped, and then loses nothing.
        let unhurried = context.with_time_lifted();
        let mut checkpoint = Checkpoint::claim(path, &row.game, &unhurried)?;
        let mut values = checkpoint.load()?;
        let interval = self.save_interval.unwrap_or(DEFAULT_SAVE_INTERVAL);
        let mut save = |values: &Values| checkpoint.save_if_older(interval, values);
        let sought = row.seek(&mut values, run, &unhurried, &mut save);
        let verdict = save_at_the_end(checkpoint, &values, sought, &unhurried)?;
        Ok(Findings::of_run(row, &values, run, verdict, context))
    }
}

/// Saves what a search has reached, however it has ended.
fn save_at_the_end(
    mut checkpoint: Checkpoint,
    values: &Values,
    sought: grundy_core::Result<Verdict>,
    context: &Context,
) -> grundy_core::Result<Verdict> {
    if matches!(&sought, Err(error) if error.kind() == ErrorKind::Io) {
        // Saving is what has failed.
        return sought;
    }
    checkpoint.save(values)?;
    if sought.is_err() && !values.is_empty() {
        let heaps = counted(values.len() as u64, "heap");
        context.warn(format!(
            "the checkpoint holds {heaps}; the same command goes on from there"
        ));
    }
    sought
}

/// How far a period is sought.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PeriodOptions {
    max: Option<u64>,
    exhaust: bool,
    goal: Goal,
    /// It has only a number of piles, and ranges.
    rows: Space,
    graphs: Option<String>,
    checkpoint: Option<PathBuf>,
    save_interval: Option<Duration>,
}

impl PeriodOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the last heap to compute. The default is 10⁶, or less for the slower families.
    pub fn max(mut self, heap: u64) -> Self {
        self.max = Some(heap);
        self
    }

    /// Goes on to the last heap even after a proof.
    pub fn exhaust(mut self) -> Self {
        self.exhaust = true;
        self
    }

    /// Seeks the period of who wins, which may be shorter than that of the values.
    pub fn outcomes(mut self) -> Self {
        self.goal = Goal::Outcomes;
        self
    }

    /// Sets the number of piles, for a game that is played on any number of them.
    pub fn piles(mut self, piles: u64) -> Self {
        self.rows = self.rows.piles(piles);
        self
    }

    /// Fixes a column, such as `p1`. The one column that is left free takes the place of the heap.
    ///
    /// Several `numbers` make several rows, which are for [`Game::periods`].
    pub fn range(mut self, column: &str, numbers: RangeInclusive<u64>) -> Self {
        self.rows = self.rows.range(column, numbers);
        self
    }

    /// Goes along a family of graphs in which one size has a range, such as `grid:2x1..30`.
    ///
    /// That size then takes the place of the heap. Such a period is only observed.
    pub fn graphs(mut self, family: impl Into<String>) -> Self {
        self.graphs = Some(family.into());
        self
    }

    /// Resumes from this file, and saves the values there at intervals and when the call ends.
    ///
    /// Such a call has no time limit, since it loses nothing when it is stopped.
    /// A game in code can have no checkpoint.
    pub fn checkpoint(mut self, path: impl Into<PathBuf>) -> Self {
        self.checkpoint = Some(path.into());
        self
    }

    /// Sets the time between saves of the checkpoint. The default is 30 seconds.
    pub fn checkpoint_every(mut self, interval: Duration) -> Self {
        self.save_interval = Some(interval);
        self
    }
}
