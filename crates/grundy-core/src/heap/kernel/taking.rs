//! Games that mostly take: subtraction sets, all-but sets and Lasker's Nim.

use super::Kernel;
use crate::heap::{HeapRule, Values};
use crate::mex::mex_of_bits;
use crate::{Context, Result};

pub(super) struct Subtraction {
    rule: HeapRule,
    /// The moves of the last heap.
    moves: usize,
}

impl Subtraction {
    pub(super) fn new(rule: &HeapRule) -> Self {
        Self {
            rule: rule.clone(),
            moves: 0,
        }
    }
}

/// Heaps that are valued together.
const BLOCK: usize = 256;

impl Kernel for Subtraction {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<()> {
        let set = match &self.rule {
            HeapRule::Subtraction(set) => set,
            HeapRule::Infinite(set) => &set.up_to(len as u64, context)?,
            _ => unreachable!("chosen for subtraction games only"),
        };
        // No value exceeds the number of moves.
        let width = set.len() / 64 + 1;
        let near = set.partition_point(|&taken| taken < BLOCK as u64);
        self.moves = set.partition_point(|&taken| taken < len as u64);
        let mut seen = Vec::new();
        while values.len() < len {
            let (first, count) = (values.len(), BLOCK.min(len - values.len()));
            context.spend(count as u64 * self.steps(values))?;
            seen.clear();
            seen.resize(count * width, 0u64);
            // A large member reads one stretch of old values for the whole block, which spares the cache.
            for &taken in set[near..]
                .iter()
                .take_while(|&&taken| taken < (first + count) as u64)
            {
                for lane in (taken as usize).saturating_sub(first)..count {
                    let value = values.get(first + lane - taken as usize);
                    seen[lane * width + value / 64] |= 1 << (value % 64);
                }
            }
            for (heap, seen) in (first..).zip(seen.chunks_mut(width)) {
                for &taken in set[..near]
                    .iter()
                    .take_while(|&&taken| taken as usize <= heap)
                {
                    crate::mex::insert(seen, values.get(heap - taken as usize));
                }
                values.push(mex_of_bits(seen));
            }
        }
        Ok(())
    }

    fn cost(&self, _values: &Values) -> f64 {
        8.0 + 1.5 * self.moves as f64
    }
}

/// Every smaller heap is an option, but for the excluded few.
pub(super) struct AnyAmount {
    excluded: Vec<u64>,
    splits: bool,
    /// How many of the first `counted` heaps have each value.
    counts: Vec<u32>,
    counted: usize,
    /// The least value that no heap has.
    unused: usize,
}

impl AnyAmount {
    pub(super) fn new(excluded: &[u64], splits: bool) -> Self {
        Self {
            excluded: excluded.to_vec(),
            splits,
            counts: Vec::new(),
            counted: 0,
            unused: 0,
        }
    }

    fn is_used(&self, value: usize) -> bool {
        self.counts.get(value).is_some_and(|&count| count > 0)
    }
}

impl Kernel for AnyAmount {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<()> {
        let steps = self.steps(values);
        for heap in values.len()..len {
            context.spend(steps)?;
            for value in (self.counted..heap).map(|earlier| values.get(earlier)) {
                self.counts.resize(self.counts.len().max(value + 1), 0);
                self.counts[value] += 1;
            }
            self.counted = heap;
            while self.is_used(self.unused) {
                self.unused += 1;
            }
            let barred = self
                .excluded
                .iter()
                .take_while(|&&taken| taken <= heap as u64)
                .map(|&taken| values.get(heap - taken as usize));
            barred.clone().for_each(|value| self.counts[value] -= 1);
            let mut value = barred
                .clone()
                .filter(|&value| self.counts[value] == 0)
                .fold(self.unused, usize::min);
            barred.for_each(|value| self.counts[value] += 1);
            let by_split = |value| {
                (1..=heap / 2).any(|part| values.get(part) ^ values.get(heap - part) == value)
            };
            while self.splits && (self.is_used(value) || by_split(value)) {
                value += 1;
            }
            values.push(value);
        }
        Ok(())
    }

    fn cost(&self, values: &Values) -> f64 {
        let splits = if self.splits { values.len() / 2 } else { 0 };
        (12 + 5 * self.excluded.len() + splits) as f64
    }

    fn memory(&self, _values: &Values, len: usize) -> f64 {
        // The counts, and the values' widening.
        6.0 * len as f64
    }
}
