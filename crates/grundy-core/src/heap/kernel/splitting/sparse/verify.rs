//! Verifying guessed values: every smaller rare value must be an option.

use std::ops::Range;

use fearless_simd::prelude::{Simd, SimdBase, SimdMask};

use super::super::splits::Splits;
use super::planes::{Row, Word, Words, operations_per_part};
use super::scan::{self, Witness};
use super::space::Space;
use super::tape::{ROW, Tape};
use super::witnesses::{Tally, Witnesses};
use crate::heap::Values;
use crate::heap::values::{Stored, with_values};

/// The work of a scan in vector operations, beside its splits. Most is a mispredicted branch.
const SCAN_OPERATIONS: usize = 150;
/// The operations for each vector of its splits.
const OPERATIONS_PER_VECTOR: usize = 10;

/// A heap whose guess is wrong, with its value if all earlier guesses are right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RareHeap {
    pub heap: usize,
    pub value: u16,
}

/// What has come of verifying some heaps.
#[derive(Default)]
pub(super) struct Verdict {
    pub first_rare: Option<RareHeap>,
    /// One for each word.
    pub tallies: Vec<Tally>,
}

impl Verdict {
    /// The verdict on the heaps of both.
    pub(super) fn merged(mut self, other: Self) -> Self {
        let words = self.tallies.len().max(other.tallies.len());
        self.tallies.resize_with(words, Tally::default);
        for (tally, other) in self.tallies.iter_mut().zip(other.tallies) {
            tally.add(other);
        }
        self.first_rare = self.first_rare.into_iter().chain(other.first_rare).min();
        self
    }
}

pub(super) struct Verifier<'a> {
    /// They include the guesses.
    pub values: &'a Values,
    /// It goes on to the end of the last row, if need be with any ranks.
    pub tape: &'a Tape,
    pub splits: &'a Splits,
    pub space: Space,
    pub planes: usize,
    /// One list for each word.
    pub witnesses: &'a [Witnesses],
}

impl Verifier<'_> {
    /// Finds the first of `heaps` that has a smaller rare value as no option.
    #[inline(always)]
    pub(super) fn verify<S: Simd>(&self, simd: S, mut heaps: Range<usize>) -> Verdict {
        let mut needed = vec![0; heaps.len().next_multiple_of(ROW)];
        with_values!(self.values, values => {
            for (needed, &value) in needed.iter_mut().zip(&values[heaps.clone()]) {
                *needed = self.space.rare_values_below(value.widened() as u16);
            }
        });
        let mut verdict = Verdict::default();
        for word in Word::all(self.planes) {
            let mut tally = Tally::default();
            let rare = self.verify_word(simd, heaps.clone(), &needed, word, &mut tally);
            verdict.tallies.push(tally);
            // Later words have larger values, so they matter only for earlier heaps.
            if let Some(rare) = rare {
                heaps.end = rare.heap;
                verdict.first_rare = Some(rare);
            }
        }
        verdict
    }

    /// The same for the ranks of one word. Each heap needs the first `needed` ranks.
    #[inline(always)]
    fn verify_word<S: Simd>(
        &self,
        simd: S,
        heaps: Range<usize>,
        needed: &[u16],
        word: Word,
        tally: &mut Tally,
    ) -> Option<RareHeap> {
        let witnesses = &self.witnesses[word.index];
        let row_work = witnesses.parts.len() * operations_per_part(word.planes) * ROW / S::u8s::LEN;
        let first_rank = 64 * word.index as u16;
        let spread = self.splits.spread();
        let lags = self.splits.lags();
        // The sums before the first row stay empty, which only leaves more to the scans.
        let mut sets = vec![0; spread + ROW];
        for (first, needed) in heaps.clone().step_by(ROW).zip(needed.as_chunks::<ROW>().0) {
            let row = Row {
                tape: self.tape,
                parts: &witnesses.parts,
                first_sum: first - self.splits.least_taken(),
            };
            if spread > 0 {
                sets.copy_within(ROW.., 0);
            }
            let newest: &mut Words = sets.last_chunk_mut().expect("the sets hold a row");
            *newest = [0; ROW];
            row.add_to(simd, word, newest);
            tally.own_work += row_work;

            let mut missing: Words = [0; ROW];
            for ((missing, needed), &mut set) in missing.iter_mut().zip(needed).zip(newest) {
                let needless = u64::MAX.unbounded_shl(needed.saturating_sub(first_rank).into());
                *missing = !(needless | set);
            }
            for lag in &lags {
                let sets = &sets[spread - lag..][..ROW];
                for (missing, set) in missing.iter_mut().zip(sets) {
                    *missing &= !set;
                }
            }
            for lane in Ones(nonempty_lanes(simd, &missing)) {
                let heap = first + lane;
                if heap >= heaps.end {
                    return None;
                }
                for bit in Ones(missing[lane]) {
                    let value = self.space.rare_value(heap, first_rank + bit as u16);
                    match scan::witness(simd, self.values, self.splits, heap, value) {
                        None => return Some(RareHeap { heap, value }),
                        Some(Witness::Single) => {}
                        Some(Witness::Split(split)) => {
                            let vectors = split.part * self.values.bytes_each() / S::u8s::LEN;
                            tally.scan_work += SCAN_OPERATIONS + OPERATIONS_PER_VECTOR * vectors;
                            if tally.found.len() < witnesses.room() {
                                tally.found.push(split);
                            }
                        }
                    }
                }
            }
        }
        None
    }
}

/// A bit for each word that is not 0.
#[inline(always)]
fn nonempty_lanes<S: Simd>(simd: S, words: &Words) -> u64 {
    let mut lanes = 0;
    for (vector, words) in words.chunks_exact(S::u64s::LEN).enumerate() {
        let nonempty = S::u64s::from_slice(simd, words).simd_ne(S::u64s::splat(simd, 0));
        lanes |= nonempty.to_bitmask() << (vector * S::u64s::LEN);
    }
    lanes
}

/// The places of a word's set bits, ascending.
struct Ones(u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let rest = self.0 & self.0.checked_sub(1)?;
        Some(std::mem::replace(&mut self.0, rest).trailing_zeros() as usize)
    }
}
