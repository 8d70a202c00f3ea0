//! The text of titles, labels and ticks.

use grundy_core::words;

use crate::axis::Extent;
use crate::size::Size;

/// The characters that fit along each kind of label, at the standard size.
const X_LABEL_CHARACTERS: usize = 90;
const Y_LABEL_CHARACTERS: usize = 56;

/// A tick that is within this share of its axis from 0 is 0, but for rounding.
const ZERO_TOLERANCE: f64 = 1e-9;
/// A tick that is this near to a whole number is that number.
const WHOLE_TOLERANCE: f64 = 1e-6;
/// From here on the digits of neighbouring ticks would run together.
const FIRST_WITH_EXPONENT: f64 = 1e10;

/// `text` cut to `most` characters, with a space for each that XML forbids.
pub(super) fn printable(text: &str, most: usize) -> String {
    let mut characters = text.chars().map(|character| {
        let is_forbidden = character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
        if is_forbidden { ' ' } else { character }
    });
    let mut line: String = characters.by_ref().take(most).collect();
    if characters.next().is_some() {
        line.push('…');
    }
    line
}

/// The label of a horizontal axis.
pub(super) fn x_label(text: &str, size: Size) -> String {
    printable(text, size.room_across(X_LABEL_CHARACTERS))
}

/// The label of a vertical axis.
pub(super) fn y_label(text: &str, size: Size) -> String {
    printable(text, size.room_down(Y_LABEL_CHARACTERS))
}

/// The label of the tick at `number`, on an axis over `extent`. Only whole numbers have one.
pub(super) fn tick(number: f64, extent: Extent) -> String {
    if number.abs() < extent.span() * ZERO_TOLERANCE {
        "0".to_owned()
    } else if (number - number.round()).abs() > WHOLE_TOLERANCE {
        String::new()
    } else if number.abs() >= FIRST_WITH_EXPONENT {
        format!("{number:.2e}")
    } else {
        words::grouped(number.round() as i64)
    }
}
