//! A panel of coloured cells.

use grundy_core::Result;

use crate::axis::{Axis, Dimension};
use crate::figure::{Backdrop, Ink, Mark, Panel, Point};
use crate::size::Size;

/// For a panel that has the picture to itself. A cell is then at least three pixels each way.
pub(crate) const MOST_CELLS_A_SIDE: usize = 150;
/// The digits that fit across such a panel at the standard size, and the lines that fit down it.
const DIGITS_ACROSS: usize = 72;
const LINES_DOWN: usize = 32;

/// What one row, or all the rows of one bin, look like.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub value: f64,
    pub ink: Ink,
    /// Whether it has a ring on it.
    pub is_ringed: bool,
}

impl Cell {
    /// The more striking of two cells. An average would hide a thin set of exceptions.
    fn merge(self, later: Self) -> Self {
        let strength = |cell: Self| (cell.ink != Ink::Pale, cell.value.abs());
        let stronger = if strength(later) > strength(self) {
            later
        } else {
            self
        };
        Self {
            is_ringed: self.is_ringed || later.is_ringed,
            ..stronger
        }
    }
}

/// A grid of cells, some of which may stay empty.
pub(crate) struct Cells {
    x: Axis,
    y: Axis,
    /// Row after row.
    cells: Vec<Option<Cell>>,
    has_merged: bool,
}

impl Cells {
    pub fn new(x: Dimension, y: Dimension, most_a_side: usize) -> Result<Self> {
        let x = Axis::new(x, most_a_side)?;
        let y = Axis::new(y, most_a_side)?;
        Ok(Self {
            cells: vec![None; x.bins() * y.bins()],
            x,
            y,
            has_merged: false,
        })
    }

    pub fn add(&mut self, point: Point, cell: Cell) {
        let place = self.y.bin(point.y) * self.x.bins() + self.x.bin(point.x);
        match &mut self.cells[place] {
            Some(earlier) => {
                *earlier = earlier.merge(cell);
                self.has_merged = true;
            }
            empty => *empty = Some(cell),
        }
    }

    /// Whether some cell stands for several rows.
    pub fn has_merged(&self) -> bool {
        self.has_merged
    }

    /// The cells and their rings.
    pub fn panel(self) -> Panel {
        self.panel_with(|_, _| None)
    }

    /// The same with its value on each other cell, if they all fit in a picture of `size`.
    pub fn numbered_panel(self, size: Size) -> Panel {
        if self.has_merged || !self.has_room_for_numbers(size) {
            return self.panel();
        }
        self.panel_with(|at, cell| {
            Some(Mark::Number {
                at,
                value: cell.value,
                background: cell.ink,
            })
        })
    }

    fn has_room_for_numbers(&self, size: Size) -> bool {
        let cells = self.cells.iter().flatten();
        let digits = cells.map(|cell| cell.value.to_string().len()).max();
        self.x.bins() * digits.unwrap_or(1) <= size.room_across(DIGITS_ACROSS)
            && self.y.bins() <= size.room_down(LINES_DOWN)
    }

    /// `inscribe` gives the mark, if any, for the middle of a cell that has no ring.
    fn panel_with(self, inscribe: impl Fn(Point, Cell) -> Option<Mark>) -> Panel {
        let rows = 0..self.y.bins();
        let mut marks: Vec<Mark> = rows.clone().flat_map(|row| self.tiles(row)).collect();
        for row in rows {
            for (column, cell) in self.row(row).iter().enumerate() {
                let middle = Point::new(self.x.middle(column), self.y.middle(row));
                match cell {
                    Some(cell) if cell.is_ringed => marks.push(Mark::Ring(middle)),
                    Some(cell) => marks.extend(inscribe(middle, *cell)),
                    None => {}
                }
            }
        }
        Panel {
            backdrop: Backdrop::Blank,
            ..Panel::new(self.x, self.y, marks)
        }
    }

    fn row(&self, row: usize) -> &[Option<Cell>] {
        let width = self.x.bins();
        &self.cells[row * width..][..width]
    }

    /// One rectangle for each run of one colour in `row`, which keeps an SVG small.
    fn tiles(&self, row: usize) -> Vec<Mark> {
        let ink = |cell: &Option<Cell>| cell.map(|cell| cell.ink);
        let mut tiles = Vec::new();
        let mut start = 0;
        for run in self.row(row).chunk_by(|a, b| ink(a) == ink(b)) {
            let end = start + run.len();
            if let Some(ink) = ink(&run[0]) {
                let from = Point::new(self.x.edge(start), self.y.edge(row));
                let to = Point::new(self.x.edge(end), self.y.edge(row + 1));
                tiles.push(Mark::Rectangle(from, to, ink));
            }
            start = end;
        }
        tiles
    }
}
