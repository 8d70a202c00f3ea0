//! The bar that tells which number each colour stands for.

use plotters::prelude::{ChartBuilder, Color, DrawingBackend, Rectangle};

use super::labels;
use super::pen::{AXIS_LABEL_TYPE, Area, Drawn, Pen, TICK_LENGTH, TICK_TYPE};
use crate::axis::{Dimension, HALF_CELL};
use crate::figure::Ink;

/// These bring the ends of the bar about level with those of a panel's axis.
const TOP_MARGIN: i32 = 10;
const BOTTOM_MARGIN: i32 = 56;
const LEFT_MARGIN: i32 = 8;
/// The room to its right, for its ticks and its label.
const LABELS_WIDTH: i32 = 92;

/// Each whole number has a stripe of its own, until there are enough to look continuous.
const MOST_STRIPES: f64 = 100.0;
/// Each whole number has a tick too, within these bounds.
const FEWEST_TICKS: f64 = 2.0;
const MOST_TICKS: f64 = 8.0;

pub(super) fn draw<B: DrawingBackend>(area: &Area<B>, scale: &Dimension, pen: &Pen) -> Drawn<B> {
    let foot = scale.extent.low - HALF_CELL;
    let height = scale.extent.cells();
    let mut bar = ChartBuilder::on(area)
        .margin_top(pen.pixels(TOP_MARGIN))
        .margin_bottom(pen.pixels(BOTTOM_MARGIN))
        .margin_left(pen.pixels(LEFT_MARGIN))
        .right_y_label_area_size(pen.pixels(LABELS_WIDTH))
        .build_cartesian_2d(0.0..1.0, foot..foot + height)?;

    let stripes = height.min(MOST_STRIPES);
    let edge = |stripe: usize| foot + height * stripe as f64 / stripes;
    bar.draw_series((0..stripes as usize).map(|stripe| {
        let bottom = edge(stripe);
        let top = edge(stripe + 1);
        let colour = pen.colour(Ink::Scaled(bottom.midpoint(top)));
        Rectangle::new([(0.0, bottom), (1.0, top)], colour.filled())
    }))?;

    bar.configure_mesh()
        .disable_mesh()
        .disable_x_axis()
        .y_desc(labels::y_label(&scale.label, pen.size))
        .y_labels(height.clamp(FEWEST_TICKS, MOST_TICKS) as usize)
        .y_label_formatter(&|&number| labels::tick(number, scale.extent))
        .label_style(pen.font(TICK_TYPE))
        .axis_desc_style(pen.font(AXIS_LABEL_TYPE))
        .set_all_tick_mark_size(pen.pixels(TICK_LENGTH))
        .draw()
}
