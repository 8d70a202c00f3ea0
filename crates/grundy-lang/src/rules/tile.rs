//! Games on boards, whose moves place a tile.

use itertools::{Itertools, iproduct};

use super::lines::Declaration;
use super::parameters::Parameters;
use crate::source::{Fault, Faulty, Span};
use crate::syntax::Parser;

const VERB: &str = "place";
/// These words end a move whose tile must not be turned.
const AS_DRAWN: &str = "as drawn";
/// No board has more cells than this.
const MOST_CELLS: i64 = 1024;

/// The row and the column of a cell, from a corner of the tile.
type Offset = [i64; 2];

/// A shape, turned one way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    /// The cells that must be free, and are then filled. The first is at `[0, 0]`.
    pub covers: Vec<Offset>,
    /// The cells that are filled too if they are free. They may lie off the board.
    pub blocks: Vec<Offset>,
}

impl Tile {
    /// The same with each cell moved by `turn`, and then all shifted and sorted.
    fn turned(&self, turn: impl Fn(Offset) -> Offset) -> Self {
        let [top, left] = self
            .covers
            .iter()
            .copied()
            .map(&turn)
            .min()
            .unwrap_or_default();
        let moved = |cells: &[Offset]| {
            let turned = cells.iter().copied().map(&turn);
            turned
                .map(|[row, column]| [row - top, column - left])
                .sorted()
                .collect()
        };
        Self {
            covers: moved(&self.covers),
            blocks: moved(&self.blocks),
        }
    }

    /// Its rotations and reflections.
    fn in_every_way(&self) -> Vec<Self> {
        let signs = || iproduct!([1, -1], [1, -1]);
        let flipped =
            signs().map(|(down, right)| self.turned(|[row, column]| [down * row, right * column]));
        let transposed =
            signs().map(|(down, right)| self.turned(|[row, column]| [down * column, right * row]));
        flipped.chain(transposed).unique().collect()
    }
}

/// Reads what follows `move`, as in `place XX/X.` or `place 1, k`, and gives each way to turn it.
pub(super) fn read_move(
    text: &str,
    declaration: &Declaration,
    parameters: &Parameters,
) -> Faulty<Vec<Tile>> {
    let body = declaration.body;
    let written = declaration
        .body_lines()
        .map(|line| line.of(text))
        .join("\n");
    let Some(shape) = written.trim().strip_prefix(VERB) else {
        return Err(malformed(body));
    };
    let unturned = shape.strip_suffix(AS_DRAWN);
    let shape = unturned.unwrap_or(shape);
    let is_drawn = shape
        .chars()
        .all(|symbol| "Xxo./".contains(symbol) || symbol.is_whitespace());
    let tile = if is_drawn {
        drawn(shape, body)?
    } else {
        let end = body.end - unturned.map_or(0, |_| AS_DRAWN.len());
        rectangle(text, Span::new(body.start, end), parameters)?
    };
    Ok(match unturned {
        Some(_) => vec![tile.turned(|cell| cell)],
        None => tile.in_every_way(),
    })
}

fn malformed(body: Span) -> Fault {
    body.fault(
        "expected a drawing such as `place XX/X.`, with X for each cell that is covered, \
         or the sides of a rectangle, as in `place 1, 3`",
    )
}

fn drawn(drawing: &str, body: Span) -> Faulty<Tile> {
    let rows = drawing.split(['/', '\n']).map(str::trim);
    let rows = rows.filter(|row| !row.is_empty()).collect_vec();
    if rows.iter().any(|row| row.contains(char::is_whitespace)) {
        return Err(body.fault("a shape is drawn without spaces, and with a dot for each gap"));
    }
    if !rows.iter().map(|row| row.len()).all_equal() {
        return Err(body.fault("the rows of this shape differ in length; fill them up with dots"));
    }
    let cells_of = |wanted: &str| {
        let mut cells = Vec::new();
        for (row, symbols) in (0..).zip(&rows) {
            let columns = symbols.chars().positions(|symbol| wanted.contains(symbol));
            cells.extend(columns.map(|column| [row, column as i64]));
        }
        cells
    };
    let covers = cells_of("Xx");
    if covers.is_empty() {
        return Err(malformed(body));
    }
    let blocks = cells_of("o");
    Ok(Tile { covers, blocks })
}

fn rectangle(text: &str, body: Span, parameters: &Parameters) -> Faulty<Tile> {
    let mut parser = Parser::new(text, body).map_err(|_| malformed(body))?;
    parser.expect(VERB)?;
    let sides = parser
        .separated(",", Parser::expression)
        .map_err(|_| malformed(body))?;
    let (Ok([rows, columns]), true) = (<[_; 2]>::try_from(sides), parser.at_end()) else {
        return Err(malformed(body));
    };
    match (parameters.number(rows)?, parameters.number(columns)?) {
        (Some(rows @ 1..), Some(columns @ 1..)) if rows.saturating_mul(columns) <= MOST_CELLS => {
            Ok(Tile {
                covers: iproduct!(0..rows, 0..columns).map(Into::into).collect(),
                blocks: Vec::new(),
            })
        }
        _ => Err(body.fault(format!("a rectangle has 1 to {MOST_CELLS} cells"))),
    }
}
