//! One quantity against another, as points. Any table can have this chart.

use grundy_core::{Result, Setting};

use crate::axis::{Dimension, Extent};
use crate::figure::{Figure, Point};
use crate::panels::{Layer, Points};
use crate::quantity::{self, Quantity};
use crate::subject::{PREPERIOD, Subject};

/// Heights that span a greater ratio than this are counts that grow exponentially.
/// On a linear axis they would show as one point and a flat line.
const GREATEST_LINEAR_RATIO: f64 = 1e15;

/// Against the formula that the user gave.
pub(super) fn attempt_chosen_x(subject: &Subject) -> Result<Option<Figure>> {
    let Some(text) = &subject.options.x else {
        return Ok(None);
    };
    let x = Quantity::new(subject.rows, text).map_err(|error| error.at(Setting::X))?;
    against(subject, &x).map(Some)
}

/// The games of a sweep's summary, against their preperiods.
pub(super) fn attempt_summary(subject: &Subject) -> Result<Option<Figure>> {
    if !subject.has_column(PREPERIOD) {
        return Ok(None);
    }
    against(subject, &Quantity::new(subject.rows, PREPERIOD)?).map(Some)
}

/// For a table that no other chart suits.
pub(super) fn against_first_column(subject: &Subject) -> Result<Figure> {
    let first = &subject.schema().names[0];
    against(subject, &Quantity::new(subject.rows, first)?)
}

pub(super) fn against(subject: &Subject, x: &Quantity) -> Result<Figure> {
    let quantities = [x, &subject.y, &subject.loses];
    let [x_extent, y_extent, _] = quantity::extents(subject.rows, quantities)?;
    let scale = Scale::suiting(y_extent);
    let mut points = Points::new(x.over(x_extent), scale.dimension(&subject.y, y_extent))?;
    quantity::visit(subject.rows, quantities, |[x, y, loses]| {
        let point = Point::new(x, scale.height(y));
        points.add(point, Layer::accent_if(loses != 0.0));
    })?;
    Ok(Figure {
        panels: vec![points.panel()],
        legend: subject.outcome_legend(),
        ..Figure::default()
    })
}

/// How numbers become heights.
#[derive(Clone, Copy)]
enum Scale {
    Linear,
    Logarithmic,
}

impl Scale {
    fn suiting(extent: Extent) -> Self {
        if extent.low > 0.0 && extent.high > GREATEST_LINEAR_RATIO * extent.low {
            Self::Logarithmic
        } else {
            Self::Linear
        }
    }

    fn height(self, number: f64) -> f64 {
        match self {
            Self::Linear => number,
            Self::Logarithmic => number.log10(),
        }
    }

    fn dimension(self, y: &Quantity, extent: Extent) -> Dimension {
        let heights = Extent::new(self.height(extent.low), self.height(extent.high));
        match self {
            Self::Linear => y.over(heights),
            Self::Logarithmic => Dimension::new(format!("log10 of {}", y.label), heights),
        }
    }
}
