//! The time of a search, from the times of the same search on smaller positions.
//!
//! The smaller positions form a ladder, whose *rungs* are ever larger and slower.
//! The time is taken to be a power of the size.

use itertools::Itertools;

use super::noise::{NOISE, SHORTEST_SECONDS};
use crate::Estimate;

/// The factor by which each rung should take longer than the one before.
pub(super) const RUNG_SPACING: f64 = 2.5;
/// A rung is only compared with those that were this many times quicker.
/// Between closer ones, noise would outweigh the growth.
const LEAST_CONTRAST: f64 = 4.0;
/// How many lower rungs the top one is compared with.
const MOST_COMPARED: usize = 3;
/// A rough power is enough to choose the next rung, so a shorter time will do for that.
const SHORTEST_ROUGH_SECONDS: f64 = SHORTEST_SECONDS / 8.0;
/// The power that is assumed until one can be measured.
const ASSUMED_POWER: f64 = 2.0;
/// The least factor between the scales of two rungs.
const LEAST_GROWTH: f64 = 1.05;
/// The greatest factor between the scales of two rungs.
const MOST_GROWTH: f64 = 2.0;

/// The time of one smaller position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rung {
    /// Its size as a fraction of the real position's.
    pub scale: f64,
    pub seconds: f64,
}

impl Rung {
    /// The power of the scale with which the time has grown, if this rung's time is
    /// too high by the factor `noise`.
    fn power_since(self, lower: Self, noise: f64) -> f64 {
        let slowdown = self.seconds / lower.seconds / noise;
        let growth = self.scale / lower.scale;
        (slowdown.ln() / growth.ln()).max(0.0)
    }
}

/// The seconds at scale 1. `None` until there is a far quicker rung to compare the top with.
pub(super) fn time_at_full_scale(rungs: &[Rung]) -> Option<Estimate> {
    let (&top, lower) = rungs.split_last()?;
    if lower.iter().any(|rung| rung.seconds >= top.seconds) {
        // The size is not what makes this search slow.
        return Some(Estimate::exactly(top.seconds));
    }
    let comparable = SHORTEST_SECONDS..top.seconds / LEAST_CONTRAST;
    let compared = lower
        .iter()
        .filter(|rung| comparable.contains(&rung.seconds))
        .tail(MOST_COMPARED)
        .collect_vec();
    let latest_power = top.power_since(**compared.last()?, 1.0);
    let flattest_power = compared
        .iter()
        .map(|&&rung| top.power_since(rung, NOISE))
        .reduce(f64::min)?;
    let whole = |power: f64| top.seconds / top.scale.powf(power);
    Some(Estimate {
        likely: whole(latest_power),
        least: whole(flattest_power),
    })
}

/// The scale that should take [`RUNG_SPACING`] times as long as the last of `rungs`.
pub(super) fn next_scale(rungs: &[Rung]) -> f64 {
    let power = match *rungs {
        [.., lower, top] if top.seconds >= SHORTEST_ROUGH_SECONDS => top.power_since(lower, 1.0),
        _ => ASSUMED_POWER,
    };
    let growth = RUNG_SPACING.powf(1.0 / power);
    rungs[rungs.len() - 1].scale * growth.clamp(LEAST_GROWTH, MOST_GROWTH)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pace::noise::assert_close;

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
        // A lower rung that was as slow shows that the size is not what counts.
        let place = rungs.len() - 2;
        rungs[place].seconds = 1.0;
        assert!(time_at_full_scale(&rungs).unwrap().least < 1.0);
    }
}
