//! What is said of lines of values that could be arranged in more than one way.

use grundy_core::{Error, Mention, Message, Setting, given, message};
use itertools::Itertools;

use crate::read::grid::{Grid, list_positions};
use crate::read::look::Look;
use crate::read::reading::{Layout, Reading};
use crate::schema::{GRUNDY, HEAP, OUTCOME};

/// Advice lists no more piles than this.
const MOST_PILES_ADVISED: usize = 11;
/// A narrower square of numbers is as likely to be a short list of positions.
const NARROWEST_MATRIX: usize = 4;

/// The refusal of rows without a header. The first `skipped` cells of each do not count.
///
/// Names for the columns are advised only where the rows could be positions, since with them a
/// matrix would be read as a table that is false.
pub(super) fn about_bare_rows(
    grid: &Grid,
    first_row: usize,
    skipped: usize,
    reading: &Reading,
) -> Error {
    let rows = &grid.records[first_row..];
    let count = grid.width - skipped;
    let names = advised_names(count, grid.looks(first_row, grid.width)[grid.width - 1]);
    let cells = rows
        .iter()
        .map(|row| row.cells.get(skipped..).unwrap_or_default());
    let matrix = Layout::Matrix.chosen();
    let sequence = Layout::Sequence.chosen();

    let is_triangle = rows.len() > 2
        && rows
            .iter()
            .zip(1..)
            .all(|(row, place)| row.cells.len() == place);
    let is_tall = rows.len() > 2 * count;
    Error::input(if is_triangle {
        message![
            "it is a triangle without labels; if a line has the values for one size of the first \
             pile, give ",
            matrix,
            ", and if for one sum of the piles, ",
            Layout::Antidiagonals.chosen()
        ]
    } else if list_positions(cells) || count == 2 || reading.layout == Some(Layout::Columns) {
        message![
            "its {count} columns have no header, so their meaning is unknown; name them, as in ",
            names
        ]
    } else if is_tall {
        message![
            "its {count} columns have no header, so their meaning is unknown; if each line is a \
             position and its value, name them with ",
            Setting::Columns,
            "; if all are values, give ",
            matrix,
            " or ",
            sequence
        ]
    } else {
        message![
            "its values have no labels, so their positions are unknown; give ",
            matrix,
            " if a line has the values for one size of the first pile, ",
            sequence,
            " if each line goes on from the one before, or ",
            Layout::Columns.chosen(),
            " if each is a position and its value"
        ]
    })
}

fn advised_names(count: usize, last: Look) -> Mention {
    let value = match last {
        Look::Outcomes => OUTCOME,
        _ => GRUNDY,
    };
    let piles = match count {
        2 => HEAP.to_owned(),
        _ if count > MOST_PILES_ADVISED => format!("p1,p2,…,p{}", count - 1),
        _ => (1..count).map(|pile| format!("p{pile}")).join(","),
    };
    given(Setting::Columns, format!("{piles},{value}"))
}

/// The warning for a square of values whose columns the user has named.
pub(super) fn about_columns(grid: &Grid, first_row: usize, reading: &Reading) -> Option<Message> {
    let rows = &grid.records[first_row..];
    let is_square = rows.len() == grid.width && grid.width >= NARROWEST_MATRIX;
    let is_doubtful = is_square && !list_positions(rows.iter().map(|row| &row.cells[..]));
    (is_doubtful && reading.layout.is_none()).then(|| {
        message![
            "is read with a position on each line, but looks like a matrix; ",
            Layout::Matrix.chosen(),
            " in place of ",
            Setting::Columns,
            " reads it as one"
        ]
    })
}

/// The warning for values whose piles are taken to start at 0.
pub(super) fn about_start(reading: &Reading) -> Option<Message> {
    reading.offset.is_none().then(|| {
        message![
            "has only values, so the piles are taken to start at 0; ",
            given(Setting::Offset, 1),
            " changes that"
        ]
    })
}
