//! The space of a game on piles: rows of numbers in lexicographic order.

use std::ops::{Range, RangeInclusive};

use grundy_core::{MAX_PILE, Message, Result, Setting, given, message, reject};
use grundy_lang::Column;
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use crate::bounds::Span;
use crate::space::{BLOCK_ROWS, Cursor, Space, ramp};

/// All rows whose every column lies within its own bounds, and whose first few ascend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    names: Vec<String>,
    /// The least number in each column.
    pub low: Vec<u64>,
    /// The greatest number in each column.
    pub high: Vec<u64>,
    /// This many leading columns ascend. Their bounds ascend too.
    pub ascending: usize,
}

/// How far [`Grid::advance`] got.
struct Advance {
    rows: usize,
    is_at_end: bool,
}

impl Grid {
    /// Fails if the grid would be empty or have no end.
    pub fn new(names: Vec<String>, spans: &[Span], ascending: usize) -> Result<Self> {
        let mut low = spans.iter().map(|span| span.low).collect_vec();
        let mut high = spans.iter().map(|span| span.high).collect_vec();
        for column in 1..ascending {
            low[column] = low[column].max(low[column - 1]);
        }
        for column in (1..ascending).rev() {
            high[column - 1] = high[column - 1].min(high[column]);
        }
        if high.iter().any(|&high| high > MAX_PILE) {
            reject!([
                "the space has no upper end: give one, as in ",
                given(Setting::Max, 20)
            ]);
        }
        if let Some(column) = (0..ascending).find(|&column| low[column] > high[column]) {
            reject!(
                "the ranges leave no row: piles are listed in ascending order, \
                 so {} must be at least {} and at most {}",
                names[column],
                low[column],
                high[column]
            );
        }
        Ok(Self {
            names,
            low,
            high,
            ascending,
        })
    }

    /// The number of its columns.
    pub fn width(&self) -> usize {
        self.low.len()
    }

    /// The same bounds, with the first columns in any order.
    pub fn in_every_order(&self) -> Self {
        Self {
            ascending: 0,
            ..self.clone()
        }
    }

    /// The grid of all numbers from the least of its first column to the greatest of any.
    pub fn of_one_column(&self) -> Self {
        Self {
            names: self.names[..1].to_vec(),
            low: vec![self.low[0]],
            high: vec![self.largest()],
            ascending: 0,
        }
    }

    /// Its bounds, as the engine for rule files takes them.
    pub fn for_engine(&self) -> grundy_engine::Space {
        grundy_engine::Space {
            low: signed(&self.low),
            high: signed(&self.high),
            ascending: self.ascending,
        }
    }

    /// The greatest number in any column.
    pub fn largest(&self) -> u64 {
        self.high.iter().copied().max().unwrap_or(0)
    }

    /// The least that `column` can hold after an ascending column has held `earlier`.
    pub fn least_after(&self, column: usize, earlier: u64) -> u64 {
        if column < self.ascending {
            self.low[column].max(earlier)
        } else {
            self.low[column]
        }
    }

    /// The least sum of the `columns`, after an ascending column has held `earlier`.
    pub fn least_sum(&self, columns: Range<usize>, earlier: u64) -> u128 {
        columns
            .map(|column| u128::from(self.least_after(column, earlier)))
            .sum()
    }

    /// The ways to fill the columns from `first` on.
    pub fn count_from(&self, first: usize) -> BigUint {
        let first_free = self.ascending.max(first);
        let choices = |column: usize| BigUint::from(self.high[column] - self.low[column] + 1);
        let free: BigUint = (first_free..self.width()).map(choices).product();
        free * count_ascending(&self.low[first..first_free], &self.high[first..first_free])
    }

    /// Moves `row` on by at most `most` rows.
    ///
    /// Rows that differ only in their last column form a stretch. `visit` gets
    /// the first row of each stretch, and its length.
    #[inline]
    fn advance(
        &self,
        row: &mut [u64],
        most: usize,
        mut visit: impl FnMut(&[u64], usize),
    ) -> Advance {
        let last = row.len() - 1;
        let mut rows = 0;
        while rows < most {
            let length = (self.high[last] - row[last] + 1).min((most - rows) as u64);
            visit(row, length as usize);
            rows += length as usize;
            row[last] += length;
            if row[last] <= self.high[last] {
                break;
            }
            let Some(carry) = (0..last).rfind(|&column| row[column] < self.high[column]) else {
                return Advance {
                    rows,
                    is_at_end: true,
                };
            };
            row[carry] += 1;
            for column in carry + 1..=last {
                row[column] = self.least_after(column, row[column - 1]);
            }
        }
        Advance {
            rows,
            is_at_end: false,
        }
    }

    /// The least and the greatest sum of a row.
    pub fn sums(&self) -> RangeInclusive<u64> {
        self.low.iter().sum()..=self.high.iter().sum()
    }

    /// Visits, in order, each way to finish `row` with cells that add up to `sum`.
    pub fn for_each_with_sum(&self, sum: u64, row: &mut Vec<u64>, visit: &mut impl FnMut(&[u64])) {
        let column = row.len();
        let most_later: u64 = self.high[column + 1..].iter().sum();
        let least = self.least_after(column, row.last().copied().unwrap_or(0));
        for cell in least.max(sum.saturating_sub(most_later))..=self.high[column].min(sum) {
            let later = column + 1..self.width();
            let least_later: u64 = later.map(|later| self.least_after(later, cell)).sum();
            if cell + least_later > sum {
                break;
            }
            row.push(cell);
            if row.len() == self.width() {
                visit(row);
            } else {
                self.for_each_with_sum(sum - cell, row, visit);
            }
            row.pop();
        }
    }
}

/// The number of ascending rows between two ascending rows of bounds.
///
/// The bounds cut the numbers into intervals. The columns whose cells fall into
/// one interval are neighbours, and their cells are a multiset from it.
fn count_ascending(low: &[u64], high: &[u64]) -> BigUint {
    let columns = low.len();
    let ends = high.iter().map(|high| high + 1);
    let cuts = low.iter().copied().chain(ends).sorted().dedup();
    // ways[k] counts the fillings of the first k columns from the intervals so far.
    let mut ways = vec![BigUint::zero(); columns + 1];
    ways[0] = BigUint::one();
    for (start, end) in cuts.tuple_windows() {
        let spans_interval = |&column: &usize| low[column] <= start && end <= high[column] + 1;
        for filled in (0..columns).rev() {
            let mut extended = ways[filled].clone();
            for (added, column) in (1u64..).zip((filled..columns).take_while(spans_interval)) {
                extended = extended * (BigUint::from(end - start) + (added - 1)) / added;
                ways[column + 1] += &extended;
            }
        }
    }
    ways.swap_remove(columns)
}

impl Space for Grid {
    fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn count(&self) -> BigUint {
        self.count_from(0)
    }

    fn cursors(&self) -> Box<dyn Iterator<Item = Cursor> + Send + '_> {
        let mut next = Some(self.low.clone());
        let mut done = 0;
        Box::new(std::iter::from_fn(move || {
            let first = next.take()?;
            let mut row = first.clone();
            let Advance { rows, is_at_end } =
                self.advance(&mut row, ramp(done, BLOCK_ROWS), |_, _| {});
            done += rows as u64;
            next = (!is_at_end).then_some(row);
            Some(Cursor { first, rows })
        }))
    }

    fn columns(&self, Cursor { mut first, rows }: Cursor) -> Vec<Column> {
        // Most stretches are short, so each is written in whole groups of a fixed size,
        // without a loop over its cells. The next stretch overwrites the excess.
        const GROUP: usize = 8;
        let mut columns = vec![vec![0i64; rows + GROUP]; first.len()];
        let mut at = 0;
        self.advance(&mut first, rows, |row, length| {
            let Some((last, others)) = columns.split_last_mut() else {
                return;
            };
            for offset in (0..length).step_by(GROUP) {
                for (column, &cell) in others.iter_mut().zip(row) {
                    column[at + offset..][..GROUP].fill(cell as i64);
                }
                let start = row[others.len()] as i64 + offset as i64;
                let group: [i64; GROUP] =
                    std::array::from_fn(|step| start.wrapping_add(step as i64));
                last[at + offset..][..GROUP].copy_from_slice(&group);
            }
            at += length;
        });
        for column in &mut columns {
            column.truncate(rows);
        }
        columns.into_iter().map(Column::Ints).collect()
    }

    fn first_turns(&self) -> Option<Vec<u64>> {
        // The turns of loops further out are too long to matter.
        const INNERMOST_LOOPS: usize = 8;
        let firsts = (1..self.width()).rev().take(INNERMOST_LOOPS);
        Some(
            firsts
                .map_while(|first| self.count_from(first).to_u64())
                .collect(),
        )
    }

    fn least_characters(&self) -> f64 {
        // Most cells of a column are at least a quarter of its greatest. Each has a comma.
        let characters =
            |(&low, &high): (&u64, &u64)| low.max(high / 4).checked_ilog10().unwrap_or(0) + 2;
        self.low
            .iter()
            .zip(&self.high)
            .map(characters)
            .sum::<u32>()
            .into()
    }

    fn narrowing(&self) -> Message {
        message![
            "lower ",
            Setting::Max,
            " or ",
            Setting::Piles,
            ", or narrow a column with ",
            Setting::Range
        ]
    }
}

/// The cells of a block that a grid has listed.
pub(crate) fn numbers_of(block: &[Column]) -> Vec<&[i64]> {
    let numbers = block.iter().filter_map(|column| match column {
        Column::Ints(cells) => Some(cells.as_slice()),
        _ => None,
    });
    numbers.collect()
}

/// Cells as the engine for rule files takes them.
pub(crate) fn signed(cells: &[u64]) -> Vec<i64> {
    cells.iter().map(|&cell| cell as i64).collect()
}

pub(crate) fn unsigned(cells: &[i64]) -> Vec<u64> {
    cells.iter().map(|&cell| cell as u64).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rows_by_sum_are_the_rows() {
        let spans = [(0, 4), (2, 4), (2, 6), (3, 7)].map(Span::from);
        for ascending in [0, 3, 4] {
            let grid = Grid::new(vec![String::new(); 4], &spans, ascending).unwrap();
            let mut by_sum = Vec::new();
            for sum in grid.sums() {
                grid.for_each_with_sum(sum, &mut Vec::new(), &mut |row| {
                    by_sum.push((sum, row.to_vec()))
                });
            }
            let all = spans
                .iter()
                .map(|span| span.low..=span.high)
                .multi_cartesian_product();
            let rows = all.filter(|row| row[..ascending].is_sorted());
            assert_eq!(
                by_sum,
                rows.map(|row| (row.iter().sum(), row))
                    .sorted()
                    .collect_vec()
            );

            let sharing = |columns: usize| {
                let rows = by_sum.iter().map(|(_, row)| row);
                rows.filter(|row| row[..columns] == grid.low[..columns])
                    .count() as u64
            };
            assert_eq!(grid.first_turns().unwrap(), [3, 2, 1].map(sharing));
        }
    }
}
