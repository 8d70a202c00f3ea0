//! Guessing values, on the assumption that no new heap is rare.
//!
//! What a rare heap gives to a sum depends on its partner, so its size says how early that can
//! be known:
//!
//! - A *distant* part has its partners before the previous block. Any thread can try it.
//! - A *middle* part has them before the row, so it is tried for the whole row at once.
//! - A *near* part may have them in the row itself, so it is left to [`Near`].

use fearless_simd::prelude::Simd;
use fearless_simd::{Level, dispatch};

use super::super::splits::Splits;
use super::near::Near;
use super::planes::{PLANES_PER_WORD, Parts, ROW, Row, Word, Words};
use super::space::Space;
use super::tape::Tape;
use crate::heap::Values;
use crate::mex::unite;

/// The game and its first heaps, as a guess starts from them.
pub(super) struct Start<'a> {
    pub values: &'a Values,
    pub splits: &'a Splits,
    pub space: Space,
    pub rare_heaps: &'a [usize],
    /// The number of rare heaps that are not distant.
    pub close: usize,
    /// It ends where the values do.
    pub tape: &'a Tape,
    pub planes: usize,
}

pub(super) struct Guesser {
    least_taken: usize,
    lags: Vec<usize>,
    spread: usize,
    planes: usize,
    /// The length of a set of ranks, which is a power of two.
    words: usize,
    middle: Parts,
    near: Near,
    /// It reaches back as far as the middle parts need.
    tape: Tape,
    reach: usize,
    next_heap: usize,
    /// For each word, the sets of the last `spread` sums, and room for a row.
    sets: Vec<Vec<u64>>,
}

impl Guesser {
    pub(super) fn new(start: &Start) -> Self {
        let Start {
            values,
            splits,
            space,
            ..
        } = *start;
        let next_heap = values.len();
        let least_taken = splits.least_taken();
        let words = start.planes.div_ceil(PLANES_PER_WORD).next_power_of_two();
        let rank = |heap: usize| space.rank(values.get(heap) as u16);

        let close = &start.rare_heaps[..start.close];
        let (near, middle) = close.split_at(close.partition_point(|part| least_taken + part < ROW));
        let reach = middle.last().map_or(0, |part| least_taken + part);

        let mut sets = vec![vec![0; splits.spread() + ROW]; words];
        let earlier_sums = next_heap - splits.most_taken()..next_heap - least_taken;
        for (place, sum) in earlier_sums.enumerate() {
            for &part in start.rare_heaps.iter().take_while(|&&part| part < sum) {
                if !space.is_rare(sum - part, values.get(sum - part) as u16) {
                    let option = usize::from(rank(part) ^ rank(sum - part));
                    sets[option / 64][place] |= 1 << (option % 64);
                }
            }
        }
        Self {
            least_taken,
            lags: splits.lags(),
            spread: splits.spread(),
            planes: start.planes,
            words,
            middle: Parts::new(middle, values, space),
            near: Near::new(values, splits, space, near, words),
            tape: start.tape.tail(reach),
            reach,
            next_heap,
            sets,
        }
    }

    /// The words of a set of ranks.
    pub(super) fn words(&self) -> usize {
        self.words
    }

    /// Guesses the ranks of the next rows. `distant` has [`Self::words`] entries for each row,
    /// with what its distant parts give. They are left empty.
    ///
    /// It stops short at a heap whose rank is past the planes, and must not be used after that.
    pub(super) fn guess(&mut self, level: Level, distant: &mut [Words], ranks: &mut Vec<u16>) {
        ranks.clear();
        dispatch!(level, simd => match self.words {
            1 => self.guess_rows::<_, 1>(simd, distant, ranks),
            2 => self.guess_rows::<_, 2>(simd, distant, ranks),
            4 => self.guess_rows::<_, 4>(simd, distant, ranks),
            8 => self.guess_rows::<_, 8>(simd, distant, ranks),
            16 => self.guess_rows::<_, 16>(simd, distant, ranks),
            _ => self.guess_rows::<_, 32>(simd, distant, ranks),
        });
        self.tape.shorten(self.reach);
    }

    #[inline(always)]
    fn guess_rows<S: Simd, const WORDS: usize>(
        &mut self,
        simd: S,
        distant: &mut [Words],
        ranks: &mut Vec<u16>,
    ) {
        let limit = 8 * self.planes as u16;
        for far in distant.as_chunks_mut::<WORDS>().0 {
            let row = Row {
                tape: &self.tape,
                parts: &self.middle,
                first_sum: self.next_heap - self.least_taken,
            };
            for word in Word::all(self.planes) {
                row.add_to(simd, word, &mut far[word.index]);
            }
            self.add_smaller_sums(far);
            let new = self
                .near
                .finish_row(far, self.planes.div_ceil(PLANES_PER_WORD));
            // Unlike a search, this is vectorised.
            if new.into_iter().fold(0, u16::max) >= limit {
                return ranks.extend(new.iter().take_while(|&&rank| rank < limit));
            }
            ranks.extend(new);
            self.tape.push_ranks(&new);
            self.next_heap += ROW;
            *far = [[0; ROW]; WORDS];
        }
    }

    /// Turns the sets of a row of sums into those of the heaps that have them as their largest.
    #[inline(always)]
    fn add_smaller_sums(&mut self, far: &mut [Words]) {
        if self.lags.is_empty() {
            return;
        }
        for (far, sets) in far.iter_mut().zip(&mut self.sets) {
            sets[self.spread..][..ROW].copy_from_slice(far);
            for lag in &self.lags {
                unite(far, &sets[self.spread - lag..][..ROW]);
            }
            sets.copy_within(ROW.., 0);
        }
    }
}
