//! Moves in bulk: the options of a position as regular grids.

use itertools::Itertools;

use crate::{Context, Result};

/// The options `start + Σ k·step`, with each axis's k from 0 to below its count.
///
/// An option has a position's cells, or several positions' if it is a sum.
#[derive(Default)]
pub struct Lattice {
    pub start: Vec<i64>,
    /// Each at least 1.
    pub counts: Vec<i64>,
    /// A step for each axis in turn.
    pub steps: Vec<i64>,
    /// The greatest that each cell gets.
    pub highs: Vec<i64>,
    /// Room for whoever fills this in.
    pub variables: Vec<i64>,
}

impl Lattice {
    /// The least and the greatest that a cell gets, unless they overflow.
    #[inline]
    pub fn extent(&self, cell: usize) -> Option<(i64, i64)> {
        let mut ends = (self.start[cell], self.start[cell]);
        for (count, step) in self.counts.iter().zip((cell..).step_by(self.start.len())) {
            let travel = self.steps[step].checked_mul(count - 1)?;
            ends = (
                ends.0.checked_add(travel.min(0))?,
                ends.1.checked_add(travel.max(0))?,
            );
        }
        Some(ends)
    }

    /// The number of options, repeats included.
    #[inline]
    pub fn size(&self) -> u64 {
        self.counts
            .iter()
            .fold(1, |size: u64, &count| size.saturating_mul(count as u64))
    }

    /// Visits it in pieces of at most `most` options, until `visit` gives None. The extents must not overflow.
    pub fn for_each_piece(
        &mut self,
        most: u64,
        visit: &mut dyn FnMut(&Self) -> Option<()>,
    ) -> Option<()> {
        let Some(axis) = self
            .counts
            .iter()
            .position_max()
            .filter(|_| self.size() > most)
        else {
            return visit(self);
        };
        let (start, count) = (self.start.clone(), self.counts[axis]);
        self.counts[axis] = count / 2;
        self.for_each_piece(most, visit)?;
        let step = &self.steps[axis * start.len()..];
        self.start
            .iter_mut()
            .zip(step)
            .for_each(|(cell, step)| *cell += step * (count / 2));
        self.counts[axis] = count - count / 2;
        self.for_each_piece(most, visit)?;
        (self.start, self.counts[axis]) = (start, count);
        Some(())
    }

    /// Visits every option, until `visit` fails. The extents must not overflow.
    pub fn for_each<E>(
        &self,
        visit: &mut impl FnMut(&[i64]) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        self.walk(0, &mut self.start.clone(), visit)
    }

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
        let advance = |cells: &mut [i64], times: i64| {
            cells
                .iter_mut()
                .zip(step)
                .for_each(|(cell, step)| *cell = cell.wrapping_add(step.wrapping_mul(times)))
        };
        for _ in 0..count {
            self.walk(axis + 1, cells, visit)?;
            advance(cells, 1);
        }
        advance(cells, -count);
        Ok(())
    }
}

/// Whether all of a position's options were visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Whole,
    /// They cannot all be given as lattices, or the visitor has had enough.
    Partial,
}

pub trait Moves: Sync {
    /// Visits lattices that together are the options, with no cell negative, until `visit` gives None.
    ///
    /// Each is small enough to be gone through without a look at the budget, which is charged for it.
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

    #[test]
    fn the_pieces_have_the_options_of_the_whole() {
        let options = |lattice: &Lattice| {
            let mut options = Vec::new();
            let mut keep = |cells: &[i64]| {
                options.push(cells.to_vec());
                Ok::<(), ()>(())
            };
            lattice.for_each(&mut keep).unwrap();
            options
        };
        let steps = vec![-1, 0, 2, -3, 0, 0];
        let mut lattice = Lattice {
            start: vec![9, 40],
            counts: vec![7, 5, 3],
            steps,
            ..Lattice::default()
        };
        for most in [1, 4, 104, 105] {
            let mut found = Vec::new();
            lattice.for_each_piece(most, &mut |piece| {
                assert!(piece.size() <= most);
                found.extend(options(piece));
                Some(())
            });
            assert!(
                found
                    .into_iter()
                    .sorted()
                    .eq(options(&lattice).into_iter().sorted())
            );
        }
    }
}
