//! A quantity as colour over two others.

use grundy_core::Result;

use crate::axis::{Axis, Extent};
use crate::chart::{Ink, Panel, Point, Shape};

#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub value: f64,
    pub ink: Ink,
    pub marked: bool,
}

pub(crate) struct Heat {
    x: Axis,
    y: Axis,
    cells: Vec<Option<Cell>>,
    /// Whether some cell stands for several rows.
    pub merged: bool,
}

impl Heat {
    pub(crate) fn new(x: (&str, Extent), y: (&str, Extent), most_bins: usize) -> Result<Self> {
        let (x, y) = (
            Axis::new(x.0, x.1, most_bins)?,
            Axis::new(y.0, y.1, most_bins)?,
        );
        Ok(Self {
            cells: vec![None; x.bins() * y.bins()],
            x,
            y,
            merged: false,
        })
    }

    /// Of several rows a cell shows the most striking, since an average would hide a thin set of exceptions.
    pub(crate) fn add(&mut self, (x, y): Point, new: Cell) {
        let strength = |cell: &Cell| (cell.ink != Ink::Pale, cell.value.abs());
        let slot = &mut self.cells[self.y.bin(y) * self.x.bins() + self.x.bin(x)];
        self.merged |= slot.is_some();
        let old = slot.unwrap_or(new);
        *slot = Some(Cell {
            marked: old.marked || new.marked,
            ..if strength(&new) > strength(&old) {
                new
            } else {
                old
            }
        });
    }

    /// `numbered`: write the values in the cells, if there is room.
    pub(crate) fn panel(self, caption: String, numbered: bool) -> Panel {
        let (mut shapes, mut marks) = (Vec::new(), Vec::new());
        let widest = self
            .cells
            .iter()
            .flatten()
            .map(|cell| cell.value.to_string().len())
            .max()
            .unwrap_or(1);
        let numbered =
            numbered && !self.merged && self.x.bins() * widest <= 72 && self.y.bins() <= 32;
        for (row, cells) in self.cells.chunks(self.x.bins()).enumerate() {
            let (bottom, top) = (self.y.edge(row), self.y.edge(row + 1));
            let mut column = 0;
            for run in cells.chunk_by(|a, b| a.map(|cell| cell.ink) == b.map(|cell| cell.ink)) {
                let corners = (
                    (self.x.edge(column), bottom),
                    (self.x.edge(column + run.len()), top),
                );
                shapes.extend(run[0].map(|cell| Shape::Box(corners.0, corners.1, cell.ink)));
                column += run.len();
            }
            for (column, cell) in cells
                .iter()
                .enumerate()
                .filter_map(|(column, cell)| Some((column, (*cell)?)))
            {
                let middle = (
                    self.x.edge(column).midpoint(self.x.edge(column + 1)),
                    bottom.midpoint(top),
                );
                if cell.marked {
                    marks.push(Shape::Ring(middle));
                } else if numbered {
                    marks.push(Shape::Number(middle, cell.value, cell.ink));
                }
            }
        }
        shapes.append(&mut marks);
        Panel {
            caption,
            x: self.x,
            y: self.y,
            tiled: true,
            shapes,
        }
    }
}
