//! Handing out the values 0, 1, 2, … to the candidates.

use std::cell::RefCell;

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashMap;

use super::level::Level;
use super::piles::Piles;
use super::subsets::Subsets;
use super::tops::{self, Tops};
use super::walk::{self, STEPS_PER_POSITION};
use crate::awake::Awake;
use crate::matchnim::ceiling::{Ceiling, FEWEST_PILES, Found};
use crate::pace::{Pace, Trend};
use crate::{Context, Goal, Result};

/// With fewer piles than this, walks are too short to share among threads.
const PILES_WORTH_SHARING: usize = 6;
/// Fewer walks than this are not worth sharing either.
const WALKS_WORTH_SHARING: usize = 4;
/// From this many piles on, enough is shared to keep the other threads awake for it.
const PILES_WORTH_WAKING: usize = 7;

thread_local! {
    /// Each thread's working space. Most walks take less time than allocating it would.
    static SUBSETS: RefCell<Subsets> = RefCell::default();
}

/// The exceptions below `ceiling`. For outcomes, only those of value 0.
pub(in crate::matchnim) fn exceptions(
    ceiling: &Ceiling,
    goal: Goal,
    work: &str,
    context: &Context,
) -> Result<Found> {
    let ceiling: Vec<i32> = ceiling.sizes().iter().map(|&pile| pile as i32).collect();
    let values = match goal {
        Goal::Values => ceiling.iter().sum(),
        Goal::Outcomes => 1,
    };
    let progress = context.watcher.stage("values", Some(values as u64));
    // Values take about the same time each, until the smaller piles of the ceiling cut the
    // families of exceptions short. The later ones take little.
    let costly_values = ceiling[ceiling.len() - 1].midpoint(ceiling[ceiling.len() / 2]);
    let mut pace = Pace::new(context, &work, costly_values as u64, Trend::Steady);

    let mut listing = Listing {
        ceiling: &ceiling,
        context,
        found: Found::default(),
        by_sum: FxHashMap::default(),
    };
    context.pool()?.install(|| {
        let _awake = (ceiling.len() >= PILES_WORTH_WAKING).then(Awake::start);
        for value in 0..values {
            pace.reach(value as u64)?;
            progress.reach(value as u64);
            listing.hand_out(value)?;
        }
        Ok(listing.found)
    })
}

struct Listing<'a> {
    ceiling: &'a [i32],
    context: &'a Context,
    found: Found,
    /// The exceptions that are found, by their sums, until the value reaches that sum.
    by_sum: FxHashMap<i32, Vec<Piles>>,
}

impl Listing<'_> {
    /// Finds the exceptions that have `value`. All smaller values must have been handed out.
    fn hand_out(&mut self, value: i32) -> Result<()> {
        let exceptions = self.by_sum.remove(&value).unwrap_or_default();
        let mut level = Level::new(value, self.ceiling, exceptions);
        // By number of piles and then by sum, a position comes after all its options.
        for count in FEWEST_PILES..=self.ceiling.len() {
            let mut candidates = self.candidates(&level, count)?;
            candidates.sort_unstable_by_key(Piles::sum);
            for piles in candidates {
                self.context.spend(STEPS_PER_POSITION)?;
                if !level.reaches_value(&piles, 0) && !self.found.contains_key(&piles.to_vec()) {
                    self.found.insert(piles.to_vec(), value as u64);
                    self.by_sum.entry(piles.sum()).or_default().push(piles);
                    level.give_value(piles);
                }
            }
        }
        Ok(())
    }

    /// The candidates of `count` piles.
    fn candidates(&self, level: &Level, count: usize) -> Result<Vec<Piles>> {
        let all_tops = tops::list(level, count);
        let complete = |tops: &Tops| {
            let walk =
                |subsets: &mut _| walk::candidates(tops, count, level, subsets, self.context);
            SUBSETS.with_borrow_mut(walk)
        };
        let candidates = if count >= PILES_WORTH_SHARING && all_tops.len() >= WALKS_WORTH_SHARING {
            all_tops.par_iter().map(complete).flatten_iter().collect()
        } else {
            all_tops.iter().flat_map(complete).collect()
        };
        // A walk that was stopped has left candidates out.
        self.context.poll()?;
        Ok(candidates)
    }
}
