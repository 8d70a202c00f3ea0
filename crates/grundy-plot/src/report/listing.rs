//! A table on a page.

use std::io::{self, Write};

use grundy_core::Result;
use grundy_enumerate::{Block, Cell, Rows};
use grundy_lang::Value;

use super::json::{JsonArray, embedded};

/// More rows than this make a page too slow to open.
pub const MOST_ROWS: usize = 250_000;

/// JavaScript rounds numbers from this size on, so they travel as text.
const FIRST_INEXACT: u128 = 1 << 53;

/// What a refusal for lack of memory calls the work.
pub(super) const WORK: &str = "this page";

/// A table that the reader of a page can sort and search.
#[derive(Default)]
pub struct Listing {
    columns: Vec<String>,
    /// For each column, the name that a rule file has for it. A sweep has none.
    own_names: Vec<String>,
    pub(super) rows: JsonArray,
}

impl Listing {
    /// A table with these columns and no rows.
    pub fn new(columns: Vec<String>) -> Self {
        Self {
            columns,
            ..Self::default()
        }
    }

    /// The first [`MOST_ROWS`] of `rows`, and how many there are in all.
    pub fn read(rows: &Rows) -> Result<(Self, usize)> {
        let mut listing = Self::new(rows.schema().names.clone());
        listing.own_names = (0..listing.columns.len())
            .map(|column| rows.own_name(column))
            .collect();
        let mut total = 0;
        let keep = |blocks: &mut Vec<Block>, block| {
            blocks.push(block);
            Ok(())
        };
        rows.scan_owned(&[], keep, |blocks| {
            for block in blocks.drain(..) {
                let room = MOST_ROWS - listing.rows.len();
                for row in 0..block.rows.min(room) {
                    listing.push(&block.row(row));
                }
                total += block.rows;
            }
            let bytes = listing.rows.bytes();
            rows.context().hold_memory(bytes as f64, WORK)
        })?;
        Ok((listing, total))
    }

    /// Adds a row, with a value for each column.
    pub fn push(&mut self, row: &[Value]) {
        let cells: Vec<_> = row.iter().map(cell).collect();
        self.rows.push(&cells);
    }

    /// Writes it as a JSON object.
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let columns = embedded(&self.columns);
        let own_names = embedded(&self.own_names);
        write!(
            out,
            r#"{{"columns":{columns},"ownNames":{own_names},"rows":{}}}"#,
            self.rows
        )
    }
}

fn cell(value: &Value) -> Cell {
    match value {
        Value::Int(number) if number.unsigned_abs() >= FIRST_INEXACT => number.to_string().into(),
        _ => Cell::of(value),
    }
}
