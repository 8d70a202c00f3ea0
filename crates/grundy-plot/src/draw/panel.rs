//! A panel's caption, axes and grid.

use std::ops::Range;

use plotters::prelude::{ChartBuilder, ChartContext, DrawingBackend, RGBColor, WHITE};

use super::labels;
use super::marks::{self, Coordinates};
use super::pen::{AXIS_LABEL_TYPE, Area, CHARACTER_WIDTH, Drawn, Pen, TICK_LENGTH, TICK_TYPE};
use crate::axis::{Axis, HALF_CELL};
use crate::figure::{Backdrop, Panel};

const MARGIN: i32 = 6;
/// Half of the last tick's label hangs over the end of the x axis.
const RIGHT_MARGIN: i32 = 20;
/// The room under the x axis, for its ticks and its label.
const X_LABELS_HEIGHT: i32 = 46;
/// The room beside the y axis, apart from that for the digits of its ticks.
const Y_LABELS_WIDTH: i32 = 38;

const CAPTION_TYPE: f64 = 17.0;
/// As many as fit over half of a picture of the standard size.
const CAPTION_CHARACTERS: usize = 56;
const GRID_COLOUR: RGBColor = RGBColor(235, 235, 235);

/// An axis goes on past its marks by this share of its span, and by a little over half a cell.
const PADDING_SHARE: f64 = 0.02;
const LEAST_PADDING: f64 = 0.6;

/// The most ticks on an axis, and the most where they are short of room.
const MOST_TICKS: f64 = 11.0;
const MOST_CRAMPED_TICKS: f64 = 7.0;
/// From here on the label of a tick is long.
const FIRST_LONG_TICK: f64 = 1e6;

/// Whether a panel has the picture to itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Company {
    Alone,
    AmongOthers,
}

pub(super) fn draw<B: DrawingBackend>(
    area: &Area<B>,
    panel: &Panel,
    company: Company,
    pen: &Pen,
) -> Drawn<B> {
    let y_labels_width = Y_LABELS_WIDTH + CHARACTER_WIDTH * longest_tick(&panel.y) as i32;
    let mut builder = ChartBuilder::on(area);
    builder
        .margin(pen.pixels(MARGIN))
        .margin_right(pen.pixels(RIGHT_MARGIN))
        .x_label_area_size(pen.pixels(X_LABELS_HEIGHT))
        .y_label_area_size(pen.pixels(y_labels_width));
    if let Some(caption) = &panel.caption {
        let caption = labels::printable(caption, pen.size.room_across(CAPTION_CHARACTERS));
        builder.caption(caption, pen.font(CAPTION_TYPE));
    }
    let x_range = padded(&panel.x, panel.backdrop);
    let y_range = padded(&panel.y, panel.backdrop);
    let mut plot = builder.build_cartesian_2d(x_range, y_range)?;
    draw_axes(&mut plot, panel, company, pen)?;
    marks::draw(plot.plotting_area(), panel, pen)
}

fn draw_axes<B: DrawingBackend>(
    plot: &mut ChartContext<B, Coordinates>,
    panel: &Panel,
    company: Company,
    pen: &Pen,
) -> Drawn<B> {
    let x_tick = |&number: &f64| labels::tick(number, panel.x.extent);
    let y_tick = |&number: &f64| labels::tick(number, panel.y.extent);
    let mut mesh = plot.configure_mesh();
    mesh.x_desc(labels::x_label(&panel.x.label, pen.size))
        .y_desc(labels::y_label(&panel.y.label, pen.size))
        .x_labels(most_ticks(&panel.x, company))
        .y_labels(most_ticks(&panel.y, company))
        .x_label_formatter(&x_tick)
        .y_label_formatter(&y_tick)
        .label_style(pen.font(TICK_TYPE))
        .axis_desc_style(pen.font(AXIS_LABEL_TYPE))
        .set_all_tick_mark_size(pen.pixels(TICK_LENGTH))
        .max_light_lines(0)
        .bold_line_style(GRID_COLOUR)
        .light_line_style(WHITE);
    if panel.backdrop == Backdrop::Blank {
        mesh.disable_mesh();
    }
    mesh.draw()
}

/// The numbers from one end of the drawn axis to the other.
fn padded(axis: &Axis, backdrop: Backdrop) -> Range<f64> {
    let padding = match backdrop {
        Backdrop::Grid => (axis.extent.span() * PADDING_SHARE).max(LEAST_PADDING),
        Backdrop::Blank => HALF_CELL,
    };
    axis.extent.low - padding..axis.extent.high + padding
}

/// The characters in the label of an axis's longest tick, which is at one of its ends.
fn longest_tick(axis: &Axis) -> usize {
    let length_at = |end: f64| labels::tick(end.round(), axis.extent).len();
    length_at(axis.extent.low).max(length_at(axis.extent.high))
}

fn most_ticks(axis: &Axis, company: Company) -> usize {
    let is_cramped = company == Company::AmongOthers || axis.extent.high >= FIRST_LONG_TICK;
    let room = if is_cramped {
        MOST_CRAMPED_TICKS
    } else {
        MOST_TICKS
    };
    // Given room for many more ticks than whole numbers, plotters would put some between them.
    let needed = axis.extent.span() + 2.0;
    needed.min(room) as usize
}
