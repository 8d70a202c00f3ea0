//! Rows of numbers in lexicographic order, each column within its own bounds.

use std::ops::RangeInclusive;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub low: Vec<u64>,
    pub high: Vec<u64>,
    /// This many leading columns ascend. Their bounds ascend too.
    pub ascending: usize,
}

impl Grid {
    pub fn count(&self) -> BigUint {
        let free = (self.ascending..self.low.len())
            .map(|column| BigUint::from(self.high[column] - self.low[column] + 1));
        self.count_ascending() * free.product::<BigUint>()
    }

    /// Between two neighbouring bounds, any stretch of the columns that span them is a multiset.
    fn count_ascending(&self) -> BigUint {
        let (low, high) = (&self.low[..self.ascending], &self.high[..self.ascending]);
        let cuts = low
            .iter()
            .copied()
            .chain(high.iter().map(|high| high + 1))
            .sorted()
            .dedup();
        // ways[k]: fillings of the first k columns with the sizes passed so far.
        let mut ways = vec![BigUint::zero(); self.ascending + 1];
        ways[0] = BigUint::one();
        for (start, end) in cuts.tuple_windows() {
            for filled in (0..self.ascending).rev() {
                let mut extended = ways[filled].clone();
                let spanning = (filled..self.ascending)
                    .take_while(|&column| low[column] <= start && end <= high[column] + 1);
                for (added, column) in (1u64..).zip(spanning) {
                    extended = extended * (BigUint::from(end - start) + (added - 1)) / added;
                    ways[column + 1] += &extended;
                }
            }
        }
        ways.swap_remove(self.ascending)
    }

    /// Moves `row` on by at most `most` rows, and returns how many it passed and whether any remain.
    ///
    /// `stretch` gets the first of each stretch of rows that differ only in their last column, and its length.
    #[inline]
    pub fn advance(
        &self,
        row: &mut [u64],
        most: usize,
        mut stretch: impl FnMut(&[u64], usize),
    ) -> (usize, bool) {
        let last = row.len() - 1;
        let mut passed = 0;
        while passed < most {
            let length = (self.high[last] - row[last] + 1).min((most - passed) as u64);
            stretch(row, length as usize);
            passed += length as usize;
            row[last] += length;
            if row[last] <= self.high[last] {
                break;
            }
            let Some(carry) = (0..last).rfind(|&column| row[column] < self.high[column]) else {
                return (passed, false);
            };
            row[carry] += 1;
            for column in carry + 1..=last {
                row[column] = self.low[column].max(if column < self.ascending {
                    row[column - 1]
                } else {
                    0
                });
            }
        }
        (passed, true)
    }

    /// The rows that pass before each of the last few columns but one first changes, ascending.
    pub fn first_turns(&self) -> Vec<u64> {
        // With more columns, the turns are too short or too long to matter.
        const COLUMNS: usize = 8;
        let inner = |first: usize| {
            let ascending = self.ascending.saturating_sub(first);
            Self {
                low: self.low[first..].to_vec(),
                high: self.high[first..].to_vec(),
                ascending,
            }
            .count()
            .to_u64()
        };
        (1..self.low.len())
            .rev()
            .take(COLUMNS)
            .map_while(inner)
            .collect()
    }

    /// The least and the greatest sum of a row.
    pub fn sums(&self) -> RangeInclusive<u64> {
        self.low.iter().sum()..=self.high.iter().sum()
    }

    /// Visits the rows of one sum, in order.
    pub fn for_each_with_sum(&self, sum: u64, row: &mut Vec<u64>, visit: &mut impl FnMut(&[u64])) {
        let column = row.len();
        let before = row
            .last()
            .filter(|_| column < self.ascending)
            .copied()
            .unwrap_or(0);
        let least = self.low[column]
            .max(before)
            .max(sum.saturating_sub(self.high[column + 1..].iter().sum()));
        for cell in least..=self.high[column].min(sum) {
            let least_later =
                |later: usize| self.low[later].max(if later < self.ascending { cell } else { 0 });
            if cell + (column + 1..self.low.len()).map(least_later).sum::<u64>() > sum {
                break;
            }
            row.push(cell);
            if row.len() == self.low.len() {
                visit(row);
            } else {
                self.for_each_with_sum(sum - cell, row, visit);
            }
            row.pop();
        }
    }

    /// The columns of the `rows` rows from `row` on.
    pub fn columns(&self, row: &mut [u64], rows: usize) -> Vec<Vec<i64>> {
        // Stretches are mostly short, so each is written as whole groups; the next overwrites the excess.
        const GROUP: usize = 8;
        let mut columns = vec![vec![0i64; rows + GROUP]; row.len()];
        let mut at = 0;
        self.advance(row, rows, |first, length| {
            let Some((last, others)) = columns.split_last_mut() else {
                return;
            };
            for offset in (0..length).step_by(GROUP) {
                for (column, &cell) in others.iter_mut().zip(first) {
                    column[at + offset..][..GROUP].fill(cell as i64);
                }
                let start = first[others.len()] as i64 + offset as i64;
                let group: [i64; GROUP] =
                    std::array::from_fn(|step| start.wrapping_add(step as i64));
                last[at + offset..][..GROUP].copy_from_slice(&group);
            }
            at += length;
        });
        columns.iter_mut().for_each(|column| column.truncate(rows));
        columns
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rows_by_sum_are_the_rows() {
        for ascending in [0, 3, 4] {
            let grid = Grid {
                low: vec![0, 2, 2, 3],
                high: vec![4, 4, 6, 7],
                ascending,
            };
            let mut by_sum = Vec::new();
            for sum in grid.sums() {
                grid.for_each_with_sum(sum, &mut Vec::new(), &mut |row| {
                    by_sum.push((sum, row.to_vec()))
                });
            }
            let all = (0..4)
                .map(|column| grid.low[column]..=grid.high[column])
                .multi_cartesian_product();
            let rows = all
                .filter(|row| row[..ascending].is_sorted())
                .map(|row| (row.iter().sum(), row));
            assert_eq!(by_sum, rows.sorted().collect_vec());
            let sharing = |columns: usize| {
                by_sum
                    .iter()
                    .filter(|(_, row)| row[..columns] == grid.low[..columns])
                    .count() as u64
            };
            assert_eq!(grid.first_turns(), [3, 2, 1].map(sharing));
        }
    }
}
