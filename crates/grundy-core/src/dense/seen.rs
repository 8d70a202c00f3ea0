//! The set of values among the options of one position.

use std::sync::atomic::{AtomicU32, Ordering};

/// The slots of a new set.
const FIRST_SLOTS: usize = 1 << 12;
/// The factor by which the set grows when a mex does not fit.
const GROWTH: usize = 4;

/// A set of values that is emptied in constant time.
#[derive(Default)]
pub(super) struct Seen {
    /// A slot is marked if it holds the current stamp. Slots are numbered as the table's
    /// entries are: 0 is for an unknown value, and v + 1 is for the value v.
    /// The last slot also stands for all larger values.
    slots: Vec<u32>,
    stamp: u32,
}

impl Seen {
    /// Empties the set. This must come before any marking.
    #[inline]
    pub(super) fn clear(&mut self) {
        if self.slots.is_empty() || self.stamp == u32::MAX {
            self.slots = vec![0; self.slots.len().max(FIRST_SLOTS)];
            self.stamp = 0;
        }
        self.stamp += 1;
    }

    pub(super) fn grow(&mut self) {
        self.slots.resize(GROWTH * self.slots.len(), 0);
    }

    /// Marks one option, whose value may be unknown.
    #[inline]
    pub(super) fn mark(&mut self, value: Option<u64>) {
        let slot = value.map_or(0, |value| value as usize + 1);
        let last = self.slots.len() - 1;
        self.slots[slot.min(last)] = self.stamp;
    }

    /// Marks every `step`-th of a table's `entries`.
    ///
    /// This is the innermost loop. It is not inlined, so that all it needs stays in registers.
    #[inline(never)]
    pub(super) fn mark_line(&mut self, entries: &[AtomicU32], step: usize) {
        let stamp = self.stamp;
        let slots = self.slots.as_mut_slice();
        let Some(last) = slots.len().checked_sub(1) else {
            return;
        };
        let mark = |entry: &AtomicU32| {
            let slot = entry.load(Ordering::Relaxed) as usize;
            slots[slot.min(last)] = stamp;
        };
        if step == 1 {
            entries.iter().for_each(mark);
        } else {
            entries.iter().step_by(step).for_each(mark);
        }
    }

    /// Whether an option without a value was marked.
    #[inline]
    pub(super) fn has_unknown(&self) -> bool {
        self.slots[0] == self.stamp
    }

    /// The least value that is not marked. `None` if the set is too small to tell.
    #[inline]
    pub(super) fn mex(&self) -> Option<u32> {
        let exact = &self.slots[1..self.slots.len() - 1];
        let mex = exact.iter().position(|&slot| slot != self.stamp)?;
        Some(mex as u32)
    }
}
