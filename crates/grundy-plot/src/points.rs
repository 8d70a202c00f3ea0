//! One quantity against another.

use grundy_core::Result;

use crate::axis::{Axis, Extent};
use crate::chart::{Ink, Panel, Point, Shape};

const COLUMNS: usize = 400;
const ROWS: usize = 200;
/// With more points than this, bins are filled instead.
const MOST_DOTS: usize = 3000;

/// Points, of which each bin keeps one ordinary and one that stands out.
pub(crate) struct Points {
    x: Axis,
    y: Axis,
    bins: Vec<[Option<Point>; 2]>,
}

impl Points {
    pub(crate) fn new(x: (&str, Extent), y: (&str, Extent)) -> Result<Self> {
        let (x, y) = (Axis::new(x.0, x.1, COLUMNS)?, Axis::new(y.0, y.1, ROWS)?);
        Ok(Self {
            bins: vec![[None; 2]; x.bins() * y.bins()],
            x,
            y,
        })
    }

    pub(crate) fn add(&mut self, point: Point, stands_out: bool) {
        let bin = self.x.bin(point.0) * self.y.bins() + self.y.bin(point.1);
        self.bins[bin][usize::from(stands_out)].get_or_insert(point);
    }

    pub(crate) fn panel(self) -> Panel {
        let mut shapes = Vec::new();
        for (layer, ink) in [Ink::Main, Ink::Accent].into_iter().enumerate() {
            let points = self.bins.iter().filter_map(|bin| bin[layer]);
            if points.clone().count() <= MOST_DOTS {
                shapes.extend(points.map(|point| Shape::Dot(point, ink)));
                continue;
            }
            // A thin bar at each value reads as a row of points; a full one would read as a histogram.
            let inset = (0.5 - (self.y.extent.span() + 1.0) / ROWS as f64).max(0.0);
            for row in 0..self.y.bins() {
                let filled: Vec<bool> = self
                    .bins
                    .iter()
                    .skip(row)
                    .step_by(self.y.bins())
                    .map(|bin| bin[layer].is_some())
                    .collect();
                let mut column = 0;
                for run in filled.chunk_by(|a, b| a == b) {
                    let corner = (self.x.edge(column), self.y.edge(row) + inset);
                    column += run.len();
                    shapes.extend(run[0].then(|| {
                        Shape::Box(
                            corner,
                            (self.x.edge(column), self.y.edge(row + 1) - inset),
                            ink,
                        )
                    }));
                }
            }
        }
        Panel {
            caption: String::new(),
            x: self.x,
            y: self.y,
            tiled: false,
            shapes,
        }
    }
}

/// Bars of the summed heights in each bin.
pub(crate) fn bars(
    x_label: &str,
    y_label: &str,
    heights: &[Point],
    zero_loses: bool,
) -> Result<Panel> {
    let x = Axis::new(
        x_label,
        Extent::of(heights.iter().map(|point| point.0)),
        150,
    )?;
    let mut totals = vec![0.0; x.bins()];
    heights
        .iter()
        .for_each(|&(place, height)| totals[x.bin(place)] += height);
    let bar = |(bin, &total): (usize, &f64)| {
        let (left, right) = (x.edge(bin), x.edge(bin + 1));
        let ink = if zero_loses && left == -0.5 && right == 0.5 {
            Ink::Accent
        } else {
            Ink::Main
        };
        Shape::Box(
            (left + 0.1 * x.step, 0.0),
            (right - 0.1 * x.step, total),
            ink,
        )
    };
    let shapes = totals
        .iter()
        .enumerate()
        .filter(|(_, total)| **total != 0.0)
        .map(bar)
        .collect();
    let y = Axis::new(
        y_label,
        Extent::of(totals.iter().copied().chain([0.0])),
        ROWS,
    )?;
    Ok(Panel {
        caption: String::new(),
        x,
        y,
        tiled: false,
        shapes,
    })
}
