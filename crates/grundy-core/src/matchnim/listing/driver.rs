//! Handing out the values 0, 1, 2, … to the candidates.

use std::cell::RefCell;
use std::ops::ControlFlow;

use itertools::Itertools;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashMap;

use super::level::Level;
use super::piles::Piles;
use super::single::SingleLevel;
use super::subsets::Subsets;
use super::tops::{Lister, Tops, short_tops};
use super::walk::for_each_candidate;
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
    static SUBSETS: RefCell<Subsets<i32>> = RefCell::default();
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
    // Values take about the same time each, until the smaller piles of the ceiling cut the
    // families of exceptions short. The later ones take little.
    let costly_values = ceiling[ceiling.len() - 1].midpoint(ceiling[ceiling.len() / 2]);
    let pace = Pace::new(context, &work, costly_values as u64, Trend::Steady);

    let mut found = Found::default();
    let keep = |value, exceptions: Vec<Vec<u64>>| {
        found.extend(exceptions.into_iter().map(|piles| (piles, value)));
        ControlFlow::<()>::Continue(())
    };
    Listing::new(ceiling, context).run_below(values, pace, keep)?;
    Ok(found)
}

/// The listing, between two values.
pub(in crate::matchnim) struct Listing<'a> {
    /// Its piles, descending.
    ceiling: Vec<i32>,
    context: &'a Context,
    /// The least value that has not been handed out.
    next_value: i32,
    /// The exceptions that are found, by their sums, until the value reaches that sum.
    by_sum: FxHashMap<i32, Vec<Piles<i32>>>,
}

impl<'a> Listing<'a> {
    pub fn new(ceiling: Vec<i32>, context: &'a Context) -> Self {
        Self {
            ceiling,
            context,
            next_value: 0,
            by_sum: FxHashMap::default(),
        }
    }

    /// Goes on through the values below `end`, and visits each with its exceptions.
    /// It returns what `visit` breaks with, if it does.
    pub fn run_below<T: Send>(
        &mut self,
        end: i32,
        mut pace: Pace,
        mut visit: impl FnMut(u64, Vec<Vec<u64>>) -> ControlFlow<T> + Send,
    ) -> Result<Option<T>> {
        let context = self.context;
        let progress = context.watcher.stage("values", Some(end as u64));
        context.pool()?.install(|| {
            let _awake = (self.ceiling.len() >= PILES_WORTH_WAKING).then(Awake::start);
            while self.next_value < end {
                let value = self.next_value as u64;
                pace.reach(value)?;
                progress.reach(value);
                let exceptions = self.hand_out()?.into_iter().map(Piles::to_vec).collect();
                if let ControlFlow::Break(found) = visit(value, exceptions) {
                    return Ok(Some(found));
                }
            }
            Ok(None)
        })
    }

    /// The exceptions that have the next value.
    fn hand_out(&mut self) -> Result<Vec<Piles<i32>>> {
        let value = self.next_value;
        let exceptions = self.by_sum.remove(&value).unwrap_or_default();
        let mut level = SingleLevel::new(value, &self.ceiling, exceptions, self.context);
        // By number of piles and then by sum, a position comes after all its options.
        for count in FEWEST_PILES..=self.ceiling.len() {
            let mut candidates = candidates(&level, count)?;
            candidates.sort_unstable_by_key(Piles::sum);
            for piles in candidates {
                level.spend()?;
                if level.reaches_value(&piles, 0)? {
                    continue;
                }
                let with_values = self.by_sum.entry(piles.sum()).or_default();
                if !with_values.contains(&piles) {
                    with_values.push(piles);
                    level.give_value(piles);
                }
            }
        }
        self.next_value += 1;
        Ok(level.into_valued())
    }
}

/// The candidates of `count` piles.
fn candidates(level: &SingleLevel, count: usize) -> Result<Vec<Piles<i32>>> {
    let mut lister = Lister::new(level, count);
    for exception in level.exceptions() {
        lister.add_leading_to(exception);
    }
    for top_piles in short_tops(count) {
        lister.add_leading_to_no_exception(top_piles)?;
    }
    let all_tops = lister.finish();

    let complete = |tops: &Tops<i32>| {
        let mut found = Vec::new();
        let mut keep = |piles| {
            found.push(piles);
            Ok(())
        };
        SUBSETS.with_borrow_mut(|subsets| {
            for_each_candidate(tops, count, level, subsets, &mut keep)
        })?;
        Ok(found)
    };
    if count >= PILES_WORTH_SHARING && all_tops.len() >= WALKS_WORTH_SHARING {
        let by_tops: Result<Vec<_>> = all_tops.par_iter().map(complete).collect();
        Ok(by_tops?.concat())
    } else {
        all_tops.iter().map(complete).flatten_ok().collect()
    }
}
