//! The kernel for any code, by sets of values.
//!
//! It serves hexadecimal games, and the first heaps of octal ones. The values of all splits
//! of one sum into two heaps form a set, which is made once and used by every digit that
//! splits. The set for splits into three follows from those for two: xor the value of the
//! smallest part into the set of the other two. So a heap costs time in proportion to its
//! size, though its splits into three are far more.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::interface::Kernel;
use crate::heap::{Code, Values};
use crate::mex::{insert, mex_of_bits, pack, unite};
use crate::{Context, Result};

/// The [cost](Kernel::cost) of a heap, beside all that follows.
const HEAP_COST: f64 = 25.0;
/// The cost of finding the value or the set that one digit gives. A set adds 1 for each word.
const DIGIT_COST: f64 = 2.0;
/// The cost of a new set of pairs, for each counter of the heap.
const PAIRS_COUNTER_COST: f64 = 0.5;
/// The cost of clearing and packing the flags for one word of that set.
const PAIRS_WORD_COST: f64 = 30.0;
/// The cost of a new set of triples, for each counter of the heap.
const TRIPLES_COUNTER_COST: f64 = 2.0;
/// What each word of the sets adds to that.
const TRIPLES_WORD_COST: f64 = 0.6;

/// The bytes allowed for a set beside its words.
const BYTES_PER_SET: f64 = 40.0;
/// The growth of the values is never judged from fewer heaps than this.
const LEAST_SAMPLE: usize = 1000;

/// The sets for a range of sums that moves up with the heap.
#[derive(Default)]
struct Sets {
    first_sum: usize,
    sets: VecDeque<Vec<u64>>,
}

impl Sets {
    /// Drops the sets before `sums`, and computes those of `sums` that are missing.
    fn cover(&mut self, sums: RangeInclusive<usize>, mut compute: impl FnMut(usize) -> Vec<u64>) {
        let (first, last) = sums.into_inner();
        let stale = (first - self.first_sum).min(self.sets.len());
        self.sets.drain(..stale);
        self.first_sum = first;
        for sum in first + self.sets.len()..=last {
            let mut set = compute(sum);
            while set.pop_if(|word| *word == 0).is_some() {}
            set.shrink_to_fit();
            self.sets.push_back(set);
        }
    }

    fn get(&self, sum: usize) -> &[u64] {
        &self.sets[sum - self.first_sum]
    }
}

/// What the moves that leave some number of heaps can take, ascending.
struct Takes(Vec<usize>);

impl Takes {
    /// The counters that these moves leave of `heap`, descending.
    fn rests(&self, heap: usize) -> impl Iterator<Item = usize> {
        self.0
            .iter()
            .map_while(move |&taken| heap.checked_sub(taken))
    }

    /// The fewest counters that they can leave of `heap` or of a later heap.
    fn least_rest(&self, heap: usize) -> usize {
        heap.saturating_sub(self.0.last().copied().unwrap_or(0))
    }

    fn count(&self) -> usize {
        self.0.len()
    }
}

pub(super) struct Bitsets {
    to_none: Takes,
    to_one: Takes,
    to_two: Takes,
    to_three: Takes,
    /// For each sum, the values of its splits into two.
    pairs: Sets,
    /// For each sum, the values of its splits into three.
    triples: Sets,
    /// The bitwise or of the first `scanned` values. No xor of them exceeds it.
    bits: usize,
    scanned: usize,
}

impl Bitsets {
    pub(super) fn new(code: &Code) -> Self {
        Self {
            to_none: Takes(code.takes(0)),
            to_one: Takes(code.takes(1)),
            to_two: Takes(code.takes(2)),
            to_three: Takes(code.takes(3)),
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

    /// Makes the sets that the next heap needs.
    fn prepare(&mut self, values: &Values) {
        let heap = values.len();
        for earlier in self.scanned..heap {
            self.bits |= values.get(earlier);
        }
        self.scanned = heap;
        let words = self.words();

        let last_pair = self.to_two.rests(heap).next();
        let last_triple = self.to_three.rests(heap).next();
        let first_triple = self.to_three.least_rest(heap);
        if let Some(last) = last_pair.max(last_triple) {
            let mut first = self.to_two.least_rest(heap);
            if self.to_three.count() > 0 {
                // The two larger parts of a triple have at least two thirds of its sum.
                first = first.min(first_triple * 2 / 3);
            }
            self.pairs
                .cover(first..=last, |sum| pairs_of(sum, values, words));
        }
        if let Some(last) = last_triple {
            let compute = |sum| triples_of(sum, &self.pairs, values, words);
            self.triples.cover(first_triple..=last, compute);
        }
    }

    /// Adds the values of the next heap's options to `set`.
    fn add_options(&self, values: &Values, set: &mut [u64]) {
        let heap = values.len();
        if self.to_none.rests(heap).any(|rest| rest == 0) {
            insert(set, 0);
        }
        for rest in self.to_one.rests(heap).filter(|&rest| rest > 0) {
            insert(set, values.get(rest));
        }
        for rest in self.to_two.rests(heap) {
            unite(set, self.pairs.get(rest));
        }
        for rest in self.to_three.rests(heap) {
            unite(set, self.triples.get(rest));
        }
    }
}

impl Kernel for Bitsets {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<()> {
        let mut options = Vec::new();
        while values.len() < len {
            context.spend(self.steps(values))?;
            self.prepare(values);
            options.clear();
            options.resize(self.words(), 0);
            self.add_options(values, &mut options);
            values.push(mex_of_bits(&options));
        }
        Ok(())
    }

    fn cost(&self, values: &Values) -> f64 {
        let heap = values.len() as f64;
        let words = self.words() as f64;
        let singles = self.to_one.count() as f64;
        let splits = (self.to_two.count() + self.to_three.count()) as f64;
        let mut cost = HEAP_COST + DIGIT_COST * singles + splits * (DIGIT_COST + words);
        if splits > 0.0 {
            cost += PAIRS_COUNTER_COST * heap + PAIRS_WORD_COST * words;
        }
        if self.to_three.count() > 0 {
            cost += heap * (TRIPLES_COUNTER_COST + TRIPLES_WORD_COST * words);
        }
        cost
    }

    fn memory(&self, values: &Values, len: usize) -> f64 {
        if self.to_three.count() == 0 {
            return 0.0;
        }
        // Triples need the pairs of the last third of the sums.
        let sets = len as f64 / 3.0;
        // The values of such games tend to grow in proportion to the heap.
        let growth = len as f64 / values.len().max(LEAST_SAMPLE) as f64;
        sets * (BYTES_PER_SET + self.bits as f64 * growth / 8.0)
    }
}

/// The values of the splits of `sum` into two heaps.
fn pairs_of(sum: usize, values: &Values, words: usize) -> Vec<u64> {
    // Storing a byte is quicker than setting a bit, which needs a load first.
    let mut present = vec![0u8; 64 * words];
    for part in 1..sum / 2 + 1 {
        present[values.get(part) ^ values.get(sum - part)] = 1;
    }
    present.chunks(64).map(pack).collect()
}

/// The values of the splits of `sum` into three heaps.
///
/// Xoring a value into a set moves whole words by its high bits, which is cheap, and bits
/// within words by its six low bits, which is not. So the sets are first gathered by those
/// low bits, and each of the 64 gathered sets has its bits moved once.
fn triples_of(sum: usize, pairs: &Sets, values: &Values, words: usize) -> Vec<u64> {
    let mut by_low_bits = vec![0u64; 64 * words];
    for smallest in 1..=sum / 3 {
        let value = values.get(smallest);
        let gathered = &mut by_low_bits[value % 64 * words..][..words];
        for (place, word) in pairs.get(sum - smallest).iter().enumerate() {
            gathered[place ^ (value / 64)] |= word;
        }
    }
    let mut set = vec![0; words];
    for (low_bits, gathered) in by_low_bits.chunks(words).enumerate() {
        for (all, &word) in set.iter_mut().zip(gathered) {
            if word != 0 {
                *all |= xor_within_word(word, low_bits);
            }
        }
    }
    set
}

/// The set of v ^ `low_bits` for each v in the set `word`.
fn xor_within_word(mut word: u64, low_bits: usize) -> u64 {
    for bit in (0..6).filter(|bit| low_bits >> bit & 1 == 1) {
        // Flipping this bit of every v exchanges neighbouring groups of `size` bits.
        let size = 1 << bit;
        let lower_groups = u64::MAX / ((1 << size) + 1);
        word = (word & lower_groups) << size | (word >> size) & lower_groups;
    }
    word
}
