//! The ways to keep some of the piles that a walk has added.
//!
//! A move to the sum v keeps some piles, cuts one, and burns the rest. So the subsets with
//! at most v matches stand for all such moves.

use super::piles::{MAX_PILES, Piles, PilesHash};

/// Piles that a move could keep, with at most v matches.
#[derive(Clone, Copy, Default)]
pub(super) struct Kept {
    pub hash: PilesHash,
    pub sum: i32,
    pub count: i32,
    /// The largest pile that is not kept, which is the best one to cut.
    pub largest_other: i32,
    /// A bit for each pile in the order of adding, which is set if the pile is kept.
    places: u32,
}

/// A stack of piles, with its subsets. It is reused from walk to walk, for its memory.
#[derive(Default)]
pub(super) struct Subsets {
    added: Vec<i32>,
    /// For each number of piles, the subsets of that many first piles.
    by_depth: [Vec<Kept>; MAX_PILES],
}

impl Subsets {
    /// Goes back to no piles, which have one subset.
    pub(super) fn clear(&mut self) {
        self.added.clear();
        self.by_depth[0].clear();
        self.by_depth[0].push(Kept::default());
    }

    /// Adds a pile. Subsets with more than `most_kept` matches are left out.
    pub(super) fn push(&mut self, size: i32, most_kept: i32) {
        let depth = self.added.len();
        // Equal piles are alike, so a later one is kept only with the one before it.
        let required = if self.added.last() == Some(&size) {
            1 << (depth - 1)
        } else {
            0
        };
        let has_room =
            |kept: &&Kept| kept.places & required == required && kept.sum + size <= most_kept;
        let with_pile = |kept: &Kept| Kept {
            hash: kept.hash.with(size),
            sum: kept.sum + size,
            count: kept.count + 1,
            largest_other: kept.largest_other,
            places: kept.places | 1 << depth,
        };
        let without_pile = |kept: &Kept| Kept {
            largest_other: kept.largest_other.max(size),
            ..*kept
        };

        let (shallower, deeper) = self.by_depth.split_at_mut(depth + 1);
        let before = &shallower[depth];
        let after = &mut deeper[0];
        after.clear();
        after.extend(before.iter().filter(has_room).map(with_pile));
        after.extend(before.iter().map(without_pile));
        self.added.push(size);
    }

    /// Takes away the pile that was added last.
    #[inline]
    pub(super) fn pop(&mut self) {
        self.added.pop();
    }

    /// The subsets of the piles that are on the stack now.
    #[inline]
    pub(super) fn all(&self) -> &[Kept] {
        &self.by_depth[self.added.len()]
    }

    /// The piles of one of [those](Self::all).
    pub(super) fn piles(&self, kept: &Kept) -> Piles {
        let places = (0..self.added.len()).filter(|place| kept.places >> place & 1 == 1);
        Piles::of(places.map(|place| self.added[place]))
    }
}
