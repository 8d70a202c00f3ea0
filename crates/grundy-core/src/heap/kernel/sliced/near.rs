//! Finishing a block heap by heap, with the splits that have a part inside it.

use fearless_simd::prelude::{Simd, SimdBase};
use itertools::iproduct;

use super::far::Lanes;
use super::scan::{Heap, Scanner};
use super::tactics::Tactics;
use super::{LANES, Splits};

/// A word for each lane, with room to run a vector past the end.
type Words = [u32; LANES + 16];

pub(super) struct Near {
    /// `seen[word][lane]`: which of 32 values the lane's heap is known to have as options.
    seen: Vec<Words>,
    /// What a heap of value v gives to later heaps. For another word of values, xor that word's first value into v.
    effects: Vec<Effect>,
}

struct Effect {
    /// `options[LANES + d]`: the options among 0..32 for the heap d further on.
    options: [u32; 2 * LANES + 16],
    /// The least d that has any.
    nearest: usize,
}

/// Turns 32 rows with a bit for each lane into a word for each lane.
#[inline(always)]
fn transpose(rows: &[Lanes], words: &mut Words) {
    let mut square = [[0u32; LANES / 32]; 32];
    for (halves, row) in square.iter_mut().zip(rows) {
        *halves = std::array::from_fn(|half| (row[half / 2] >> (half % 2 * 32)) as u32);
    }
    for step in [16, 8, 4, 2, 1] {
        let lower = u32::MAX / ((1 << step) + 1);
        for pairs in square.chunks_exact_mut(2 * step) {
            let (tops, bottoms) = pairs.split_at_mut(step);
            for (top, bottom) in tops.iter_mut().zip(bottoms) {
                let swapped: [u32; LANES / 32] =
                    std::array::from_fn(|half| (top[half] >> step ^ bottom[half]) & lower);
                *top = std::array::from_fn(|half| top[half] ^ swapped[half] << step);
                *bottom = std::array::from_fn(|half| bottom[half] ^ swapped[half]);
            }
        }
    }
    for (lane, word) in words[..LANES].iter_mut().enumerate() {
        *word |= square[lane % 32][lane / 32];
    }
}

impl Near {
    pub(super) fn new(values: &[u16], splits: &Splits) -> Self {
        let effect = |value: usize| {
            let mut options = [0; 2 * LANES + 16];
            // A move that leaves one heap is a split with an empty part.
            let moves = iproduct!(&splits.takes, 1..LANES).chain(iproduct!(&splits.singles, 0..1));
            for (taken, part) in moves.filter(|(taken, part)| *taken + part < LANES) {
                options[LANES + taken + part] |=
                    1u32.unbounded_shl((value ^ usize::from(values[part])) as u32);
            }
            Effect {
                nearest: options[LANES..]
                    .iter()
                    .position(|&bits| bits != 0)
                    .unwrap_or(LANES),
                options,
            }
        };
        // No larger value gives one below 32 with a small part.
        let largest = values[..LANES].iter().copied().max().unwrap_or(0);
        Self {
            seen: Vec::new(),
            effects: (0..(usize::from(largest) + 1).next_power_of_two().max(32))
                .map(effect)
                .collect(),
        }
    }

    /// Starts a block of heaps whose options so far are below `rows`, with the moves to one earlier heap.
    pub(super) fn begin(&mut self, values: &[u16], splits: &Splits, rows: usize) {
        self.seen.clear();
        self.seen.resize((rows / 32).max(2), [0; LANES + 16]);
        for &taken in &splits.singles {
            for (lane, &value) in values[values.len() - taken..]
                .iter()
                .take(LANES)
                .enumerate()
            {
                self.seen[usize::from(value) / 32][lane] |= 1 << (value % 32);
            }
        }
    }

    /// Adds the values of each sum's far splits.
    pub(super) fn add_by_sums(&mut self, splits: &Splits, sums: &[Vec<u32>]) {
        for (lane, taken) in iproduct!(0..splits.block(), &splits.takes) {
            self.seen
                .iter_mut()
                .zip(&sums[lane + splits.most_taken() - taken])
                .for_each(|(words, set)| words[lane] |= set);
        }
    }

    /// Adds the heaps that have each value as a far option.
    #[inline(always)]
    pub(super) fn add_by_values(&mut self, reached: &[Lanes]) {
        for (rows, words) in reached.chunks(32).zip(&mut self.seen) {
            transpose(rows, words);
        }
    }

    /// The least value from `from` on that the lane is not known to have as an option.
    #[inline(always)]
    fn next_unseen(&self, lane: usize, mut from: usize) -> usize {
        while let Some([low, high]) = self.seen.as_chunks().0.get(from / 64) {
            let unseen = !(u64::from(high[lane]) << 32 | u64::from(low[lane])) >> (from % 64);
            if unseen != 0 {
                return from + unseen.trailing_zeros() as usize;
            }
            from = (from / 64 + 1) * 64;
        }
        from
    }

    /// Tells the later heaps of the block the options that this one's value gives them.
    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S, lane: usize, value: usize, block: usize) {
        if value / 32 >= self.seen.len() {
            self.seen.resize(2 * self.seen.len(), [0; LANES + 16]);
        }
        let width = S::u32s::LEN;
        let end = block.next_multiple_of(width);
        for (word, effects) in self.effects.as_chunks::<32>().0.iter().enumerate() {
            let effect = &effects[value % 32];
            // Whole vectors at fixed places, so that each load finds the last store.
            let start = ((lane + effect.nearest) / width * width).min(end);
            let options = effect.options[LANES + start - lane..][..end - start].chunks_exact(width);
            for (later, options) in self.seen[(value / 32) ^ word][start..end]
                .chunks_exact_mut(width)
                .zip(options)
            {
                (S::u32s::from_slice(simd, later) | S::u32s::from_slice(simd, options))
                    .store_slice(later);
            }
        }
    }

    /// Appends the values of the block.
    #[inline(always)]
    pub(super) fn finish<S: Simd>(
        &mut self,
        simd: S,
        values: &mut Vec<u16>,
        splits: &Splits,
        tactics: &Tactics,
        scanner: &Scanner,
    ) {
        let (first, block, rare) = (values.len(), splits.block(), tactics.rare());
        let tried = usize::from(splits.unequal)..tactics.limit;
        let first_sum = first - splits.takes[0];
        for lane in 0..block {
            let mut value = self.next_unseen(lane, 0);
            // Without the bitmaps every far split has been tried; with them, every one that can give a common value.
            while let Some(rare) = rare
                .filter(|rare| !(tried.contains(&value) && rare.decides(value, first_sum + lane)))
                && scanner.is_far_option(
                    simd,
                    &Heap {
                        splits,
                        rare,
                        values,
                        first,
                        lane,
                    },
                    value,
                )
            {
                value = self.next_unseen(lane, value + 1);
            }
            values.push(value as u16);
            self.push(simd, lane, value, block);
        }
    }
}
