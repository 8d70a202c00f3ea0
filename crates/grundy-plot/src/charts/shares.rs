//! A table of strings, partitions or graphs: how the values are distributed, and how many of each
//! size lose.

use std::collections::BTreeMap;

use grundy_core::Result;

use crate::axis::{Axis, Dimension, Extent, HALF_CELL};
use crate::figure::{Figure, Ink, Key, Mark, Panel, Point};
use crate::panels::{self, MOST_BARS};
use crate::quantity::{self, Quantity};
use crate::subject::Subject;

const PERCENT: Extent = Extent::new(0.0, 100.0);

/// The positions of one size.
#[derive(Default)]
struct Tally {
    losing: f64,
    all: f64,
}

/// What the positions of a table are called, and the formula for the size of one.
struct Kind {
    plural: &'static str,
    size: &'static str,
}

impl Kind {
    fn of(subject: &Subject) -> Result<Option<Self>> {
        let schema = subject.schema();
        let kind = |plural, size| Ok(Some(Self { plural, size }));
        if schema.string.is_some() {
            return kind("strings", "length");
        }
        if schema.partition().is_some() {
            return kind("partitions", "n");
        }
        // The graphs of a family have their sizes as coordinates.
        if schema.graph().is_none() || !subject.family_sizes.is_empty() {
            return Ok(None);
        }
        let [vertices] =
            quantity::extents(subject.rows, [&Quantity::new(subject.rows, "vertices")?])?;
        kind(
            "graphs",
            if vertices.span() > 0.0 {
                "vertices"
            } else {
                "edges"
            },
        )
    }
}

pub(super) fn attempt(subject: &Subject) -> Result<Option<Figure>> {
    let (Some(_), Some(kind)) = (subject.goal(), Kind::of(subject)?) else {
        return Ok(None);
    };
    let size = Quantity::new(subject.rows, kind.size)?;
    let quantities = [&subject.y, &size, &subject.loses];
    let [values, sizes, _] = quantity::extents(subject.rows, quantities)?;
    let values = Axis::new(subject.y.over(values), MOST_BARS)?;

    let mut by_value = vec![0.0; values.bins()];
    let mut by_size: BTreeMap<u64, Tally> = BTreeMap::new();
    quantity::visit(subject.rows, quantities, |[value, size, loses]| {
        by_value[values.bin(value)] += 1.0;
        let tally = by_size.entry(size as u64).or_default();
        tally.losing += loses;
        tally.all += 1.0;
    })?;

    // A bar of any other quantity mixes winning and losing positions.
    let (zero_ink, bars_key) = if subject.shows_own_values() {
        (Ink::Accent, Key::winning())
    } else {
        (
            Ink::Main,
            Key::new(Ink::Main, format!("all {}", kind.plural)),
        )
    };
    Ok(Some(Figure {
        panels: vec![
            distribution(&kind, &values, &by_value, zero_ink)?,
            losing_share(&kind, size.over(sizes), &by_size)?,
        ],
        legend: vec![bars_key, Key::losing()],
        ..Figure::default()
    }))
}

/// `counts` has the number of positions in each bin of `values`.
fn distribution(kind: &Kind, values: &Axis, counts: &[f64], zero_ink: Ink) -> Result<Panel> {
    let mut heights: Vec<Point> = counts
        .iter()
        .enumerate()
        .map(|(bin, &count)| Point::new(values.edge(bin) + HALF_CELL, count))
        .collect();
    // With this the bars reach the greatest value, and so have the same bins as `values`.
    heights.push(Point::new(values.extent.high, 0.0));
    let panel = panels::bars(&values.label, kind.plural, &heights, zero_ink)?;
    Ok(panel.captioned("Distribution"))
}

fn losing_share(kind: &Kind, sizes: Dimension, by_size: &BTreeMap<u64, Tally>) -> Result<Panel> {
    let shares: Vec<Point> = by_size
        .iter()
        .map(|(&size, tally)| Point::new(size as f64, 100.0 * tally.losing / tally.all))
        .collect();
    let dots = shares.iter().map(|&share| Mark::Dot(share, Ink::Accent));
    let line = Mark::Line(shares.clone(), Ink::Accent);
    let x = Axis::unbinned(sizes)?;
    let y = Axis::unbinned(Dimension::new(
        format!("losing {} (%)", kind.plural),
        PERCENT,
    ))?;
    let panel = Panel::new(x, y, dots.chain([line]).collect());
    Ok(panel.captioned(format!("Losing share by {}", kind.size)))
}
