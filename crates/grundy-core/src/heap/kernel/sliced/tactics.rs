//! Which splits to try for each value, learnt from the values so far.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Splits;
use super::far::PARTS_PER_PASS;
use super::history::{History, Part};
use crate::heap::RareValues;

/// The heaps that tell which values are frequent now.
const RECENT: usize = 1 << 15;
/// The sparse space is sought among this many first heaps.
const MASK_SAMPLE: usize = 1 << 22;
/// In a nearly periodic stretch the hits of one partner coincide, so a few from each do best.
const PARTS_PER_PARTNER: usize = 24;
const LAST_WITNESS: usize = 60_000;
const MOST_WITNESSES: usize = 512;
const MOST_RARE: usize = 1 << 20;
/// The nanoseconds that finishing a heap takes, whichever way its far splits are tried.
const NEAR_COST: f64 = 30.0;

/// Every heap with a rare value. A common value arises only from a split with one of them.
pub(super) struct Rare {
    pub space: RareValues,
    pub heaps: Vec<usize>,
    /// The first of them; the others lie beyond the bitmaps' window.
    pub within: Vec<Part>,
    seen: usize,
}

impl Rare {
    /// Adds the new rare heaps, or gives the list up if it is of no use.
    #[inline(always)]
    fn follow(
        mut self,
        values: &[u16],
        splits: &Splits,
        history: &History,
        reshaped: bool,
    ) -> Option<Self> {
        for (heap, &value) in (self.seen..).zip(&values[self.seen..]) {
            if self.space.is_rare(heap, value.into()) && self.heaps.len() <= MOST_RARE {
                self.heaps.push(heap);
            }
        }
        self.seen = values.len();
        if reshaped {
            self.within.clear();
        }
        while let Some(&heap) = self
            .heaps
            .get(self.within.len())
            .filter(|&&heap| heap <= history.window())
        {
            self.within.push(Part {
                heap: heap as u32,
                value: values[heap].into(),
            });
            // Within a pass, parts with the same place in a byte go together.
            let pass = (self.within.len() - 1) / PARTS_PER_PASS * PARTS_PER_PASS;
            self.within[pass..].sort_by_key(|part| part.heap % 8);
        }
        // With a heap's parity in the mask, all of its sums must have one parity.
        let balanced = self.space.swapped_parity.is_none()
            || splits
                .takes
                .iter()
                .all(|taken| (taken + splits.takes[0]).is_multiple_of(2));
        (balanced && self.heaps.len() <= MOST_RARE).then_some(self)
    }

    /// Whether a split of `sum` has this value only if exactly one part is rare.
    pub(super) fn decides(&self, value: usize, sum: usize) -> bool {
        let odd = (value & self.space.mask).count_ones() % 2 == 1;
        odd != (self.space.swapped_parity.is_some() && sum % 2 == 1)
    }
}

#[derive(Default)]
pub(super) struct Tactics {
    rare: Option<Rare>,
    /// Whether going through the rare heaps beats going through every split.
    sparse: bool,
    /// The work of one heap by the better of those two ways.
    cost: f64,
    /// For each value, splits that are likely to give it, best first.
    pub witnesses: Vec<Vec<Part>>,
    /// Values below this are tried on the bitmaps.
    pub limit: usize,
    geometry: (usize, usize),
    next_review: usize,
    next_mask: usize,
    /// The largest value of each of the last blocks.
    peaks: [u16; 8],
    blocks: usize,
}

impl Tactics {
    #[inline(always)]
    pub(super) fn update(&mut self, values: &[u16], splits: &Splits, history: &History) {
        let len = values.len();
        self.peaks[self.blocks % 8] = values[len - splits.block()..]
            .iter()
            .copied()
            .max()
            .unwrap_or(0);
        self.blocks += 1;
        self.limit = usize::from(self.peaks.into_iter().max().unwrap_or(0)) + 1;
        let geometry = (history.rows(), history.window());
        let reshaped = std::mem::replace(&mut self.geometry, geometry) != geometry;
        if len >= self.next_mask
            && (len < 1 << 17
                || self
                    .rare
                    .as_ref()
                    .is_none_or(|rare| rare.heaps.len() > 4096))
        {
            self.next_mask = len + len / if len < 1 << 16 { 4 } else { 1 };
            let space = RareValues::among(&values[..len.min(MASK_SAMPLE)]);
            let same = |old: &Rare| {
                space.is_some_and(|new| {
                    (new.mask, new.swapped_parity) == (old.space.mask, old.space.swapped_parity)
                })
            };
            let fresh = || {
                space.map(|space| Rare {
                    space,
                    heaps: Vec::new(),
                    within: Vec::new(),
                    seen: 1,
                })
            };
            self.rare = self.rare.take().filter(same).or_else(fresh);
        }
        self.rare = self
            .rare
            .take()
            .and_then(|rare| rare.follow(values, splits, history, reshaped));
        // In nanoseconds a heap, as measured: a load serves a block, while a distant rare heap or a split serves one.
        let was_sparse = self.sparse;
        let by_rare_heaps = self.rare.as_ref().map_or(f64::INFINITY, |rare| {
            let common = self.limit as f64
                / if rare.space.swapped_parity.is_some() {
                    1.0
                } else {
                    2.0
                };
            let distant = (rare.heaps.len() - rare.within.len()) * splits.takes.len();
            2.5 * common * (rare.within.len() + 300) as f64 / splits.block() as f64
                + 2.0 * distant as f64
        });
        let by_every_split = len as f64 * if was_sparse { 0.28 } else { 0.25 };
        self.sparse = by_rare_heaps < by_every_split;
        self.cost = by_rare_heaps.min(by_every_split) + NEAR_COST;
        if self.sparse && (reshaped || !was_sparse || len >= self.next_review) {
            self.next_review = len
                + if len < 1 << 15 {
                    len / 3
                } else {
                    len.min(1 << 20)
                };
            self.review(values, splits, history);
        }
    }

    pub(super) fn cost(&self) -> f64 {
        self.cost
    }

    /// The largest part that the bitmaps should serve. A short ring stays in the cache.
    pub(super) fn reach(&self) -> usize {
        self.rare()
            .and_then(|rare| rare.heaps.last().copied())
            .unwrap_or(0)
            .max(LAST_WITNESS)
    }

    /// The rare heaps, if the bitmaps are to be used.
    pub(super) fn rare(&self) -> Option<&Rare> {
        self.rare.as_ref().filter(|_| self.sparse)
    }

    fn review(&mut self, values: &[u16], splits: &Splits, history: &History) {
        let recent = &values[values.len() - RECENT.min(values.len() / 2)..];
        let mut counts = vec![0usize; history.rows()];
        recent
            .iter()
            .for_each(|&value| counts[usize::from(value)] += 1);
        let frequent = (0..counts.len())
            .filter(|&value| counts[value] > 0)
            .sorted_by_key(|&value| Reverse(counts[value]))
            .collect_vec();

        // Parts stay below half of every sum to come, so a split's parts always differ.
        let last_part = history
            .window()
            .min(LAST_WITNESS)
            .min((values.len() - splits.most_taken() - 1) / 2);
        let mut parts: Vec<Vec<Part>> = vec![Vec::new(); counts.len()];
        for (heap, &value) in (1..).zip(&values[1..=last_part]) {
            if parts[usize::from(value)].len() < PARTS_PER_PARTNER {
                parts[usize::from(value)].push(Part {
                    heap,
                    value: value.into(),
                });
            }
        }
        let witnesses = |value: usize| {
            let decided = self
                .rare
                .as_ref()
                .is_some_and(|rare| rare.decides(value, 0) && rare.decides(value, 1));
            // Where the heap's parity counts, a rare part only serves the heaps that are decided already.
            let useful = |part: &&Part| {
                !self.rare.as_ref().is_some_and(|rare| {
                    rare.space.swapped_parity.is_some()
                        && rare.space.is_rare(part.heap as usize, part.value as usize)
                })
            };
            frequent
                .iter()
                .flat_map(|partner| &parts[value ^ partner])
                .filter(useful)
                .take(if decided { 0 } else { MOST_WITNESSES })
                .copied()
                .collect()
        };
        self.witnesses = (0..counts.len().min(history.largest() * 5 / 4 + 8))
            .map(witnesses)
            .collect();
    }
}
