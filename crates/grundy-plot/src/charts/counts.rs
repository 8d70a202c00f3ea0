//! How many positions have each value or outcome, as bars.

use grundy_core::Result;
use grundy_enumerate::{COUNT, GRUNDY, OUTCOME};

use crate::figure::{Figure, Ink, Point};
use crate::panels;
use crate::quantity::{self, Quantity};
use crate::subject::Subject;

pub(super) fn attempt(subject: &Subject) -> Result<Option<Figure>> {
    let rows = subject.rows;
    let names = &subject.schema().names;
    let x = if *names == [GRUNDY, COUNT] {
        Quantity::grundy_value(rows)?
    } else if *names == [OUTCOME, COUNT] {
        Quantity::outcome(rows)?
    } else {
        return Ok(None);
    };
    let quantities = [&x, &subject.y];
    // The bars find their own extents, but this refuses a table without rows.
    quantity::extents(rows, quantities)?;
    let mut heights = Vec::new();
    quantity::visit(rows, quantities, |[x, y]| heights.push(Point::new(x, y)))?;
    let panel = panels::bars(&x.label, &subject.y.label, &heights, Ink::Accent)?;
    Ok(Some(Figure {
        panels: vec![panel],
        legend: subject.outcome_legend(),
        ..Figure::default()
    }))
}
