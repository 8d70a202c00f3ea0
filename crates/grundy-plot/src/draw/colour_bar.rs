//! The bar that tells which number each colour stands for.

use super::axes::{STROKE, TICK_LENGTH, TICK_ROOM};
use super::canvas::{Anchor, Canvas, Rectangle};
use super::text::{LABEL, LEADING, Line};
use super::ticks::{self, Tick};
use crate::axis::{Extent, HALF_CELL};
use crate::figure::{ColourBar, Ramp};
use crate::palette::Colour;

/// From the boards to the bar, and across it.
const GAP: f64 = 8.0;
const THICKNESS: f64 = 24.0;
/// Beside a board that is thin, it is still this high.
const LEAST_HEIGHT: f64 = 150.0;
/// Its label may be this much longer than it is.
const SPILL: f64 = 110.0;
/// Each whole number has a stripe of its own, until there are enough to look continuous.
const MOST_STRIPES: f64 = 120.0;

fn ticks(bar: &ColourBar, height: f64) -> Vec<Tick> {
    match bar.ramp {
        Ramp::Density => ticks::down_finely(bar.dimension.extent, height),
        Ramp::Full | Ramp::OnPale => ticks::down(bar.dimension.extent, height),
    }
}

fn ticks_width(bar: &ColourBar) -> f64 {
    let finest = ticks(bar, f64::INFINITY);
    finest
        .iter()
        .map(|tick| tick.label.width())
        .fold(0.0, f64::max)
}

/// With its ticks and its label.
pub(super) fn width(bar: &ColourBar) -> f64 {
    GAP + THICKNESS + TICK_ROOM + ticks_width(bar) + LABEL * LEADING + GAP
}

/// The place of the bar, to the right of `boards`.
pub(super) fn beside(boards: Rectangle) -> Rectangle {
    let middle = [boards.right() + GAP + THICKNESS / 2.0, boards.middle()[1]];
    let mut bar = Rectangle::around(middle, THICKNESS, boards.height.max(LEAST_HEIGHT));
    bar.top = bar.top.max(boards.top - LABEL);
    bar
}

pub(super) fn draw(canvas: &mut Canvas, bar: &ColourBar, frame: Rectangle) {
    let extent = bar.dimension.extent;
    let (ends, stripes) = match bar.ramp {
        Ramp::Density => (extent, MOST_STRIPES),
        Ramp::Full | Ramp::OnPale => (
            Extent::new(extent.low - HALF_CELL, extent.high + HALF_CELL),
            extent.cells().min(MOST_STRIPES),
        ),
    };
    let level = |share: f64| frame.bottom() - share * frame.height;
    canvas.seamlessly(|canvas| {
        for stripe in 0..stripes as usize {
            let [from, to] = [stripe, stripe + 1].map(|edge| edge as f64 / stripes);
            let ink = bar.ink(ends.low + from.midpoint(to) * ends.span());
            let stripe = Rectangle::between([frame.left, level(from)], [frame.right(), level(to)]);
            canvas.rectangle(stripe, canvas.colour(ink));
        }
    });
    canvas.outline(frame, Colour::BLACK, STROKE);

    let right = frame.right();
    for tick in ticks(bar, frame.height) {
        let y = level((tick.number - ends.low) / ends.span());
        canvas.line(
            &[[right, y], [right + TICK_LENGTH, y]],
            Colour::BLACK,
            STROKE,
        );
        canvas.text(&tick.label, [right + TICK_ROOM, y], Anchor::Start);
    }
    let label = Line::within(&bar.dimension.label, LABEL, frame.height + SPILL);
    let x = right + TICK_ROOM + ticks_width(bar) + LABEL;
    canvas.text(&label, [x, frame.middle()[1]], Anchor::Upright);
}
