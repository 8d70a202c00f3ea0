//! The names and the cells of a table's columns.

use grundy_core::{Result, reject};
use grundy_lang::Value;
use itertools::Itertools;

use crate::position::{plain_minus, unwrapped};

const SYNONYMS: &[(&str, &[&str])] = &[
    (
        "grundy",
        &[
            "g",
            "g_n",
            "a_n",
            "sg",
            "value",
            "values",
            "nimber",
            "nim_value",
            "grundy_value",
            "grundy_number",
        ],
    ),
    ("n", &["heap", "heap_size"]),
    ("outcome", &["outcomes"]),
    ("string", &["strings"]),
];

/// A header as a name that a formula can use.
pub(super) fn identifier(header: &str) -> String {
    header
        .split(|symbol: char| !symbol.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .join("_")
}

/// The standard name for a header, if it has one.
pub(super) fn standard_name(header: &str) -> Option<String> {
    // `-g` and `g + 1` are not `g`.
    let trimmed = header.trim();
    if trimmed.starts_with(['(', '-', '~'])
        || trimmed.contains(['+', '*', '/', '%', '^', '<', '>', '=', '&', '|'])
        || trimmed.contains(" - ")
    {
        return None;
    }
    let name = identifier(header).to_lowercase();
    let pile = name
        .strip_prefix("pile")
        .or_else(|| name.strip_prefix('p'))
        .and_then(|rest| rest.trim_start_matches('_').parse::<u32>().ok());
    let known = SYNONYMS
        .iter()
        .find(|(standard, others)| *standard == name || others.contains(&name.as_str()));
    pile.filter(|_| !trimmed.contains(['[', '-']))
        .map(|number| format!("p{number}"))
        .or(known.map(|(standard, _)| (*standard).to_owned()))
}

/// A whole number, also as pandas and spreadsheets write one: `3.0`, `+3`, `1E+06`.
pub(super) fn whole_number(cell: &str) -> Option<i128> {
    if let Ok(number) = cell.parse::<i64>() {
        return Some(number.into());
    }
    let cell = plain_minus(cell.strip_prefix('\'').unwrap_or(cell));
    let whole = match cell.split_once(['.', ',']) {
        // `1.000` and `1,000` may be one or a thousand.
        Some((whole, zeros))
            if !zeros.is_empty()
                && zeros.len() != 3
                && zeros.bytes().all(|digit| digit == b'0') =>
        {
            whole
        }
        _ => &cell,
    };
    whole.parse().ok().or_else(|| {
        // Spreadsheets round a number from 10^11 on, and beyond 2^53 any program has.
        let number = cell
            .parse::<f64>()
            .ok()
            .filter(|_| cell.contains(['e', 'E']))?;
        let digits = cell
            .chars()
            .take_while(|symbol| !"eE".contains(*symbol))
            .filter(char::is_ascii_digit)
            .count();
        (number.fract() == 0.0 && number.abs() < 1e11f64.max(10f64.powi(digits as i32)).min(9e15))
            .then_some(number as i128)
    })
}

pub(super) fn is_signs(cell: &str) -> bool {
    !cell.is_empty()
        && plain_minus(unwrapped(cell.trim_start_matches('\'')))
            .bytes()
            .all(|symbol| symbol == b'+' || symbol == b'-')
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Pile,
    Grundy,
    GrundyAsOutcome,
    Outcome,
    String,
    Other,
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        match name {
            "grundy" => Self::Grundy,
            "outcome" => Self::Outcome,
            "string" => Self::String,
            _ if standard_name(name).is_some_and(|standard| standard == name) => Self::Pile,
            _ => Self::Other,
        }
    }

    #[inline]
    pub(super) fn read(self, cell: &str) -> Result<Value> {
        if !matches!(self, Self::String | Self::Outcome)
            && let Some(number) = whole_number(cell)
        {
            return Ok(if self == Self::GrundyAsOutcome {
                Value::text(if number == 0 { "P" } else { "N" })
            } else {
                Value::Int(number)
            });
        }
        let missing = ["", "NA", "N/A", "NaN", "nan", "None", "null", "NULL"].contains(&cell);
        Ok(match self {
            Self::String if cell.starts_with(['#', '=']) => {
                reject!(
                    "`{cell}` is what a spreadsheet makes of a string such as ++-; write strings in brackets, as [++-]"
                )
            }
            Self::String => {
                let text = plain_minus(unwrapped(cell).trim_start_matches('\'')).replace('–', "-");
                // Other letters need their brackets, so that a row of totals is not taken for a string.
                if !(text.is_empty() || is_signs(&text) || cell.starts_with('[')) {
                    reject!("`{cell}` is not a string of + and -; write other strings in brackets");
                }
                Value::text(&text)
            }
            Self::Outcome => match cell.to_lowercase().as_str() {
                "p" | "lose" | "losing" | "loss" => Value::text("P"),
                "n" | "win" | "winning" => Value::text("N"),
                _ => reject!(
                    "`{cell}` is not an outcome: P if the player to move loses, N if that player wins"
                ),
            },
            Self::Grundy | Self::Other if missing => Value::None,
            Self::Grundy if cell.bytes().all(|digit| digit.is_ascii_digit()) => Value::text(cell),
            Self::Pile | Self::GrundyAsOutcome if missing => reject!("the cell is empty"),
            Self::Pile | Self::Grundy | Self::GrundyAsOutcome => {
                reject!(
                    "`{cell}` is not a whole number; write numbers without separators or decimals"
                )
            }
            Self::Other
                if cell.eq_ignore_ascii_case("true") || cell.eq_ignore_ascii_case("false") =>
            {
                Value::Bool(cell.len() == 4)
            }
            Self::Other => Value::text(
                cell.strip_prefix('\'')
                    .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
                    .unwrap_or(cell),
            ),
        })
    }
}
