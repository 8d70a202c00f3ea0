//! A whole table in memory, as numbers.

use grundy_core::{Error, Result, words};
use grundy_enumerate::{Block, Rows};
use grundy_lang::syntax::Node;
use grundy_lang::{Column, Formula, RowError};
use itertools::Itertools;

/// Patterns show in far fewer rows, and every search slows down with their number.
const MOST_ROWS: usize = 5_000_000;
/// The memory that a row takes beside its cells, with the copies that callers make of it.
const ROW_BYTES: usize = 160;
/// The memory that a cell takes, with those copies.
const CELL_BYTES: usize = 40;

/// A row for each of `rows`, with the value of each of `formulas`. `True` is 1 and `False` is 0.
pub(crate) fn read(rows: &Rows, formulas: &[Node]) -> Result<Vec<Vec<i128>>> {
    let bind = |tree| Formula::from_tree(tree, rows.scope());
    let formulas: Vec<Formula> = formulas.iter().map(bind).try_collect()?;
    if rows.filter().is_none() && rows.admit()? > Some(MOST_ROWS as u64) {
        return Err(too_many_rows());
    }
    let row_bytes = ROW_BYTES + CELL_BYTES * formulas.len();
    let mut table = Vec::new();
    let read_block = |part: &mut _, block: &Block| append_block(part, rows, &formulas, block);
    rows.scan(&formulas, read_block, |part| {
        table.append(part);
        let bytes = (table.len() * row_bytes) as f64;
        rows.context().hold_memory(bytes, "holding these rows")?;
        if table.len() > MOST_ROWS {
            return Err(too_many_rows());
        }
        Ok(())
    })?;
    Ok(table)
}

fn append_block(
    table: &mut Vec<Vec<i128>>,
    rows: &Rows,
    formulas: &[Formula],
    block: &Block,
) -> Result<()> {
    let evaluate = |formula| rows.evaluate(formula, block);
    let columns: Vec<Column> = formulas.iter().map(evaluate).try_collect()?;
    for row in 0..block.rows {
        let numbers = columns.iter().map(|column| column.get(row).int());
        let blame = |error| rows.blame(block, RowError { row, error });
        table.push(numbers.try_collect().map_err(blame)?);
    }
    Ok(())
}

fn too_many_rows() -> Error {
    let most = words::grouped(MOST_ROWS);
    Error::limit(format!(
        "this needs at most {most} rows, and far fewer usually do; ask for less"
    ))
}
