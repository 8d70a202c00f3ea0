//! The exceptions, value by value, without visiting the ordinary positions.
//!
//! A position with more than v matches has value v exactly if it has no smaller value and
//! no option of value v. Its options of sum v must then all be exceptions, which are known
//! by now; few positions pass that test, and [`super::candidates`] lists them.

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashMap;

use super::candidates::{Level, Piles, Walk};
use super::exceptions::multisets;
use crate::awake::Awake;
use crate::pace::{Pace, Trend};
use crate::{Context, Error, Goal, Result, Setting, message, words};

pub(super) const MAX_PILES: usize = 16;
/// Sums of 16 such piles fit 31 bits.
const MAX_SIZE: u64 = 100_000_000;

pub(super) fn admit(ceiling: &[u64]) -> Result<()> {
    if ceiling.len() > MAX_PILES || ceiling[0] > MAX_SIZE {
        let size = words::grouped(MAX_SIZE);
        return Err(Error::limit(message![
            "MatchNim's exceptions can be listed for at most {MAX_PILES} piles of up to {size}; ",
            "ask for less, or for ",
            Setting::Outcomes
        ]));
    }
    Ok(())
}

/// Exceptions of n piles run along families, which the n-th largest pile of the ceiling cuts short.
fn weighted(ceiling: &[u64], three_piles: f64, growth: f64) -> f64 {
    let families = |count: usize| three_piles * growth.powi(count as i32 - 3);
    (3..=ceiling.len())
        .map(|count| families(count) * (ceiling[count - 1] + ceiling[count / 2]) as f64 / 2.0)
        .sum()
}

pub(super) fn seconds(ceiling: &[u64], goal: Goal) -> f64 {
    match goal {
        Goal::Values => {
            weighted(ceiling, 4e-6, 3.1)
                + ceiling.iter().map(|&pile| pile as f64).sum::<f64>() * 7e-7
        }
        Goal::Outcomes => multisets(ceiling.len(), ceiling[0]).powf(1.5) * 3e-10,
    }
}

pub(super) fn memory(ceiling: &[u64], goal: Goal) -> f64 {
    match goal {
        Goal::Values => 300.0 * weighted(ceiling, 1.0, 2.5),
        Goal::Outcomes => 300.0 * 3f64.powi(ceiling.len() as i32 - 4),
    }
}

pub(super) fn exceptions(
    ceiling: &[u64],
    goal: Goal,
    work: &str,
    context: &Context,
) -> Result<FxHashMap<Vec<u64>, u64>> {
    let ceiling: Vec<i32> = ceiling.iter().map(|&pile| pile as i32).collect();
    let end = if goal == Goal::Values {
        ceiling.iter().sum()
    } else {
        1
    };
    let progress = context.watcher.stage("values", Some(end as u64));
    // Values cost about alike until the smaller piles of the ceiling cut the families short, and little after that.
    let costly = ceiling[ceiling.len() - 1].midpoint(ceiling[ceiling.len() / 2]);
    let mut pace = Pace::new(context, &work, costly as u64, Trend::Steady);
    let mut found: FxHashMap<Vec<u64>, u64> = FxHashMap::default();
    // The exceptions that have a value already, by their sum.
    let mut by_sum: FxHashMap<i32, Vec<Piles>> = FxHashMap::default();
    let mut walk = Walk::default();
    thread_local!(static WALK: std::cell::RefCell<Walk> = std::cell::RefCell::default());
    context.pool()?.install(|| {
        let _awake = (ceiling.len() > 6).then(Awake::start);
        for value in 0..end {
            pace.reach(value as u64)?;
            progress.reach(value as u64);
            let mut level = Level::new(value, &ceiling, by_sum.remove(&value).unwrap_or_default());
            for count in 3..=ceiling.len() {
                let starts = level.starts(count);
                let mut candidates: Vec<Piles> = if starts.len() < 4 || count < 6 {
                    starts
                        .iter()
                        .flat_map(|start| walk.complete(&level, start, count, context))
                        .collect()
                } else {
                    let complete = |start| {
                        WALK.with_borrow_mut(|walk| walk.complete(&level, start, count, context))
                    };
                    starts.par_iter().map(complete).flatten_iter().collect()
                };
                context.poll()?;
                candidates.sort_unstable_by_key(Piles::sum);
                for candidate in candidates {
                    context.spend(16)?;
                    if !level.reaches_value(&candidate, 0)
                        && !found.contains_key(&candidate.widened())
                    {
                        found.insert(candidate.widened(), value as u64);
                        by_sum.entry(candidate.sum()).or_default().push(candidate);
                        level.give_value(candidate);
                    }
                }
            }
        }
        Ok(found)
    })
}
