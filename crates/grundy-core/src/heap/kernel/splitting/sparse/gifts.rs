//! Guessing the heaps of a strip in turn. Each hands its *gifts* on to the later ones.
//!
//! No other thread can help with this, and each heap waits for the one before it. So its speed
//! depends on how few instructions lie between one rank and the next.

use fearless_simd::prelude::{Simd, SimdBase};
use fearless_simd::{u16x16, u64x8};
use itertools::Itertools;

use super::source::{STRIP, Source};

/// The heaps of half a strip. Their sets fit the general registers.
const HALF: usize = STRIP / 2;

pub(super) struct Gifts {
    /// For each code and each distance, the first word of the set that it gives. For another
    /// word, xor the code with that word's first rank.
    table: Vec<[u64; STRIP]>,
    least_distance: usize,
}

impl Gifts {
    /// Those of `sources`, for sets of this many `words`.
    pub(super) fn new(sources: &[Source], words: usize) -> Self {
        let mut table = vec![[0; STRIP]; code_count(words)];
        let within_a_strip = sources.iter().filter(|source| source.distance < STRIP);
        for (source, option) in within_a_strip.cartesian_product(0..64) {
            table[(option ^ source.change) as usize][source.distance] |= 1 << option;
        }
        let distances = sources.iter().map(|source| source.distance);
        Self {
            table,
            least_distance: distances.fold(STRIP, usize::min),
        }
    }

    /// The ranks of a strip, given the `sets` that its heaps have from all earlier heaps.
    #[inline(always)]
    pub(super) fn ranks<S: Simd, const WORDS: usize>(
        &self,
        simd: S,
        sets: &[[u64; STRIP]; WORDS],
    ) -> u16x16<S> {
        let table = &self.table[..code_count(WORDS)];
        // If no heap gives to the very next ones, the processor can work on several at once.
        match self.least_distance {
            1 => ranks_of_strip::<S, WORDS, 1>(simd, table, sets),
            2 => ranks_of_strip::<S, WORDS, 2>(simd, table, sets),
            _ => ranks_of_strip::<S, WORDS, 3>(simd, table, sets),
        }
    }
}

const fn code_count(words: usize) -> usize {
    2 * 64 * words
}

#[inline(always)]
fn ranks_of_strip<S: Simd, const WORDS: usize, const LEAST_DISTANCE: usize>(
    simd: S,
    table: &[[u64; STRIP]],
    sets: &[[u64; STRIP]; WORDS],
) -> u16x16<S> {
    let mut half = std::array::from_fn(|word| sets[word].as_chunks().0[0]);
    let first = ranks_of_half::<WORDS, LEAST_DISTANCE>(table, half);

    for (word, (half, sets)) in half.iter_mut().zip(sets).enumerate() {
        let mut sets = u64x8::from_slice(simd, &sets[HALF..]);
        for (place, rank) in first.into_iter().enumerate() {
            let gifts = &table[rank ^ (64 * word)];
            sets |= u64x8::from_slice(simd, &gifts[HALF - place..][..HALF]);
        }
        *half = sets.to_array();
    }
    let second = ranks_of_half::<WORDS, LEAST_DISTANCE>(table, half);

    let mut ranks = [0; STRIP];
    for place in 0..HALF {
        ranks[place] = first[place] as u16;
        ranks[HALF + place] = second[place] as u16;
    }
    u16x16::load_array(simd, ranks)
}

#[inline(always)]
fn ranks_of_half<const WORDS: usize, const LEAST_DISTANCE: usize>(
    table: &[[u64; STRIP]],
    mut sets: [[u64; HALF]; WORDS],
) -> [usize; HALF] {
    let mut ranks = [0; HALF];
    for place in 0..HALF {
        let mut rank = 64 * WORDS;
        // There is no early exit, since the word with the mex cannot be predicted.
        for word in (0..WORDS).rev() {
            let found = sets[word][place].trailing_ones() as usize;
            if found < 64 {
                rank = 64 * word + found;
            }
        }
        for (word, sets) in sets.iter_mut().enumerate() {
            let gifts = &table[rank ^ (64 * word)];
            // Only a loop with constant bounds is unrolled before it would be vectorised.
            for later in 0..HALF {
                if later >= place + LEAST_DISTANCE {
                    sets[later] |= gifts[later - place];
                }
            }
        }
        ranks[place] = rank;
    }
    ranks
}
