//! The moves of a game that the sliced kernel suits.

use super::lanes::LANES;
use crate::heap::Code;

/// A load starts at a whole byte, so shifting it into line loses up to this many lanes.
const ALIGNMENT_LANES: usize = 8;
/// The greatest [spread](Splits::spread) that still lets a block end in a vector's last word.
const MOST_SPREAD: usize = 64 - ALIGNMENT_LANES;

pub(in crate::heap::kernel) struct Splits {
    /// What a move that leaves one heap can take, ascending.
    pub(super) singles: Vec<usize>,
    /// What a move that leaves two heaps can take, ascending. It is not empty.
    pub(super) takes: Vec<usize>,
    /// Whether the two heaps must differ.
    pub(super) unequal: bool,
    /// The most that any move takes.
    pub(super) last_place: usize,
}

impl Splits {
    /// The moves of `code`, if the kernel suits it.
    pub(in crate::heap::kernel) fn of(code: &Code) -> Option<Self> {
        let splits = Self {
            singles: code.takes(1),
            takes: code.takes(2),
            unequal: false,
            last_place: code.last_place(),
        };
        if !code.is_octal() || splits.takes.is_empty() {
            return None;
        }
        // All digits share one vector of sums, so they must lie close together.
        let fits = splits.spread() <= MOST_SPREAD && splits.most_taken() < LANES;
        fits.then_some(splits)
    }

    pub(in crate::heap::kernel) fn grundys_game() -> Self {
        Self {
            singles: Vec::new(),
            takes: vec![0],
            unequal: true,
            last_place: 0,
        }
    }

    /// The least that a split takes.
    pub(super) fn least_taken(&self) -> usize {
        self.takes[0]
    }

    /// The most that a split takes.
    pub(super) fn most_taken(&self) -> usize {
        self.takes[self.takes.len() - 1]
    }

    /// How many more sums than heaps a block has.
    fn spread(&self) -> usize {
        self.most_taken() - self.least_taken()
    }

    /// The heaps in a block.
    pub(super) fn block(&self) -> usize {
        LANES - ALIGNMENT_LANES - self.spread()
    }

    /// The greatest smaller part of a split of `sum`.
    pub(super) fn half(&self, sum: usize) -> usize {
        (sum - usize::from(self.unequal)) / 2
    }

    /// Whether a bitmap may show `value` for a split that is no move. Where the two heaps
    /// must differ, that is 0, the value of every equal split.
    pub(super) fn has_false_hits(&self, value: usize) -> bool {
        self.unequal && value == 0
    }
}
