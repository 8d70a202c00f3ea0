//! How long work will take, foreseen from timing the work itself.
//!
//! Work that is counted in units reports them to a [`Pace`]. A search has no such count, so a
//! [`Lookout`] times it on smaller positions. Both refuse only on their least estimate, since a
//! wrong refusal costs the user more than a late one.

use std::fmt::Display;
use std::time::{Duration, Instant};

use itertools::Itertools;

use crate::{Context, ErrorKind, Estimate, Result};

/// Shorter times say more about starting up than about the work.
const SHORTEST_SECONDS: f64 = 0.0005;
/// Each mark is this much later than the one before.
const MARK_SPACING: f64 = 1.1;
/// A measure may be too high by this factor, through a busy machine or a full cache.
const NOISE: f64 = 1.15;
/// The flattest and the steepest power law that is followed.
const FLATTEST: f64 = 0.3;
const STEEPEST: f64 = 12.0;

/// What the later units of some work cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    /// As much as the latest ones.
    Steady,
    /// More, if the cost has been rising: it then goes on as the same power of the units done.
    Rising,
}

/// The units done by some time.
#[derive(Clone, Copy, Debug)]
struct Mark {
    done: f64,
    seconds: f64,
}

/// The cost of a unit between two marks.
#[derive(Clone, Copy)]
struct Rate {
    seconds_each: f64,
    /// The units done halfway between them.
    at: f64,
}

impl Rate {
    fn between(from: Mark, to: Mark) -> Self {
        Self {
            seconds_each: (to.seconds - from.seconds) / (to.done - from.done),
            at: from.done.midpoint(to.done),
        }
    }

    /// The seconds from `done` to `total` units, if the cost rises from here with `power`.
    fn seconds(self, done: f64, total: f64, power: f64) -> f64 {
        let up_to = |units: f64| {
            self.seconds_each * self.at * (units / self.at).powf(power + 1.0) / (power + 1.0)
        };
        up_to(total.max(done)) - up_to(done)
    }
}

/// The place of the last mark within `fraction` of the time so far.
fn last_within(marks: &[Mark], fraction: f64) -> Option<usize> {
    let seconds = marks.last()?.seconds * fraction;
    marks.iter().rposition(|mark| mark.seconds <= seconds)
}

/// The power of the units done with which their cost has been rising. None if it shows no steady rise.
///
/// One jump in cost, as when a table outgrows the cache, is no rise. Taken for one, it would give a vast estimate.
fn rising_power(marks: &[Mark]) -> Option<f64> {
    // Three stretches, each three times as long as the one before, are long enough to even out a busy machine.
    let ends = [27.0, 9.0, 3.0, 1.0].map(|divisor| last_within(marks, 1.0 / divisor));
    let (first, second, third, now) = ends
        .into_iter()
        .flatten()
        .dedup()
        .map(|place| marks[place])
        .collect_tuple()?;
    let power =
        |from: Mark, to: Mark| (to.seconds / from.seconds).ln() / (to.done / from.done).ln() - 1.0;
    let mut powers = [
        power(first, second),
        power(second, third),
        power(third, now),
    ];
    powers.sort_by(f64::total_cmp);
    let [flattest, power, _] = powers.map(|power| power.min(STEEPEST));
    // The time so far remembers an early jump for long, so the latest cost must show a fair part of the rise too.
    let (earlier, latest) = (Rate::between(second, third), Rate::between(third, now));
    let foreseen = (latest.at / earlier.at)
        .powf(power)
        .max((now.seconds / third.seconds).powf(power / (power + 1.0)));
    (flattest >= FLATTEST && latest.seconds_each / earlier.seconds_each >= foreseen.sqrt())
        .then_some(power)
}

/// The seconds from the last mark to `total` units. None while the second half of the time has too few marks.
fn time_left(marks: &[Mark], total: f64, trend: Trend) -> Option<Estimate> {
    let now = *marks.last()?;
    let recent = &marks[last_within(marks, 0.5)?..];
    // One long step among quick ones, such as filling a memo, must not stand for them all.
    let steps = recent
        .iter()
        .tuple_windows()
        .map(|(&from, &to)| Rate::between(from, to));
    let cheapest = steps
        .min_by(|a, b| a.seconds_each.total_cmp(&b.seconds_each))
        .filter(|_| recent.len() > 2)?;
    let power = rising_power(marks)
        .filter(|_| trend == Trend::Rising)
        .unwrap_or(0.0);
    Some(Estimate {
        likely: Rate::between(recent[0], now).seconds(now.done, total, power),
        least: cheapest.seconds(now.done, total, power / NOISE),
    })
}

/// Follows work that is counted in units, and refuses it once it shows that it would pass the time limit.
pub struct Pace<'a> {
    context: &'a Context,
    /// Completes "… would take about a week".
    work: &'a (dyn Display + Sync),
    total: f64,
    trend: Trend,
    repeats: f64,
    /// The units in the first turn of each loop around them, ascending.
    turns: Vec<u64>,
    /// On the run's clock.
    started: f64,
    marks: Vec<Mark>,
    next_mark: f64,
}

impl<'a> Pace<'a> {
    pub fn new(
        context: &'a Context,
        work: &'a (dyn Display + Sync),
        total: u64,
        trend: Trend,
    ) -> Self {
        let started = context.spent_seconds();
        let next_mark = context
            .sample_seconds()
            .map_or(f64::INFINITY, |_| SHORTEST_SECONDS);
        Self {
            context,
            work,
            total: total as f64,
            trend,
            repeats: 1.0,
            turns: Vec::new(),
            started,
            marks: Vec::new(),
            next_mark,
        }
    }

    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// The whole takes this many times as long as these units do: less than 1 if threads share them.
    pub fn repeated(self, repeats: f64) -> Self {
        Self { repeats, ..self }
    }

    /// The units come in nested loops, whose first turns have this many. A cost that rises starts again with each turn.
    pub fn nested(self, turns: Vec<u64>) -> Self {
        Self { turns, ..self }
    }

    /// The total turns out to be another.
    pub fn expect(&mut self, total: u64) {
        self.total = total as f64;
    }

    /// Times `done` units without judging them. Returns whether that made a new mark.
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

    /// `done` units are done. This is cheap enough to call for each, and [spends](Context::spend) a step.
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
        let spent = self.context.spent_seconds();
        let is_sampled = self
            .context
            .sample_seconds()
            .is_some_and(|sample| spent - self.started >= sample);
        let Some(&now) = self.marks.last().filter(|_| is_sampled) else {
            return Ok(());
        };
        let turn = self
            .turns
            .iter()
            .map(|&turn| turn as f64)
            .find(|&turn| turn > now.done)
            .unwrap_or(self.total);
        let Some(left) = time_left(&self.marks, turn, self.trend) else {
            return Ok(());
        };
        let later_turns = (self.total / turn - 1.0).max(0.0);
        let whole = |left: f64| spent + (left + later_turns * (now.seconds + left)) * self.repeats;
        self.context.judge(
            Estimate {
                likely: whole(left.likely),
                least: whole(left.least),
            },
            self.work,
        )
    }
}

/// Solves a position scaled down by a factor from 0 to 1.
pub type ScaledSearch<'a> = &'a dyn Fn(f64, &Context) -> Result<()>;

/// Each review of a search comes this much later than the one before.
const REVIEW_SPACING: f64 = 4.0;
/// A smaller position takes at least this share of the time that the search has had, so that reviews cost little.
const REVIEW_SHARE: f64 = 1.0 / 32.0;
/// The factor by which each smaller position should take longer than the one before.
const RUNG_SPACING: f64 = 2.5;

/// Watches one search. Whenever that has gone on for long, it is timed on smaller positions, and judged by them.
pub struct Lookout<'a> {
    context: &'a Context,
    /// The largest number in the position.
    size: u64,
    search: ScaledSearch<'a>,
    /// On the run's clock.
    started: f64,
    next_review: f64,
}

/// A smaller position's scale, and its time.
#[derive(Clone, Copy, Debug)]
struct Rung {
    scale: f64,
    seconds: f64,
}

impl Rung {
    fn power_since(self, earlier: Self, noise: f64) -> f64 {
        ((self.seconds / earlier.seconds / noise).ln() / (self.scale / earlier.scale).ln()).max(0.0)
    }
}

/// The seconds at scale 1, by power laws through the last rung. None until a far quicker rung can be timed too.
fn time_at_full_scale(rungs: &[Rung]) -> Option<Estimate> {
    let (&top, lower) = rungs.split_last()?;
    if lower.iter().any(|rung| rung.seconds >= top.seconds) {
        // The size is not what makes this search slow.
        return Some(Estimate::exactly(top.seconds));
    }
    // Between close rungs, noise would outweigh the growth.
    let timed = lower
        .iter()
        .filter(|rung| (SHORTEST_SECONDS..top.seconds / 4.0).contains(&rung.seconds));
    let timed = timed.copied().tail(3).collect_vec();
    let whole = |power: f64| top.seconds / top.scale.powf(power);
    let flattest = timed
        .iter()
        .map(|&rung| top.power_since(rung, NOISE))
        .reduce(f64::min)?;
    Some(Estimate {
        likely: whole(top.power_since(*timed.last()?, 1.0)),
        least: whole(flattest),
    })
}

fn next_scale(rungs: &[Rung]) -> f64 {
    let power = match *rungs {
        [.., lower, top] if top.seconds >= SHORTEST_SECONDS / 8.0 => top.power_since(lower, 1.0),
        _ => 2.0,
    };
    rungs[rungs.len() - 1].scale * RUNG_SPACING.powf(1.0 / power).clamp(1.05, 2.0)
}

impl<'a> Lookout<'a> {
    pub fn new(context: &'a Context, size: u64, search: ScaledSearch<'a>) -> Self {
        let next_review = context
            .sample_seconds()
            .map_or(f64::INFINITY, |sample| sample / 3.0);
        Self {
            context,
            size,
            search,
            started: context.spent_seconds(),
            next_review,
        }
    }

    /// For a search that has no smaller form. It ends at the time limit.
    pub fn blind(context: &'a Context) -> Self {
        Self::new(context, 0, &|_, _| Ok(()))
    }

    /// Cheap enough to call for each position that the search visits.
    #[inline]
    pub fn check(&mut self) -> Result<()> {
        let seconds = self.context.spent_seconds() - self.started;
        if seconds < self.next_review {
            return Ok(());
        }
        self.next_review = seconds * REVIEW_SPACING;
        self.review(seconds)
    }

    #[cold]
    fn review(&self, seconds: f64) -> Result<()> {
        let context = self.context;
        let sample = context.sample_seconds().unwrap_or_default();
        let limit = context.allowed_seconds().unwrap_or(f64::INFINITY);
        // A short rung may clear the search, but only a long one may refuse it, and a doubtful case gets one more.
        let clearing = seconds * REVIEW_SHARE;
        let deciding = clearing.max(sample / 6.0);
        let mut rungs = Vec::new();
        let mut scale = 2.0 / self.size as f64;
        while scale < 1.0 {
            let Some(rung) = self.climb(scale, Duration::from_secs_f64(5.0 * deciding))? else {
                break;
            };
            rungs.push(rung);
            let estimate = time_at_full_scale(&rungs);
            let clears = rung.seconds >= clearing
                && estimate.is_some_and(|estimate| estimate.likely < limit / 4.0);
            if clears || rung.seconds >= deciding {
                estimate.map_or(Ok(()), |estimate| {
                    context.judge(estimate, "searching below this position")
                })?;
            }
            if clears || rung.seconds >= RUNG_SPACING * deciding {
                break;
            }
            scale = next_scale(&rungs);
        }
        Ok(())
    }

    /// Times one smaller position, for at most `patience`. None if it cannot be solved, and so tells nothing.
    fn climb(&self, scale: f64, patience: Duration) -> Result<Option<Rung>> {
        let context = self
            .context
            .unwatched()
            .without_foresight()
            .within(patience);
        let started = Instant::now();
        let ended = (self.search)(scale, &context);
        let rung = Rung {
            scale,
            seconds: started.elapsed().as_secs_f64(),
        };
        self.context.poll()?;
        Ok(ended
            .err()
            .is_none_or(|error| error.kind() == ErrorKind::OutOfTime)
            .then_some(rung))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The marks of two seconds of work that has done `units(seconds)`.
    fn marks(units: impl Fn(f64) -> f64) -> Vec<Mark> {
        let times = std::iter::successors(Some(SHORTEST_SECONDS), |seconds| {
            Some(seconds * MARK_SPACING)
        });
        times
            .take_while(|&seconds| seconds < 2.0)
            .map(|seconds| Mark {
                done: units(seconds),
                seconds,
            })
            .collect()
    }

    fn assert_close(estimate: Estimate, seconds: f64, least_share: f64) {
        assert!(
            (0.7..1.3).contains(&(estimate.likely / seconds)),
            "{estimate:?} for {seconds}"
        );
        assert!(
            (least_share..1.05).contains(&(estimate.least / seconds)),
            "{estimate:?} for {seconds}"
        );
    }

    #[test]
    fn power_laws_are_followed() {
        for power in [1.0, 2.0, 3.0] {
            let units = |seconds: f64| 1e4 * seconds.powf(1.0 / power);
            assert_close(
                time_left(&marks(units), units(1e5), Trend::Rising).unwrap(),
                1e5,
                0.1,
            );
        }
        let steady = time_left(&marks(f64::sqrt), 1000.0, Trend::Steady).unwrap();
        assert_close(steady, 2300.0, 0.8);
    }

    #[test]
    fn work_that_turns_slow_is_judged_by_its_slow_part() {
        let units = |seconds: f64| (1e8 * seconds).min(1e6) + 50.0 * seconds;
        assert_close(
            time_left(&marks(units), units(1e5), Trend::Rising).unwrap(),
            1e5,
            0.9,
        );
    }

    #[test]
    fn a_long_step_or_a_busy_moment_is_not_taken_for_a_trend() {
        for (from, to) in [(0.0, 1.6), (0.01, 1.6), (1.2, 2.0)] {
            // The work all but stands still from `from` to `to`.
            let units = |seconds: f64| 1e6 * (seconds - 0.999 * (seconds.clamp(from, to) - from));
            let estimate = time_left(&marks(units), 1e9, Trend::Rising).unwrap();
            assert!(estimate.least < 1001.0, "{from} to {to}: {estimate:?}");
        }
    }

    #[test]
    fn one_jump_in_cost_is_not_taken_for_a_trend() {
        for jump in [0.05, 0.1, 0.13, 0.2, 0.4, 0.7, 0.9] {
            let units = |seconds: f64| 3e6 * seconds.min(jump) + 1e6 * (seconds - jump).max(0.0);
            assert_close(
                time_left(&marks(units), 1e9, Trend::Rising).unwrap(),
                1000.0,
                0.3,
            );
        }
    }

    #[test]
    fn rungs_give_the_time_at_full_scale() {
        let cubic = |scale: f64| Rung {
            scale,
            seconds: 1e6 * scale.powi(3),
        };
        let mut rungs = vec![cubic(1e-5)];
        while rungs[rungs.len() - 1].seconds < 0.25 {
            rungs.push(cubic(next_scale(&rungs)));
        }
        assert_close(time_at_full_scale(&rungs).unwrap(), 1e6, 0.05);
        // One rung that was as slow shows that the size is not what counts.
        let place = rungs.len() - 2;
        rungs[place].seconds = 1.0;
        assert!(time_at_full_scale(&rungs).unwrap().least < 1.0);
    }
}
