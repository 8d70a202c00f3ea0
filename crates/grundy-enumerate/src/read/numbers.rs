//! Telling data from words.

use grundy_games::spelling::{plain_signs, unwrapped};

/// Spreadsheets show a number in full up to here, and round it from here on.
const SPREADSHEET_EXACT: f64 = 1e11;
/// Beyond about 2^53, any program has rounded a number that it writes with an exponent.
const FLOAT_EXACT: f64 = 9e15;

/// A whole number, also as pandas and spreadsheets write one: `3.0`, `+3`, `1E+06`.
pub(super) fn whole_number(cell: &str) -> Option<i128> {
    if let Ok(number) = cell.parse::<i64>() {
        return Some(number.into());
    }
    let cell = plain_signs(cell.strip_prefix('\'').unwrap_or(cell));
    without_zero_fraction(&cell)
        .parse()
        .ok()
        .or_else(|| exact_with_exponent(&cell))
}

fn without_zero_fraction(cell: &str) -> &str {
    let Some((whole, fraction)) = cell.split_once(['.', ',']) else {
        return cell;
    };
    // `1.000` and `1,000` may be one or a thousand.
    let is_zero = !matches!(fraction.len(), 0 | 3) && fraction.bytes().all(|digit| digit == b'0');
    if is_zero { whole } else { cell }
}

/// A number such as `1E+06`, unless it may have been rounded.
fn exact_with_exponent(cell: &str) -> Option<i128> {
    let (mantissa, _) = cell.split_once(['e', 'E'])?;
    let number: f64 = cell.parse().ok()?;
    let digits = mantissa.chars().filter(char::is_ascii_digit).count();
    let exact_below = SPREADSHEET_EXACT
        .max(10f64.powi(digits as i32))
        .min(FLOAT_EXACT);
    (number.fract() == 0.0 && number.abs() < exact_below).then_some(number as i128)
}

/// Whether a cell is a string of `+` and `-`.
pub(super) fn is_signs(cell: &str) -> bool {
    let signs = plain_signs(unwrapped(cell.trim_start_matches('\'')));
    !cell.is_empty() && signs.bytes().all(|sign| sign == b'+' || sign == b'-')
}

/// Whether a cell is a number or a string of signs, which no header has.
pub(super) fn is_datum(cell: &str) -> bool {
    let is_decimal =
        cell.starts_with(|first: char| first.is_ascii_digit()) && cell.parse::<f64>().is_ok();
    whole_number(cell).is_some() || is_signs(cell) || is_decimal
}

pub(super) fn is_outcome(cell: &str) -> bool {
    matches!(cell, "P" | "N")
}

/// Whether a line with these cells could only be a row.
pub(super) fn are_data(cells: &[String]) -> bool {
    let fits_a_row = |cell: &String| cell.is_empty() || is_datum(cell) || is_outcome(cell);
    // A line of only letters, such as `N P`, could be a header.
    let is_telling = cells.len() == 1 || cells.iter().any(|cell| is_datum(cell));
    cells.iter().all(fits_a_row) && is_telling
}
