//! The table itself: an entry for each position.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::layout::{Layout, Line};
use crate::symmetry::Symmetry;
use crate::{Context, Play, Result};

/// How many entries can be copied in one [step](Context::spend).
const COPIES_PER_STEP: u64 = 4;

/// The values of the positions in a box, as far as they are known. Threads may share it.
pub struct Dense {
    pub(super) layout: Layout,
    pub(super) play: Play,
    /// Each is a value plus 1, or 0 while that is unknown.
    /// Threads that race for an entry write the same number, so no lock is needed.
    entries: Vec<AtomicU32>,
}

impl Dense {
    /// An empty table for the positions whose cells are below `sides`.
    ///
    /// `symmetry` must hold of the moves, and the piles that it exchanges must have equal sides.
    pub fn new(sides: Vec<u64>, symmetry: Symmetry, play: Play) -> Self {
        let layout = Layout::new(sides, symmetry);
        // Zeroed memory costs nothing until it is used.
        let entries = bytemuck::zeroed_vec(layout.size());
        Self {
            layout,
            play,
            entries,
        }
    }

    /// Takes over the values of a table with shorter sides.
    pub fn inherit(&self, smaller: &Self, context: &Context) -> Result<()> {
        let row_length = smaller.sides()[smaller.layout.width() - 1] as usize;
        for (number, row) in smaller.entries.chunks(row_length).enumerate() {
            context.spend(1 + row_length as u64 / COPIES_PER_STEP)?;
            let first = self.index(smaller.state(number * row_length));
            for (old, new) in row.iter().zip(&self.entries[first..]) {
                new.store(old.load(Relaxed), Relaxed);
            }
        }
        Ok(())
    }

    /// The size of the box: each cell of a position is below its side.
    pub fn sides(&self) -> &[u64] {
        &self.layout.sides
    }

    /// The cells of the position at `index`.
    pub fn state(&self, index: usize) -> impl Iterator<Item = i64> {
        self.layout.state(index)
    }

    /// The index of a position in the box.
    pub fn index(&self, state: impl Iterator<Item = i64>) -> usize {
        self.layout.index(state)
    }

    /// The value at `index`, if it is known.
    #[inline]
    pub fn get(&self, index: usize) -> Option<u64> {
        u64::from(self.entries[index].load(Relaxed)).checked_sub(1)
    }

    /// The index of the position with these cells.
    #[inline]
    pub(super) fn index_of(&self, state: &[i64]) -> usize {
        self.index(state.iter().copied())
    }

    /// The entries from the first of `line` to its last.
    #[inline]
    pub(super) fn entries_along(&self, line: Line) -> &[AtomicU32] {
        &self.entries[line.first..line.first + line.span]
    }

    /// Stores the value of `state` and of its images, and leaves `state` as one of them.
    #[inline]
    pub(super) fn store(&self, state: &mut [i64], value: u32) {
        self.layout.symmetry.for_each_image(state, |image| {
            self.entries[self.index_of(image)].store(value + 1, Relaxed);
        });
    }
}
