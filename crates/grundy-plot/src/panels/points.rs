//! A panel of points.

use grundy_core::Result;

use crate::axis::{Axis, Dimension, HALF_CELL};
use crate::figure::{Ink, Mark, Panel, Point};

/// The most bins across and down. A bin is then two or three pixels each way.
const MOST_COLUMNS: usize = 400;
const MOST_ROWS: usize = 200;
/// More dots than this would run together, so the bins of such a layer are filled instead.
const MOST_DOTS: usize = 3000;

/// Points that stand out are kept apart, so that the ordinary ones cannot hide them.
#[derive(Clone, Copy)]
pub(crate) enum Layer {
    Main,
    Accent,
}

impl Layer {
    /// From the bottom up.
    const ALL: [Self; 2] = [Self::Main, Self::Accent];

    pub fn accent_if(stands_out: bool) -> Self {
        if stands_out { Self::Accent } else { Self::Main }
    }

    fn ink(self) -> Ink {
        match self {
            Self::Main => Ink::Main,
            Self::Accent => Ink::Accent,
        }
    }
}

/// Points in bins. Each bin keeps the first point that it gets in each layer.
pub(crate) struct Points {
    x: Axis,
    y: Axis,
    /// Column after column.
    bins: Vec<[Option<Point>; Layer::ALL.len()]>,
}

impl Points {
    pub fn new(x: Dimension, y: Dimension) -> Result<Self> {
        let x = Axis::new(x, MOST_COLUMNS)?;
        let y = Axis::new(y, MOST_ROWS)?;
        let bins = vec![Default::default(); x.bins() * y.bins()];
        Ok(Self { x, y, bins })
    }

    pub fn add(&mut self, point: Point, layer: Layer) {
        let place = self.place(self.x.bin(point.x), self.y.bin(point.y));
        self.bins[place][layer as usize].get_or_insert(point);
    }

    pub fn panel(self) -> Panel {
        let layers = Layer::ALL.into_iter();
        let marks = layers.flat_map(|layer| self.marks(layer)).collect();
        Panel::new(self.x, self.y, marks)
    }

    fn place(&self, column: usize, row: usize) -> usize {
        column * self.y.bins() + row
    }

    fn marks(&self, layer: Layer) -> Vec<Mark> {
        let points = self.bins.iter().filter_map(|bin| bin[layer as usize]);
        if points.clone().count() <= MOST_DOTS {
            points.map(|point| Mark::Dot(point, layer.ink())).collect()
        } else {
            let rows = 0..self.y.bins();
            rows.flat_map(|row| self.strips(row, layer)).collect()
        }
    }

    /// A strip over each run of occupied bins in `row`.
    fn strips(&self, row: usize, layer: Layer) -> Vec<Mark> {
        // Where rows are tall, a thin strip reads as points. A full one would read as a bar.
        let half_thickness = self.y.extent.cells() / MOST_ROWS as f64;
        let inset = (HALF_CELL - half_thickness).max(0.0);
        let bottom = self.y.edge(row) + inset;
        let top = self.y.edge(row + 1) - inset;

        let occupied: Vec<bool> = (0..self.x.bins())
            .map(|column| self.bins[self.place(column, row)][layer as usize].is_some())
            .collect();
        let mut strips = Vec::new();
        let mut start = 0;
        for run in occupied.chunk_by(|a, b| a == b) {
            let end = start + run.len();
            if run[0] {
                let from = Point::new(self.x.edge(start), bottom);
                let to = Point::new(self.x.edge(end), top);
                strips.push(Mark::Rectangle(from, to, layer.ink()));
            }
            start = end;
        }
        strips
    }
}
