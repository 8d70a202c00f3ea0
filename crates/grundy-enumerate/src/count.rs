//! The rows of a table, counted by value.

use std::fmt::{self, Display};

use grundy_core::{Result, Setting};
use grundy_lang::{Column, Formula, Value};
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use serde::ser::{Error, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::block::Block;
use crate::cell::Cell;
use crate::rows::Rows;
use crate::schema::COUNT;
use crate::tallies::{Groups, count_by_tallies};
use crate::write::{csv_cell, csv_header};

/// Its place in a half-full tree, and the allocations of its key and its count.
const BYTES_PER_GROUP: usize = 150;
/// What a key is called if its own name is that of the counts.
const RENAMED_KEY: &str = "count_key";

/// How many rows there are of each kind. It prints as CSV.
#[derive(Clone, Debug)]
pub struct Counts {
    /// The name of each cell of a key.
    pub names: Vec<String>,
    /// The number of rows that have each key. None is 0.
    pub groups: Groups,
}

impl Counts {
    fn columns(&self) -> Vec<String> {
        [&self.names[..], &[COUNT.to_owned()]].concat()
    }
}

impl Display for Counts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&csv_header(&self.columns()))?;
        for (key, count) in &self.groups {
            write!(out, "\n{},{count}", key.iter().map(csv_cell).format(","))?;
        }
        Ok(())
    }
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            columns: Vec<String>,
            counts: Vec<Group<'a>>,
        }

        let names = &self.names;
        let groups = self.groups.iter();
        let counts = groups.map(|(key, count)| Group { names, key, count });
        Json {
            columns: self.columns(),
            counts: counts.collect(),
        }
        .serialize(serializer)
    }
}

/// It serialises as an object with a key for each column.
struct Group<'a> {
    names: &'a [String],
    key: &'a [Value],
    count: &'a BigUint,
}

impl Serialize for Group<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        for (name, cell) in self.names.iter().zip(self.key) {
            object.serialize_entry(name, &Cell::of(cell))?;
        }
        match u64::try_from(self.count) {
            Ok(count) => object.serialize_entry(COUNT, &count)?,
            // JSON has numbers of any length, but serde has no type for them.
            Err(_) => {
                let digits = RawValue::from_string(self.count.to_string());
                object.serialize_entry(COUNT, &digits.map_err(S::Error::custom)?)?
            }
        }
        object.end()
    }
}

/// Counts rows by the formulas `by`, and by their value.
pub fn count(rows: &Rows, by: Option<&str>) -> Result<Counts> {
    let named = match by {
        Some(text) => {
            Formula::parse_list(text, rows.scope()).map_err(|error| error.at(Setting::CountBy))?
        }
        None => Vec::new(),
    };
    let (mut names, by): (Vec<String>, Vec<Formula>) = named.into_iter().unzip();
    let schema = rows.schema();
    let value_column = schema
        .grundy
        .or(schema.outcome)
        .unwrap_or(schema.names.len() - 1);
    names.push(schema.names[value_column].clone());
    for name in names.iter_mut().filter(|name| *name == COUNT) {
        RENAMED_KEY.clone_into(name);
    }
    let groups = match count_by_tallies(rows, &by)? {
        Some(groups) => groups,
        None => count_by_listing(rows, &by, value_column)?,
    };
    Ok(Counts { names, groups })
}

fn count_by_listing(rows: &Rows, by: &[Formula], value_column: usize) -> Result<Groups> {
    let fold = |tally: &mut FxHashMap<Vec<Value>, u64>, block: &Block| {
        let mut keys: Vec<Column> = by
            .iter()
            .map(|formula| rows.evaluate(formula, block))
            .try_collect()?;
        keys.push(block.columns[value_column].clone());
        for Alike { row, times } in rows_alike(&keys) {
            let key = keys.iter().map(|column| column.get(row)).collect();
            *tally.entry(key).or_default() += times;
        }
        Ok(())
    };
    let mut groups = Groups::new();
    let mut bytes = 0;
    rows.scan(by, fold, |tally| {
        for (key, times) in tally.drain() {
            let count = groups.entry(key).or_insert_with_key(|key| {
                bytes += BYTES_PER_GROUP + key.iter().map(Value::bytes).sum::<usize>();
                BigUint::ZERO
            });
            *count += times;
        }
        rows.context()
            .hold_memory(bytes as f64, "counting so many groups")
    })?;
    Ok(groups)
}

/// A row that stands for `times` rows with its key.
struct Alike {
    row: usize,
    times: u64,
}

/// Rows that stand for all. Making a key of values is slow, so the commonest
/// keys, of one or two numbers, are merged before that.
fn rows_alike(keys: &[Column]) -> Vec<Alike> {
    let numbers = |column: &Column| match column {
        Column::Ints(cells) | Column::Bools(cells) => Some(cells.clone()),
        Column::Outcomes(cells) => Some(cells.iter().map(|&cell| cell.min(1)).collect()),
        _ => None,
    };
    let pair = match keys {
        [only] => numbers(only).zip(numbers(only)),
        [first, second] => numbers(first).zip(numbers(second)),
        _ => None,
    };
    let Some((firsts, seconds)) = pair else {
        return (0..keys[0].len())
            .map(|row| Alike { row, times: 1 })
            .collect();
    };
    let mut seen: FxHashMap<(i64, i64), Alike> = FxHashMap::default();
    for (row, key) in firsts.into_iter().zip(seconds).enumerate() {
        seen.entry(key).or_insert(Alike { row, times: 0 }).times += 1;
    }
    seen.into_values().collect()
}
