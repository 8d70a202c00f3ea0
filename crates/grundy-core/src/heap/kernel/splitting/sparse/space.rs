//! Rare and common values, each numbered on their own.
//!
//! Drop the mask's lowest bit from a value, and what is left is its *rank*. Among the values that
//! are common at a heap, ranks count 0, 1, 2, … in the values' order, and so they do among the
//! rare ones. The rank of an xor is the xor of the ranks. So sets of options are half as long.

use crate::heap::RareValues;

/// The most planes, of eight ranks each. A byte must be able to name a plane.
pub(super) const MOST_PLANES: usize = 256;

/// A [`RareValues`], in a form that loops can be vectorised with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) struct Space {
    mask: u16,
    /// The bits below the mask's lowest.
    low_bits: u16,
    /// 1 if rare and common values change places at heap 0, and else 0.
    swap_at_zero: u16,
    /// 1 if that changes from each heap to the next.
    alternation: u16,
}

impl From<RareValues> for Space {
    fn from(rare: RareValues) -> Self {
        Self {
            mask: rare.mask as u16,
            low_bits: (1 << rare.mask.trailing_zeros()) - 1,
            swap_at_zero: u16::from(rare.swapped_parity == Some(0)),
            alternation: u16::from(rare.swapped_parity.is_some()),
        }
    }
}

impl Space {
    #[inline(always)]
    pub(in super::super) fn is_rare(self, heap: usize, value: u16) -> bool {
        let swap = self.swap_at_zero ^ (heap as u16 & self.alternation);
        (value & self.mask).count_ones() as u16 & 1 == swap
    }

    /// With `bit` in the mask, which must be above all of its own.
    pub(in super::super) fn with_new_bit(self, bit: u16) -> Self {
        let mask = self.mask | bit;
        Self { mask, ..self }
    }

    /// Whether a value that is common at one heap is rare at the heap `distance` further on.
    pub(super) fn swaps_over(self, distance: usize) -> bool {
        distance as u16 & self.alternation == 1
    }

    #[inline(always)]
    pub(super) fn rank(self, value: u16) -> u16 {
        (value >> 1) & !self.low_bits | value & self.low_bits
    }

    /// The value of `rank` that is common at `heap`.
    #[inline(always)]
    fn common_value(self, heap: usize, rank: u16) -> u16 {
        let lesser = (rank & !self.low_bits) << 1 | rank & self.low_bits;
        match self.is_rare(heap, lesser) {
            true => lesser | self.dropped_bit(),
            false => lesser,
        }
    }

    /// The common values of `ranks`, for the heaps from `first` on.
    #[inline(always)]
    pub(super) fn common_values(self, first: usize, ranks: &[u16]) -> Vec<u16> {
        let mut values = vec![0; ranks.len()];
        // Only a heap's parity counts, and a short counter is vectorised better.
        let mut heap = first as u16;
        for (value, &rank) in values.iter_mut().zip(ranks) {
            *value = self.common_value(heap.into(), rank);
            heap = heap.wrapping_add(1);
        }
        values
    }

    /// The value of `rank` that is rare at `heap`.
    pub(super) fn rare_value(self, heap: usize, rank: u16) -> u16 {
        self.common_value(heap, rank) ^ self.dropped_bit()
    }

    /// How many rare values are smaller than a common `value`, at the same heap.
    #[inline(always)]
    pub(super) fn rare_values_below(self, value: u16) -> u16 {
        (self.rank(value) & !self.low_bits) + (value & self.dropped_bit())
    }

    /// The planes that hold the ranks of all values up to `largest`, if there can be so many.
    pub(in super::super) fn planes_for(self, largest: usize) -> Option<usize> {
        // Values that differ only in the low bits and the dropped one may come in either order.
        let last_rank = self.rank(largest as u16) | self.low_bits;
        Some(usize::from(last_rank) / 8 + 1).filter(|&planes| planes <= MOST_PLANES)
    }

    #[inline(always)]
    fn dropped_bit(self) -> u16 {
        self.low_bits + 1
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;

    #[test]
    fn ranks_count_the_rare_and_the_common_values_in_order() {
        for (mask, swapped_parity, heap) in iproduct!(1..64, [None, Some(0), Some(1)], 6..8) {
            let definition = RareValues {
                mask,
                swapped_parity,
                heaps: 0,
            };
            let space = Space::from(definition);
            let (rare, common): (Vec<u16>, Vec<u16>) =
                (0..128).partition(|&value| definition.is_rare(heap, value.into()));
            for (rank, (&one, &other)) in (0..).zip(rare.iter().zip_eq(&common)) {
                assert!(space.is_rare(heap, one) && !space.is_rare(heap, other));
                assert_eq!([space.rank(one), space.rank(other)], [rank; 2]);
                assert_eq!(space.rare_value(heap, rank), one);
                assert_eq!(space.common_value(heap, rank), other);
                let below = rare.iter().filter(|&&value| value < other).count();
                assert_eq!(usize::from(space.rare_values_below(other)), below);
            }
        }
    }
}
