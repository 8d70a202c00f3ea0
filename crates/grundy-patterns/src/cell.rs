//! The values that results show to their readers.

use std::fmt::{self, Display};

use grundy_lang::Value;
use serde::Serialize;

/// A cell of a table, or the value of a formula on one row.
///
/// It displays as it is written in a claim, and serialises as the plain value.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Cell {
    /// An empty cell, which claims call `None`.
    Empty,
    /// `True` or `False`.
    Bool(bool),
    /// A whole number.
    Integer(i128),
    /// A text, such as the position `++-+` or the outcome `P`.
    Text(String),
    /// A list or a tuple.
    List(Vec<Cell>),
    /// A set, in ascending order.
    Set(Vec<Cell>),
}

// These are not `From` impls, which would put the language's own type in the promised interface.
impl Cell {
    pub(crate) fn of(value: &Value) -> Self {
        match value {
            Value::None => Self::Empty,
            Value::Bool(truth) => Self::Bool(*truth),
            Value::Int(number) => Self::Integer(*number),
            Value::Text(text) => Self::Text(text.to_string()),
            Value::List(items) => Self::List(items.iter().map(Self::of).collect()),
            Value::Set(items) => Self::Set(items.iter().map(Self::of).collect()),
        }
    }

    pub(crate) fn to_value(&self) -> Value {
        match self {
            Self::Empty => Value::None,
            Self::Bool(truth) => Value::Bool(*truth),
            Self::Integer(number) => Value::Int(*number),
            Self::Text(text) => Value::text(text),
            Self::List(items) => Value::List(items.iter().map(Self::to_value).collect()),
            Self::Set(items) => Value::Set(items.iter().map(Self::to_value).collect()),
        }
    }
}

impl Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_value().fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_reads_as_its_value_does() {
        let items = [
            Value::None,
            Value::Bool(true),
            Value::Int(1 << 100),
            Value::text("P"),
            Value::Set([Value::Int(-1)].into()),
        ];
        let value = Value::List(items.into());
        let cell = Cell::of(&value);
        assert_eq!(cell.to_value(), value);
        assert_eq!(cell.to_string(), value.to_string());
        assert_eq!(
            serde_json::to_string(&cell).unwrap(),
            r#"[null,true,1267650600228229401496703205376,"P",[-1]]"#
        );
    }
}
