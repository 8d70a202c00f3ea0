//! Moves in bulk: the options of a position as regular grids.
//!
//! "Take any amount from both piles" gives options on a line, and two free amounts give
//! a plane. A [dense table](crate::dense) reads such a grid with a strided loop, which
//! is far quicker than making each option.

use itertools::Itertools;

use crate::{Context, Result};

/// The options `start + Σ k·step`, where each axis has a step, and a k below its count.
///
/// An option has the cells of a position, or of several positions if it is a sum.
///
/// ```
/// use grundy_core::lattice::Lattice;
///
/// // The diagonal moves of Wythoff's game from (2, 5) lead to (1, 4) and (0, 3).
/// let diagonal = Lattice {
///     start: vec![1, 4],
///     counts: vec![2],
///     steps: vec![-1, -1],
///     ..Lattice::default()
/// };
/// assert_eq!(diagonal.size(), 2);
/// assert_eq!(diagonal.extent(1), Some((3, 4)));
/// ```
#[derive(Default)]
pub struct Lattice {
    /// The first option.
    pub start: Vec<i64>,
    /// How many options lie along each axis. Each is at least 1.
    pub counts: Vec<i64>,
    /// The step of each axis in turn, each as long as `start`.
    pub steps: Vec<i64>,
    /// The greatest that each cell gets.
    pub highs: Vec<i64>,
    /// Working space for whoever fills this in.
    pub variables: Vec<i64>,
}

impl Lattice {
    /// The least and the greatest that a cell gets, unless they overflow.
    #[inline]
    pub fn extent(&self, cell: usize) -> Option<(i64, i64)> {
        let width = self.start.len();
        let mut least = self.start[cell];
        let mut greatest = least;
        for (axis, count) in self.counts.iter().enumerate() {
            let travel = self.steps[axis * width + cell].checked_mul(count - 1)?;
            least = least.checked_add(travel.min(0))?;
            greatest = greatest.checked_add(travel.max(0))?;
        }
        Some((least, greatest))
    }

    /// The number of options, repeats included.
    #[inline]
    pub fn size(&self) -> u64 {
        let counts = self.counts.iter().map(|&count| count as u64);
        counts.fold(1, u64::saturating_mul)
    }

    /// Visits the lattice in pieces of at most `most` options, until `visit` gives `None`.
    ///
    /// The extents must not overflow. If it is stopped, the lattice is left as a piece.
    pub fn for_each_piece(
        &mut self,
        most: u64,
        visit: &mut dyn FnMut(&Self) -> Option<()>,
    ) -> Option<()> {
        if self.size() <= most {
            return visit(self);
        }
        let Some(longest) = self.counts.iter().position_max() else {
            return visit(self);
        };
        let start = self.start.clone();
        let count = self.counts[longest];
        let half = count / 2;

        self.counts[longest] = half;
        self.for_each_piece(most, visit)?;

        advance(&mut self.start, &self.steps[longest * start.len()..], half);
        self.counts[longest] = count - half;
        self.for_each_piece(most, visit)?;

        self.start = start;
        self.counts[longest] = count;
        Some(())
    }

    /// Visits every option, until `visit` fails. The extents must not overflow.
    pub fn for_each<E>(
        &self,
        visit: &mut impl FnMut(&[i64]) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        self.walk(0, &mut self.start.clone(), visit)
    }

    /// Visits what the axes from `axis` on reach from `cells`, and puts `cells` back.
    fn walk<E>(
        &self,
        axis: usize,
        cells: &mut [i64],
        visit: &mut impl FnMut(&[i64]) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let Some(&count) = self.counts.get(axis) else {
            return visit(cells);
        };
        let step = &self.steps[axis * cells.len()..];
        for _ in 0..count {
            self.walk(axis + 1, cells, visit)?;
            advance(cells, step, 1);
        }
        advance(cells, step, -count);
        Ok(())
    }
}

/// Adds `step` to `cells`, `times` over. It wraps, as a walk goes one step past the last option.
#[inline]
fn advance(cells: &mut [i64], step: &[i64], times: i64) {
    for (cell, step) in cells.iter_mut().zip(step) {
        *cell = cell.wrapping_add(step.wrapping_mul(times));
    }
}

/// Whether all of a position's options were visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// They all were.
    Whole,
    /// They cannot all be given as lattices, or the visitor stopped early.
    Partial,
}

/// A game that can give the options of a position as lattices.
pub trait Moves: Sync {
    /// Visits lattices that together are the options of `state`, until `visit` gives `None`.
    /// `lattice` is working space. No cell of an option is negative.
    ///
    /// This [spends](Context::spend) the steps for each lattice, and keeps each so small
    /// that `visit` can go through it without polling.
    fn lattices(
        &self,
        state: &[i64],
        lattice: &mut Lattice,
        context: &Context,
        visit: &mut dyn FnMut(&Lattice) -> Option<()>,
    ) -> Result<Coverage>;
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(lattice: &Lattice) -> Vec<Vec<i64>> {
        let mut options = Vec::new();
        let mut keep = |cells: &[i64]| {
            options.push(cells.to_vec());
            Ok::<(), ()>(())
        };
        lattice.for_each(&mut keep).unwrap();
        options
    }

    #[test]
    fn the_pieces_have_the_options_of_the_whole() {
        let mut lattice = Lattice {
            start: vec![9, 40],
            counts: vec![7, 5, 3],
            steps: vec![-1, 0, 2, -3, 0, 0],
            ..Lattice::default()
        };
        for most in [1, 4, 104, 105] {
            let mut found = Vec::new();
            lattice.for_each_piece(most, &mut |piece| {
                assert!(piece.size() <= most);
                found.extend(options(piece));
                Some(())
            });
            let mut expected = options(&lattice);
            found.sort();
            expected.sort();
            assert_eq!(found, expected);
        }
    }
}
