//! How to try the far splits of the next block, learnt from the values so far.
//!
//! The choices here affect the speed and the counted cost, but never a value.

use super::history::{History, Part};
use super::rare_heaps::RareHeaps;
use super::splits::Splits;
use super::witnesses::{self, LAST_WITNESS};
use crate::heap::RareValues;

// The costs are measured nanoseconds.
/// The cost of one load from the bitmaps, which serves a whole block.
const LOAD_COST: f64 = 2.5;
/// The loads for each common value beside its rare heaps. They stand for the witnesses.
const EXTRA_LOADS: usize = 300;
/// The cost of one split with a rare heap beyond the bitmaps' window.
const DISTANT_SPLIT_COST: f64 = 2.0;
/// The cost of trying every split of a heap, for each of its counters.
const COUNTER_COST: f64 = 0.25;
/// What counts in its place while the bitmaps are in use. It is higher, so that a close
/// race does not change the method back and forth.
const COUNTER_COST_TO_SWITCH: f64 = 0.28;
/// The cost of finishing a heap with its near splits.
const NEAR_COST: f64 = 30.0;

/// The mask is sought among this many first heaps.
const MASK_SAMPLE: usize = 1 << 22;
/// Up to here, the mask is sought again after a quarter more heaps; later, after twice as many.
const MASK_EARLY_HEAPS: usize = 1 << 16;
/// From here on, a mask that has few rare heaps is kept without seeking a better one.
const MASK_SETTLED_HEAPS: usize = 1 << 17;
/// The most rare heaps that count as few.
const FEW_RARE_HEAPS: usize = 4096;

/// Up to here, witnesses are chosen again after a third more heaps; later, after twice as many.
const WITNESS_EARLY_HEAPS: usize = 1 << 15;
/// The most heaps that one choice of witnesses serves.
const WITNESS_LIFETIME: usize = 1 << 20;

/// How many of the last blocks tell which values to expect in the next.
const RECENT_BLOCKS: usize = 8;

/// The size of the bitmaps. When it changes, so do the parts that they can serve.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Shape {
    rows: usize,
    window: usize,
}

#[derive(Default)]
pub(super) struct Tactics {
    rare: Option<RareHeaps>,
    /// Whether going through the rare heaps beats going through every split.
    uses_bitmaps: bool,
    /// The cost of one heap by the better of those two ways.
    cost: f64,
    witnesses: Vec<Vec<Part>>,
    value_limit: usize,
    shape: Shape,
    /// The number of heaps at which the mask is next sought.
    next_mask: usize,
    /// The number of heaps at which the witnesses are next chosen.
    next_witnesses: usize,
    /// The largest value of each of the last blocks, as a ring.
    peaks: [u16; RECENT_BLOCKS],
    blocks: usize,
}

impl Tactics {
    /// The cost of the next heap.
    pub(super) fn cost(&self) -> f64 {
        self.cost
    }

    /// The rare heaps, if the bitmaps are to be used.
    pub(super) fn rare(&self) -> Option<&RareHeaps> {
        self.rare.as_ref().filter(|_| self.uses_bitmaps)
    }

    /// For each value, the parts that are likely to give it, best first.
    pub(super) fn witnesses(&self) -> &[Vec<Part>] {
        &self.witnesses
    }

    /// The values below this are tried on the bitmaps. A larger one is left to a scan.
    pub(super) fn value_limit(&self) -> usize {
        self.value_limit
    }

    /// The largest part that the bitmaps should serve. A short ring stays in the cache.
    pub(super) fn largest_part(&self) -> usize {
        let last_rare = self.rare().and_then(|rare| rare.heaps.last());
        last_rare.map_or(LAST_WITNESS, |&heap| heap.max(LAST_WITNESS))
    }

    /// Learns from the last block. `history` must have recorded it.
    #[inline(always)]
    pub(super) fn update(&mut self, values: &[u16], splits: &Splits, history: &History) {
        let len = values.len();
        self.update_value_limit(&values[len - splits.block()..]);
        let shape = Shape {
            rows: history.rows(),
            window: history.window(),
        };
        let is_reshaped = shape != self.shape;
        self.shape = shape;

        if self.is_mask_due(len) {
            self.choose_mask(values);
        }
        if let Some(rare) = &mut self.rare {
            if is_reshaped {
                rare.parts.clear();
            }
            rare.update(values, history);
        }
        self.rare.take_if(|rare| !rare.is_usable(splits));

        let used_bitmaps = self.uses_bitmaps;
        self.choose_method(len, splits);
        if let Some(rare) = self.rare()
            && (is_reshaped || !used_bitmaps || len >= self.next_witnesses)
        {
            self.witnesses = witnesses::choose(values, splits, history, rare);
            let lifetime = if len < WITNESS_EARLY_HEAPS {
                len / 3
            } else {
                len
            };
            self.next_witnesses = len + lifetime.min(WITNESS_LIFETIME);
        }
    }

    #[inline(always)]
    fn update_value_limit(&mut self, last_block: &[u16]) {
        self.peaks[self.blocks % RECENT_BLOCKS] = last_block.iter().copied().max().unwrap_or(0);
        self.blocks += 1;
        let highest = self.peaks.into_iter().max().unwrap_or(0);
        self.value_limit = usize::from(highest) + 1;
    }

    fn is_mask_due(&self, len: usize) -> bool {
        let is_good = |rare: &RareHeaps| rare.heaps.len() <= FEW_RARE_HEAPS;
        let is_settled = len >= MASK_SETTLED_HEAPS && self.rare.as_ref().is_some_and(is_good);
        len >= self.next_mask && !is_settled
    }

    /// Seeks the best mask. If it is the one in use, the list of rare heaps is kept.
    #[inline(always)]
    fn choose_mask(&mut self, values: &[u16]) {
        let len = values.len();
        let lifetime = if len < MASK_EARLY_HEAPS { len / 4 } else { len };
        self.next_mask = len + lifetime;
        let best = RareValues::among(&values[..len.min(MASK_SAMPLE)]);
        self.rare = match (best, self.rare.take()) {
            (Some(space), Some(rare)) if rare.is_for(space) => Some(rare),
            (space, _) => space.map(RareHeaps::new),
        };
    }

    /// Chooses between the bitmaps and trying every split, by what each costs for a heap.
    fn choose_method(&mut self, len: usize, splits: &Splits) {
        let by_bitmaps = match &self.rare {
            Some(rare) => cost_by_bitmaps(rare, self.value_limit, splits),
            None => f64::INFINITY,
        };
        let counter_cost = if self.uses_bitmaps {
            COUNTER_COST_TO_SWITCH
        } else {
            COUNTER_COST
        };
        let by_every_split = len as f64 * counter_cost;
        self.uses_bitmaps = by_bitmaps < by_every_split;
        self.cost = by_bitmaps.min(by_every_split) + NEAR_COST;
    }
}

/// The cost of the far splits of one heap, if they are tried on the bitmaps.
fn cost_by_bitmaps(rare: &RareHeaps, value_limit: usize, splits: &Splits) -> f64 {
    // Half of the values are common. If parity counts, each is common in half of the lanes.
    let common_share = if rare.uses_parity() { 1.0 } else { 0.5 };
    let common_values = value_limit as f64 * common_share;
    let loads_each = (rare.parts.len() + EXTRA_LOADS) as f64;
    let distant_splits = (rare.distant().len() * splits.takes.len()) as f64;
    LOAD_COST * common_values * loads_each / splits.block() as f64
        + DISTANT_SPLIT_COST * distant_splits
}
