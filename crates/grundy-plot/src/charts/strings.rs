//! A table of strings: how the values are distributed, and how many of each length lose.

use std::collections::BTreeMap;

use grundy_core::Result;

use crate::axis::{Axis, Dimension, Extent, HALF_CELL};
use crate::figure::{Figure, Ink, Key, Mark, Panel, Point};
use crate::panels::{self, MOST_BARS};
use crate::quantity::{self, Quantity};
use crate::subject::Subject;

const PERCENT: Extent = Extent::new(0.0, 100.0);

/// The strings of one length.
#[derive(Default)]
struct Tally {
    losing: f64,
    all: f64,
}

pub(super) fn attempt(subject: &Subject) -> Result<Option<Figure>> {
    if subject.schema().string.is_none() || subject.goal().is_none() {
        return Ok(None);
    }
    let length = Quantity::new(subject.rows, "length")?;
    let quantities = [&subject.y, &length, &subject.loses];
    let [values, lengths, _] = quantity::extents(subject.rows, quantities)?;
    let values = Axis::new(subject.y.over(values), MOST_BARS)?;

    let mut by_value = vec![0.0; values.bins()];
    let mut by_length: BTreeMap<u64, Tally> = BTreeMap::new();
    quantity::visit(subject.rows, quantities, |[value, length, loses]| {
        by_value[values.bin(value)] += 1.0;
        let tally = by_length.entry(length as u64).or_default();
        tally.losing += loses;
        tally.all += 1.0;
    })?;

    // A bar of any other quantity mixes winning and losing strings.
    let (zero_ink, bars_key) = if subject.shows_own_values() {
        (Ink::Accent, Key::winning())
    } else {
        (Ink::Main, Key::new(Ink::Main, "all strings"))
    };
    Ok(Some(Figure {
        panels: vec![
            distribution(&values, &by_value, zero_ink)?,
            losing_share(length.over(lengths), &by_length)?,
        ],
        legend: vec![bars_key, Key::losing()],
        ..Figure::default()
    }))
}

/// `counts` has the number of strings in each bin of `values`.
fn distribution(values: &Axis, counts: &[f64], zero_ink: Ink) -> Result<Panel> {
    let mut heights: Vec<Point> = counts
        .iter()
        .enumerate()
        .map(|(bin, &count)| Point::new(values.edge(bin) + HALF_CELL, count))
        .collect();
    // With this the bars reach the greatest value, and so have the same bins as `values`.
    heights.push(Point::new(values.extent.high, 0.0));
    let panel = panels::bars(&values.label, "strings", &heights, zero_ink)?;
    Ok(panel.captioned("Distribution"))
}

fn losing_share(lengths: Dimension, by_length: &BTreeMap<u64, Tally>) -> Result<Panel> {
    let shares: Vec<Point> = by_length
        .iter()
        .map(|(&length, tally)| Point::new(length as f64, 100.0 * tally.losing / tally.all))
        .collect();
    let dots = shares.iter().map(|&share| Mark::Dot(share, Ink::Accent));
    let line = Mark::Line(shares.clone(), Ink::Accent);
    let x = Axis::unbinned(lengths)?;
    let y = Axis::unbinned(Dimension::new("losing strings (%)", PERCENT))?;
    let panel = Panel::new(x, y, dots.chain([line]).collect());
    Ok(panel.captioned("Losing share by length"))
}
