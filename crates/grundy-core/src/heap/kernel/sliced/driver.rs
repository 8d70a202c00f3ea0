//! The sliced kernel as a [`Kernel`]: when it is used, and on how many threads.

use fearless_simd::Level;

use super::block::{Blocks, Threads};
use super::lanes::LANES;
use super::splits::Splits;
use crate::awake::Awake;
use crate::heap::Values;
use crate::heap::kernel::interface::Kernel;
use crate::{Context, Result};

/// Blocks start this far past the most that a move takes. Below that, the general kernel is
/// as fast, and both heaps of a split could lie inside the block.
const FIRST_HEAP: usize = 2 * LANES + 8;
/// A run of at most this many heaps is not worth handing to the pool.
const MOST_SERIAL_HEAPS: usize = 8192;
/// The work of a block, in vector loads, below which a second thread costs more than it gives.
const WORTH_SHARING: usize = 80_000;

pub(in crate::heap::kernel) struct Sliced<General> {
    splits: Splits,
    /// The kernel for the first heaps, and for values that outgrow the bitmaps.
    general: General,
    level: Level,
    /// Made for the first block, since it needs the values of the small heaps.
    blocks: Option<Blocks>,
}

impl<General: Kernel> Sliced<General> {
    pub(in crate::heap::kernel) fn new(splits: Splits, general: General, level: Level) -> Self {
        Self {
            splits,
            general,
            level,
            blocks: None,
        }
    }

    fn extend_on(
        &mut self,
        available: Threads,
        values: &mut Values,
        len: usize,
        context: &Context,
    ) -> Result<()> {
        let first_block = FIRST_HEAP + self.splits.last_place;
        self.general.extend(values, first_block.min(len), context)?;
        let mut awake = None;
        while values.len() < len {
            context.spend(self.steps(values) * LANES as u64)?;
            let Values::Narrow(narrow) = values else {
                break;
            };
            let start = || Blocks::new(narrow, &self.splits, self.level);
            let blocks = self.blocks.get_or_insert_with(start);
            let threads = if blocks.last_work() > WORTH_SHARING {
                available
            } else {
                Threads::One
            };
            if threads == Threads::Pool {
                awake.get_or_insert_with(Awake::start);
            }
            if !blocks.append(narrow, &self.splits, threads) {
                break;
            }
        }
        self.general.extend(values, len, context)
    }
}

impl<General: Kernel> Kernel for Sliced<General> {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<()> {
        if context.threads() == 1 || len <= MOST_SERIAL_HEAPS {
            return self.extend_on(Threads::One, values, len, context);
        }
        let pool = context.pool()?;
        pool.install(|| self.extend_on(Threads::Pool, values, len, context))
    }

    fn cost(&self, values: &Values) -> f64 {
        let by_blocks = match (&self.blocks, values) {
            (Some(blocks), Values::Narrow(_)) => blocks.cost(),
            _ => None,
        };
        by_blocks.unwrap_or_else(|| self.general.cost(values))
    }
}
