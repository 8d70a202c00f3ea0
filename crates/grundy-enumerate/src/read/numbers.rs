//! Telling data from words.

use grundy_core::Outcome;
use grundy_games::spelling::{plain_signs, unwrapped};

/// Spreadsheets show a number in full up to here, and round it from here on.
const SPREADSHEET_EXACT: f64 = 1e11;
/// Beyond about 2^53, any program has rounded a number that it writes with an exponent.
const FLOAT_EXACT: f64 = 9e15;

/// How R, pandas, Python and databases write a cell that has no value.
const MISSING: [&str; 8] = ["", "NA", "N/A", "NaN", "nan", "None", "null", "NULL"];

pub(super) fn is_missing(cell: &str) -> bool {
    MISSING.contains(&cell)
}

/// A whole number, also as pandas and spreadsheets write one: `3.0`, `3.`, `+3`, `1E+06`.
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
    let is_zero =
        fraction.len() != 3 && !cell.ends_with(',') && fraction.bytes().all(|digit| digit == b'0');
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
    is_number(cell) || is_signs(cell) || is_decimal
}

/// The value of a nimber that is written `*2`. A star alone is 1.
pub(super) fn nimber(cell: &str) -> Option<i128> {
    match cell.strip_prefix(['*', '∗'])? {
        "" => Some(1),
        digits => digits.parse::<u64>().ok().map(i128::from),
    }
}

/// The outcome that a letter or a word gives, for the player to move.
pub(super) fn outcome_named(cell: &str) -> Option<Outcome> {
    const LOSING: [&str; 8] = [
        "P",
        "L",
        "lose",
        "losing",
        "loss",
        "cold",
        "P-position",
        "𝒫",
    ];
    const WINNING: [&str; 7] = ["N", "W", "win", "winning", "hot", "N-position", "𝒩"];
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    if is_among(&LOSING) {
        Some(Outcome::P)
    } else {
        is_among(&WINNING).then_some(Outcome::N)
    }
}

/// The truth that a word gives. Y is none, since its N would be taken for an outcome.
pub(super) fn truth_named(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "true" | "t" | "yes" => Some(true),
        "false" | "f" | "no" => Some(false),
        _ => None,
    }
}

/// Whether a cell is a capital letter that names an outcome.
pub(super) fn is_outcome(cell: &str) -> bool {
    matches!(cell, "P" | "N" | "W" | "L")
}

/// Whether a cell is a number, a nimber or the letter of an outcome.
pub(super) fn is_value(cell: &str) -> bool {
    is_number(cell) || is_outcome(cell)
}

fn is_number(cell: &str) -> bool {
    whole_number(cell).or_else(|| nimber(cell)).is_some()
}

/// Whether a line with these cells could only be a row.
pub(super) fn are_data(cells: &[String]) -> bool {
    let has_datum = cells.iter().any(|cell| is_datum(cell));
    let is_outcome_word = |cell: &str| has_datum && outcome_named(cell).is_some();
    let fits_a_row = |cell: &String| {
        cell.is_empty() || is_datum(cell) || is_outcome(cell) || is_outcome_word(cell)
    };
    // Two letters, such as `N P`, could be a header.
    let is_telling = has_datum || cells.len() == 1 || cells.len() > 2;
    cells.iter().all(fits_a_row) && is_telling
}
