//! Tables of strings: how the values are distributed, and how many strings of each length lose.

use std::collections::BTreeMap;

use grundy_core::Result;
use grundy_enumerate::Rows;

use crate::axis::{Axis, Extent};
use crate::chart::{Chart, Ink, Panel, Point, Shape};
use crate::numbers::{self, Quantity};
use crate::points;

pub(crate) fn chart(rows: &Rows, y: &Quantity, lose: &Quantity, zero_loses: bool) -> Result<Chart> {
    let length = Quantity::new(rows, "length")?;
    let quantities = [y, &length, lose];
    let extents = numbers::extents(rows, &quantities)?;
    let values = Axis::new(&y.label, extents[0], 150)?;
    let mut heights: Vec<Point> = (0..values.bins())
        .map(|bin| (values.edge(bin) + 0.5, 0.0))
        .collect();
    let mut by_length: BTreeMap<u64, (f64, f64)> = BTreeMap::new();
    numbers::visit(rows, &quantities, |row| {
        heights[values.bin(row[0])].1 += 1.0;
        let (losing, all) = by_length.entry(row[1] as u64).or_default();
        (*losing, *all) = (*losing + row[2], *all + 1.0);
    })?;
    heights.push((extents[0].high, 0.0));
    let distribution = Panel {
        caption: "Distribution".to_owned(),
        ..points::bars(&y.label, "strings", &heights, zero_loses)?
    };
    let shares: Vec<Point> = by_length
        .iter()
        .map(|(&length, (losing, all))| (length as f64, 100.0 * losing / all))
        .collect();
    let dots = shares.iter().map(|&point| Shape::Dot(point, Ink::Accent));
    let share = Panel {
        caption: "Losing share by length".to_owned(),
        x: Axis::new("length", extents[1], 400)?,
        y: Axis::new(
            "losing strings (%)",
            Extent {
                low: 0.0,
                high: 100.0,
            },
            101,
        )?,
        tiled: false,
        shapes: dots
            .chain([Shape::Line(shares.clone(), Ink::Accent)])
            .collect(),
    };
    let legend = vec![
        (
            Ink::Main,
            if zero_loses { "winning" } else { "all strings" }.to_owned(),
        ),
        (Ink::Accent, "losing".to_owned()),
    ];
    Ok(Chart {
        legend,
        ..Chart::new(vec![distribution, share])
    })
}
