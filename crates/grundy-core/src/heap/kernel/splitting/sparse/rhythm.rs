//! How long the blocks of a streak are, and whether threads share them.

use super::super::census::Census;
use super::super::workers::Threads;
use super::tape::ROW;

/// The [cost](super::super::costs) of a block, beside which handing it to a thread is cheap.
const BLOCK_COST: f64 = 300e3;
/// A cheaper block is left to one thread.
const LEAST_SHARED_COST: f64 = 20e3;
/// So is a streak that is likely to end within this many blocks.
const LEAST_SHARED_BLOCKS: usize = 4;
/// The most heaps in a block. Its sets should stay in the cache.
const LONGEST_BLOCK: usize = 1 << 14;
/// The blocks that a streak should have, since a block or two are lost at its end.
const BLOCKS_PER_STREAK: usize = 16;
/// The most blocks in a streak. The caller then sees to its limits.
const MOST_BLOCKS: usize = 256;

#[derive(Clone, Copy)]
pub(in super::super) struct Rhythm {
    /// The heaps in a block, which are whole rows.
    pub(super) block: usize,
    /// The heap before which the streak ends, if none is rare.
    pub(super) end: usize,
    pub threads: Threads,
}

impl Rhythm {
    /// For the heaps after the census and before `end`, each of about this `cost`.
    pub(in super::super) fn new(census: &Census, end: usize, cost: f64, threads: Threads) -> Self {
        let gap = census.expected_gap();
        let likely_heaps = gap.min(end - census.heaps);
        let block = ((BLOCK_COST / cost) as usize).min(likely_heaps / BLOCKS_PER_STREAK);
        let block = block.clamp(1, LONGEST_BLOCK).next_multiple_of(ROW);
        // A streak that outlasts the expected gap is begun again, with longer blocks.
        let blocks = (2 * gap / block).clamp(BLOCKS_PER_STREAK, MOST_BLOCKS);
        let is_worth_sharing =
            cost * block as f64 > LEAST_SHARED_COST && likely_heaps > LEAST_SHARED_BLOCKS * block;
        Self {
            block,
            end: end.min(census.heaps + blocks * block),
            threads: if is_worth_sharing {
                threads
            } else {
                Threads::One
            },
        }
    }
}
