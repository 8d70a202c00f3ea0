//! The part of the game that is solved at one time, and what is found in it.

use rustc_hash::FxHashMap;

use super::rule::nonempty_descending;
use crate::Goal;

/// The fewest piles of an exception. Two piles can be brought to any smaller sum in one
/// move, so their value is their sum.
pub(super) const FEWEST_PILES: usize = 3;

/// The values of some exceptions, by their non-empty piles, descending.
pub(super) type Found = FxHashMap<Vec<u64>, u64>;

/// A bound on positions.
///
/// A position is below the ceiling if its i-th largest pile is at most the ceiling's, for
/// each i. No move raises the i-th largest pile, so play never leaves those positions.
#[derive(Clone, Debug)]
pub(super) struct Ceiling {
    /// Non-empty piles, descending.
    sizes: Vec<u64>,
}

impl Ceiling {
    pub(super) fn new(piles: &[u64]) -> Self {
        let sizes = nonempty_descending(piles);
        Self { sizes }
    }

    /// Its piles, descending.
    pub(super) fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// The number of its piles.
    pub(super) fn count(&self) -> usize {
        self.sizes.len()
    }

    pub(super) fn largest(&self) -> u64 {
        self.sizes.first().copied().unwrap_or(0)
    }

    /// Whether its sum, and so every value below it, fits a signed 64-bit column.
    pub(super) fn sum_fits(&self) -> bool {
        let add = |sum: i64, &pile: &u64| sum.checked_add(pile as i64);
        self.sizes.iter().try_fold(0, add).is_some()
    }

    /// Whether the non-empty, descending `piles` are below it.
    pub(super) fn covers(&self, piles: &[u64]) -> bool {
        let mut pairs = piles.iter().zip(&self.sizes);
        piles.len() <= self.count() && pairs.all(|(pile, most)| pile <= most)
    }

    /// The part of it that can hold what `goal` asks for: exceptions, or losing positions.
    /// `None` if no part can.
    pub(super) fn worth_searching(&self, goal: Goal) -> Option<Self> {
        if self.count() < FEWEST_PILES {
            return None;
        }
        let most = match goal {
            Goal::Values => u64::MAX,
            // Among n piles, one of n − 1 wins at once by burning all the others.
            Goal::Outcomes => self.count() as u64 - 2,
        };
        let sizes = self.sizes.iter().map(|&pile| pile.min(most)).collect();
        Some(Self { sizes })
    }
}
