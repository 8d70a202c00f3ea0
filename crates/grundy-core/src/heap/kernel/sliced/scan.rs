//! Going through the far splits of one heap, without the bitmaps.
//!
//! As the smaller heap of a split goes up, the larger goes down. With a reversed copy of
//! the first values, both are read in the same direction, which vector instructions need.

use std::ops::Range;

use fearless_simd::prelude::{Simd, SimdBase, SimdMask};

use super::rare_heaps::RareHeaps;
use super::splits::Splits;
use crate::mex::pack;

/// The most values that are kept in reverse, when every split is tried.
const MOST_REVERSED: usize = 1 << 20;
/// The same while the bitmaps are in use. A scan then seldom goes far.
const MOST_REVERSED_FOR_SCANS: usize = 1 << 17;
/// The splits between two looks at whether the value has been found.
const STRETCH: usize = 512;

/// A flag for every 16-bit value, so that setting one needs no bounds check.
pub(super) type Flags = [u8; 1 << 16];

/// One heap of a block, and all that is known about it.
pub(super) struct Heap<'a> {
    pub splits: &'a Splits,
    pub rare: &'a RareHeaps,
    /// The values of all smaller heaps.
    pub values: &'a [u16],
    /// The block's first heap.
    pub first: usize,
    pub lane: usize,
}

impl Heap<'_> {
    /// Whether only a split with a rare heap can give `value`.
    #[inline(always)]
    pub(super) fn is_decided(&self, value: usize) -> bool {
        self.rare.decides(value, self.largest_sum()) && !self.splits.has_false_hits(value)
    }

    /// What is left to split after taking `taken`.
    #[inline(always)]
    fn sum(&self, taken: usize) -> usize {
        self.first + self.lane - taken
    }

    #[inline(always)]
    fn largest_sum(&self) -> usize {
        self.sum(self.splits.least_taken())
    }

    /// Whether a split with a rare heap gives `value`.
    #[inline(always)]
    fn has_rare_split(&self, value: usize) -> bool {
        self.splits.takes.iter().any(|&taken| {
            let sum = self.sum(taken);
            let split = |part: usize| usize::from(self.values[part] ^ self.values[sum - part]);
            self.rare
                .heaps
                .iter()
                .any(|&part| part < sum && split(part) == value)
        })
    }
}

/// The values of some splits of one sum. Entries at the same place belong to one split.
struct Aligned<'a> {
    larger: &'a [u16],
    smaller: &'a [u16],
}

#[derive(Default)]
pub(super) struct Scanner {
    /// The first `copied` values, from the end of this vector backward.
    reversed: Vec<u16>,
    copied: usize,
}

impl Scanner {
    /// Gets ready for [`Self::is_far_option`].
    pub(super) fn prepare_for_scans(&mut self, values: &[u16]) {
        self.copy(values, MOST_REVERSED_FOR_SCANS);
    }

    /// Gets ready for [`Self::far_values`].
    pub(super) fn prepare_for_every_split(&mut self, values: &[u16]) {
        self.copy(values, MOST_REVERSED);
    }

    fn copy(&mut self, values: &[u16], most: usize) {
        let wanted = values.len().min(most).max(self.copied);
        if wanted > self.reversed.len() {
            self.reversed = vec![0; wanted.next_power_of_two()];
            self.copied = 0;
        }
        let end = self.reversed.len();
        let copies = &mut self.reversed[end - wanted..end - self.copied];
        for (copy, &value) in copies
            .iter_mut()
            .zip(values[self.copied..wanted].iter().rev())
        {
            *copy = value;
        }
        self.copied = wanted;
    }

    /// The splits of `sum` with their smaller heap in `parts`, if the copy reaches that far.
    #[inline(always)]
    fn aligned<'a>(
        &'a self,
        values: &'a [u16],
        sum: usize,
        parts: &Range<usize>,
    ) -> Option<Aligned<'a>> {
        if parts.end > self.copied {
            return None;
        }
        Some(Aligned {
            larger: partners(values, sum, parts),
            smaller: &self.reversed[self.reversed.len() - parts.end..][..parts.len()],
        })
    }

    /// Whether a far split of `heap` gives `value`.
    #[inline(always)]
    pub(super) fn is_far_option<S: Simd>(&self, simd: S, heap: &Heap, value: usize) -> bool {
        if heap.is_decided(value) {
            return heap.has_rare_split(value);
        }
        // The small parts of every sum come first, since their values vary the most.
        for offset in (0..heap.largest_sum() / 2).step_by(STRETCH) {
            for &taken in &heap.splits.takes {
                let sum = heap.sum(taken);
                // The partner of any smaller part lies inside the block.
                let first_far = heap.lane.saturating_sub(taken) + 1;
                let start = first_far + offset;
                let parts = start..(start + STRETCH).min(heap.splits.half(sum) + 1);
                if !parts.is_empty() && self.has_split(simd, heap.values, sum, parts, value as u16)
                {
                    return true;
                }
            }
        }
        false
    }

    /// Whether a split of `sum` with its smaller heap in `parts` gives `value`.
    #[inline(always)]
    fn has_split<S: Simd>(
        &self,
        simd: S,
        values: &[u16],
        sum: usize,
        parts: Range<usize>,
        value: u16,
    ) -> bool {
        match self.aligned(values, sum, &parts) {
            Some(aligned) if parts.len() >= S::u16s::LEN => aligned.contains(simd, value),
            _ => {
                let larger = partners(values, sum, &parts).iter().rev();
                // A loop without an early exit can still be vectorised.
                let splits = larger.zip(&values[parts]);
                splits.fold(false, |found, (a, b)| found | (a ^ b == value))
            }
        }
    }

    /// The set of the values of all far splits of `sum`, 32 to a word.
    /// They are all below `rows`. `flags` is working space.
    #[inline(always)]
    pub(super) fn far_values(
        &self,
        values: &[u16],
        splits: &Splits,
        sum: usize,
        rows: usize,
        flags: &mut Flags,
    ) -> Vec<u32> {
        flags[..rows].fill(0);
        let first_far = (sum + 1).saturating_sub(values.len()).max(1);
        let parts = first_far..splits.half(sum) + 1;
        if let Some(aligned) = self.aligned(values, sum, &parts) {
            aligned.flag_values(flags);
        } else {
            for part in parts {
                flags[usize::from(values[part] ^ values[sum - part])] = 1;
            }
        }
        flags[..rows]
            .chunks(32)
            .map(|word| pack(word) as u32)
            .collect()
    }
}

impl Aligned<'_> {
    /// Whether one of the splits gives `value`. They must fill at least one vector.
    #[inline(always)]
    fn contains<S: Simd>(&self, simd: S, value: u16) -> bool {
        let Self { larger, smaller } = *self;
        let width = S::u16s::LEN;
        let wanted = S::u16s::splat(simd, value);
        // The last vector may overlap the one before, which spares a loop for the rest.
        let last = smaller.len() - width;
        let mut found = xor(simd, &larger[last..], &smaller[last..]).simd_eq(wanted);
        for (larger, smaller) in larger.chunks_exact(width).zip(smaller.chunks_exact(width)) {
            found |= xor(simd, larger, smaller).simd_eq(wanted);
        }
        found.any_true()
    }

    /// Sets the flag of each split's value.
    #[inline(always)]
    fn flag_values(&self, flags: &mut Flags) {
        // Each split needs a store of its own, but four can share their loads and their xor.
        let (larger_fours, larger_rest) = self.larger.as_chunks::<4>();
        let (smaller_fours, smaller_rest) = self.smaller.as_chunks::<4>();
        for (&larger, &smaller) in larger_fours.iter().zip(smaller_fours) {
            let four = bytemuck::cast::<_, u64>(larger) ^ bytemuck::cast::<_, u64>(smaller);
            for shift in [0, 16, 32, 48] {
                flags[usize::from((four >> shift) as u16)] = 1;
            }
        }
        for (larger, smaller) in larger_rest.iter().zip(smaller_rest) {
            flags[usize::from(larger ^ smaller)] = 1;
        }
    }
}

/// The values of the partners of `parts` in splits of `sum`, that of the last part first.
#[inline(always)]
fn partners<'a>(values: &'a [u16], sum: usize, parts: &Range<usize>) -> &'a [u16] {
    &values[sum + 1 - parts.end..=sum - parts.start]
}

#[inline(always)]
fn xor<S: Simd>(simd: S, one: &[u16], other: &[u16]) -> S::u16s {
    S::u16s::from_slice(simd, one) ^ S::u16s::from_slice(simd, other)
}
