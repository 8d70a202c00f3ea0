//! The sizes of piles and the rows of partitions, as text and as the cells of a table.

use grundy_core::{Error, MAX_PILE, Result, reject, words};
use grundy_lang::{Value, partition};
use itertools::Itertools;

use crate::spelling::unwrapped;

/// How the partition of 0 is written.
const EMPTY: &str = "[]";
/// A rectangle of more rows is refused before they are listed.
const MOST_ROWS: u64 = 1_000_000;

pub(super) fn pile(value: &Value) -> Result<u64> {
    let size = u64::try_from(value.int()?).ok();
    size.filter(|&size| size <= MAX_PILE)
        .ok_or_else(|| Error::input(format!("{value} is not the size of a pile")))
}

/// Reads `1 3 3`, `1,3,3` or `[1, 3, 3]`.
pub(super) fn parse_numbers(text: &str) -> Result<Vec<u64>> {
    let text = unwrapped(text);
    let shown = || words::shortened(text);
    let mut before_commas = text.split(',').rev().skip(1);
    if before_commas.any(|piece| piece.trim().is_empty()) {
        reject!("`{}` has a comma with no pile before it", shown());
    }
    let is_separator = |symbol: char| symbol.is_whitespace() || symbol == ',' || symbol == ';';
    let mut numbers = Vec::new();
    for word in text.split(is_separator).filter(|word| !word.is_empty()) {
        let looks_like_thousands =
            word.len() == 3 && word.starts_with('0') && text.contains(&format!(",{word}"));
        if looks_like_thousands {
            reject!(
                "`{}` could be one number or several piles; write numbers without commas inside",
                shown()
            );
        }
        numbers.push(words::parse_size(word).map_err(|error| error.at("bad pile"))?);
    }
    Ok(numbers)
}

/// As a table has it: `5 3 3 1`.
pub(super) fn spelt(rows: &[u64]) -> String {
    let mut text = String::with_capacity(3 * rows.len());
    for &row in rows {
        text.extend([itoa::Buffer::new().format(row), " "]);
    }
    match text.pop() {
        Some(_) => text,
        None => EMPTY.to_owned(),
    }
}

/// Reads `5 3 3 1`, `(5,3,3,1)` or `5+3+3+1` in any order, or a rectangle such as `3x4`.
fn parse_rows(text: &str) -> Result<Vec<u64>> {
    // The rows of a table are read by the million.
    if let Some(rows) = text
        .split(' ')
        .map(|word| word.parse::<u32>().ok().map(u64::from))
        .collect()
    {
        return Ok(rows);
    }
    if text.contains(['^', '*']) {
        reject!(
            "`{}` could have a power, or a part that is repeated; write each row out, as in 5 3 3 1",
            words::shortened(text)
        );
    }
    let sides = text
        .trim()
        .trim_start_matches("grid:")
        .split_once(['x', '×']);
    let Some((rows, columns)) = sides else {
        return parse_numbers(&text.replace('+', ","));
    };
    match words::parse_size(rows)? {
        rows @ ..=MOST_ROWS => Ok(vec![words::parse_size(columns)?; rows as usize]),
        _ => reject!("a rectangle has at most {} rows", words::grouped(MOST_ROWS)),
    }
}

/// The partition in a cell of a table. A file's reader takes one of a single row for a number.
pub(crate) fn rows_in(cell: &Value) -> Result<Vec<u64>> {
    let mut rows = match cell {
        Value::Text(text) => parse_rows(text)?,
        Value::List(items) => items.iter().map(pile).try_collect()?,
        Value::None => reject!("the cell is empty; the partition of 0 is written {EMPTY}"),
        single => vec![pile(single)?],
    };
    partition::normalise(&mut rows);
    Ok(rows)
}
