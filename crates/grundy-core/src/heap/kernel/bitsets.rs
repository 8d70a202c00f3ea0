//! Any code, by sets of values: the way for hexadecimal games, and for the first heaps of the others.

use std::collections::VecDeque;

use super::Kernel;
use crate::heap::{Code, Values};
use crate::mex::{insert, mex_of_bits, pack, unite};
use crate::{Context, Result};

/// For consecutive sums, the values of their splits. Each set serves every digit that splits.
#[derive(Default)]
struct Sets {
    first: usize,
    sets: VecDeque<Vec<u64>>,
}

impl Sets {
    /// Keeps exactly the sums from `first` to `last`.
    fn cover(&mut self, first: usize, last: usize, mut compute: impl FnMut(usize) -> Vec<u64>) {
        self.sets.drain(..(first - self.first).min(self.sets.len()));
        self.first = first;
        for sum in first + self.sets.len()..=last {
            let mut set = compute(sum);
            set.truncate(
                set.iter()
                    .rposition(|&word| word != 0)
                    .map_or(0, |last| last + 1),
            );
            set.shrink_to_fit();
            self.sets.push_back(set);
        }
    }

    fn get(&self, sum: usize) -> &[u64] {
        &self.sets[sum - self.first]
    }
}

pub(super) struct Bitsets {
    /// What a move can take, by the number of heaps that it leaves.
    takes: [Vec<usize>; 4],
    pairs: Sets,
    triples: Sets,
    /// The bits of all of the first `scanned` values.
    bits: usize,
    scanned: usize,
}

/// The set of v ^ `low` for each v in `word`.
fn xor_within_word(mut word: u64, low: usize) -> u64 {
    for bit in (0..6).filter(|bit| low >> bit & 1 == 1) {
        let step = 1 << bit;
        let lower_halves = u64::MAX / ((1 << step) + 1);
        word = (word & lower_halves) << step | (word >> step) & lower_halves;
    }
    word
}

impl Bitsets {
    pub(super) fn new(code: &Code) -> Self {
        Self {
            takes: [0, 1, 2, 3].map(|heaps| code.takes(heaps)),
            pairs: Sets::default(),
            triples: Sets::default(),
            bits: 0,
            scanned: 0,
        }
    }

    /// The length of a set of values.
    fn words(&self) -> usize {
        (self.bits + 1).next_power_of_two().div_ceil(64)
    }

    fn pairs_of(values: &Values, sum: usize, words: usize) -> Vec<u64> {
        let mut present = vec![0u8; 64 * words];
        (1..=sum / 2).for_each(|part| present[values.get(part) ^ values.get(sum - part)] = 1);
        present.chunks(64).map(pack).collect()
    }

    /// The smallest part is xored into the set of the other two: by word at once, within words once for all.
    fn triples_of(pairs: &Sets, values: &Values, sum: usize, words: usize) -> Vec<u64> {
        let mut by_low = vec![0u64; 64 * words];
        for part in 1..=sum / 3 {
            let value = values.get(part);
            let target = &mut by_low[value % 64 * words..][..words];
            pairs
                .get(sum - part)
                .iter()
                .enumerate()
                .for_each(|(place, word)| target[place ^ (value / 64)] |= word);
        }
        let mut set = vec![0; words];
        for (low, sets) in by_low.chunks(words).enumerate() {
            set.iter_mut()
                .zip(sets)
                .filter(|(_, word)| **word != 0)
                .for_each(|(all, &word)| *all |= xor_within_word(word, low));
        }
        set
    }
}

impl Kernel for Bitsets {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<()> {
        let mut seen = Vec::new();
        for heap in values.len()..len {
            context.spend(self.steps(values))?;
            self.bits =
                (self.scanned..heap).fold(self.bits, |bits, earlier| bits | values.get(earlier));
            self.scanned = heap;
            let words = self.words();
            let rests = |heaps: usize| {
                self.takes[heaps]
                    .iter()
                    .map_while(move |&taken| heap.checked_sub(taken))
            };
            if let Some(last) = rests(2).chain(rests(3)).max() {
                let reach = |heaps: usize| {
                    heap.saturating_sub(self.takes[heaps].last().copied().unwrap_or(0))
                };
                let first = if self.takes[3].is_empty() {
                    reach(2)
                } else {
                    reach(2).min(reach(3) * 2 / 3)
                };
                self.pairs
                    .cover(first, last, |sum| Self::pairs_of(values, sum, words));
                if let Some(last) = rests(3).next() {
                    self.triples.cover(reach(3), last, |sum| {
                        Self::triples_of(&self.pairs, values, sum, words)
                    });
                }
            }
            seen.clear();
            seen.resize(words, 0);
            rests(0)
                .filter(|&rest| rest == 0)
                .for_each(|_| insert(&mut seen, 0));
            rests(1)
                .filter(|&rest| rest > 0)
                .for_each(|rest| insert(&mut seen, values.get(rest)));
            rests(2).for_each(|rest| unite(&mut seen, self.pairs.get(rest)));
            rests(3).for_each(|rest| unite(&mut seen, self.triples.get(rest)));
            values.push(mex_of_bits(&seen));
        }
        Ok(())
    }

    fn cost(&self, values: &Values) -> f64 {
        let (heap, words) = (values.len() as f64, self.words() as f64);
        let [_, singles, pairs, triples] = self.takes.each_ref().map(|takes| takes.len() as f64);
        let new_pairs = if pairs + triples > 0.0 {
            0.5 * heap + 30.0 * words
        } else {
            0.0
        };
        let new_triples = if triples > 0.0 {
            heap * (2.0 + 0.6 * words)
        } else {
            0.0
        };
        25.0 + 2.0 * singles + (pairs + triples) * (2.0 + words) + new_pairs + new_triples
    }

    fn memory(&self, values: &Values, len: usize) -> f64 {
        // Splits in three keep a third of the sets, and values tend to grow with the heap.
        let growth = len as f64 / values.len().max(1000) as f64;
        if self.takes[3].is_empty() {
            0.0
        } else {
            len as f64 / 3.0 * (40.0 + self.bits as f64 * growth / 8.0)
        }
    }
}
