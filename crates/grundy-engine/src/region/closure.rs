//! Growing a box until no move leaves it.

use super::cases::Case;
use super::order::Axis;
use crate::algebra::{Greatest, Linear};
use crate::moves::Moves;
use crate::space::Space;

/// A box that still grows after this many rounds is taken to grow for ever.
const MOST_ROUNDS: usize = 6;
/// No side is longer than this, so that sums of cells cannot overflow.
const LONGEST_SIDE: i64 = 1 << 48;

/// Positions that no move leaves.
pub(super) struct Closure {
    pub space: Space,
    /// A bound on the sum of the piles, which is at least 0, if the box alone will not do.
    pub sum_bound: Option<Linear>,
}

impl Closure {
    /// One that holds `space`. `lowers_all` says that no move raises any cell.
    pub fn around(space: Space, cases: &[Case], moves: &Moves, lowers_all: bool) -> Option<Self> {
        if space.high.iter().any(|&high| high >= LONGEST_SIDE) {
            return None;
        }
        let boxed = Self {
            space: space.clone(),
            sum_bound: None,
        };
        if lowers_all {
            return Some(boxed);
        }
        let sum = Axis::Sum(moves.piles);
        let most = sum.of(&space.high);
        let keeps_sum = cases.iter().all(|case| case.lowers(&sum.cells(), 0));
        let sum_bound = keeps_sum.then(|| &-&sum.linear() + most);
        let near = Self { sum_bound, ..boxed };
        let mut far = Self {
            space,
            sum_bound: near.sum_bound.clone(),
        };
        far.space.high[..moves.piles].fill(most);
        near.grown(cases, moves)
            .or_else(|| keeps_sum.then(|| far.grown(cases, moves))?)
    }

    fn grown(mut self, cases: &[Case], moves: &Moves) -> Option<Self> {
        for _ in 0..MOST_ROUNDS {
            // An option's piles are sorted, so any of them may become any other.
            let piles = &mut self.space.high[..self.space.ascending];
            piles.fill(piles.iter().copied().max().unwrap_or(0));
            let high = self.reached(cases, moves)?;
            if high == self.space.high {
                return Some(self);
            }
            self.space.high = high;
        }
        None
    }

    /// The greatest value of each cell after at most one move.
    fn reached(&self, cases: &[Case], moves: &Moves) -> Option<Vec<i64>> {
        let mut high = self.space.high.clone();
        let within = self.space.conditions().constraints;
        for case in cases {
            // A negative cell is an error, which is found when the move is made.
            let facts = case
                .facts
                .and(within.iter().chain(&self.sum_bound).chain(&case.after));
            for (cell, after) in case.after.iter().enumerate() {
                let (_, allowed) = moves.program.bounds[cell];
                let reached = match facts.greatest(after) {
                    Greatest::Impossible => 0,
                    Greatest::AtMost(most) => most.min(allowed),
                    Greatest::Unknown => allowed,
                };
                high[cell] = high[cell].max(reached);
            }
        }
        high.iter().all(|&high| high < LONGEST_SIDE).then_some(high)
    }
}
