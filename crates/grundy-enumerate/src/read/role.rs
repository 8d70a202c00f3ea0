//! What a column is for, and so how its cells are read.

use grundy_core::{Outcome, Result, reject};
use grundy_games::spelling::{plain_string, unwrapped};
use grundy_lang::Value;

use super::names::standard_name;
use super::numbers::{is_missing, is_signs, nimber, outcome_named, truth_named, whole_number};
use crate::schema::{GRUNDY, OUTCOME, STRING};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Pile,
    Grundy,
    /// Grundy values, of which only the outcomes are wanted.
    GrundyAsOutcome,
    Outcome,
    /// Outcomes, or else truths that say whether a row has this outcome.
    Truth(Outcome),
    String,
    Other,
}

impl Role {
    /// The role of the column with this standard name.
    pub fn of(name: &str) -> Self {
        match name {
            GRUNDY => Self::Grundy,
            OUTCOME => Self::Outcome,
            STRING => Self::String,
            _ if standard_name(name).is_some_and(|standard| standard == name) => Self::Pile,
            _ => Self::Other,
        }
    }

    /// Reads a cell of a file.
    #[inline]
    pub fn read(self, cell: &str) -> Result<Value> {
        match self {
            Self::String => read_string(cell),
            Self::Outcome => read_outcome(cell),
            Self::Truth(outcome) => read_truth(cell, outcome),
            _ => match whole_number(cell) {
                Some(number) => Ok(self.number(number)),
                None => self.read_word(cell),
            },
        }
    }

    /// Takes a cell that was in memory, where a text has no brackets or quotes to lose.
    pub fn take(self, value: Value) -> Result<Value> {
        match (self, value) {
            (Self::String, text @ Value::Text(_)) => Ok(text),
            (Self::String, Value::None) => reject!("the cell is empty"),
            (_, Value::Text(text)) => self.read(&text),
            (_, Value::None) => self.read(""),
            (_, other) => self.read(&other.to_string()),
        }
    }

    /// Whether `value` leaves its row without a Grundy value.
    #[inline]
    pub fn is_gap(self, value: &Value) -> bool {
        self == Self::Grundy && matches!(value, Value::None)
    }

    #[inline]
    fn number(self, number: i128) -> Value {
        match self {
            Self::GrundyAsOutcome if number == 0 => Value::text(Outcome::P.letter()),
            Self::GrundyAsOutcome => Value::text(Outcome::N.letter()),
            _ => Value::Int(number),
        }
    }

    /// Reads a cell that is no whole number.
    fn read_word(self, cell: &str) -> Result<Value> {
        let is_missing = is_missing(cell);
        if let (Self::Grundy | Self::GrundyAsOutcome, Some(value)) = (self, nimber(cell)) {
            return Ok(self.number(value));
        }
        match self {
            Self::Grundy | Self::Other if is_missing => Ok(Value::None),
            _ if is_missing => reject!("the cell is empty"),
            Self::Other => Ok(read_text(cell)),
            // A b-file's last column may hold any sequence, whose terms can pass 128 bits.
            Self::Grundy if cell.bytes().all(|digit| digit.is_ascii_digit()) => {
                Ok(Value::text(cell))
            }
            _ => reject!(
                "`{cell}` is not a whole number; write numbers without separators or decimals"
            ),
        }
    }
}

fn read_string(cell: &str) -> Result<Value> {
    if cell.starts_with(['#', '=']) {
        reject!(
            "`{cell}` is what a spreadsheet makes of a string such as ++-; \
             write strings in brackets, as [++-]"
        );
    }
    let text = plain_string(unwrapped(cell).trim_start_matches('\''));
    // Other letters need their brackets, so that a row of totals is not taken for a string.
    if !(text.is_empty() || is_signs(&text) || cell.starts_with('[')) {
        reject!("`{cell}` is not a string of + and -; write other strings in brackets");
    }
    Ok(Value::text(&text))
}

fn read_outcome(cell: &str) -> Result<Value> {
    match outcome_named(cell) {
        Some(outcome) => Ok(Value::text(outcome.letter())),
        None => reject!(
            "`{cell}` is not an outcome: P or L if the player to move loses, \
             N or W if that player wins"
        ),
    }
}

fn read_truth(cell: &str, if_true: Outcome) -> Result<Value> {
    let is_true = match (whole_number(cell), truth_named(cell)) {
        (Some(1), _) | (_, Some(true)) => true,
        (Some(0), _) | (_, Some(false)) => false,
        _ => return read_outcome(cell),
    };
    let outcome = if is_true == (if_true == Outcome::P) {
        Outcome::P
    } else {
        Outcome::N
    };
    Ok(Value::text(outcome.letter()))
}

fn read_text(cell: &str) -> Value {
    if cell.eq_ignore_ascii_case("true") {
        return Value::Bool(true);
    }
    if cell.eq_ignore_ascii_case("false") {
        return Value::Bool(false);
    }
    // An apostrophe keeps a spreadsheet from running a text that begins like a formula.
    let marked = cell
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    Value::text(marked.unwrap_or(cell))
}
