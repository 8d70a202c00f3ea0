//! The space of a game with a `domain`: the rows of a grid that are in it.

use std::sync::{Arc, OnceLock};

use grundy_core::{Context, Message, Result};
use grundy_engine::DomainBounds;
use grundy_lang::Column;
use grundy_lang::rules::RuleFile;
use grundy_lang::term::Shared;
use num_bigint::BigUint;

use super::grid::{Grid, numbers_of, signed, unsigned};
use crate::space::{BLOCK_ROWS, Cursor, Space, ramp};

/// Counting goes through no more beginnings of rows than this, which takes under a second.
const MOST_COUNTED_STEPS: u64 = 10_000_000;

pub(crate) struct Sifted {
    grid: Grid,
    rules: Arc<RuleFile>,
    /// The domain as a term, if it can be one.
    domain: Option<Shared>,
    /// None if all rows of the grid must be tried.
    bounds: Option<DomainBounds>,
    /// The rows within the bounds, unless they take too long to count.
    count: OnceLock<Option<u128>>,
}

/// The grid of a space on piles, or that around it.
pub(crate) fn grid_around(space: &dyn Space) -> Option<&Grid> {
    space
        .of_kind()
        .or(space.of_kind::<Sifted>().map(|sifted| &sifted.grid))
}

/// Goes through the rows within some bounds, a *stretch* at a time: its rows differ only in their
/// last cell.
struct Stretches<'a> {
    bounds: &'a DomainBounds,
    width: usize,
    /// The next row, if it is whole. It is empty at the end.
    row: Vec<i64>,
    /// One more than the last value of each of its cells.
    ends: Vec<i64>,
    /// How often a cell has been started.
    steps: u64,
}

impl<'a> Stretches<'a> {
    /// From `first`, or from the beginning if that is empty.
    fn new(bounds: &'a DomainBounds, width: usize, first: &[u64]) -> Self {
        let row = signed(first);
        let ends = (0..row.len())
            .map(|cell| bounds.range_after(&row[..cell]).end)
            .collect();
        let mut stretches = Self {
            bounds,
            width,
            row,
            ends,
            steps: 0,
        };
        stretches.find_row();
        stretches
    }

    /// Moves on until the row is whole and within its bounds, or there is none.
    fn find_row(&mut self) {
        loop {
            if self
                .row
                .last()
                .is_some_and(|cell| Some(cell) >= self.ends.last())
            {
                self.row.pop();
                self.ends.pop();
                match self.row.last_mut() {
                    Some(cell) => *cell += 1,
                    None => return,
                }
            } else if self.row.len() < self.width {
                let range = self.bounds.range_after(&self.row);
                self.row.push(range.start);
                self.ends.push(range.end);
                self.steps += 1;
            } else {
                return;
            }
        }
    }

    /// Passes at most `most` rows of one stretch, and gives their number. It is 0 at the end.
    fn pass(&mut self, most: usize) -> usize {
        let (Some(cell), Some(end)) = (self.row.last_mut(), self.ends.last()) else {
            return 0;
        };
        let length = ((end - *cell) as usize).min(most);
        *cell += length as i64;
        self.find_row();
        length
    }
}

impl Sifted {
    pub fn new(grid: &Grid, rules: &Arc<RuleFile>) -> Self {
        let domain = rules
            .compile_domain(grid.width(), &Context::default())
            .ok()
            .flatten();
        Self {
            bounds: domain
                .as_ref()
                .and_then(|domain| DomainBounds::new(domain, &grid.for_engine())),
            domain,
            grid: grid.clone(),
            rules: rules.clone(),
            count: OnceLock::new(),
        }
    }

    fn stretches(&self, first: &[u64]) -> Option<Stretches<'_>> {
        Some(Stretches::new(
            self.bounds.as_ref()?,
            self.grid.width(),
            first,
        ))
    }

    fn counted(&self) -> Option<u128> {
        *self.count.get_or_init(|| {
            let mut stretches = self.stretches(&[])?;
            let mut count = 0;
            while !stretches.row.is_empty() {
                (stretches.steps < MOST_COUNTED_STEPS).then_some(())?;
                count += stretches.pass(usize::MAX) as u128;
            }
            Some(count)
        })
    }

    fn has_exact_bounds(&self) -> bool {
        self.bounds.as_ref().is_some_and(|bounds| bounds.is_exact)
    }

    fn has(&self, row: &[i64], context: &Context) -> Result<bool> {
        if let Some(truth) = self.domain.as_ref().and_then(|domain| domain.value(row)) {
            return Ok(truth != 0);
        }
        Ok(self.rules.unmet_domain(&unsigned(row), context)?.is_none())
    }
}

impl Space for Sifted {
    fn names(&self) -> Vec<String> {
        self.grid.names()
    }

    fn count(&self) -> BigUint {
        self.counted()
            .map_or_else(|| self.grid.count(), BigUint::from)
    }

    fn is_exact(&self) -> bool {
        self.has_exact_bounds() && self.counted().is_some()
    }

    fn sift(&self, block: &[Column], context: &Context) -> Result<Option<Vec<usize>>> {
        if self.has_exact_bounds() {
            return Ok(None);
        }
        let columns = numbers_of(block);
        let mut cells = Vec::new();
        let mut kept = Vec::new();
        for row in 0..block[0].len() {
            context.spend(1)?;
            cells.clear();
            cells.extend(columns.iter().map(|column| column[row]));
            if self.has(&cells, context)? {
                kept.push(row);
            }
        }
        Ok(Some(kept))
    }

    fn cursors(&self) -> Box<dyn Iterator<Item = Cursor> + Send + '_> {
        let Some(mut stretches) = self.stretches(&[]) else {
            return self.grid.cursors();
        };
        let mut done = 0;
        Box::new(std::iter::from_fn(move || {
            let first = unsigned(&stretches.row);
            let most = ramp(done, BLOCK_ROWS);
            let mut rows = 0;
            while rows < most && !stretches.row.is_empty() {
                rows += stretches.pass(most - rows);
            }
            done += rows as u64;
            (rows > 0).then_some(Cursor { first, rows })
        }))
    }

    fn columns(&self, cursor: Cursor) -> Vec<Column> {
        let Some(mut stretches) = self.stretches(&cursor.first) else {
            return self.grid.columns(cursor);
        };
        let last = self.grid.width() - 1;
        let mut columns = vec![Vec::with_capacity(cursor.rows); last + 1];
        let mut first = Vec::new();
        while columns[last].len() < cursor.rows {
            first.clone_from(&stretches.row);
            let length = stretches.pass(cursor.rows - columns[last].len());
            for (column, &cell) in columns.iter_mut().zip(&first[..last]) {
                column.extend(std::iter::repeat_n(cell, length));
            }
            columns[last].extend((first[last]..).take(length));
        }
        columns.into_iter().map(Column::Ints).collect()
    }

    fn first_turns(&self) -> Option<Vec<u64>> {
        None
    }

    fn least_characters(&self) -> f64 {
        // Each cell has a digit and a comma, but a row that is counted may not be a position.
        if self.is_exact() {
            2.0 * self.grid.width() as f64
        } else {
            0.0
        }
    }

    fn narrowing(&self) -> Message {
        self.grid.narrowing()
    }
}
