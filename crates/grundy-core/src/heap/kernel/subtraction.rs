//! The kernel for subtraction games.
//!
//! With a set such as the squares, the options of one heap are scattered over all earlier
//! values, and each is a cache miss. So heaps are valued in blocks. A member that is larger
//! than a block reads one stretch of old values for all heaps of the block.

use std::sync::Arc;

use super::interface::Kernel;
use crate::heap::{Subtrahends, Values};
use crate::mex::{insert, mex_of_bits};
use crate::{Context, Result};

/// The heaps in a block.
const BLOCK: usize = 256;
/// The [cost](Kernel::cost) of a heap, beside its moves.
const HEAP_COST: f64 = 8.0;
/// The cost of marking the value of one move.
const MOVE_COST: f64 = 1.5;

enum Set {
    Finite(Vec<u64>),
    Infinite(Arc<dyn Subtrahends>),
}

pub(super) struct Subtraction {
    set: Set,
    /// How many moves the last heap had.
    moves: usize,
}

impl Subtraction {
    pub(super) fn finite(set: &[u64]) -> Self {
        let set = Set::Finite(set.to_vec());
        Self { set, moves: 0 }
    }

    pub(super) fn infinite(set: &Arc<dyn Subtrahends>) -> Self {
        let set = Set::Infinite(set.clone());
        Self { set, moves: 0 }
    }
}

impl Kernel for Subtraction {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<()> {
        let set = match &self.set {
            Set::Finite(set) => set,
            Set::Infinite(set) => &set.up_to(len as u64, context)?,
        };
        self.moves = set.partition_point(|&taken| taken < len as u64);
        let (small, large) = set.split_at(set.partition_point(|&taken| taken < BLOCK as u64));
        // No value exceeds the number of moves.
        let words = set.len() / 64 + 1;
        // For each heap of a block in turn, the set of its options' values.
        let mut options = Vec::new();
        while values.len() < len {
            let count = BLOCK.min(len - values.len());
            context.spend(count as u64 * self.steps(values))?;
            options.clear();
            options.resize(count * words, 0);
            mark_large_moves(large, values, count, &mut options, words);
            for options in options.chunks_mut(words) {
                let heap = values.len();
                for &taken in small.iter().take_while(|&&taken| taken as usize <= heap) {
                    insert(options, values.get(heap - taken as usize));
                }
                values.push(mex_of_bits(options));
            }
        }
        Ok(())
    }

    fn cost(&self, _values: &Values) -> f64 {
        HEAP_COST + MOVE_COST * self.moves as f64
    }
}

/// Marks the options that the `large` members give to each of the next `count` heaps.
#[inline]
fn mark_large_moves(
    large: &[u64],
    values: &Values,
    count: usize,
    options: &mut [u64],
    words: usize,
) {
    let first = values.len();
    let end = (first + count) as u64;
    for &taken in large.iter().take_while(|&&taken| taken < end) {
        let taken = taken as usize;
        for place in taken.saturating_sub(first)..count {
            let value = values.get(first + place - taken);
            options[place * words + value / 64] |= 1 << (value % 64);
        }
    }
}
