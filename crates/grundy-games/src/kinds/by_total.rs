//! The spaces whose rows come by the total of their piles.

use std::sync::Arc;

use grundy_core::{Context, Error, Message, Result, Setting, given, message};
use grundy_lang::rules::RuleFile;
use grundy_lang::{Column, Value};
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::Zero;

use super::grid::Grid;
use super::partitions::{self, Partitions};
use super::sizes::{rows_in, spelt};
use crate::bounds::Span;
use crate::space::{BLOCK_ROWS, Cursor, Space, ramp};

/// The standard name of the column of partitions.
pub const PARTITION: &str = "partition";

/// For each total, each way to make it of piles, and for each of those every state.
#[derive(Clone)]
pub(crate) struct ByTotal {
    pub totals: Span,
    piles: Piles,
    /// It has a column for each pile if their number is fixed, and then those of the state.
    grid: Grid,
    count: BigUint,
    /// Whether `count` is just the rows that are listed, and not a bound on them.
    is_counted: bool,
    /// The rules, if they have a domain.
    domain: Option<Arc<RuleFile>>,
}

#[derive(Clone, Copy)]
enum Piles {
    /// So many of the grid's first columns, in lexicographic order.
    Columns(usize),
    /// One column of partitions.
    Partitions(Partitions),
}

#[derive(Clone)]
struct Row {
    total: u64,
    piles: Vec<u64>,
    state: Vec<u64>,
}

impl ByTotal {
    /// `state` has the bounds of any state.
    pub fn of_partitions(partitions: Partitions, state: Grid, totals: Span) -> Result<Self> {
        if totals.low > partitions.greatest_total() || totals.high < partitions.least_total() {
            return Err(no_rows(totals));
        }
        let totals = Span {
            low: totals.low.max(partitions.least_total()),
            high: totals.high.min(partitions.greatest_total()),
        };
        Self {
            count: partitions.count(totals)? * state.count_from(0),
            is_counted: true,
            piles: Piles::Partitions(partitions),
            grid: state,
            totals,
            domain: None,
        }
        .unless_empty()
    }

    /// The first so many columns of `grid` are the `piles`.
    pub fn of_piles(grid: Grid, piles: usize, totals: Span) -> Result<Self> {
        let most = grid.high[..piles]
            .iter()
            .fold(0, |sum: u64, &high| sum.saturating_add(high));
        let least = grid.least_sum(0..piles, 0).try_into().unwrap_or(u64::MAX);
        if least > totals.high || most < totals.low {
            return Err(no_rows(totals));
        }
        let totals = Span {
            low: totals.low.max(least),
            high: totals.high.min(most),
        };
        let counted = count_of_piles(&grid, piles, totals.low - least, totals.high - least);
        // The total and the other piles decide the first.
        let bound = || grid.count_from(1) * (totals.high - totals.low + 1);
        Ok(Self {
            is_counted: counted.is_some() || piles == 1,
            count: counted.map_or_else(bound, |count| count * grid.count_from(piles)),
            piles: Piles::Columns(piles),
            grid,
            totals,
            domain: None,
        })
    }

    fn unless_empty(self) -> Result<Self> {
        match self.count.is_zero() {
            true => Err(no_rows(self.totals)),
            false => Ok(self),
        }
    }

    pub fn in_domain_of(&self, rules: &Arc<RuleFile>) -> Self {
        Self {
            domain: Some(rules.clone()),
            ..self.clone()
        }
    }

    /// Whether its rows are all partitions of its totals.
    pub fn has_all_partitions(&self) -> bool {
        matches!(self.piles, Piles::Partitions(partitions) if partitions.has_all_up_to(self.totals.high))
    }

    /// The number of columns, if the number of piles is fixed and at least `fewest_piles`.
    pub fn width_with(&self, fewest_piles: usize) -> Option<usize> {
        (self.first_state() >= fewest_piles).then(|| self.grid.width())
    }

    /// The column of the grid at which the state starts.
    fn first_state(&self) -> usize {
        match self.piles {
            Piles::Columns(piles) => piles,
            Piles::Partitions(_) => 0,
        }
    }

    /// The first row whose total is at least `least`.
    fn first_from(&self, least: u64) -> Option<Row> {
        (least..=self.totals.high).find_map(|total| {
            let piles = match self.piles {
                Piles::Columns(count) => {
                    let mut piles = Vec::new();
                    self.finish(&mut piles, count, total);
                    piles
                }
                Piles::Partitions(partitions) => partitions.first(total)?,
            };
            let state = self.grid.low[self.first_state()..].to_vec();
            Some(Row {
                total,
                piles,
                state,
            })
        })
    }

    /// Adds the least piles that make up `rest`, which must be possible, until there are `count`.
    fn finish(&self, piles: &mut Vec<u64>, count: usize, mut rest: u64) {
        let mut most_later: u128 = self.grid.high[piles.len()..count]
            .iter()
            .copied()
            .map(u128::from)
            .sum();
        for column in piles.len()..count {
            most_later -= u128::from(self.grid.high[column]);
            let least = self
                .grid
                .least_after(column, piles.last().copied().unwrap_or(0));
            let pile = least.max(u128::from(rest).saturating_sub(most_later) as u64);
            piles.push(pile);
            rest -= pile;
        }
    }

    /// Moves on to the next piles of the same total. Says false if there are none.
    fn advance_piles(&self, piles: &mut Vec<u64>) -> bool {
        let count = match self.piles {
            Piles::Columns(count) => count,
            Piles::Partitions(partitions) => return partitions.advance(piles),
        };
        let mut rest = 0;
        while let Some(last) = piles.pop() {
            rest += last;
            let column = piles.len();
            let least = u128::from(last + 1) + self.grid.least_sum(column + 1..count, last + 1);
            if last < self.grid.high[column] && least <= rest.into() {
                piles.push(last + 1);
                self.finish(piles, count, rest - last - 1);
                return true;
            }
        }
        false
    }

    fn next(&self, mut row: Row) -> Option<Row> {
        let first = self.first_state();
        for (place, cell) in row.state.iter_mut().enumerate().rev() {
            if *cell < self.grid.high[first + place] {
                *cell += 1;
                return Some(row);
            }
            *cell = self.grid.low[first + place];
        }
        match self.advance_piles(&mut row.piles) {
            true => Some(row),
            false => self.first_from(row.total + 1),
        }
    }
}

fn no_rows(totals: Span) -> Error {
    Error::input(message![
        "no piles within the other bounds have the total of ",
        given(Setting::Sum, totals)
    ])
}

/// The ways to fill the first columns so that they are from `low` to `high` above their least sum.
///
/// None if that would take long to find.
fn count_of_piles(grid: &Grid, piles: usize, low: u64, high: u64) -> Option<BigUint> {
    let mut widths = (0..piles).map(|column| grid.high[column] - grid.low[column]);
    let counts = if grid.ascending > 1 {
        grid.low[..piles].iter().all_equal_value().ok()?;
        partitions::in_a_box(piles as u64, widths.all_equal_value().ok()?, high).ok()?
    } else {
        let mut counts = partitions::series(high, 2 * piles as u64).ok()?;
        for width in widths {
            partitions::allow_any_number(&mut counts, 1);
            partitions::take_away(&mut counts, width + 1);
        }
        counts
    };
    Some(counts[low as usize..].iter().sum())
}

impl Space for ByTotal {
    fn names(&self) -> Vec<String> {
        let own = matches!(self.piles, Piles::Partitions(_)).then(|| PARTITION.to_owned());
        own.into_iter().chain(self.grid.names()).collect()
    }

    fn count(&self) -> BigUint {
        self.count.clone()
    }

    fn is_exact(&self) -> bool {
        self.is_counted && self.domain.is_none()
    }

    fn sift(&self, block: &[Column], context: &Context) -> Result<Option<Vec<usize>>> {
        let Some(rules) = &self.domain else {
            return Ok(None);
        };
        let mut kept = Vec::new();
        for row in 0..block[0].len() {
            let mut cells = Vec::new();
            for column in block {
                match column {
                    Column::Ints(numbers) => cells.push(numbers[row] as u64),
                    partitions => cells.extend(rows_in(&partitions.get(row))?),
                }
            }
            context.spend(cells.len() as u64)?;
            if rules.unmet_domain(&cells, context)?.is_none() {
                kept.push(row);
            }
        }
        Ok(Some(kept))
    }

    fn cursors(&self) -> Box<dyn Iterator<Item = Cursor> + Send + '_> {
        let mut next = self.first_from(self.totals.low);
        let mut done = 0;
        Box::new(std::iter::from_fn(move || {
            let Row { piles, state, .. } = next.as_ref()?;
            let first = [state.as_slice(), piles].concat();
            let mut rows = 0;
            while rows < ramp(done, BLOCK_ROWS)
                && let Some(row) = next.take()
            {
                next = self.next(row);
                rows += 1;
            }
            done += rows as u64;
            Some(Cursor { first, rows })
        }))
    }

    fn columns(&self, Cursor { first, rows }: Cursor) -> Vec<Column> {
        let (state, piles) = first.split_at(self.grid.width() - self.first_state());
        let mut next = Some(Row {
            total: piles.iter().sum(),
            piles: piles.to_vec(),
            state: state.to_vec(),
        });
        let mut partitions = Vec::new();
        let mut numbers = vec![Vec::with_capacity(rows); self.grid.width()];
        for _ in 0..rows {
            let row = next.expect("its cursor has counted the rows");
            let cells = row.piles[..self.first_state()].iter().chain(&row.state);
            for (column, &cell) in numbers.iter_mut().zip(cells) {
                column.push(cell as i64);
            }
            if let Piles::Partitions(_) = self.piles {
                partitions.push(Value::text(&spelt(&row.piles)));
            }
            next = self.next(row);
        }
        let own = matches!(self.piles, Piles::Partitions(_)).then_some(Column::Values(partitions));
        own.into_iter()
            .chain(numbers.into_iter().map(Column::Ints))
            .collect()
    }

    fn first_turns(&self) -> Option<Vec<u64>> {
        None
    }

    fn least_characters(&self) -> f64 {
        // Each cell has a digit and a comma, but a row that is counted may not be a position.
        if self.is_exact() {
            2.0 * self.names().len() as f64
        } else {
            0.0
        }
    }

    fn narrowing(&self) -> Message {
        message![
            "lower ",
            Setting::Sum,
            ", ",
            Setting::Max,
            " or ",
            Setting::Piles
        ]
    }
}
