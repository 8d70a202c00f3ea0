//! The kernel for games that may take nearly any amount: all-but sets and Lasker's Nim.
//!
//! Nearly every smaller heap is an option. So the kernel counts how many heaps have each
//! value, and only goes through the few moves that are excluded.

use super::interface::Kernel;
use crate::heap::Values;
use crate::{Context, Result};

/// The [cost](Kernel::cost) of a heap, beside its excluded moves and its splits.
const HEAP_COST: usize = 12;
/// The cost of taking one excluded move out of the counts and putting it back.
const EXCLUDED_COST: usize = 5;
/// The cost of trying one split.
const SPLIT_COST: usize = 1;
/// The bytes for each heap: four for a count, and two since the values will widen.
const BYTES_PER_HEAP: f64 = 6.0;

#[derive(Default)]
pub(super) struct AnyAmount {
    /// The amounts that a move may not take, ascending.
    excluded: Vec<u64>,
    /// Whether a move may also split a heap in two.
    splits: bool,
    /// How many of the first `counted` heaps have each value.
    counts: Vec<u32>,
    counted: usize,
    /// The least value that none of those heaps has.
    unused: usize,
}

impl AnyAmount {
    pub(super) fn all_but(excluded: &[u64]) -> Self {
        Self {
            excluded: excluded.to_vec(),
            ..Self::default()
        }
    }

    pub(super) fn lasker() -> Self {
        Self {
            splits: true,
            ..Self::default()
        }
    }

    fn is_used(&self, value: usize) -> bool {
        self.counts.get(value).is_some_and(|&count| count > 0)
    }

    /// Brings the counts up to date with `values`.
    #[inline]
    fn count(&mut self, values: &Values) {
        for heap in self.counted..values.len() {
            let value = values.get(heap);
            self.counts.resize(self.counts.len().max(value + 1), 0);
            self.counts[value] += 1;
        }
        self.counted = values.len();
        while self.is_used(self.unused) {
            self.unused += 1;
        }
    }

    /// The least value that the next heap cannot reach by taking.
    ///
    /// That is the first unused value, unless a smaller one belongs only to barred heaps.
    #[inline]
    fn mex_of_taking(&mut self, values: &Values) -> usize {
        let heap = values.len();
        let excluded = self
            .excluded
            .iter()
            .take_while(|&&taken| taken <= heap as u64);
        let barred = excluded.map(|&taken| values.get(heap - taken as usize));
        for value in barred.clone() {
            self.counts[value] -= 1;
        }
        let out_of_reach = barred.clone().filter(|&value| self.counts[value] == 0);
        let mex = out_of_reach.fold(self.unused, usize::min);
        for value in barred {
            self.counts[value] += 1;
        }
        mex
    }
}

/// Whether a split of the next heap has this value.
#[inline]
fn has_split(values: &Values, value: usize) -> bool {
    let heap = values.len();
    (1..=heap / 2).any(|part| values.get(part) ^ values.get(heap - part) == value)
}

impl Kernel for AnyAmount {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<()> {
        let steps = self.steps(values);
        while values.len() < len {
            context.spend(steps)?;
            self.count(values);
            let mut value = self.mex_of_taking(values);
            while self.splits && (self.is_used(value) || has_split(values, value)) {
                value += 1;
            }
            values.push(value);
        }
        Ok(())
    }

    fn cost(&self, values: &Values) -> f64 {
        let splits = if self.splits { values.len() / 2 } else { 0 };
        (HEAP_COST + EXCLUDED_COST * self.excluded.len() + SPLIT_COST * splits) as f64
    }

    fn memory(&self, _values: &Values, len: usize) -> f64 {
        BYTES_PER_HEAP * len as f64
    }
}
