//! The round numbers along an axis.

use grundy_core::words;

use super::text::{Line, TICK};
use crate::axis::Extent;

/// From here on the digits of neighbouring ticks would run together.
const FIRST_WITH_EXPONENT: f64 = 1e10;
/// A short axis has a tick for each whole number, and a longer one about half as many.
const MOST_TICKS: f64 = 13.0;
const MOST_ROUND_TICKS: f64 = 8.0;
/// The least room from the label of one tick to that of the next, beside it and above it.
const GAP_ACROSS: f64 = 22.0;
const PITCH_DOWN: f64 = 2.0 * TICK;

pub(super) struct Tick {
    pub number: f64,
    pub label: Line,
}

/// Whole numbers in `extent`, as many as fit along `length` units side by side.
pub(super) fn across(extent: Extent, length: f64) -> Vec<Tick> {
    spaced(extent, length, 1.0, widest(extent) + GAP_ACROSS)
}

/// The same, one above another.
pub(super) fn down(extent: Extent, length: f64) -> Vec<Tick> {
    spaced(extent, length, 1.0, PITCH_DOWN)
}

/// The same for an amount that need not be whole.
pub(super) fn down_finely(extent: Extent, length: f64) -> Vec<Tick> {
    let power = 10f64.powf((extent.span() / MOST_TICKS).log10().floor());
    spaced(
        extent,
        length,
        power.clamp(f64::MIN_POSITIVE, 1.0),
        PITCH_DOWN,
    )
}

/// The width of the longest label, which is that of one end.
pub(super) fn widest(extent: Extent) -> f64 {
    let width_at = |end: f64| label(end.round(), 1.0).width();
    width_at(extent.low).max(width_at(extent.high))
}

/// The multiples of the least round step, from `least_step` on, that puts them `pitch` units apart.
fn spaced(extent: Extent, length: f64, least_step: f64, pitch: f64) -> Vec<Tick> {
    let is_whole = least_step >= 1.0;
    let numbers = if is_whole {
        extent.cells()
    } else {
        extent.span()
    };
    let most = if is_whole && numbers <= MOST_TICKS {
        MOST_TICKS
    } else {
        MOST_ROUND_TICKS
    };
    let needed = (numbers * pitch / length.max(1.0)).max(extent.span() / most);
    let power = 10f64.powf(needed.max(least_step).log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
    let step = steps
        .into_iter()
        .find(|&step| step >= needed)
        .unwrap_or(10.0 * power);
    let multiples =
        (0..=MOST_TICKS as usize).map(|count| ((extent.low / step).ceil() + count as f64) * step);
    let mut numbers: Vec<f64> = multiples
        .take_while(|&number| number <= extent.high)
        .collect();
    if numbers.is_empty() {
        numbers.push(extent.low.ceil());
    }
    let tick = |number: f64| Tick {
        number,
        label: label(number, step),
    };
    numbers.into_iter().map(tick).collect()
}

fn label(number: f64, step: f64) -> Line {
    let text = if number.abs() >= FIRST_WITH_EXPONENT {
        format!("{number:.2e}")
    } else if step < 1.0 {
        format!("{number:.*}", -step.log10().floor() as usize)
    } else {
        words::grouped(number.round() as i64)
    };
    Line::new(&text, TICK)
}
