//! A panel of coloured cells.

use grundy_core::Result;

use crate::axis::{Axis, Dimension};
use crate::figure::{Board, Edge, Ink, Mark, Panel, Point};

/// No picture has room for numbers in more cells than this along a side.
const MOST_NUMBERED: usize = 64;

/// What is known of the positions in one cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cell {
    pub positions: u32,
    /// Those that stand out: most often, the losing ones.
    pub marked: u32,
    sum: f64,
    /// The value of largest size.
    pub extreme: f64,
}

impl Cell {
    pub fn mean(self) -> f64 {
        self.sum / f64::from(self.positions)
    }
}

/// A grid of cells, some of which may stay empty.
pub(crate) struct Cells {
    x: Axis,
    y: Axis,
    /// Row after row.
    cells: Vec<Cell>,
}

impl Cells {
    /// What each cell takes of the memory, while it is filled and while it is drawn.
    pub const BYTES_EACH: usize = 2 * size_of::<Cell>();

    /// A cell for each position if so many fit across and down, and else one for each square of them.
    pub fn new(x: Dimension, y: Dimension, [across, down]: [usize; 2]) -> Result<Self> {
        let mut x = Axis::new(x, across)?;
        let mut y = Axis::new(y, down)?;
        if x.bin_width > 1.0 && y.bin_width > 1.0 {
            let side = x.bin_width.max(y.bin_width);
            let keeps_detail = |axis: &Axis| axis.extent.cells() / side >= MOST_NUMBERED as f64;
            if keeps_detail(&x) && keeps_detail(&y) {
                (x.bin_width, y.bin_width) = (side, side);
            }
        }
        Ok(Self {
            cells: vec![Cell::default(); x.bins() * y.bins()],
            x,
            y,
        })
    }

    /// A point beyond the axes is left out.
    pub fn add(&mut self, point: Point, value: f64, is_marked: bool) {
        if !(self.x.extent.contains(point.x) && self.y.extent.contains(point.y)) {
            return;
        }
        let place = self.y.bin(point.y) * self.x.bins() + self.x.bin(point.x);
        let cell = &mut self.cells[place];
        cell.positions = cell.positions.saturating_add(1);
        cell.marked = cell.marked.saturating_add(is_marked.into());
        cell.sum += value;
        if value.abs() > cell.extreme.abs() {
            cell.extreme = value;
        }
    }

    /// How many cells there are, with the empty ones.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Those that have positions.
    pub fn occupied(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cells.iter().copied().filter(|cell| cell.positions > 0)
    }

    /// Whether some cell stands for several positions.
    pub fn has_merged(&self) -> bool {
        self.occupied().any(|cell| cell.positions > 1)
    }

    /// The board in the `ink` of each cell, under the mark that some cells get at their middles.
    pub fn panel(
        &self,
        ink: impl Fn(Cell) -> Ink,
        mark: impl Fn(Cell, Point) -> Option<Mark>,
    ) -> Panel {
        let width = self.x.bins();
        let marks = self.cells.iter().enumerate().filter_map(|(place, &cell)| {
            let middle = || Point::new(self.x.middle(place % width), self.y.middle(place / width));
            (cell.positions > 0).then(|| mark(cell, middle()))?
        });
        let inks = self
            .cells
            .iter()
            .map(|&cell| (cell.positions > 0).then(|| ink(cell)));
        let board = Board {
            inks: inks.collect(),
            numbers: Vec::new(),
            first_row: Edge::Bottom,
        };
        Panel {
            board: Some(board),
            ..Panel::new(self.x.clone(), self.y.clone(), marks.collect())
        }
    }

    /// Gives the board of `panel` the value of each cell, if each has one and they are few.
    pub fn number(&self, panel: &mut Panel) {
        let is_small = self.x.bins().max(self.y.bins()) <= MOST_NUMBERED;
        if let Some(board) = panel
            .board
            .as_mut()
            .filter(|_| is_small && !self.has_merged())
        {
            let number = |cell: &Cell| (cell.positions > 0).then_some(cell.extreme);
            board.numbers = self.cells.iter().map(number).collect();
        }
    }
}
