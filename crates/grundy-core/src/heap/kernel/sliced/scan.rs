//! Going through one heap's splits: for a value that the bitmaps left open, or for all values.

use std::ops::Range;

use fearless_simd::prelude::{Simd, SimdBase, SimdMask};

use super::Splits;
use super::tactics::Rare;

/// The most heaps that are also kept in reverse.
const MOST_REVERSED: usize = 1 << 20;
/// Splits between looks at whether the value has been found.
const STRETCH: usize = 512;

/// One heap of a block, and all that is known about it.
pub(super) struct Heap<'a> {
    pub splits: &'a Splits,
    pub rare: &'a Rare,
    pub values: &'a [u16],
    pub first: usize,
    pub lane: usize,
}

impl Heap<'_> {
    /// For each digit that splits: the sum, and the least smaller part whose partner lies before the block.
    #[inline(always)]
    fn sums(&self) -> impl Iterator<Item = (usize, usize)> {
        self.splits.takes.iter().map(|&taken| {
            (
                self.first + self.lane - taken,
                self.lane.saturating_sub(taken) + 1,
            )
        })
    }
}

#[derive(Default)]
pub(super) struct Scanner {
    /// The first values, last first, so that both parts of a split are read in one direction.
    reversed: Vec<u16>,
    copied: usize,
}

impl Scanner {
    /// With the bitmaps, scans seldom go far.
    pub(super) fn update(&mut self, values: &[u16], sparse: bool) {
        let wanted = values
            .len()
            .min(if sparse { 1 << 17 } else { MOST_REVERSED })
            .max(self.copied);
        if wanted > self.reversed.len() {
            (self.reversed, self.copied) = (vec![0; wanted.next_power_of_two()], 0);
        }
        let end = self.reversed.len();
        let new = &values[self.copied..wanted];
        self.reversed[end - wanted..end - self.copied]
            .iter_mut()
            .zip(new.iter().rev())
            .for_each(|(copy, &value)| *copy = value);
        self.copied = wanted;
    }

    /// The values of splits as two slices to xor, if the reversed copy reaches that far.
    #[inline(always)]
    fn aligned<'a>(
        &'a self,
        values: &'a [u16],
        sum: usize,
        parts: &Range<usize>,
    ) -> Option<(&'a [u16], &'a [u16])> {
        let smaller = || &self.reversed[self.reversed.len() - parts.end..][..parts.len()];
        (parts.end <= self.copied)
            .then(|| (&values[sum + 1 - parts.end..=sum - parts.start], smaller()))
    }

    /// Whether a split of `sum` with its smaller part in `parts` has the value `target`.
    #[inline(always)]
    fn compare<S: Simd>(
        &self,
        simd: S,
        values: &[u16],
        sum: usize,
        parts: Range<usize>,
        target: u16,
    ) -> bool {
        let width = S::u16s::LEN;
        let Some((larger, smaller)) = self
            .aligned(values, sum, &parts)
            .filter(|_| parts.len() >= width)
        else {
            let larger = values[sum + 1 - parts.end..=sum - parts.start].iter().rev();
            return larger
                .zip(&values[parts])
                .fold(false, |found, (a, b)| found | (a ^ b == target));
        };
        let wanted = S::u16s::splat(simd, target);
        // The last vector overlaps the one before.
        let last = parts.len() - width;
        let mut found = (S::u16s::from_slice(simd, &larger[last..])
            ^ S::u16s::from_slice(simd, &smaller[last..]))
        .simd_eq(wanted);
        for (larger, smaller) in larger.chunks_exact(width).zip(smaller.chunks_exact(width)) {
            found |= (S::u16s::from_slice(simd, larger) ^ S::u16s::from_slice(simd, smaller))
                .simd_eq(wanted);
        }
        found.any_true()
    }

    /// The values of the far splits of `sum`, 32 to a word. `rows` bounds them.
    #[inline(always)]
    pub(super) fn scatter(
        &self,
        values: &[u16],
        splits: &Splits,
        sum: usize,
        rows: usize,
        present: &mut [u8; 1 << 16],
    ) -> Vec<u32> {
        present[..rows].fill(0);
        let parts = (sum + 1).saturating_sub(values.len()).max(1)..splits.half(sum) + 1;
        match self.aligned(values, sum, &parts) {
            Some((larger, smaller)) => {
                let ((fours, rest), (other_fours, other_rest)) =
                    (larger.as_chunks::<4>(), smaller.as_chunks::<4>());
                // Four splits to a load, since the stores are the limit.
                for (&a, &b) in fours.iter().zip(other_fours) {
                    let four = bytemuck::cast::<_, u64>(a) ^ bytemuck::cast::<_, u64>(b);
                    [0, 16, 32, 48]
                        .into_iter()
                        .for_each(|bits| present[usize::from((four >> bits) as u16)] = 1);
                }
                rest.iter()
                    .zip(other_rest)
                    .for_each(|(a, b)| present[usize::from(a ^ b)] = 1);
            }
            None => {
                parts.for_each(|part| present[usize::from(values[part] ^ values[sum - part])] = 1)
            }
        }
        present[..rows]
            .chunks(32)
            .map(|flags| crate::mex::pack(flags) as u32)
            .collect()
    }

    /// Whether a far split gives `value`.
    #[inline(always)]
    pub(super) fn is_far_option<S: Simd>(&self, simd: S, heap: &Heap, value: usize) -> bool {
        let sum = heap.first + heap.lane - heap.splits.takes[0];
        if heap.rare.decides(value, sum) && (value > 0 || !heap.splits.unequal) {
            let gives = |sum: usize, part: usize| {
                part < sum && usize::from(heap.values[part] ^ heap.values[sum - part]) == value
            };
            return heap
                .sums()
                .any(|(sum, _)| heap.rare.heaps.iter().any(|&part| gives(sum, part)));
        }
        // Small parts come first, since their values vary the most.

        for offset in (0..sum / 2).step_by(STRETCH) {
            for (sum, least) in heap.sums() {
                let parts =
                    least + offset..(least + offset + STRETCH).min(heap.splits.half(sum) + 1);
                if !parts.is_empty() && self.compare(simd, heap.values, sum, parts, value as u16) {
                    return true;
                }
            }
        }
        false
    }
}
