//! The [`Table`] of values.

use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Result};

use super::cells::{Cells, Width};
use super::layout::Layout;

/// How many cells can be compared in one [step](Context::spend).
const COMPARISONS_PER_STEP: u64 = 8;

/// Whether a table can tell that a value is not known yet. Each is what a cell holds above its value.
#[derive(Clone, Copy)]
pub(crate) enum Filled {
    /// Only cells that have been given a value are read.
    InOrder = 0,
    /// A cell is 0 until it has a value.
    OnDemand = 1,
}

/// A cell for each position of a box, of which unordered piles have one order.
///
/// It may be a *ring*, which has room for only the latest values of the first cell.
pub struct Table {
    pub(crate) layout: Layout,
    pub(crate) cells: Cells,
    /// The greatest value of each cell of a position.
    pub(crate) high: Vec<i64>,
    /// How many piles ascend.
    pub(crate) ascending: usize,
    filled: Filled,
    /// The positions that a sweep is sure to have valued have no cell above this one's.
    pub(crate) corner: Vec<i64>,
}

impl Table {
    /// `layout` is that of the box. For a ring, its first bound is a mask of low bits instead.
    pub(crate) fn new(
        layout: Layout,
        high: Vec<i64>,
        ascending: usize,
        width: Width,
        filled: Filled,
    ) -> Self {
        Self {
            cells: Cells::new(layout.length, width),
            layout,
            corner: high.clone(),
            high,
            ascending,
            filled,
        }
    }

    /// The bits of the first cell that say where a position is.
    pub(crate) fn ring_mask(&self) -> i64 {
        if self.layout.high[0] < self.high[0] {
            self.layout.high[0]
        } else {
            -1
        }
    }

    /// Whether it has a cell for a position, whose unordered piles ascend.
    pub fn has(&self, position: &[i64]) -> bool {
        self.layout.has(position)
    }

    /// Whether a position is among those that it was made for.
    pub fn covers(&self, position: &[i64]) -> bool {
        position
            .iter()
            .zip(&self.corner)
            .all(|(cell, high)| cell <= high)
    }

    /// The corner of a box for its positions and this one.
    ///
    /// A table that was too small once is likely to be again, so the box has room to spare.
    pub fn grown_to(&self, position: &[i64]) -> Vec<i64> {
        let spare = |cell: i64| cell.saturating_add(cell / position.len() as i64);
        let sides = position.iter().zip(&self.corner);
        sides
            .map(|(&cell, &old)| if cell <= old { old } else { spare(cell) })
            .collect()
    }

    /// The value of a position that it has, if that is known.
    #[inline]
    pub fn value(&self, position: &[i64]) -> Option<u64> {
        self.value_at(self.layout.index(position))
    }

    #[inline]
    pub(crate) fn value_at(&self, index: usize) -> Option<u64> {
        self.cells
            .get(index)
            .checked_sub(self.filled as u32)
            .map(u64::from)
    }

    /// The value of each row of these columns. All must be known.
    pub fn values(&self, columns: &[&[i64]]) -> Vec<i64> {
        let mut indices = vec![0; columns[0].len()];
        let mut mask = self.ring_mask();
        for (column, spacing) in columns.iter().zip(&self.layout.spacings) {
            for (index, &cell) in indices.iter_mut().zip(*column) {
                *index += spacing.offset(cell & mask);
            }
            mask = -1;
        }
        for index in &mut indices {
            *index = self
                .value_at(*index as usize)
                .expect("the space was filled") as i64;
        }
        indices
    }

    /// A position whose value differs from that of an image under `symmetry`, if there is one.
    ///
    /// The table must be a whole box of ordered piles. Images that it lacks are passed over.
    pub fn asymmetric_position(
        &self,
        symmetry: Symmetry,
        context: &Context,
    ) -> Result<Option<Vec<i64>>> {
        let mut row = vec![0; self.high.len()];
        let last = row.len() - 1;
        let places: Vec<usize> = (0..row.len()).collect();
        for image in symmetry.generators(&places) {
            // The image has the cell `image[place]` of the position at `place`.
            let mut high = self.high.clone();
            let mut strides = vec![0; row.len()];
            for (place, &cell) in image.iter().enumerate() {
                high[cell] = high[cell].min(self.high[place]);
                strides[cell] = self.layout.spacings[place].offset(1) as usize;
            }
            let shared = Layout::new(high, 0..0).expect("it is within the table");
            row.fill(0);
            loop {
                context.spend(1 + shared.high[last] as u64 / COMPARISONS_PER_STEP)?;
                let own = self.layout.index(&row);
                let theirs: usize = row
                    .iter()
                    .zip(&strides)
                    .map(|(&cell, by)| cell as usize * by)
                    .sum();
                let differs = |&step: &usize| {
                    let own = self.value_at(own + step);
                    let theirs = self.value_at(theirs + step * strides[last]);
                    own.zip(theirs).is_some_and(|(own, theirs)| own != theirs)
                };
                if let Some(step) = (0..=shared.high[last] as usize).find(differs) {
                    row[last] = step as i64;
                    return Ok(Some(row));
                }
                if !shared.next_stretch(&mut row) {
                    break;
                }
            }
        }
        Ok(None)
    }
}
