//! Where the positions of a box lie in an array.

use itertools::Itertools;
use smallvec::SmallVec;

use crate::lattice::Lattice;
use crate::symmetry::Symmetry;

/// Row-major order: positions that differ by one in their last cell are adjacent.
pub(super) struct Layout {
    /// Each cell of a position is below its side.
    pub sides: Vec<u64>,
    strides: Vec<i64>,
    pub symmetry: Symmetry,
}

/// Every `step`-th of the `span` indices from `first` on.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub first: usize,
    pub span: usize,
    pub step: usize,
}

/// An axis of a lattice, with its step as a difference of indices.
#[derive(Clone, Copy)]
struct Axis {
    count: i64,
    step: i64,
}

impl Axis {
    /// Stands in for an axis that a lattice does not have.
    const POINT: Self = Self { count: 1, step: 0 };
}

/// Two cells of a position to read in each other's place. They may be the same cell.
#[derive(Clone, Copy, Default)]
struct Exchange {
    one: usize,
    other: usize,
}

impl Layout {
    pub(super) fn new(sides: Vec<u64>, symmetry: Symmetry) -> Self {
        let stride = |cell: usize| sides[cell + 1..].iter().product::<u64>() as i64;
        Self {
            strides: (0..sides.len()).map(stride).collect(),
            sides,
            symmetry,
        }
    }

    /// The cells in a position.
    #[inline]
    pub(super) fn width(&self) -> usize {
        self.sides.len()
    }

    /// The positions in the box.
    pub(super) fn size(&self) -> usize {
        self.sides.iter().product::<u64>() as usize
    }

    #[inline]
    pub(super) fn contains(&self, state: &[i64]) -> bool {
        let mut cells = state.iter().zip(&self.sides);
        cells.all(|(&cell, &side)| (cell as u64) < side)
    }

    #[inline]
    pub(super) fn state(&self, index: usize) -> impl Iterator<Item = i64> {
        let cell = move |(&stride, &side): (&i64, &u64)| index as i64 / stride % side as i64;
        self.strides.iter().zip(&self.sides).map(cell)
    }

    #[inline]
    pub(super) fn index(&self, state: impl Iterator<Item = i64>) -> usize {
        let offsets = state.zip(&self.strides).map(|(cell, stride)| cell * stride);
        offsets.sum::<i64>() as usize
    }

    /// Visits lines that hold the options of `lattice`, or images of them.
    /// The options must be single positions, not sums.
    #[inline]
    pub(super) fn for_each_line(&self, lattice: &Lattice, visit: &mut impl FnMut(Line)) {
        let exchange = self.best_exchange(lattice);
        let axis = |(&count, step)| Axis {
            count,
            step: self.offset(step, exchange),
        };
        let steps = lattice.steps.chunks(self.width());
        let axes: SmallVec<[Axis; 4]> = lattice.counts.iter().zip(steps).map(axis).collect();
        visit_lines(self.offset(&lattice.start, exchange), &axes, visit);
    }

    /// Adjacent entries are the quickest to read. So if the piles are unordered, the one
    /// that the innermost axis moves most is read as the last pile.
    #[inline]
    fn best_exchange(&self, lattice: &Lattice) -> Exchange {
        let innermost = lattice.steps.rchunks(self.width()).next().unwrap_or(&[]);
        let moved = innermost
            .iter()
            .position_max_by_key(|step| step.unsigned_abs());
        match (self.symmetry, moved) {
            (Symmetry::Unordered(piles), Some(moved)) if moved < piles => Exchange {
                one: moved,
                other: piles - 1,
            },
            _ => Exchange::default(),
        }
    }

    /// The index of `cells` after an exchange. It wraps, since an axis with a single
    /// option may have any step.
    #[inline]
    fn offset(&self, cells: &[i64], Exchange { one, other }: Exchange) -> i64 {
        let mut offset = 0i64;
        for (cell, &stride) in cells.iter().zip(&self.strides) {
            offset = offset.wrapping_add(cell.wrapping_mul(stride));
        }
        let difference = cells[one].wrapping_sub(cells[other]);
        offset.wrapping_add(difference.wrapping_mul(self.strides[other] - self.strides[one]))
    }
}

/// Visits the lines along the last of `axes`. Two axes or fewer need no recursion.
fn visit_lines(start: i64, axes: &[Axis], visit: &mut impl FnMut(Line)) {
    let (outer, inner) = match *axes {
        [] => (Axis::POINT, Axis::POINT),
        [inner] => (Axis::POINT, inner),
        [outer, inner] => (outer, inner),
        [outermost, ..] => {
            for times in 0..outermost.count {
                visit_lines(start + times * outermost.step, &axes[1..], visit);
            }
            return;
        }
    };
    // The order of the options does not matter, so each line is read from its lower end.
    let travel = inner.step * (inner.count - 1);
    let lowest = start.min(start + travel);
    let span = travel.unsigned_abs() as usize + 1;
    let step = inner.step.unsigned_abs().max(1) as usize;
    for times in 0..outer.count {
        let first = (lowest + times * outer.step) as usize;
        visit(Line { first, span, step });
    }
}
