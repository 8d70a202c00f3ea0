//! A few thousand rows, held as columns.

use grundy_core::pace::{Pace, Trend};
use grundy_core::{Context, Result};
use grundy_games::{Position, Shape};
use grundy_lang::{Column, Value};
use itertools::Itertools;

/// What an estimate calls the work on a table.
pub(crate) const WORK: &str = "going through these rows";

/// Neighbouring rows of a table.
#[derive(Clone, Debug)]
pub struct Block {
    /// All are `rows` long.
    pub columns: Vec<Column>,
    /// The number of rows.
    pub rows: usize,
    /// For a file, the line of each row.
    pub lines: Vec<u64>,
    /// About how many rows there are from its first to the end of the table.
    pub ahead: u64,
    /// The rows among them that its source has already left out.
    pub left_out: usize,
}

impl Block {
    /// A block that comes from no file.
    pub(crate) fn new(columns: Vec<Column>, ahead: u64) -> Self {
        Self {
            rows: columns[0].len(),
            columns,
            lines: Vec::new(),
            ahead,
            left_out: 0,
        }
    }

    /// For work on its rows one at a time. That may be so slow that this block
    /// alone must speak for the rest.
    pub fn pace<'a>(&self, context: &'a Context) -> Pace<'a> {
        pace_of_rows(self.ahead, context)
    }

    /// The block of only these rows.
    pub fn pick(&self, rows: &[usize]) -> Self {
        let lines = rows.iter().filter_map(|&row| self.lines.get(row));
        Self {
            columns: self
                .columns
                .iter()
                .map(|column| column.pick(rows))
                .collect(),
            rows: rows.len(),
            lines: lines.copied().collect(),
            ahead: self.ahead / self.rows.max(1) as u64 * rows.len() as u64,
            left_out: 0,
        }
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        let of_column = |column: &Column| match column {
            Column::Values(cells) => cells.iter().map(Value::bytes).sum(),
            _ => self.rows * size_of::<u64>(),
        };
        self.columns.iter().map(of_column).sum::<usize>() + size_of_val(&*self.lines)
    }

    /// The cells of one row.
    pub fn row(&self, row: usize) -> Vec<Value> {
        self.columns.iter().map(|column| column.get(row)).collect()
    }

    /// The position that the `columns` of a row spell.
    pub fn position(&self, row: usize, columns: &[usize], shape: &dyn Shape) -> Result<Position> {
        let cells = columns.iter().map(|&column| self.columns[column].get(row));
        shape.position(&cells.collect_vec())
    }
}

/// Follows one thread through the first of `ahead` rows, which all threads share.
pub(crate) fn pace_of_rows(ahead: u64, context: &Context) -> Pace<'_> {
    let share = 1.0 / context.threads() as f64;
    Pace::new(context, &WORK, ahead, Trend::Steady).repeated(share)
}

/// The column of `count` numbers from `first` on.
pub(crate) fn numbering(first: i128, count: usize) -> Column {
    let mut numbers = Column::Ints(Vec::with_capacity(count));
    for number in (first..).take(count) {
        numbers.push(Value::Int(number));
    }
    numbers
}
