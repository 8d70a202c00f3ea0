//! Counting the cells of some boards, to tell the common from the rare.

use crate::panels::{Cell, Cells};

/// Cells are rare if they are at most this share of all.
const RARE: f64 = 0.04;
/// So many spots or rings make about a megabyte of SVG.
const MOST_MARKS: usize = 20_000;

/// The cells that are few, and must not be overlooked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rarity {
    /// The table has only some positions, and those are few.
    Occupied,
    Marked,
    Unmarked,
    NonZero,
}

impl Rarity {
    pub fn has(self, cell: Cell) -> bool {
        match self {
            Self::Occupied => true,
            Self::Marked => cell.marked > 0,
            Self::Unmarked => cell.marked < cell.positions,
            Self::NonZero => cell.extreme != 0.0,
        }
    }
}

/// How many cells of some boards there are of each sort.
pub(super) struct Census<'a> {
    boards: &'a [Cells],
    all: usize,
    pub occupied: usize,
    pub has_merged: bool,
}

impl<'a> Census<'a> {
    pub fn of(boards: &'a [Cells]) -> Self {
        Self {
            boards,
            all: boards.iter().map(Cells::len).sum(),
            occupied: boards.iter().map(|board| board.occupied().count()).sum(),
            has_merged: boards.iter().any(Cells::has_merged),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.boards.iter().flat_map(Cells::occupied)
    }

    pub fn count(&self, sort: Rarity) -> usize {
        self.cells().filter(|&cell| sort.has(cell)).count()
    }

    pub fn is_at_most(&self, sort: Rarity, share: f64) -> bool {
        let count = self.count(sort);
        count > 0 && count <= MOST_MARKS && count as f64 <= share * self.all as f64
    }

    pub fn first_rare(&self, sorts: &[Rarity]) -> Option<Rarity> {
        sorts
            .iter()
            .copied()
            .find(|&sort| self.is_at_most(sort, RARE))
    }
}
