//! The preperiod, the period and the saltus of each row of a game, as `period` tabulates them.

use grundy_core::{Result, reject, words};

use crate::axis::Extent;
use crate::figure::{Figure, Ink, Key, Panel, Point};
use crate::panels::{Layer, Points};
use crate::quantity::{self, Quantity};
use crate::subject::Subject;

/// The columns before this one fix the row.
const STATUS: &str = "status";
const PARTS: [&str; 3] = ["preperiod", "period", "saltus"];

pub(super) fn attempt(subject: &Subject) -> Result<Option<Figure>> {
    let rows = subject.rows;
    let is_of_rows =
        PARTS.iter().all(|part| subject.has_column(part)) && !subject.has_column("game");
    let fixed = subject.schema().place(STATUS).unwrap_or(0);
    if !is_of_rows || fixed == 0 || subject.options.y.is_some() {
        return Ok(None);
    }
    // Of several fixed columns, the one with the widest range is the axis.
    let mut columns = Vec::new();
    for column in 0..fixed {
        let quantity = Quantity::column(rows, column)?;
        let [extent] = quantity::extents(rows, [&quantity])?;
        columns.push((quantity, extent));
    }
    columns.sort_by(|(_, first), (_, second)| second.span().total_cmp(&first.span()));
    let (x, extent) = &columns[0];
    let mut notes: Vec<String> = columns[1..].iter().map(note_on).collect();

    let count = |status: &str| -> Result<u64> {
        let has_it = Quantity::new(rows, &format!("status == '{status}'"))?;
        let mut count = 0;
        quantity::visit(rows, [&has_it], |[has_it]| count += has_it as u64)?;
        Ok(count)
    };
    let mut legend = Vec::new();
    for (ink, status) in [(Ink::Main, "proved"), (Ink::Accent, "observed")] {
        legend.extend((count(status)? > 0).then(|| Key::new(ink, status)));
    }
    if legend.is_empty() {
        reject!("no row has a period, so there is nothing to chart");
    }
    if let open @ 1.. = count("none")? {
        notes.push(format!(
            "no period shows on {}",
            words::counted(open, "row")
        ));
    }
    let panels = PARTS.iter().map(|part| panel(subject, x, *extent, part));
    Ok(Some(Figure {
        notes,
        panels: panels.collect::<Result<_>>()?,
        legend,
        ..Figure::default()
    }))
}

fn note_on((column, extent): &(Quantity, Extent)) -> String {
    match extent.span() {
        0.0 => format!("{} = {}", column.label, extent.low),
        _ => format!(
            "a dot for each {} from {} to {}",
            column.label, extent.low, extent.high
        ),
    }
}

fn panel(subject: &Subject, x: &Quantity, x_extent: Extent, part: &str) -> Result<Panel> {
    let y = Quantity::new(subject.rows, part)?;
    let is_observed = Quantity::new(subject.rows, "status != 'proved'")?;
    let [mut y_extent] = quantity::extents(subject.rows, [&y])?;
    y_extent.include(0.0);
    let mut points = Points::new(x.over(x_extent), y.over(y_extent))?;
    quantity::visit(
        subject.rows,
        [x, &y, &is_observed],
        |[x, y, is_observed]| {
            points.add(Point::new(x, y), Layer::accent_if(is_observed != 0.0));
        },
    )?;
    Ok(points.panel())
}
