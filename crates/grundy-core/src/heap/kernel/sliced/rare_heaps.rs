//! The list of every heap that has a rare value.

use super::history::{History, Part};
use super::splits::Splits;
use crate::heap::RareValues;
use crate::mex::is_odd_under;

/// The rare heaps that are tried for all values before the next ones are.
/// Their rows fit the first-level cache.
pub(super) const PARTS_PER_PASS: usize = 80;
/// A list that grows longer than this is given up.
const MOST_RARE: usize = 1 << 20;

pub(super) struct RareHeaps {
    /// Which values are rare.
    pub space: RareValues,
    /// All rare heaps, ascending.
    pub heaps: Vec<usize>,
    /// Those within the bitmaps' window, in passes of [`PARTS_PER_PASS`].
    pub parts: Vec<Part>,
    /// The first heap that has not been looked at.
    next_heap: usize,
}

impl RareHeaps {
    /// An empty list. Heap 0 never joins it, since it is no part of a split.
    pub(super) fn new(space: RareValues) -> Self {
        Self {
            space,
            heaps: Vec::new(),
            parts: Vec::new(),
            next_heap: 1,
        }
    }

    /// Whether this lists the heaps that are rare under `space`.
    pub(super) fn is_for(&self, space: RareValues) -> bool {
        self.space.mask == space.mask && self.space.swapped_parity == space.swapped_parity
    }

    /// Whether a heap's parity has a say in whether it is rare.
    pub(super) fn uses_parity(&self) -> bool {
        self.space.swapped_parity.is_some()
    }

    /// The rare heaps beyond the bitmaps' window.
    pub(super) fn distant(&self) -> &[usize] {
        &self.heaps[self.parts.len()..]
    }

    /// Whether a split of `sum` can have `value` only if exactly one of its heaps is rare.
    pub(super) fn decides(&self, value: usize, sum: usize) -> bool {
        // The two heaps of an odd sum differ in parity, so a swap applies to just one.
        let is_swapped = self.uses_parity() && sum % 2 == 1;
        is_odd_under(self.space.mask, value) != is_swapped
    }

    /// Adds the rare heaps among the new values.
    #[inline(always)]
    pub(super) fn update(&mut self, values: &[u16], history: &History) {
        for (heap, &value) in (self.next_heap..).zip(&values[self.next_heap..]) {
            if self.space.is_rare(heap, value.into()) && self.heaps.len() <= MOST_RARE {
                self.heaps.push(heap);
            }
        }
        self.next_heap = values.len();

        while let Some(&heap) = self.distant().first()
            && heap <= history.window()
        {
            let pass_start = self.parts.len() / PARTS_PER_PASS * PARTS_PER_PASS;
            self.parts.push(Part {
                heap: heap as u32,
                value: values[heap].into(),
            });
            // Parts that agree modulo 8 need the same shift, and neighbours can share it.
            self.parts[pass_start..].sort_by_key(|part| part.heap % 8);
        }
    }

    /// Whether the list is complete, and suits the game.
    #[inline(always)]
    pub(super) fn is_usable(&self, splits: &Splits) -> bool {
        // If parity counts, all sums of one heap must agree on which values are decided.
        let like_least = |taken: &usize| taken % 2 == splits.least_taken() % 2;
        let suits = !self.uses_parity() || splits.takes.iter().all(like_least);
        suits && self.heaps.len() <= MOST_RARE
    }
}
