//! The time that counted work has left, from marks of its progress so far.
//!
//! The cost of a unit is taken to be a power of the units done. The power is 0 for
//! rows that all cost alike, and 1 for heaps whose splits are all tried.

use itertools::Itertools;

use super::noise::NOISE;
use crate::Estimate;

/// Each mark is at least this much later than the one before.
pub(super) const MARK_SPACING: f64 = 1.1;
/// A cost that rises with a lower power than this counts as steady.
const FLATTEST_POWER: f64 = 0.3;
/// A higher power than this is cut down to it.
const STEEPEST_POWER: f64 = 12.0;
/// The ends of three stretches, as fractions of the time so far.
/// Stretches this long even out a busy machine.
const STRETCH_ENDS: [f64; 4] = [1.0 / 27.0, 1.0 / 9.0, 1.0 / 3.0, 1.0];

/// What the later units of some work are expected to cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    /// As much as the latest ones.
    Steady,
    /// More, if the cost has been rising. It is then taken to go on rising in the same way.
    Rising,
}

/// The units done by some time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub done: f64,
    pub seconds: f64,
}

impl Mark {
    /// The power with which a unit's cost has risen, judged by the whole time at two marks.
    fn power_since(self, earlier: Self) -> f64 {
        (self.seconds / earlier.seconds).ln() / (self.done / earlier.done).ln() - 1.0
    }
}

/// The cost of a unit between two marks.
#[derive(Clone, Copy)]
struct Rate {
    seconds_each: f64,
    /// The units done halfway between the marks.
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
        let integral = |units: f64| {
            self.seconds_each * self.at * (units / self.at).powf(power + 1.0) / (power + 1.0)
        };
        integral(total.max(done)) - integral(done)
    }
}

/// They make two steps, so that one slow step shows as such.
const FEWEST_RECENT_MARKS: usize = 3;

/// The seconds from the last mark to `total` units.
/// `None` while the second half of the time has too few marks.
pub(super) fn time_left(marks: &[Mark], total: f64, trend: Trend) -> Option<Estimate> {
    let now = *marks.last()?;
    let recent = &marks[last_within(marks, 0.5)?..];
    if recent.len() < FEWEST_RECENT_MARKS {
        return None;
    }
    let average = Rate::between(recent[0], now);
    // One long step among quick ones, such as filling a memo, must not refuse the work.
    let cheapest = recent
        .windows(2)
        .map(|step| Rate::between(step[0], step[1]))
        .min_by(|a, b| a.seconds_each.total_cmp(&b.seconds_each))?;
    let power = match trend {
        Trend::Steady => 0.0,
        Trend::Rising => rising_power(marks).unwrap_or(0.0),
    };
    Some(Estimate {
        likely: average.seconds(now.done, total, power),
        least: cheapest.seconds(now.done, total, power / NOISE),
    })
}

/// The place of the last mark within `fraction` of the time so far.
fn last_within(marks: &[Mark], fraction: f64) -> Option<usize> {
    let seconds = marks.last()?.seconds * fraction;
    marks.iter().rposition(|mark| mark.seconds <= seconds)
}

/// The power with which the cost of a unit has been rising, if it has risen steadily.
///
/// One jump in cost, as when a table outgrows the cache, is not a rise.
/// Taken for one, it would give a vast estimate.
fn rising_power(marks: &[Mark]) -> Option<f64> {
    let (first, second, third, now) = STRETCH_ENDS
        .into_iter()
        .filter_map(|fraction| last_within(marks, fraction))
        .dedup()
        .map(|place| marks[place])
        .collect_tuple()?;
    let mut powers = [
        second.power_since(first),
        third.power_since(second),
        now.power_since(third),
    ];
    powers.sort_by(f64::total_cmp);
    let [flattest, median, _] = powers.map(|power| power.min(STEEPEST_POWER));

    // An early jump raises the whole time at every later mark, which looks like a rise.
    // So the latest cost of a unit must also show a fair part of the rise.
    let earlier = Rate::between(second, third);
    let latest = Rate::between(third, now);
    let foreseen_by_units = (latest.at / earlier.at).powf(median);
    let foreseen_by_time = (now.seconds / third.seconds).powf(median / (median + 1.0));
    let foreseen = foreseen_by_units.max(foreseen_by_time);
    let is_still_rising = latest.seconds_each / earlier.seconds_each >= foreseen.sqrt();

    (flattest >= FLATTEST_POWER && is_still_rising).then_some(median)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pace::noise::{SHORTEST_SECONDS, assert_close};

    /// The estimate after two seconds of work that does `units(seconds)`.
    fn estimate(units: impl Fn(f64) -> f64, total: f64, trend: Trend) -> Estimate {
        let mut marks = Vec::new();
        let mut seconds = SHORTEST_SECONDS;
        while seconds < 2.0 {
            let done = units(seconds);
            marks.push(Mark { done, seconds });
            seconds *= MARK_SPACING;
        }
        time_left(&marks, total, trend).unwrap()
    }

    #[test]
    fn power_laws_are_followed() {
        for power in [1.0, 2.0, 3.0] {
            let units = |seconds: f64| 1e4 * seconds.powf(1.0 / power);
            assert_close(estimate(units, units(1e5), Trend::Rising), 1e5, 0.1);
        }
        assert_close(estimate(f64::sqrt, 1000.0, Trend::Steady), 2300.0, 0.8);
    }

    #[test]
    fn work_that_turns_slow_is_judged_by_its_slow_part() {
        let units = |seconds: f64| (1e8 * seconds).min(1e6) + 50.0 * seconds;
        assert_close(estimate(units, units(1e5), Trend::Rising), 1e5, 0.9);
    }

    #[test]
    fn a_long_step_or_a_busy_moment_is_not_taken_for_a_trend() {
        for (from, to) in [(0.0, 1.6), (0.01, 1.6), (1.2, 2.0)] {
            // The work all but stands still from `from` to `to`.
            let units = |seconds: f64| 1e6 * (seconds - 0.999 * (seconds.clamp(from, to) - from));
            let estimate = estimate(units, 1e9, Trend::Rising);
            assert!(estimate.least < 1001.0, "{from} to {to}: {estimate:?}");
        }
    }

    #[test]
    fn one_jump_in_cost_is_not_taken_for_a_trend() {
        for jump in [0.05, 0.1, 0.13, 0.2, 0.4, 0.7, 0.9] {
            let units = |seconds: f64| 3e6 * seconds.min(jump) + 1e6 * (seconds - jump).max(0.0);
            assert_close(estimate(units, 1e9, Trend::Rising), 1000.0, 0.3);
        }
    }
}
