//! Boards that are drawn, with a dot for each free cell.

use grundy_core::{Result, reject, words};
use itertools::Itertools;

use crate::board::{Board, Surface};
use crate::graph::admit_order;

const FREE: char = '.';
const HOLES: [char; 4] = ['#', 'X', 'x', '*'];
/// What parts the rows of a board on one line.
const BREAK: &str = "/";

/// Whether `line` has nothing but cells and spaces.
pub(super) fn is_row(line: &str) -> bool {
    line.chars().all(|symbol| {
        symbol == FREE
            || HOLES.contains(&symbol)
            || symbol.is_whitespace()
            || BREAK.contains(symbol)
    })
}

/// Whether `line` is mostly cells, and has a free one. It may be a row with a slip.
pub(super) fn looks_like_row(line: &str) -> bool {
    let (cells, others): (Vec<char>, Vec<char>) = line
        .chars()
        .filter(|symbol| !symbol.is_whitespace())
        .partition(|symbol| *symbol == FREE || HOLES.contains(symbol));
    cells.contains(&FREE) && cells.len() > others.len()
}

/// Reads rows, each with its place for messages.
pub(super) fn read<'a>(
    rows: impl Iterator<Item = (String, &'a str)>,
    surface: Surface,
) -> Result<Board> {
    let mut board = Board::without_holes(0, 0, surface);
    for (place, row) in rows {
        let cells = row
            .chars()
            .filter(|symbol| !symbol.is_whitespace())
            .collect_vec();
        if let Some(stranger) = cells
            .iter()
            .find(|&&cell| cell != FREE && !HOLES.contains(&cell))
        {
            reject!(
                "{place} has `{}`, but a board is drawn with . for a free cell and # for a hole",
                stranger.escape_debug()
            );
        }
        if board.rows > 0 && cells.len() != board.columns {
            reject!(
                "{place} has {}, but the first row has {}; draw each hole as #",
                words::counted(cells.len() as u64, "cell"),
                board.columns
            );
        }
        let free = cells.iter().positions(|&cell| cell == FREE);
        board.free.extend(free.map(|column| [board.rows, column]));
        board.rows += 1;
        board.columns = cells.len();
        admit_order(board.free.len() as u128).map_err(|error| error.at(&place))?;
    }
    Ok(board)
}

/// Reads a board on one line, such as `..#/...`.
pub(super) fn read_line(text: &str, surface: Surface) -> Result<Board> {
    let rows = (1..)
        .map(|number| format!("row {number}"))
        .zip(text.split(BREAK));
    read(rows, surface)
}

/// A board on one line, with the word that says what it is.
pub(crate) fn spell(board: &Board) -> String {
    let word = match board.surface {
        Surface::Plane => "board",
        Surface::Torus => "torus",
    };
    let rows = board.drawn(|_| FREE);
    format!("{word}:{}", rows.iter().map(String::from_iter).join(BREAK))
}
