//! Cells and rows as JSON.

use grundy_lang::Value;
use serde::{Serialize, Serializer};

/// A row as an object, with `names` as its keys.
pub fn json_row(names: &[String], row: &[Value]) -> serde_json::Map<String, serde_json::Value> {
    let keys = names.iter().cloned();
    keys.zip(row.iter().map(json_value)).collect()
}

/// A cell as JSON. A set becomes an array.
pub fn json_value(value: &Value) -> serde_json::Value {
    match value {
        Value::None => serde_json::Value::Null,
        Value::Bool(truth) => (*truth).into(),
        Value::Int(number) => (*number).into(),
        Value::Text(text) => (**text).into(),
        Value::List(items) | Value::Set(items) => items.iter().map(json_value).collect(),
    }
}

/// An array that is too long to build in memory. The function gives its items.
pub struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
