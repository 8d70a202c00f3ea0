//! The moves whose value may depend on a heap of the same row, which must be guessed in turn.
//!
//! Each is a *source*: it gives a heap the rank of the heap some distance before it, xored with a
//! fixed number. Sources are tried for a *group* of heaps at once if they reach back past it.
//! For the others, each heap hands its *gifts* on to the next few.

use itertools::Itertools;

use super::super::splits::Splits;
use super::planes::{ROW, Words};
use super::space::Space;
use crate::heap::Values;
use crate::mex::{insert, unite};

/// The heaps in a group.
const GROUP: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Source {
    distance: usize,
    /// What the earlier heap's code is xored with. If that leaves a rank, it is an option.
    change: u64,
}

/// A heap's *code* is its rank, and for a rare heap also the first bit past all ranks.
pub(super) struct Near {
    /// Those that reach back past a group.
    sources: Vec<Source>,
    /// For each code and each distance from 1 to a group's length, the set that it gives.
    gifts: Vec<u64>,
    /// The furthest that a source reaches.
    look_back: usize,
    /// Those of the last `look_back` heaps, and room for a row.
    codes: Vec<u64>,
}

impl Near {
    /// For the heaps after `values`, the rare `parts`, and sets of this many `words`.
    pub(super) fn new(
        values: &Values,
        splits: &Splits,
        space: Space,
        parts: &[usize],
        words: usize,
    ) -> Self {
        let ranks = 64 * words as u64;
        let rank = |heap: usize| u64::from(space.rank(values.get(heap) as u16));
        let is_rare = |heap: usize| space.is_rare(heap, values.get(heap) as u16);
        let code = |heap| rank(heap) | if is_rare(heap) { ranks } else { 0 };

        let singles = splits.singles.iter().map(|&taken| Source {
            distance: taken,
            change: if space.swaps_over(taken) { ranks } else { 0 },
        });
        let with_parts =
            (parts.iter().cartesian_product(&splits.takes)).map(|(&part, taken)| Source {
                distance: part + taken,
                change: rank(part),
            });
        let all = singles.chain(with_parts).sorted().rev().dedup();
        let (sources, nearest): (Vec<_>, Vec<_>) = all.partition(|source| source.distance > GROUP);

        let mut gifts = vec![0; 2 * ranks as usize * GROUP * words];
        for (source, option) in nearest.iter().cartesian_product(0..ranks) {
            let place = (option ^ source.change) as usize * GROUP + source.distance - 1;
            insert(&mut gifts[place * words..][..words], option as usize);
        }
        let look_back = sources.first().map_or(GROUP, |source| source.distance);
        let earlier = (values.len() - look_back..values.len()).map(code);
        Self {
            sources,
            gifts,
            look_back,
            codes: earlier.chain([0; ROW]).collect(),
        }
    }

    /// The ranks of the next row, given what all other moves give to its heaps.
    ///
    /// Only the first `words` words of the sets are completed. From the first rank on that is
    /// past those, the ranks mean nothing.
    #[inline(always)]
    pub(super) fn finish_row<const WORDS: usize>(
        &mut self,
        far: &[Words; WORDS],
        words: usize,
    ) -> [u16; ROW] {
        let code_count = 2 * 64 * WORDS;
        let gifts = self.gifts.as_chunks::<WORDS>().0.as_chunks::<GROUP>().0;
        let gifts = &gifts[..code_count];
        let codes = &mut self.codes[..];

        // What the next heaps have been given so far.
        let mut given = [[0; WORDS]; GROUP];
        for &code in &codes[self.look_back - GROUP..self.look_back] {
            hand_on(&mut given, &gifts[code as usize]);
        }
        let mut ranks = [0; ROW];
        for (group, ranks) in ranks.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            let (earlier, new) = codes.split_at_mut(self.look_back + group * GROUP);
            let mut sets = [[0; GROUP]; WORDS];
            for (word, (sets, far)) in sets.iter_mut().zip(far).enumerate().take(words) {
                *sets = far.as_chunks().0[group];
                for source in &self.sources {
                    source.add_to(sets, word, earlier);
                }
            }
            let new = &mut new[..GROUP];
            for lane in 0..GROUP {
                let mut rank = 64 * WORDS;
                // There is no early exit, since the word with the mex cannot be predicted.
                for word in (0..WORDS).rev() {
                    let found = (sets[word][lane] | given[0][word]).trailing_ones() as usize;
                    if found < 64 {
                        rank = 64 * word + found;
                    }
                }
                hand_on(&mut given, &gifts[rank]);
                new[lane] = rank as u64;
                ranks[lane] = rank as u16;
            }
        }
        codes.copy_within(ROW.., 0);
        ranks
    }
}

impl Source {
    /// Adds its options to one `word` of the sets of the group that follows the `earlier` codes.
    #[inline(always)]
    fn add_to(self, sets: &mut [u64; GROUP], word: usize, earlier: &[u64]) {
        let codes = &earlier[earlier.len() - self.distance..][..GROUP];
        let change = self.change ^ (64 * word as u64);
        for (set, code) in sets.iter_mut().zip(codes) {
            let bit = code ^ change;
            *set |= if bit < 64 { 1 << bit } else { 0 };
        }
    }
}

/// Moves on by one heap, which has these `gifts` for the next ones.
#[inline(always)]
fn hand_on<const WORDS: usize>(given: &mut [[u64; WORDS]; GROUP], gifts: &[[u64; WORDS]; GROUP]) {
    for distance in 0..GROUP {
        given[distance] = given.get(distance + 1).copied().unwrap_or([0; WORDS]);
        unite(&mut given[distance], &gifts[distance]);
    }
}
