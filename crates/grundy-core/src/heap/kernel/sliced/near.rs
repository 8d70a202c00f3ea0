//! Finishing a block heap by heap, with the splits that have a heap inside it.
//!
//! Such a split pairs a heap of the block with a small part. The values of the small parts
//! never change, so the options that a heap gives to the heaps after it depend only on its
//! own value. They are tabulated once. Each finished heap then *pushes* its options ahead
//! with a few vector operations.

use fearless_simd::prelude::{Simd, SimdBase};
use itertools::iproduct;

use super::lanes::{LANES, Lanes};
use super::scan::{Heap, Scanner};
use super::splits::Splits;
use super::tactics::Tactics;

/// The values in one word of a set of options.
const WORD: usize = 32;
/// The words in the widest vector. Arrays have this many to spare at their end.
const SPARE: usize = 16;

/// For each lane, one word of its heap's set of options.
type Words = [u32; LANES + SPARE];

pub(super) struct Near {
    /// `options[w][lane]` is word w of the values that the lane's heap is known to reach.
    options: Vec<Words>,
    /// `effects[32 * w + v % 32]` is what a heap of value v gives to later heaps, with the
    /// small parts whose values lie in word w. Those options lie in word (v / 32) ^ w.
    effects: Vec<Effect>,
}

/// One word of the options that a heap gives to each heap after it.
struct Effect {
    /// Entry `LANES + d` is for the heap d further on. The zeros before it let a vector
    /// start at an earlier lane.
    options: [u32; 2 * LANES + SPARE],
    /// The least d that gets any option.
    nearest: usize,
}

impl Effect {
    /// The options below 32 that a heap of `value` gives.
    fn of(value: usize, values: &[u16], splits: &Splits) -> Self {
        let mut options = [0; 2 * LANES + SPARE];
        let pairs = iproduct!(&splits.takes, 1..LANES);
        // A move that leaves one heap counts as a split with an empty part.
        let singles = iproduct!(&splits.singles, 0..1);
        for (taken, part) in pairs.chain(singles) {
            let distance = taken + part;
            if distance < LANES {
                let option = value ^ usize::from(values[part]);
                options[LANES + distance] |= 1u32.unbounded_shl(option as u32);
            }
        }
        let nearest = options[LANES..].iter().position(|&word| word != 0);
        Self {
            options,
            nearest: nearest.unwrap_or(LANES),
        }
    }
}

impl Near {
    pub(super) fn new(values: &[u16], splits: &Splits) -> Self {
        let largest_small = values[..LANES].iter().copied().max().unwrap_or(0);
        let count = (usize::from(largest_small) + 1)
            .next_power_of_two()
            .max(WORD);
        let effect = |value| Effect::of(value, values, splits);
        Self {
            options: Vec::new(),
            effects: (0..count).map(effect).collect(),
        }
    }

    /// Starts a block, with the moves that leave one heap from before it.
    /// All values so far are below `rows`.
    pub(super) fn begin(&mut self, values: &[u16], splits: &Splits, rows: usize) {
        // Words are read in pairs, so there are at least two.
        let words = (rows / WORD).max(2);
        self.options.clear();
        self.options.resize(words, [0; _]);
        for &taken in &splits.singles {
            let rests = &values[values.len() - taken..];
            for (lane, &value) in rests.iter().take(LANES).enumerate() {
                let value = usize::from(value);
                self.options[value / WORD][lane] |= 1 << (value % WORD);
            }
        }
    }

    /// Adds the far options, given as a set of values for each sum of the block.
    pub(super) fn add_by_sums(&mut self, splits: &Splits, sums: &[Vec<u32>]) {
        for (lane, taken) in iproduct!(0..splits.block(), &splits.takes) {
            let set = &sums[lane + splits.most_taken() - taken];
            for (words, word) in self.options.iter_mut().zip(set) {
                words[lane] |= word;
            }
        }
    }

    /// Adds the far options, given as a row of heaps for each value.
    #[inline(always)]
    pub(super) fn add_by_values(&mut self, reached: &[Lanes]) {
        for (rows, words) in reached.chunks(WORD).zip(&mut self.options) {
            add_transposed(rows, words);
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
        let first = values.len();
        let block = splits.block();
        let rare = tactics.rare();
        let value_limit = tactics.value_limit();
        for lane in 0..block {
            let mut value = self.next_missing(lane, 0);
            // Without the bitmaps, every far split has been tried. With them, a missing
            // value may yet be an option, unless the rare heaps were tried and decide it.
            if let Some(rare) = rare {
                let heap = Heap {
                    splits,
                    rare,
                    values,
                    first,
                    lane,
                };
                while !(value < value_limit && heap.is_decided(value))
                    && scanner.is_far_option(simd, &heap, value)
                {
                    value = self.next_missing(lane, value + 1);
                }
            }
            values.push(value as u16);
            self.push_ahead(simd, lane, value, block);
        }
    }

    /// The least value from `from` on that the lane is not known to have as an option.
    #[inline(always)]
    fn next_missing(&self, lane: usize, mut from: usize) -> usize {
        let (pairs, _) = self.options.as_chunks();
        while let Some([low, high]) = pairs.get(from / 64) {
            let known = u64::from(high[lane]) << WORD | u64::from(low[lane]);
            let missing = !known >> (from % 64);
            if missing != 0 {
                return from + missing.trailing_zeros() as usize;
            }
            from = (from / 64 + 1) * 64;
        }
        from
    }

    /// Gives the later heaps of the block the options that contain the heap in `lane`.
    #[inline(always)]
    fn push_ahead<S: Simd>(&mut self, simd: S, lane: usize, value: usize, block: usize) {
        if value / WORD >= self.options.len() {
            self.options.resize(2 * self.options.len(), [0; _]);
        }
        let width = S::u32s::LEN;
        let end = block.next_multiple_of(width);
        let (by_word, _) = self.effects.as_chunks::<WORD>();
        for (word, effects) in by_word.iter().enumerate() {
            let effect = &effects[value % WORD];
            // The vectors lie at the same places for every heap, so that the processor can
            // forward each store to the next load.
            let start = ((lane + effect.nearest) / width * width).min(end);
            let new = effect.options[LANES + start - lane..][..end - start].chunks_exact(width);
            let known = self.options[(value / WORD) ^ word][start..end].chunks_exact_mut(width);
            for (known, new) in known.zip(new) {
                let both = S::u32s::from_slice(simd, known) | S::u32s::from_slice(simd, new);
                both.store_slice(known);
            }
        }
    }
}

/// Turns up to 32 rows with a bit for each lane into a word for each lane, and adds those.
///
/// The rows are cut into eight squares of 32 by 32 bits, which are transposed side by side.
/// Each round exchanges the two off-diagonal quarters of ever smaller squares.
#[inline(always)]
fn add_transposed(rows: &[Lanes], words: &mut Words) {
    use std::array::from_fn;
    const SQUARES: usize = LANES / WORD;

    let mut squares = [[0u32; SQUARES]; WORD];
    for (pieces, row) in squares.iter_mut().zip(rows) {
        *pieces = from_fn(|square| (row[square / 2] >> (square % 2 * WORD)) as u32);
    }
    for size in [16, 8, 4, 2, 1] {
        let left_columns = u32::MAX / ((1 << size) + 1);
        for rows in squares.chunks_exact_mut(2 * size) {
            let (tops, bottoms) = rows.split_at_mut(size);
            for (top, bottom) in tops.iter_mut().zip(bottoms) {
                let differing: [u32; SQUARES] =
                    from_fn(|square| (top[square] >> size ^ bottom[square]) & left_columns);
                *top = from_fn(|square| top[square] ^ differing[square] << size);
                *bottom = from_fn(|square| bottom[square] ^ differing[square]);
            }
        }
    }
    for (lane, word) in words[..LANES].iter_mut().enumerate() {
        *word |= squares[lane % WORD][lane / WORD];
    }
}
