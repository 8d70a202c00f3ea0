//! A whole table in memory, as numbers.

use grundy_core::{Error, Result, words};
use grundy_enumerate::{Block, Rows};
use grundy_lang::syntax::Node;
use grundy_lang::{Column, Formula, RowError, Value};
use itertools::Itertools;

/// Patterns show in far fewer rows, and every search slows down with their number.
const MOST_ROWS: usize = 5_000_000;
/// The memory that a row takes beside its cells, with the copies that callers make of it.
const ROW_BYTES: usize = 160;
/// The memory that a cell takes, with those copies.
const CELL_BYTES: usize = 40;

/// A row for each of `rows`, with the value of each of `formulas`. `True` is 1 and `False` is 0.
pub(crate) fn read(rows: &Rows, formulas: &[Node]) -> Result<Vec<Vec<i128>>> {
    let table = read_with_lists(rows, formulas, &[])?;
    Ok(table.into_iter().map(|row| row.numbers).collect())
}

/// What some formulas give on one row.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Row {
    pub numbers: Vec<i128>,
    pub lists: Vec<Vec<i128>>,
}

/// The same, with some more formulas that each give a list of numbers.
pub(crate) fn read_with_lists(rows: &Rows, numbers: &[Node], lists: &[Node]) -> Result<Vec<Row>> {
    let bind = |tree| Formula::from_tree(tree, rows.scope());
    let formulas: Vec<Formula> = numbers.iter().chain(lists).map(bind).try_collect()?;
    if rows.filter().is_none() && rows.admit()? > Some(MOST_ROWS as u64) {
        return Err(too_many_rows());
    }
    let mut table = Vec::new();
    let mut bytes = 0;
    let read_block = |part: &mut Vec<Row>, block: &Block| {
        let evaluate = |formula| rows.evaluate(formula, block);
        let columns: Vec<Column> = formulas.iter().map(evaluate).try_collect()?;
        let (numbers, lists) = columns.split_at(numbers.len());
        for row in 0..block.rows {
            let blame = |error| rows.blame(block, RowError { row, error });
            part.push(Row::of(numbers, lists, row).map_err(blame)?);
        }
        Ok(())
    };
    rows.scan(&formulas, read_block, |part| {
        bytes += part.iter().map(Row::bytes).sum::<usize>();
        table.append(part);
        rows.context()
            .hold_memory(bytes as f64, "holding these rows")?;
        if table.len() > MOST_ROWS {
            return Err(too_many_rows());
        }
        Ok(())
    })?;
    Ok(table)
}

impl Row {
    fn of(numbers: &[Column], lists: &[Column], row: usize) -> Result<Self> {
        let number = |column: &Column| column.get(row).int();
        let list = |column: &Column| column.get(row).items()?.iter().map(Value::int).collect();
        Ok(Self {
            numbers: numbers.iter().map(number).try_collect()?,
            lists: lists.iter().map(list).collect::<Result<_>>()?,
        })
    }

    fn bytes(&self) -> usize {
        let items: usize = self.lists.iter().map(Vec::len).sum();
        ROW_BYTES + CELL_BYTES * (self.numbers.len() + self.lists.len() + items)
    }
}

fn too_many_rows() -> Error {
    let most = words::grouped(MOST_ROWS);
    Error::limit(format!(
        "this needs at most {most} rows, and far fewer usually do; ask for less"
    ))
}
