//! The ways to keep some of the piles that a walk has added.
//!
//! A move to the sum v keeps some piles, cuts one, and burns the rest. So the subsets with
//! at most v matches stand for all such moves.

use super::level::Hashed;
use super::piles::{MAX_PILES, Piles, PilesHash, Size};

/// Piles that a move could keep, with at most v matches.
#[derive(Clone, Copy, Default)]
pub(in crate::matchnim) struct Kept<S> {
    hash: PilesHash,
    pub sum: S,
    pub count: i32,
    /// The largest pile that is not kept, which is the best one to cut.
    pub largest_other: S,
    /// A bit for each pile in the order of adding, which is set if the pile is kept.
    places: u32,
}

/// A stack of piles, with its subsets. It is reused from walk to walk, for its memory.
#[derive(Default)]
pub(in crate::matchnim) struct Subsets<S> {
    added: Vec<S>,
    /// For each number of piles, the subsets of that many first piles.
    by_depth: [Vec<Kept<S>>; MAX_PILES],
}

impl<S: Size> Subsets<S> {
    /// Goes back to no piles, which have one subset.
    pub fn clear(&mut self) {
        self.added.clear();
        self.by_depth[0].clear();
        self.by_depth[0].push(Kept::default());
    }

    /// Adds a pile. Subsets with more than `most_kept` matches are left out.
    pub fn push(&mut self, size: S, most_kept: S) {
        let depth = self.added.len();
        // Equal piles are alike, so a later one is kept only with the one before it.
        let required = if self.added.last() == Some(&size) {
            1 << (depth - 1)
        } else {
            0
        };
        let has_room =
            |kept: &&Kept<S>| kept.places & required == required && kept.sum + size <= most_kept;
        let with_pile = |kept: &Kept<S>| Kept {
            hash: kept.hash.with(size),
            sum: kept.sum + size,
            count: kept.count + 1,
            largest_other: kept.largest_other,
            places: kept.places | 1 << depth,
        };
        let without_pile = |kept: &Kept<S>| Kept {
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
    pub fn pop(&mut self) {
        self.added.pop();
    }

    /// The subsets of the piles that are on the stack now.
    #[inline]
    pub fn all(&self) -> &[Kept<S>] {
        &self.by_depth[self.added.len()]
    }

    /// The piles of one of [those](Self::all).
    #[inline]
    pub fn piles(&self, kept: &Kept<S>) -> Hashed<impl FnOnce() -> Piles<S>> {
        let places = (0..self.added.len()).filter(|place| kept.places >> place & 1 == 1);
        Hashed {
            hash: kept.hash,
            piles: || Piles::of(places.map(|place| self.added[place])),
        }
    }
}
