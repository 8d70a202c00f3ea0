//! A panel of bars.

use grundy_core::Result;

use crate::axis::{Axis, Dimension, Extent, HALF_CELL};
use crate::figure::{Ink, Mark, Panel, Point};

/// Any more would be too thin to tell apart.
pub(crate) const MOST_BARS: usize = 150;
/// The share of its bin that a bar leaves free on each side.
const GAP: f64 = 0.1;

/// A bar for each bin of x, as high as the sum of the `heights` that fall in it.
///
/// A bar that stands for 0 alone is in `zero_ink`.
pub(crate) fn bars(
    x_label: &str,
    y_label: &str,
    heights: &[Point],
    zero_ink: Ink,
) -> Result<Panel> {
    let places = Extent::of(heights.iter().map(|point| point.x));
    let x = Axis::new(Dimension::new(x_label, places), MOST_BARS)?;
    let mut totals = vec![0.0; x.bins()];
    for point in heights {
        totals[x.bin(point.x)] += point.y;
    }
    let marks = (0..x.bins())
        .filter(|&bin| totals[bin] != 0.0)
        .map(|bin| bar(&x, bin, totals[bin], zero_ink))
        .collect();
    let reach = Extent::of(totals.into_iter().chain([0.0]));
    let y = Axis::unbinned(Dimension::new(y_label, reach))?;
    Ok(Panel::new(x, y, marks))
}

fn bar(x: &Axis, bin: usize, height: f64, zero_ink: Ink) -> Mark {
    let left = x.edge(bin);
    let right = x.edge(bin + 1);
    let is_zero_alone = left == -HALF_CELL && right == HALF_CELL;
    let gap = GAP * x.bin_width;
    Mark::Rectangle(
        Point::new(left + gap, 0.0),
        Point::new(right - gap, height),
        if is_zero_alone { zero_ink } else { Ink::Main },
    )
}
