//! What the values so far are like: how large they get, and which heaps are rare.

use fearless_simd::{Level, dispatch};

use super::sparse::Space;
use super::splits::Splits;
use crate::heap::values::with_values;
use crate::heap::{RareValues, Values};

/// The mask is sought among this many first heaps.
const MASK_SAMPLE: usize = 1 << 22;
/// The fewest heaps between two reviews of the mask.
const LEAST_REVIEW_GAP: usize = 256;
/// The heaps that are tested together, since mostly none of them is rare.
const CHUNK: usize = 512;
/// How many of the last rare heaps foretell the next.
const RECENT_RARE_HEAPS: usize = 8;

/// What it finds depends on the values alone, and not on the method that has found them.
#[derive(Default)]
pub(super) struct Census {
    /// The number of heaps that have been looked at.
    pub heaps: usize,
    pub largest: usize,
    /// None while all values are 0.
    pub space: Option<Space>,
    /// The least power of two above the values that the mask has been made for.
    pub next_bit: usize,
    /// All heaps from 1 on that are rare in that space, ascending.
    pub rare_heaps: Vec<usize>,
    /// The number of heaps at the last review of the mask.
    reviewed: usize,
    /// The new heaps before this one are known to be common in that space.
    pub common_until: usize,
    /// The number of rare heaps when the mask was last sought.
    reviewed_rare_heaps: usize,
}

impl Census {
    /// Looks at the new values. The mask is reviewed at fixed heaps, whenever this is called.
    pub(super) fn update(&mut self, values: &Values, splits: &Splits, level: Level) {
        loop {
            let review = self.reviewed + LEAST_REVIEW_GAP.max(self.reviewed / 8);
            self.count(values, review.min(values.len()), level);
            if self.heaps < review {
                return;
            }
            self.reviewed = review;
            let has_worsened = self.rare_heaps.len() > self.reviewed_rare_heaps * 17 / 16;
            if has_worsened || self.space.is_none() {
                self.choose_space(values, splits, level);
            }
        }
    }

    /// Looks at new values that are known to be common, and keeps the mask.
    pub(super) fn count_common(&mut self, values: &Values, level: Level) {
        self.common_until = values.len();
        self.count(values, values.len(), level);
    }

    /// The planes that the sparse method needs, if it can be used.
    pub(super) fn planes(&self) -> Option<usize> {
        self.space?.planes_for(self.largest)
    }

    /// How many values in a row decide the next unless it is rare, if the sparse method can be used.
    pub(super) fn span(&self, splits: &Splits) -> Option<usize> {
        let last_rare = self.rare_heaps.last().unwrap_or(&0);
        self.planes().map(|_| last_rare + splits.last_place + 1)
    }

    /// How many heaps to expect before the next rare one.
    pub(super) fn expected_gap(&self) -> usize {
        let mut recent = self.rare_heaps.iter().rev();
        let since_last = self.heaps - recent.clone().next().unwrap_or(&0);
        let since_several = self.heaps - recent.nth(RECENT_RARE_HEAPS - 1).unwrap_or(&0);
        since_last.max(since_several / RECENT_RARE_HEAPS).max(1)
    }

    fn choose_space(&mut self, values: &Values, splits: &Splits, level: Level) {
        let suits = |rare: &RareValues| {
            rare.swapped_parity.is_none() || rare.swapped_parity == splits.swappable_parity()
        };
        let sample = self.heaps.min(MASK_SAMPLE);
        let best = RareValues::best(values, sample, suits).map(Space::from);
        if best != self.space {
            self.space = best;
            self.next_bit = (values.max(sample) + 1).next_power_of_two();
            self.rare_heaps.clear();
            self.heaps = 0;
            self.common_until = 0;
            self.count(values, self.reviewed, level);
        }
        self.reviewed_rare_heaps = self.rare_heaps.len();
    }

    /// Makes the first heap that has a new bit common. No earlier heap is changed by that.
    fn admit_bit(&mut self, heap: usize, value: usize) {
        let Some(space) = self.space.filter(|_| value >= self.next_bit) else {
            return;
        };
        if space.is_rare(heap, value as u16) {
            self.space = Some(space.with_new_bit(self.next_bit as u16));
        }
        self.next_bit *= 2;
    }

    fn count(&mut self, values: &Values, len: usize, level: Level) {
        with_values!(values, values => dispatch!(level, _ => self.count_among(&values[..len])));
    }

    #[inline(always)]
    fn count_among<T: Copy + Ord + Default + Into<u32>>(&mut self, values: &[T]) {
        for chunk in values[self.heaps..].chunks(CHUNK) {
            let first = self.heaps;
            self.heaps += chunk.len();
            let largest = chunk.iter().copied().fold(T::default(), T::max);
            self.largest = self.largest.max(largest.into() as usize);
            if largest.into() as usize >= self.next_bit {
                for (heap, &value) in (first..).zip(chunk) {
                    self.admit_bit(heap, value.into() as usize);
                }
            }
            let Some(space) = self.space.filter(|_| self.heaps > self.common_until) else {
                continue;
            };
            let is_rare =
                |(place, &value): (usize, &T)| space.is_rare(first + place, value.into() as u16);
            // A loop without an early exit can be vectorised.
            let rare = chunk.iter().enumerate().map(is_rare);
            if rare.clone().fold(false, |any, is_rare| any | is_rare) {
                let heaps = (first..).zip(rare).filter(|&(heap, rare)| rare && heap > 0);
                self.rare_heaps.extend(heaps.map(|(heap, _)| heap));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Context;
    use crate::heap::Code;
    use crate::heap::kernel::bitsets::Bitsets;
    use crate::heap::kernel::interface::Kernel;

    #[test]
    fn the_first_value_with_a_new_bit_is_not_rare() {
        // Its first value of 64 is at heap 22,778.
        let code = Code::parse("0.56", 8).unwrap();
        let splits = Splits::of(&code).unwrap();
        let mut values = Values::default();
        let mut kernel = Bitsets::new(&code);
        kernel
            .extend(&mut values, 23_000, &Context::default())
            .unwrap();
        let mut census = Census::default();
        census.update(&values, &splits, Level::new());
        assert_eq!(census.largest, 64);
        assert_eq!(census.rare_heaps.last(), Some(&1795));
    }
}
