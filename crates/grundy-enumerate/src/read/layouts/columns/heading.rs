//! Telling the header of a table of columns from its titles and its rows.

use std::cmp::Ordering;

use grundy_core::{Message, Result};
use itertools::Itertools;

use crate::read::grid::Grid;
use crate::read::header::{Header, Origin, UNNAMED};
use crate::read::layouts::doubt;
use crate::read::look::Look;
use crate::read::names::{identifier, is_known, is_value_name, names_a_position};
use crate::read::numbers::{are_data, is_datum, is_missing};
use crate::read::reading::{Layout, Reading};
use crate::read::separator::Separator;
use crate::schema::{COUNT, GRUNDY, HEAP, STRING};

/// What stands above the rows.
pub(super) struct Top {
    pub header: Header,
    /// The header as it stands in the file, if it does.
    pub header_line: Option<String>,
    /// The number of the line where the rows begin.
    pub first_line: u64,
    pub warnings: Vec<Message>,
}

/// None if there is neither a header nor a row.
pub(super) fn find(grid: &Grid, reading: &Reading) -> Result<Option<Top>> {
    let first_row = first_row(grid);
    match (header_above(grid, first_row), first_row) {
        (Some(header), _) => under_header(grid, header, reading).map(Some),
        (None, Some(first_row)) => without_header(grid, first_row, reading).map(Some),
        (None, None) => Ok(None),
    }
}

fn has_only_words(grid: &Grid, cells: &[String]) -> bool {
    let is_lone_value =
        grid.width == 1 && (are_data(cells) || cells.iter().any(|cell| is_missing(cell)));
    let are_outcomes = cells.len() > 2 && are_data(cells);
    !(is_lone_value || are_outcomes || cells.iter().any(|cell| is_datum(cell)))
}

fn first_row(grid: &Grid) -> Option<usize> {
    // Where every row has some text, as in a sweep's summary, a number must do.
    let is_mixed_row = |&record: &usize| {
        let cells = grid.cells(record);
        let is_wide = grid.width > 2 || cells.len() == grid.width && record > 0;
        is_wide && cells.len() + 1 >= grid.width && !has_only_words(grid, cells)
    };
    grid.first_of_data()
        .or_else(|| (0..grid.records.len()).find(is_mixed_row))
}

fn known_names(cells: &[String]) -> usize {
    cells.iter().filter(|cell| is_known(cell)).count()
}

/// The cells of a line that may be the header. In aligned columns, a name may have a space in it.
fn header_cells(grid: &Grid, record: usize) -> Vec<String> {
    let cells = grid.cells(record);
    if grid.separator == Separator::Spaces && cells.len() > grid.width {
        let text = grid.line(record).text.replace('\t', "  ");
        let names = text
            .split("  ")
            .map(str::trim)
            .filter(|name| !name.is_empty());
        let names = names.map(str::to_owned).collect_vec();
        if names.len() == grid.width && grid.width > 1 {
            return names;
        }
    }
    cells.to_vec()
}

/// Whether words with spaces between them are a phrase such as "Grundy values", and not names.
fn is_phrase(cells: &[String]) -> bool {
    let Some(value) = cells.iter().position(|cell| is_value_name(cell)) else {
        return false;
    };
    let has_meaning = |cell: &String| names_a_position(cell) || cell == COUNT;
    let is_before_others = value + 1 < cells.len();
    is_before_others && !cells.iter().any(has_meaning)
}

fn could_be_header(grid: &Grid, record: usize) -> bool {
    let cells = header_cells(grid, record);
    let is_spaced = grid.separator == Separator::Spaces;
    // R leaves out the name of its index.
    let is_mostly_known = cells.len() + 1 >= grid.width && 2 * known_names(&cells) >= cells.len();
    let fits = match cells.len().cmp(&grid.width) {
        Ordering::Less => is_mostly_known || lacks_index(grid, record),
        Ordering::Equal => true,
        // Rows may leave their last cells empty. With spaces, more words are a title.
        Ordering::Greater => !is_spaced,
    };
    // Lists share their lines, so the rows could not begin on the line after one.
    let is_apart = !cells.is_empty() && grid.separator != Separator::Brackets;
    has_only_words(grid, &cells) && fits && is_apart && !(is_spaced && is_phrase(&cells))
}

/// Of the lines that could be the header, the last of those with the most known names.
fn header_above(grid: &Grid, first_row: Option<usize>) -> Option<usize> {
    let above = 0..first_row.unwrap_or(grid.records.len());
    let mut candidates = above.filter(|&record| could_be_header(grid, record));
    let header = match first_row {
        Some(_) => {
            candidates.max_by_key(|&record| (known_names(&header_cells(grid, record)), record))?
        }
        // The rows are all words too, so they are no candidates.
        None => candidates.next()?,
    };
    // pandas prints the name of its index on a line of its own.
    let is_index_name = header > 0 && lacks_index(grid, header - 1) && !is_indented(grid, header);
    let is_second_line = is_index_name && has_only_words(grid, grid.cells(header - 1));
    Some(header - usize::from(is_second_line && grid.cells(header).len() == 1))
}

fn is_indented(grid: &Grid, record: usize) -> bool {
    grid.line(record).text.starts_with(' ')
}

/// Whether a header has no cell for the first column, in which R or pandas numbers the rows.
fn lacks_index(grid: &Grid, header: usize) -> bool {
    // R quotes the names of its rows. Unquoted, a cell too many is more
    // likely a comma inside a number.
    let is_named = |row: usize| {
        let text = &grid.line(row).text;
        text.starts_with('"') && !text.starts_with("\"0")
    };
    let is_printed = grid.separator == Separator::Spaces && is_indented(grid, header);
    let mut rows = header + 1..grid.records.len();
    grid.cells(header).len() + 1 == grid.width && (is_printed || rows.all(is_named))
}

fn under_header(grid: &Grid, header: usize, reading: &Reading) -> Result<Top> {
    let mut cells = header_cells(grid, header);
    let mut last_of_top = header;
    if lacks_index(grid, header) {
        let below = grid.records.get(header + 1).map(|record| &record.cells[..]);
        let index = match below {
            Some([name]) if !is_datum(name) => {
                last_of_top += 1;
                name.clone()
            }
            _ => String::new(),
        };
        cells.insert(0, index);
    }
    let looks = grid.looks(last_of_top + 1, cells.len());
    let begins_as_row =
        |&title: &usize| grid.cells(title).first().is_some_and(|cell| is_datum(cell));
    let doubtful_titles = (0..header).filter(begins_as_row);
    let mut top = Top {
        header: Header::new(&cells, &looks, grid.margin, reading.columns.as_deref())?,
        header_line: Some(grid.line(header).text.clone()),
        first_line: grid.line(last_of_top).number + 1,
        warnings: doubtful_titles
            .map(|title| grid.line(title).taken_for_a_title())
            .collect(),
    };
    if grid.separator == Separator::Spaces
        && reading.columns.is_none()
        && heads_b_file(&cells, &looks)
    {
        // Whether the two words are a title or names, the rows are heaps and their values.
        top.header = Header::inferred(&[HEAP, GRUNDY], &looks, None)?;
        for (column, word) in top.header.columns.iter_mut().zip(&cells) {
            column.alias = Some(identifier(word));
        }
        if !is_value_name(&cells[1]) {
            top.warnings.push(grid.line(header).taken_for_a_title());
        }
    }
    Ok(top)
}

/// Whether two words that name no position stand over rising numbers and others.
fn heads_b_file(words: &[String], looks: &[Look]) -> bool {
    let [first, second] = words else {
        return false;
    };
    let says_nothing = |word: &String| !names_a_position(word) && word != COUNT && !word.is_empty();
    let is_other_column = is_known(second) && !is_value_name(second);
    looks[0] == Look::Rising && says_nothing(first) && says_nothing(second) && !is_other_column
}

fn without_header(grid: &Grid, first_row: usize, reading: &Reading) -> Result<Top> {
    // A damaged first row must not pass for a title.
    let is_damaged_row = |&record: &usize| {
        let cells = &grid.cells(record).get(grid.margin..).unwrap_or_default();
        let has_width = cells.len() + grid.margin == grid.width;
        let leads = |cell: &String| cell.split_whitespace().next().is_some_and(is_datum);
        cells.first().is_some_and(leads)
            || has_width && cells.iter().any(|cell| is_datum(cell) || is_missing(cell))
    };
    let first_row = (0..first_row).find(is_damaged_row).unwrap_or(first_row);
    // Two or more numbered columns could be a matrix, and one is a series.
    let is_series = grid.width == 2;
    let has_numbered_columns = (is_series || reading.layout == Some(Layout::Columns))
        && grid.margin == 0
        && are_numbered_by_pandas(grid.cells(first_row));
    let mut warnings = grid.doubtful_titles(first_row);
    let skipped = grid.margin + usize::from(has_numbered_columns && !is_series);
    let first_row = (first_row + usize::from(has_numbered_columns)).min(grid.records.len() - 1);

    let looks = grid.looks(first_row, grid.width);
    let given = reading.columns.as_deref();
    let header = if let Some(cells) = header_in_comment(grid) {
        Header::new(&cells, &looks, skipped, given)?
    } else if given.is_some() {
        warnings.extend(doubt::about_columns(grid, first_row, reading));
        Header::new(&vec![UNNAMED; grid.width], &looks, skipped, given)?
    } else {
        let Some(names) = evident_names(&looks[skipped..]) else {
            return Err(doubt::about_bare_rows(grid, first_row, skipped, reading));
        };
        Header {
            skipped,
            origin: Origin::Inferred,
            ..Header::new(names, &looks[skipped..], 0, None)?
        }
    };
    Ok(Top {
        header,
        header_line: None,
        first_line: grid.line(first_row).number,
        warnings,
    })
}

/// Whether this is the header that pandas writes where the columns have no names.
fn are_numbered_by_pandas(cells: &[String]) -> bool {
    let [index, names @ ..] = cells else {
        return false;
    };
    index.is_empty()
        && names
            .iter()
            .zip(0..)
            .all(|(name, place)| *name == format!("{place}"))
}

fn header_in_comment(grid: &Grid) -> Option<Vec<String>> {
    let comment = grid.sample.comment.as_deref()?;
    let cells = grid.separator.cells_of(comment);
    let are_names = cells.len() == grid.width && known_names(&cells) == grid.width;
    (are_names && !is_phrase(&cells)).then_some(cells)
}

/// Names for the columns, where their cells leave no doubt.
fn evident_names(looks: &[Look]) -> Option<&'static [&'static str]> {
    match looks {
        [_] => Some(&[GRUNDY]),
        [Look::Signs, _] => Some(&[STRING, GRUNDY]),
        [Look::Rising, _] => Some(&[HEAP, GRUNDY]),
        _ => None,
    }
}
