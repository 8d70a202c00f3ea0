//! The cell of a table, as users of the library see it.

use std::fmt::{self, Display};

use grundy_core::Outcome;
use grundy_lang::Value;
use serde::Serialize;

/// One cell of a table.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Cell {
    /// No value.
    Empty,
    /// The truth of a condition.
    Bool(bool),
    /// A whole number.
    Number(i128),
    /// A string of a game, an outcome, or any other text.
    Text(String),
    /// A list, or a set in order.
    List(Vec<Cell>),
}

impl Cell {
    /// Its number, if it is one.
    pub fn number(&self) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// Its text, if it is one.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The outcome that its text names, if it is `N` or `P`.
    pub fn outcome(&self) -> Option<Outcome> {
        let mut outcomes = [Outcome::N, Outcome::P].into_iter();
        outcomes.find(|outcome| self.text() == Some(outcome.letter()))
    }
}

macro_rules! from_numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Cell {
            fn from(number: $number) -> Self {
                Self::Number(number.into())
            }
        }
    )*};
}

from_numbers!(i32, u32, i64, u64, i128);

impl From<usize> for Cell {
    fn from(number: usize) -> Self {
        Self::Number(number as i128)
    }
}

impl From<Outcome> for Cell {
    fn from(outcome: Outcome) -> Self {
        outcome.letter().into()
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(cell: Option<T>) -> Self {
        cell.map_or(Self::Empty, Into::into)
    }
}

impl From<bool> for Cell {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

// These are no `From` impls, which would put the language's own type among what is promised.
#[doc(hidden)]
impl Cell {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::None => Self::Empty,
            Value::Bool(truth) => Self::Bool(*truth),
            Value::Int(number) => Self::Number(*number),
            Value::Text(text) => Self::Text(text.to_string()),
            Value::List(items) | Value::Set(items) => {
                Self::List(items.iter().map(Self::of).collect())
            }
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Empty => Value::None,
            Self::Bool(truth) => Value::Bool(*truth),
            Self::Number(number) => Value::Int(*number),
            Self::Text(text) => Value::text(text),
            Self::List(items) => Value::List(items.iter().map(Self::to_value).collect()),
        }
    }
}

/// As a formula would spell it, but a text has no quotes.
impl Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => out.write_str(text),
            other => other.to_value().fmt(out),
        }
    }
}
