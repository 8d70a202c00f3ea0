//! The values of one game's heaps, grown as any thread asks for them.

use std::sync::{PoisonError, RwLock};

use grundy_core::heap::{HeapMove, HeapRule, Heaps};
use grundy_core::{Context, Result};

pub(super) struct SharedHeaps {
    heaps: RwLock<Heaps>,
    context: Context,
}

impl SharedHeaps {
    pub fn new(rule: &HeapRule, context: &Context) -> Self {
        Self {
            heaps: RwLock::new(Heaps::new(rule, context)),
            context: context.clone(),
        }
    }

    /// Reads the heaps once all of `needed` are known.
    pub fn with<T>(&self, needed: &[u64], read: impl FnOnce(&Heaps) -> T) -> Result<T> {
        let largest = needed.iter().copied().max().unwrap_or(0);
        let heaps = self.heaps.read().unwrap_or_else(PoisonError::into_inner);
        if heaps.knows(largest) {
            return Ok(read(&heaps));
        }
        // Rows ask for one more heap at a time, and each extension looks for a period.
        // Going an eighth further than needed keeps the extensions few.
        let ahead = heaps.values().len() as u64 * 9 / 8 + 64;
        drop(heaps);

        let mut heaps = self.heaps.write().unwrap_or_else(PoisonError::into_inner);
        heaps.reach(largest.max(ahead), &self.context)?;
        Ok(read(&heaps))
    }

    /// The value of a sum of heaps.
    pub fn value(&self, sum: &[u64]) -> Result<u64> {
        self.with(sum, |heaps| heaps.sum(sum))
    }

    /// The place of a heap, and a move in it that wins the sum.
    pub fn winning_move(&self, sum: &[u64]) -> Result<Option<(usize, HeapMove)>> {
        self.with(sum, |heaps| heaps.winning_move(sum, &self.context))?
    }
}
