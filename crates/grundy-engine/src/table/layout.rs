//! Where rows of numbers lie in an array.

use std::ops::Range;

use crate::space::Space;

/// No memory has room for more rows, and the ranks of fewer are quick to work out.
const MOST_ROWS: f64 = (1u64 << 40) as f64;

/// What one cell of a row adds to its index.
#[derive(Clone, Debug)]
pub(crate) enum Spacing {
    /// This many times the cell.
    Stride(i64),
    /// A number for each value of the cell.
    Ranks(Vec<i64>),
}

impl Spacing {
    #[inline]
    pub fn offset(&self, cell: i64) -> i64 {
        match self {
            Self::Stride(stride) => cell * stride,
            Self::Ranks(ranks) => ranks[cell as usize],
        }
    }
}

/// Rows whose cells run from 0 to their bounds, in lexicographic order and without gaps.
/// Some neighbouring cells may have to ascend.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// The greatest value of each cell.
    pub high: Vec<i64>,
    pub ascending: Range<usize>,
    pub spacings: Vec<Spacing>,
    /// The number of rows.
    pub length: usize,
}

impl Layout {
    /// The bounds of the ascending cells must ascend. Fails with its size if that is absurd.
    pub fn new(high: Vec<i64>, ascending: Range<usize>) -> Result<Self, f64> {
        let size_of = |cells: Range<usize>, ascending: usize| {
            let high = high[cells].to_vec();
            let low = vec![0; high.len()];
            Space {
                low,
                high,
                ascending,
            }
            .size()
        };
        let size =
            size_of(0..ascending.start, 0) * size_of(ascending.start..high.len(), ascending.len());
        if size > MOST_ROWS {
            return Err(size);
        }
        let mut spacings = vec![Spacing::Stride(0); high.len()];
        let mut length = 1;
        for cell in (0..high.len()).rev() {
            if !ascending.contains(&cell) || cell + 1 == ascending.end {
                spacings[cell] = Spacing::Stride(length);
                length *= high[cell] + 1;
            }
            if cell + 1 == ascending.end && ascending.len() > 1 {
                length = rank(
                    &high[ascending.clone()],
                    length,
                    &mut spacings[ascending.clone()],
                );
            }
        }
        Ok(Self {
            high,
            ascending,
            spacings,
            length: length as usize,
        })
    }

    /// Whether it has a row, given that the cells which must ascend do.
    #[inline]
    pub fn has(&self, row: &[i64]) -> bool {
        row.iter()
            .zip(&self.high)
            .all(|(cell, high)| (0..=*high).contains(cell))
    }

    #[inline]
    pub fn index(&self, row: &[i64]) -> usize {
        let offsets = self.spacings.iter().zip(row);
        offsets
            .map(|(spacing, &cell)| spacing.offset(cell))
            .sum::<i64>() as usize
    }

    /// Sets `cell` to `value`, and the later ones to the least that they can then be.
    fn restart_at(&self, row: &mut [i64], cell: usize, value: i64) {
        row[cell..].fill(0);
        let end = if self.ascending.contains(&cell) {
            self.ascending.end
        } else {
            cell + 1
        };
        row[cell..end].fill(value);
    }

    /// Makes `row` the one at `index`.
    pub fn read_row(&self, index: usize, row: &mut [i64]) {
        row.fill(0);
        for cell in 0..row.len() {
            if let Spacing::Stride(stride) = self.spacings[cell] {
                row[cell] += (index - self.index(row)) as i64 / stride;
                continue;
            }
            let mut doubtful = row[cell]..self.high[cell];
            while !doubtful.is_empty() {
                let middle = doubtful.start.midpoint(doubtful.end + 1);
                self.restart_at(row, cell, middle);
                if self.index(row) <= index {
                    doubtful.start = middle;
                } else {
                    doubtful.end = middle - 1;
                }
            }
            self.restart_at(row, cell, doubtful.start);
        }
    }

    /// Moves on to the next row that differs before its last cell. Says false if there is none.
    pub fn next_stretch(&self, row: &mut [i64]) -> bool {
        let carry = (0..row.len() - 1).rfind(|&cell| row[cell] < self.high[cell]);
        carry
            .inspect(|&cell| self.restart_at(row, cell, row[cell] + 1))
            .is_some()
    }
}

/// Works out the ranks of all ascending cells but the last, which has `length` rows to itself.
/// Gives the number of rows in all.
///
/// Let C_i(v) count the ways to fill the cells from i on, with cell i at least v. The rows before
/// p number the sum of C_i(p_(i-1)) − C_i(p_i), and that has one term for each cell.
fn rank(high: &[i64], length: i64, spacings: &mut [Spacing]) -> i64 {
    let last = high.len() - 1;
    let stride = length / (high[last] + 1);
    let mut later_ways: Vec<i64> = (0..=high[last - 1])
        .map(|least| length - least * stride)
        .collect();
    for cell in (0..last).rev() {
        let mut ways = later_ways[..=high[cell] as usize].to_vec();
        for least in (1..ways.len()).rev() {
            ways[least - 1] += ways[least];
        }
        let constant = if cell == 0 { ways[0] - length } else { 0 };
        let ranks = ways
            .iter()
            .zip(&later_ways)
            .map(|(own, later)| constant + later - own);
        spacings[cell] = Spacing::Ranks(ranks.collect());
        later_ways = ways;
    }
    later_ways[0]
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn rows_are_numbered_in_order() {
        let high = vec![1, 2, 4, 4, 5, 1];
        for ascending in [0..0, 0..2, 1..2, 1..5, 0..5] {
            let layout = Layout::new(high.clone(), ascending.clone()).unwrap();
            let all = high.iter().map(|&high| 0..=high).multi_cartesian_product();
            let rows = all
                .filter(|row| row[ascending.clone()].is_sorted())
                .collect_vec();
            assert_eq!(layout.length, rows.len());
            let mut read = vec![0; high.len()];
            for (index, row) in rows.iter().enumerate() {
                assert_eq!(layout.index(row), index);
                layout.read_row(index, &mut read);
                assert_eq!(&read, row);
            }
        }
    }
}
