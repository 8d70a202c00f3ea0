//! Following work that is counted in units.

use std::fmt::Display;

use super::marks::{MARK_SPACING, Mark, Trend, time_left};
use super::noise::SHORTEST_SECONDS;
use crate::{Context, Estimate, Result};

/// Follows work that is counted in units, and refuses it once it shows that it would
/// pass the time limit.
///
/// ```
/// use grundy_core::Context;
/// use grundy_core::pace::{Pace, Trend};
///
/// let context = Context::default();
/// let mut pace = Pace::new(&context, &"going through the rows", 1000, Trend::Steady);
/// for row in 0..1000 {
///     pace.reach(row)?;
/// }
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub struct Pace<'a> {
    context: &'a Context,
    work: &'a (dyn Display + Sync),
    total: f64,
    trend: Trend,
    /// See [`Self::repeated`].
    repeats: f64,
    /// See [`Self::nested`].
    turns: Vec<u64>,
    /// When the work began, in seconds on the run's clock.
    started: f64,
    marks: Vec<Mark>,
    /// When the next mark is due, in seconds since `started`.
    next_mark: f64,
}

impl<'a> Pace<'a> {
    /// Begins to time `total` units. `work` completes "… would take about 3 days".
    pub fn new(
        context: &'a Context,
        work: &'a (dyn Display + Sync),
        total: u64,
        trend: Trend,
    ) -> Self {
        let next_mark = match context.sample_seconds() {
            Some(_) => SHORTEST_SECONDS,
            None => f64::INFINITY,
        };
        Self {
            context,
            work,
            total: total as f64,
            trend,
            repeats: 1.0,
            turns: Vec::new(),
            started: context.spent_seconds(),
            marks: Vec::new(),
            next_mark,
        }
    }

    /// The run that the work belongs to.
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// Says that the whole work takes `repeats` times as long as these units do.
    /// That is less than 1 if threads share them.
    pub fn repeated(self, repeats: f64) -> Self {
        Self { repeats, ..self }
    }

    /// Says that the units come from nested loops, so that a rising cost starts low again
    /// with each turn. `turns` has the units in the first turn of each loop, ascending.
    pub fn nested(self, turns: Vec<u64>) -> Self {
        Self { turns, ..self }
    }

    /// Corrects the total.
    pub fn expect(&mut self, total: u64) {
        self.total = total as f64;
    }

    /// Records that `done` units are done, without judging the work.
    /// Returns whether enough time has passed for a new estimate.
    #[inline]
    pub fn note(&mut self, done: u64) -> bool {
        let mark = Mark {
            done: done as f64,
            seconds: self.context.spent_seconds() - self.started,
        };
        let is_new = mark.seconds >= self.next_mark
            && mark.done > self.marks.last().map_or(0.0, |last| last.done);
        if is_new {
            self.marks.push(mark);
            self.next_mark = mark.seconds * MARK_SPACING;
        }
        is_new
    }

    /// Records that `done` units are done, and refuses the work if it would take too long.
    ///
    /// This is cheap enough to call for each unit. It [spends](Context::spend) a step.
    #[inline]
    pub fn reach(&mut self, done: u64) -> Result<()> {
        self.context.spend(1)?;
        if self.note(done) {
            self.judge()
        } else {
            Ok(())
        }
    }

    fn judge(&self) -> Result<()> {
        match self.estimate() {
            Some(estimate) => self.context.judge(estimate, self.work),
            None => Ok(()),
        }
    }

    /// The run's time when this work is done. `None` until it has been timed for long enough.
    fn estimate(&self) -> Option<Estimate> {
        let spent = self.context.spent_seconds();
        if spent - self.started < self.context.sample_seconds()? {
            return None;
        }
        let now = *self.marks.last()?;
        // The trend only holds to the end of the current turn. Later turns take as long again.
        let turn = self.first_turn_past(now.done);
        let later_turns = (self.total / turn - 1.0).max(0.0);
        let left = time_left(&self.marks, turn, self.trend)?;
        let whole = |left: f64| spent + (left + later_turns * (now.seconds + left)) * self.repeats;
        Some(Estimate {
            likely: whole(left.likely),
            least: whole(left.least),
        })
    }

    /// The units in the shortest first turn that is not over yet, or else all units.
    fn first_turn_past(&self, done: f64) -> f64 {
        let mut turns = self.turns.iter().map(|&turn| turn as f64);
        turns.find(|&turn| turn > done).unwrap_or(self.total)
    }
}
