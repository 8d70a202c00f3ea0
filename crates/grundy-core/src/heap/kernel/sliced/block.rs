//! The steps that value one block.
//!
//! Each `dispatch!` compiles its expression once for each set of vector instructions. That
//! only covers what is inlined into it, which is why so much here is `#[inline(always)]`.

use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::{Level, dispatch};
use rayon::prelude::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use super::far::{Far, Share};
use super::history::History;
use super::lanes::Lanes;
use super::near::Near;
use super::scan::{Flags, Scanner};
use super::splits::Splits;
use super::tactics::Tactics;
use crate::mex::unite;

/// The rare heaps that are worth one more thread, beyond the first two.
const RARE_HEAPS_PER_THREAD: usize = 400;
/// How many values a thread takes at a time, to try their witnesses.
const VALUES_PER_TURN: usize = 8;
/// The fewest sums that a thread takes at a time, to try all their splits.
const SUMS_PER_TURN: usize = 8;

/// Who works on a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Threads {
    One,
    /// The pool that the caller runs in.
    Pool,
}

/// All that is kept from one block to the next.
pub(super) struct Blocks {
    level: Level,
    history: History,
    tactics: Tactics,
    near: Near,
    scanner: Scanner,
    /// For each value that is tried on the bitmaps, the heaps that have it as a far option.
    reached: Vec<Lanes>,
    /// The loads that the far splits of the last block took.
    last_work: usize,
}

impl Blocks {
    pub(super) fn new(values: &[u16], splits: &Splits, level: Level) -> Self {
        Self {
            level,
            history: History::new(splits.most_taken()),
            tactics: Tactics::default(),
            near: Near::new(values, splits),
            scanner: Scanner::default(),
            reached: Vec::new(),
            last_work: 0,
        }
    }

    pub(super) fn last_work(&self) -> usize {
        self.last_work
    }

    /// The cost of the next heap. `None` once the values have outgrown the bitmaps.
    pub(super) fn cost(&self) -> Option<f64> {
        self.history.fits().then(|| self.tactics.cost())
    }

    /// Appends one block of values. Returns false, with none appended, if the values have
    /// outgrown the bitmaps.
    pub(super) fn append(
        &mut self,
        values: &mut Vec<u16>,
        splits: &Splits,
        threads: Threads,
    ) -> bool {
        let level = self.level;
        let largest_part = self.tactics.largest_part();
        if !dispatch!(level, _ => self.history.record(values, largest_part)) {
            return false;
        }
        dispatch!(level, _ => self.tactics.update(values, splits, &self.history));
        self.near.begin(values, splits, self.history.rows());

        if let Some(far) = Far::new(splits, &self.history, &self.tactics, values.len()) {
            self.reached.clear();
            self.reached
                .resize(self.tactics.value_limit(), Lanes::default());
            self.last_work = match threads {
                Threads::One => try_bitmaps(level, &far, &mut self.reached),
                Threads::Pool => try_bitmaps_in_pool(level, &far, &mut self.reached),
            };
            far.try_distant_heaps(values, &mut self.reached);
            dispatch!(level, _ => self.near.add_by_values(&self.reached));
            self.scanner.prepare_for_scans(values);
        } else {
            self.try_every_split(values, splits, threads);
        }

        let Self {
            near,
            tactics,
            scanner,
            ..
        } = self;
        dispatch!(level, simd => near.finish(simd, values, splits, tactics, scanner));
        true
    }

    /// Finds the far options without the bitmaps, sum by sum.
    fn try_every_split(&mut self, values: &[u16], splits: &Splits, threads: Threads) {
        let first = values.len();
        let sums = first - splits.most_taken()..first + splits.block() - splits.least_taken();
        self.last_work = sums.len() * first / 2;
        self.scanner.prepare_for_every_split(values);

        let rows = self.history.rows();
        let new_flags = || -> Box<Flags> { Box::new([0; _]) };
        let far_values =
            |flags: &mut Box<Flags>, sum| self.scanner.far_values(values, splits, sum, rows, flags);
        let sets: Vec<_> = match threads {
            Threads::One => {
                let mut flags = new_flags();
                sums.map(|sum| far_values(&mut flags, sum)).collect()
            }
            Threads::Pool => {
                let sums = sums.into_par_iter().with_min_len(SUMS_PER_TURN);
                sums.map_init(new_flags, far_values).collect()
            }
        };
        self.near.add_by_sums(splits, &sets);
    }
}

/// Tries the rare heaps and then the witnesses. Returns the loads that it took.
fn try_bitmaps(level: Level, far: &Far, reached: &mut [Lanes]) -> usize {
    dispatch!(level, simd => {
        let loads = far.try_rare_heaps(simd, Share::WHOLE, reached);
        loads + far.try_witnesses(simd, 0, reached)
    })
}

/// What one thread found for a block.
struct Found {
    reached: Vec<Lanes>,
    loads: usize,
}

/// Like [`try_bitmaps`], on several threads.
///
/// They share out the rare heaps, and not the values, so that each keeps its own pages of
/// the bitmaps in its cache. Whoever is done with those takes values to find witnesses for.
fn try_bitmaps_in_pool(level: Level, far: &Far, reached: &mut [Lanes]) -> usize {
    let worthwhile = far.rare_parts() / RARE_HEAPS_PER_THREAD + 2;
    let count = rayon::current_num_threads().min(worthwhile);
    let value_limit = reached.len();
    let next_value = AtomicUsize::new(0);
    let work = |index: usize| {
        let share = Share { index, count };
        let mut reached = vec![Lanes::default(); value_limit];
        let mut loads = dispatch!(level, simd => far.try_rare_heaps(simd, share, &mut reached));
        loop {
            let first = next_value.fetch_add(VALUES_PER_TURN, Ordering::Relaxed);
            if first >= value_limit {
                return Found { reached, loads };
            }
            let rows = &mut reached[first..value_limit.min(first + VALUES_PER_TURN)];
            loads += dispatch!(level, simd => far.try_witnesses(simd, first, rows));
        }
    };
    let shares = (0..count).into_par_iter().with_max_len(1);
    let mut loads = 0;
    for found in shares.map(work).collect::<Vec<_>>() {
        unite(reached.as_flattened_mut(), found.reached.as_flattened());
        loads += found.loads;
    }
    loads
}
