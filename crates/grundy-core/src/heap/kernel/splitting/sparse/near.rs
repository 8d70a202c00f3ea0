//! The moves whose value may depend on a heap of the same row.
//!
//! Each is a [`Source`], and is tried for a [`Strip`] of heaps at once. What the heaps of a strip
//! give to each other is left to [`Gifts`].

use fearless_simd::prelude::{Simd, SimdBase};
use itertools::Itertools;

use super::super::splits::Splits;
use super::gifts::Gifts;
use super::planes::Words;
use super::source::{STRIP, Source, Strip};
use super::space::Space;
use super::tape::ROW;
use crate::heap::Values;

/// The code of a heap that has not been guessed yet. No change makes a rank of it.
const UNKNOWN: u64 = 1 << 32;

pub(super) struct Near {
    /// For each part whose partners lie before the strip, the source for a heap's largest sum.
    /// The other sums take their sets from earlier heaps.
    sum_sources: Vec<Source>,
    /// Those of all other moves.
    heap_sources: Vec<Source>,
    gifts: Gifts,
    lags: Vec<usize>,
    spread: usize,
    /// For each word, the sets of the last `spread` sums, and room for a row.
    sums: Vec<Vec<u64>>,
    /// The furthest that a source reaches.
    look_back: usize,
    /// Those of the last `look_back` heaps, and room for a row.
    codes: Vec<u64>,
}

impl Near {
    /// For the heaps after `values`, and sets of this many `words`.
    pub(super) fn new(
        values: &Values,
        splits: &Splits,
        space: Space,
        rare_heaps: &[usize],
        words: usize,
    ) -> Self {
        let ranks = 64 * words as u64;
        let rank = |heap: usize| u64::from(space.rank(values.get(heap) as u16));
        let is_rare = |heap: usize| space.is_rare(heap, values.get(heap) as u16);
        let code = |heap| rank(heap) | if is_rare(heap) { ranks } else { 0 };
        let source = |part: usize, taken: usize| Source {
            distance: part + taken,
            change: rank(part),
        };

        let least_taken = splits.least_taken();
        let count_within = |heaps| rare_heaps.partition_point(|part| least_taken + part < heaps);
        let (smallest, larger) = rare_heaps[..count_within(ROW)].split_at(count_within(STRIP));
        // The sources that wait for the newest codes come last.
        let sum_sources = larger.iter().rev().map(|&part| source(part, least_taken));
        let sum_sources = sum_sources.collect_vec();
        let singles = splits.singles.iter().map(|&taken| Source {
            distance: taken,
            change: if space.swaps_over(taken) { ranks } else { 0 },
        });
        let with_parts = smallest.iter().cartesian_product(&splits.takes);
        let with_parts = with_parts.map(|(&part, &taken)| source(part, taken));
        let heap_sources = singles.chain(with_parts).sorted().rev().dedup();
        let heap_sources = heap_sources.collect_vec();

        let sources = sum_sources.iter().chain(&heap_sources);
        let look_back = sources.map(|source| source.distance).fold(0, usize::max);
        let look_back = look_back.next_multiple_of(STRIP);
        let earlier_codes = (values.len() - look_back..values.len()).map(code);
        Self {
            gifts: Gifts::new(&heap_sources, words),
            sum_sources,
            heap_sources,
            lags: splits.lags(),
            spread: splits.spread(),
            sums: earlier_sums(values, splits, space, rare_heaps, words),
            look_back,
            codes: earlier_codes.chain([UNKNOWN; ROW]).collect(),
        }
    }

    /// The ranks of the next row, given what the other parts give to its heaps' largest sums.
    ///
    /// Only the first `words` words of the sets are completed. From the first rank on that is
    /// past those, the ranks mean nothing.
    #[inline(always)]
    pub(super) fn finish_row<S: Simd, const WORDS: usize>(
        &mut self,
        simd: S,
        far: &[Words; WORDS],
        words: usize,
    ) -> [u16; ROW] {
        let mut row = [0; ROW];
        for first in (0..ROW).step_by(STRIP) {
            let strip = self.look_back + first..self.look_back + first + STRIP;
            self.codes[strip.clone()].copy_from_slice(&[UNKNOWN; STRIP]);
            let mut sets = [[0; STRIP]; WORDS];
            for (word, (sets, far)) in sets.iter_mut().zip(far).enumerate().take(words) {
                let far = Strip::new(simd, &far[first..]);
                self.with_earlier_partners(far, word, first).store(sets);
            }
            let ranks = self.gifts.ranks(simd, &sets);
            ranks.store_slice(&mut row[first..][..STRIP]);
            Strip::of_codes(simd, ranks).store(&mut self.codes[strip]);
        }
        self.codes.copy_within(ROW.., 0);
        if self.spread > 0 {
            for sums in &mut self.sums {
                sums.copy_within(ROW.., 0);
            }
        }
        row
    }

    /// One `word` of the sets of the heaps from the row's place `first` on, but for their gifts.
    #[inline(always)]
    fn with_earlier_partners<S: Simd>(
        &mut self,
        mut strip: Strip<S>,
        word: usize,
        first: usize,
    ) -> Strip<S> {
        let codes = &self.codes[..self.look_back + first + STRIP];
        for &source in &self.sum_sources {
            strip.add(source, word, codes);
        }
        if self.spread > 0 {
            let sums = &mut self.sums[word][first..];
            strip.store(&mut sums[self.spread..]);
            for lag in &self.lags {
                strip.unite(&sums[self.spread - lag..]);
            }
        }
        for &source in &self.heap_sources {
            strip.add(source, word, codes);
        }
        strip
    }
}

/// For each word, the sets of the smaller sums that the next heap can leave, and room for a row.
fn earlier_sums(
    values: &Values,
    splits: &Splits,
    space: Space,
    rare_heaps: &[usize],
    words: usize,
) -> Vec<Vec<u64>> {
    let value = |heap: usize| values.get(heap) as u16;
    let mut sets = vec![vec![0; splits.spread() + ROW]; words];
    let sums = values.len() - splits.most_taken()..values.len() - splits.least_taken();
    for (place, sum) in sums.enumerate() {
        for &part in rare_heaps.iter().take_while(|&&part| part < sum) {
            let partner = sum - part;
            if !space.is_rare(partner, value(partner)) {
                let option = usize::from(space.rank(value(part) ^ value(partner)));
                sets[option / 64][place] |= 1 << (option % 64);
            }
        }
    }
    sets
}
