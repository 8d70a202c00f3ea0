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
use super::planes::{PLANES_PER_WORD, Parts, Row, Word, Words};
use super::space::Space;
use super::tape::{ROW, Tape};
use crate::heap::Values;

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
    planes: usize,
    /// The length of a set of ranks, which is a power of two.
    words: usize,
    middle: Parts,
    near: Near,
    /// It reaches back as far as the middle parts need.
    tape: Tape,
    reach: usize,
    next_heap: usize,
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

        let close = &start.rare_heaps[..start.close];
        let middle = &close[close.partition_point(|part| least_taken + part < ROW)..];
        let reach = middle.last().map_or(0, |part| least_taken + part);

        Self {
            least_taken,
            planes: start.planes,
            words,
            middle: Parts::new(middle, values, space),
            near: Near::new(values, splits, space, start.rare_heaps, words),
            tape: start.tape.tail(reach),
            reach,
            next_heap,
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
        let completed_words = self.planes.div_ceil(PLANES_PER_WORD);
        for far in distant.as_chunks_mut::<WORDS>().0 {
            let row = Row {
                tape: &self.tape,
                parts: &self.middle,
                first_sum: self.next_heap - self.least_taken,
            };
            for word in Word::all(self.planes) {
                row.add_to(simd, word, &mut far[word.index]);
            }
            let new = self.near.finish_row(simd, far, completed_words);
            // Unlike a search, this is vectorised.
            if new.iter().copied().fold(0, u16::max) >= limit {
                return ranks.extend(new.iter().take_while(|&&rank| rank < limit));
            }
            ranks.extend_from_slice(&new);
            self.tape.push_row(simd, &new);
            self.next_heap += ROW;
            *far = [[0; ROW]; WORDS];
        }
    }
}
