//! Every position in turn, by a recurrence on sets of values.
//!
//! For a pile x beside the piles q, the *line* of q holds G(q + y) for the y met so far.
//! The *reach* of (q, x) holds the values of q + x and of all that cutting x leads to.
//! Burning one more pile costs one more match. So cutting x leads to the line of q, and to
//! the reach of (q − e, x − 1) for each pile e. No set of burned piles is ever listed.
//!
//! Here a position always has the same number of piles, ascending, and some may be empty.

use super::ceiling::{Ceiling, Found};
use super::colex::{Colex, PartialRanks, multisets};
use super::rule::nonempty_descending;
use crate::mex::{insert, mex_of_bits, unite};
use crate::pace::{Pace, Trend};
use crate::{Context, Result};

/// The positions between two reports of progress.
const POSITIONS_PER_REPORT: u64 = 4096;

/// The time for uniting one word of two sets. The other costs count in such operations.
const SECONDS_PER_OPERATION: f64 = 3e-9;
/// The operations for finding a set.
const OPERATIONS_PER_SET: f64 = 4.0;
/// The operations for each pile of a position, to rank it.
const OPERATIONS_PER_PILE: f64 = 3.0;

pub(super) fn memory(ceiling: &Ceiling) -> f64 {
    let max = ceiling.largest();
    let lines = multisets(ceiling.count() - 1, max);
    let reaches = multisets(ceiling.count() - 2, max) * (max as f64 + 1.0);
    size_of::<u64>() as f64 * words_per_set(ceiling) * (lines + reaches)
}

pub(super) fn seconds(ceiling: &Ceiling) -> f64 {
    let count = ceiling.count() as f64;
    let max = ceiling.largest() as f64;
    // The mean number of sizes in a position. There is a set for each pair of them.
    let sizes = count * (max + 1.0) / (count + max);
    let for_sets = sizes * sizes * (OPERATIONS_PER_SET + words_per_set(ceiling));
    let operations = for_sets + OPERATIONS_PER_PILE * count;
    multisets(ceiling.count(), ceiling.largest()) * operations * SECONDS_PER_OPERATION
}

/// A set has a bit for each value up to the greatest sum.
fn words_per_set(ceiling: &Ceiling) -> f64 {
    let greatest_sum = ceiling.count() as f64 * ceiling.largest() as f64;
    (greatest_sum / 64.0).floor() + 1.0
}

/// The exceptions with up to as many piles as `ceiling`, each up to its largest.
pub(super) fn exceptions(ceiling: &Ceiling, work: &str, context: &Context) -> Result<Found> {
    let count = ceiling.count();
    let words = words_per_set(ceiling) as usize;
    let colex = Colex::new(count, 0..=ceiling.largest() as usize);
    let mut recurrence = Recurrence::new(&colex, count, words);
    let total = colex.total(count) as u64;
    let progress = context.watcher.stage("positions", Some(total));
    let mut pace = Pace::new(context, &work, total, Trend::Steady);

    let mut found = Found::default();
    let mut position = Position::new(count);
    for rank in 0..total {
        context.spend((count + words) as u64)?;
        if rank % POSITIONS_PER_REPORT == 0 {
            pace.reach(rank)?;
            progress.reach(rank);
        }
        position.prepare(&colex);
        let value = recurrence.value(&position);
        recurrence.record(&position, value);
        if value < position.piles.iter().sum() {
            let piles: Vec<u64> = position.piles.iter().map(|&pile| pile as u64).collect();
            found.insert(nonempty_descending(&piles), value as u64);
        }
        colex.advance(&mut position.piles);
    }
    Ok(found)
}

/// The position that is being valued.
struct Position {
    piles: Vec<usize>,
    /// For each size, the last place that has it. Equal piles have the same moves.
    distinct: Vec<usize>,
    ranks: PartialRanks,
}

impl Position {
    /// The first position, whose piles are all empty.
    fn new(count: usize) -> Self {
        Self {
            piles: vec![0; count],
            distinct: Vec::new(),
            ranks: PartialRanks::new(count),
        }
    }

    /// Brings the other fields up to date with the piles.
    #[inline]
    fn prepare(&mut self, colex: &Colex) {
        let piles = &self.piles;
        self.ranks.load(piles, colex);
        let ends_run = |&place: &usize| piles.get(place + 1) != Some(&piles[place]);
        self.distinct.clear();
        self.distinct.extend((0..piles.len()).filter(ends_run));
    }

    /// The places of the piles that can be burned when the one at `cut` is cut, one of each size.
    #[inline]
    fn burnable(&self, cut: usize) -> impl Iterator<Item = usize> {
        let has_twin = cut > 0 && self.piles[cut - 1] == self.piles[cut];
        let nonempty = self.distinct.iter().filter(|&&place| self.piles[place] > 0);
        nonempty.filter_map(move |&place| {
            if place == cut {
                has_twin.then(|| cut - 1)
            } else {
                Some(place)
            }
        })
    }
}

/// An array of sets of values, all of one length.
struct Sets {
    words: Vec<u64>,
    words_each: usize,
}

impl Sets {
    fn new(len: usize, words_each: usize) -> Self {
        let words = vec![0; len * words_each];
        Self { words, words_each }
    }

    #[inline]
    fn get(&self, index: usize) -> &[u64] {
        &self.words[index * self.words_each..][..self.words_each]
    }

    #[inline]
    fn get_mut(&mut self, index: usize) -> &mut [u64] {
        &mut self.words[index * self.words_each..][..self.words_each]
    }
}

struct Recurrence {
    /// The line of each q, by its rank.
    lines: Sets,
    /// The reach of each (q, x) where q has an empty pile, as it has after any burning.
    /// It is found by x and by the rank of q without that pile.
    reaches: Sets,
    /// The number of sizes that a pile can have.
    sizes: usize,
    /// For each distinct pile of the position, the values that cutting it leads to.
    cuts: Sets,
    /// The values of all its options.
    options: Vec<u64>,
}

impl Recurrence {
    fn new(colex: &Colex, count: usize, words: usize) -> Self {
        let sizes = colex.max() + 1;
        Self {
            lines: Sets::new(colex.total(count - 1), words),
            reaches: Sets::new(colex.total(count - 2) * sizes, words),
            sizes,
            cuts: Sets::new(count, words),
            options: vec![0; words],
        }
    }

    /// The value of `position`. All before it must have been [recorded](Self::record).
    #[inline]
    fn value(&mut self, position: &Position) -> usize {
        self.options.fill(0);
        for (index, &place) in position.distinct.iter().enumerate() {
            let cut = self.cuts.get_mut(index);
            cut.copy_from_slice(self.lines.get(position.ranks.without(place)));
            let Some(smaller) = position.piles[place].checked_sub(1) else {
                continue;
            };
            for burned in position.burnable(place) {
                let others = position.ranks.without_both(place, burned);
                unite(cut, self.reaches.get(others * self.sizes + smaller));
            }
            unite(&mut self.options, cut);
        }
        mex_of_bits(&self.options)
    }

    /// Adds the position that was just valued to its lines, and stores its reaches.
    #[inline]
    fn record(&mut self, position: &Position, value: usize) {
        for (index, &place) in position.distinct.iter().enumerate() {
            insert(self.lines.get_mut(position.ranks.without(place)), value);
            let is_beside_empty_pile = position.piles[0] == 0 && place > 0;
            if is_beside_empty_pile {
                let others = position.ranks.without_both(0, place);
                let pile = position.piles[place];
                let reach = self.reaches.get_mut(others * self.sizes + pile);
                reach.copy_from_slice(self.cuts.get(index));
                insert(reach, value);
            }
        }
    }
}
