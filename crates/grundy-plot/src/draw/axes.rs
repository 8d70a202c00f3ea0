//! A panel's caption, axes and grid.

use super::canvas::{Anchor, Canvas, Rectangle};
use super::text::{LABEL, LEADING, Line, NOTE, TICK};
use super::ticks::{self, Tick};
use crate::axis::{Axis, Extent, HALF_CELL};
use crate::figure::{Edge, Panel, Point};
use crate::palette::Colour;

pub(super) const STROKE: f64 = 1.5;
pub(super) const TICK_LENGTH: f64 = 7.0;
/// From an axis to the labels of its ticks.
pub(super) const TICK_ROOM: f64 = 13.0;
/// Above a panel that has a caption.
pub(super) const CAPTION: f64 = NOTE * LEADING + 8.0;
const GRID_COLOUR: Colour = Colour([0xe0; 3]);
/// A caption or a label may be this much longer than its panel is.
const SPILL: f64 = 24.0;
/// Beside a board that is thin, a label may still be this long.
const LEAST_LABEL_ROOM: f64 = 200.0;

/// An axis goes on past its marks by this share of its span, and by a little over half a cell.
const PADDING_SHARE: f64 = 0.02;
const LEAST_PADDING: f64 = 0.6;

/// The room of one panel, and which of its axes are labelled.
pub(super) struct Place {
    pub frame: Rectangle,
    pub has_x_labels: bool,
    pub has_y_labels: bool,
}

/// The map from the numbers of a panel's axes to the page.
pub(super) struct Field {
    pub frame: Rectangle,
    /// The numbers at its edges.
    x: Extent,
    y: Extent,
    first_row: Edge,
    x_ticks: Vec<Tick>,
    y_ticks: Vec<Tick>,
}

impl Field {
    pub fn new(panel: &Panel, frame: Rectangle) -> Self {
        let edges = |axis: &Axis| {
            let Extent { low, high } = axis.extent;
            let padding = (axis.extent.span() * PADDING_SHARE).max(LEAST_PADDING);
            match panel.board {
                Some(_) => Extent::new(
                    low - HALF_CELL,
                    low - HALF_CELL + axis.bins() as f64 * axis.bin_width,
                ),
                None => Extent::new(low - padding, high + padding),
            }
        };
        Self {
            frame,
            x: edges(&panel.x),
            y: edges(&panel.y),
            first_row: panel
                .board
                .as_ref()
                .map_or(Edge::Bottom, |board| board.first_row),
            x_ticks: ticks::across(panel.x.extent, frame.width),
            y_ticks: ticks::down(panel.y.extent, frame.height),
        }
    }

    fn across(&self, x: f64) -> f64 {
        self.frame.left + self.frame.width * ((x - self.x.low) / self.x.span()).clamp(0.0, 1.0)
    }

    fn down(&self, y: f64) -> f64 {
        let length = self.frame.height * ((y - self.y.low) / self.y.span()).clamp(0.0, 1.0);
        match self.first_row {
            Edge::Bottom => self.frame.bottom() - length,
            Edge::Top => self.frame.top + length,
        }
    }

    pub fn place(&self, point: Point) -> [f64; 2] {
        [self.across(point.x), self.down(point.y)]
    }
}

pub(super) fn draw_grid(canvas: &mut Canvas, field: &Field) {
    let frame = field.frame;
    for x in field.x_ticks.iter().map(|tick| field.across(tick.number)) {
        canvas.line(&[[x, frame.top], [x, frame.bottom()]], GRID_COLOUR, 1.0);
    }
    for y in field.y_ticks.iter().map(|tick| field.down(tick.number)) {
        canvas.line(&[[frame.left, y], [frame.right(), y]], GRID_COLOUR, 1.0);
    }
}

pub(super) fn draw(canvas: &mut Canvas, panel: &Panel, field: &Field, place: &Place) {
    let frame = field.frame;
    // The line lies outside the frame, so that it covers no cell.
    let outside = Rectangle::around(frame.middle(), frame.width + STROKE, frame.height + STROKE);
    canvas.outline(outside, Colour::BLACK, STROKE);
    if let Some(caption) = &panel.caption {
        let line = Line::within(caption, NOTE, frame.width + SPILL);
        canvas.text(
            &line,
            [frame.middle()[0], frame.top - CAPTION / 2.0],
            Anchor::Middle,
        );
    }
    if place.has_x_labels {
        draw_x_axis(canvas, &panel.x, field);
    }
    if place.has_y_labels {
        draw_y_axis(canvas, &panel.y, field);
    }
}

fn label(axis: &Axis, length: f64) -> Line {
    Line::within(&axis.label, LABEL, (length + SPILL).max(LEAST_LABEL_ROOM))
}

fn draw_x_axis(canvas: &mut Canvas, axis: &Axis, field: &Field) {
    let bottom = field.frame.bottom();
    for tick in &field.x_ticks {
        let x = field.across(tick.number);
        canvas.line(
            &[[x, bottom], [x, bottom + TICK_LENGTH]],
            Colour::BLACK,
            STROKE,
        );
        canvas.text(
            &tick.label,
            [x, bottom + TICK_ROOM + TICK / 2.0],
            Anchor::Middle,
        );
    }
    let level = bottom + TICK_ROOM + (TICK + LABEL / 3.0) * LEADING;
    canvas.text(
        &label(axis, field.frame.width),
        [field.frame.middle()[0], level],
        Anchor::Middle,
    );
}

fn draw_y_axis(canvas: &mut Canvas, axis: &Axis, field: &Field) {
    let left = field.frame.left;
    for tick in &field.y_ticks {
        let y = field.down(tick.number);
        canvas.line(&[[left - TICK_LENGTH, y], [left, y]], Colour::BLACK, STROKE);
        canvas.text(&tick.label, [left - TICK_ROOM, y], Anchor::End);
    }
    let x = left - TICK_ROOM - ticks::widest(axis.extent) - LABEL;
    canvas.text(
        &label(axis, field.frame.height),
        [x, field.frame.middle()[1]],
        Anchor::Upright,
    );
}
