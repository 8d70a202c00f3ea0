//! The two methods as one [`Kernel`]: when each is used, and on how many threads.

use fearless_simd::Level;

use super::census::Census;
use super::costs::{self, Vectors};
use super::dense::Dense;
use super::sparse::{Rhythm, Sparse};
use super::splits::Splits;
use super::workers::{Threads, Workers, in_pool};
use crate::heap::Values;
use crate::heap::kernel::interface::Kernel;
use crate::{Context, Result};

/// The methods start this far past the most that a move takes. So no move empties a heap, and
/// the parts that they treat on their own are smaller than any sum.
const FIRST_HEAP: usize = 256;
/// From this value on, the methods' 16 bits might not hold the next.
const VALUE_LIMIT: usize = 1 << 15;
/// A run of at most this many heaps is not worth handing to the pool.
const MOST_SERIAL_HEAPS: usize = 4096;

pub(in crate::heap::kernel) struct Splitting<General> {
    splits: Splits,
    /// The kernel for the first heaps, and for large values.
    general: General,
    level: Level,
    census: Census,
    dense: Dense,
    sparse: Sparse,
}

impl<General: Kernel> Splitting<General> {
    pub(in crate::heap::kernel) fn new(splits: Splits, general: General, level: Level) -> Self {
        Self {
            splits,
            general,
            level,
            census: Census::default(),
            dense: Dense::default(),
            sparse: Sparse::default(),
        }
    }

    fn first_heap(&self) -> usize {
        FIRST_HEAP + self.splits.last_place
    }

    fn suits(&self, values: &Values) -> bool {
        values.len() >= self.first_heap()
            && self.census.largest < VALUE_LIMIT
            && !matches!(values, Values::Wide(_))
    }

    fn extend_on(
        &mut self,
        threads: Threads,
        values: &mut Values,
        len: usize,
        context: &Context,
    ) -> Result<()> {
        let level = self.level;
        let workers = Workers { level, threads };
        let vectors = Vectors::of(level);
        let first_heap = self.first_heap();
        self.general.extend(values, first_heap.min(len), context)?;
        while self.suits(values) {
            self.census.update(values, &self.splits, level);
            let start = values.len();
            if start >= len || !self.suits(values) {
                break;
            }
            let census = &self.census;
            let splits = &self.splits;
            let sparse_cost = costs::sparse(census, splits, vectors);
            let rhythm = Rhythm::new(census, len, sparse_cost, threads);
            let dense_cost = costs::dense(census, vectors);
            let is_sparse = sparse_cost / rhythm.threads.gain() < dense_cost / threads.gain();
            if is_sparse && !self.sparse.is_outgrown(census) {
                let task = format_args!("keeping the partners of {start} heaps");
                context.need_memory(Sparse::bytes(census), task)?;
                self.sparse.append(values, rhythm, splits, census, level);
                // A streak ends at its first rare heap.
                self.census.common_until = values.len() - 1;
            } else {
                let task = format_args!("trying every split of heap {start}");
                context.need_memory(Dense::bytes(census), task)?;
                self.dense.append(values, len, splits, census, workers);
            }
            context.spend(self.steps(values) * (values.len() - start) as u64)?;
        }
        self.general.extend(values, len, context)
    }
}

impl<General: Kernel> Kernel for Splitting<General> {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<()> {
        if context.threads() == 1 || len <= MOST_SERIAL_HEAPS {
            return self.extend_on(Threads::One, values, len, context);
        }
        in_pool(context.pool()?, || {
            self.extend_on(Threads::Pool, values, len, context)
        })
    }

    fn span(&self) -> Option<usize> {
        self.census.span(&self.splits)
    }

    fn cost(&self, values: &Values) -> f64 {
        if !self.suits(values) || self.census.heaps == 0 {
            return self.general.cost(values);
        }
        let sparse = costs::sparse(&self.census, &self.splits, Vectors::TYPICAL);
        sparse.min(costs::dense(&self.census, Vectors::TYPICAL))
    }
}
