//! Valuing a batch of heaps from all their splits.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::dispatch;
use rayon::prelude::{IntoParallelRefMutIterator, ParallelIterator};

use super::super::census::Census;
use super::super::splits::Splits;
use super::super::workers::{Threads, Workers};
use super::columns::Columns;
use super::sieve::Sieve;
use crate::heap::Values;
use crate::mex::{insert, mex_of_bits, unite};

/// The heaps in a batch. Each has up to this many splits that cannot be sifted.
const BATCH: usize = 64;
/// A batch needs the sums of its spread once more. It is this many times as long, at least.
const HEAPS_PER_SPREAD: usize = 16;
/// How often a thread comes for more sums of a batch. The sets of neighbours share a cache line,
/// so taking them one by one is slow.
const SHARES_PER_THREAD: usize = 8;

/// How many values to keep track of, so that the next heap's is very likely among them.
pub(in super::super) fn limit_for(largest: usize) -> usize {
    (largest + 2).next_multiple_of(64)
}

#[derive(Default)]
pub(in super::super) struct Dense {
    columns: Columns,
    /// One for each thread.
    sieves: Vec<Sieve>,
    /// A limit that an earlier heap has called for.
    least_limit: usize,
}

/// For each of some sums, the set of the values of its splits.
struct Sets {
    sums: Range<usize>,
    /// The length of one set.
    words: usize,
    all: Vec<u64>,
}

impl Sets {
    fn of(&mut self, sum: usize) -> &mut [u64] {
        &mut self.all[(sum - self.sums.start) * self.words..][..self.words]
    }
}

impl Dense {
    /// The memory that it needs.
    pub(in super::super) fn bytes(census: &Census) -> f64 {
        (census.heaps * Columns::BYTES_PER_HEAP) as f64
    }

    /// Appends a batch of values, but none from the heap `end` on.
    ///
    /// It stops early at a value past its limit, and then raises that for the next batch.
    pub(in super::super) fn append(
        &mut self,
        values: &mut Values,
        end: usize,
        splits: &Splits,
        census: &Census,
        workers: Workers,
    ) {
        let first = values.len();
        let end = end.min(first + BATCH.max(HEAPS_PER_SPREAD * splits.spread()));
        let limit = limit_for(census.largest).max(self.least_limit);
        let sums = first - splits.most_taken()..end - splits.least_taken();
        let mut sets = Sets {
            words: limit / 64,
            all: vec![0; sums.len() * limit / 64],
            sums,
        };
        self.columns.update(values);
        self.add_far_splits(&mut sets, first, splits, workers);

        let mut options = vec![0; sets.words];
        for heap in first..end {
            let sum = heap - splits.least_taken();
            add_near_splits(sets.of(sum), sum, first, values, splits);
            options.fill(0);
            for taken in &splits.takes {
                unite(&mut options, sets.of(heap - taken));
            }
            let singles = splits.singles.iter().map(|taken| values.get(heap - taken));
            for value in singles {
                insert(&mut options, value);
            }
            let value = mex_of_bits(&options);
            if value == limit {
                self.least_limit = limit_for(limit + limit / 16);
                return;
            }
            values.push(value);
        }
    }

    /// Fills `sets` with the splits that have both their heaps before `first`.
    fn add_far_splits(&mut self, sets: &mut Sets, first: usize, splits: &Splits, workers: Workers) {
        let threads = match workers.threads {
            Threads::One => 1,
            Threads::Pool => rayon::current_num_threads(),
        };
        self.sieves.resize_with(threads, Sieve::new);
        let words = sets.words;
        let share = sets.sums.len().div_ceil(SHARES_PER_THREAD * threads);
        let first_sums = sets.sums.clone().step_by(share);
        let queue = Mutex::new(first_sums.zip(sets.all.chunks_mut(share * words)));
        let next = || queue.lock().expect("no thread fails in the queue").next();
        let columns = &self.columns;
        let work = |sieve: &mut Sieve| {
            while let Some((first_sum, sets)) = next() {
                for (sum, set) in (first_sum..).zip(sets.chunks_mut(words)) {
                    let parts = sum.saturating_sub(first) + 1..splits.half(sum) + 1;
                    if !parts.is_empty() {
                        let far = columns.splits(sum, parts);
                        dispatch!(workers.level, simd => sieve.collect(simd, far, set));
                    }
                }
            }
        };
        match workers.threads {
            Threads::One => work(&mut self.sieves[0]),
            Threads::Pool => self.sieves.par_iter_mut().for_each(work),
        }
    }
}

/// Adds the splits of `sum` whose larger heap is `first` or a later one.
fn add_near_splits(set: &mut [u64], sum: usize, first: usize, values: &Values, splits: &Splits) {
    for part in 1..=sum.saturating_sub(first).min(splits.half(sum)) {
        let value = values.get(part) ^ values.get(sum - part);
        if value < 64 * set.len() {
            insert(set, value);
        }
    }
}
