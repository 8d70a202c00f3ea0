//! The rows of a table, counted by value.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use grundy_core::Result;
use grundy_lang::{Column, Value};
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::write::{csv_cell, csv_header};
use crate::{Rows, Space, Streamed, json_row};

/// Its place in a half-full tree, and the allocations of its key and its count.
const BYTES_PER_GROUP: usize = 150;

/// The groups' names, then the count of each group, in order.
pub struct Counts {
    pub names: Vec<String>,
    pub groups: BTreeMap<Vec<Value>, BigUint>,
}

impl Counts {
    fn columns(&self) -> Vec<String> {
        [&self.names[..], &["count".to_owned()]].concat()
    }
}

/// As CSV.
impl Display for Counts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&csv_header(&self.columns()))?;
        self.groups.iter().try_for_each(|(key, count)| {
            write!(out, "\n{},{count}", key.iter().map(csv_cell).format(","))
        })
    }
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let group = |(key, count): (&Vec<Value>, &BigUint)| {
            let mut object = json_row(&self.names, key);
            object.insert(
                "count".to_owned(),
                count.to_string().parse().expect("digits are a JSON number"),
            );
            object
        };
        let mut object = serializer.serialize_struct("Counts", 2)?;
        object.serialize_field("columns", &self.columns())?;
        object.serialize_field("counts", &Streamed(|| self.groups.iter().map(group)))?;
        object.end()
    }
}

/// Counts rows by the formulas `by` and the last column.
pub fn count(rows: &Rows, by: Option<&str>) -> Result<Counts> {
    let schema = rows.schema();
    let last = schema
        .grundy
        .or(schema.outcome)
        .unwrap_or(schema.names.len() - 1);
    let by = by
        .map(|text| grundy_lang::Formula::parse_list(text, rows.scope()))
        .transpose()
        .map_err(|error| error.at("--by"))?;
    let (mut names, formulas): (Vec<String>, Vec<_>) = by.unwrap_or_default().into_iter().unzip();
    names.push(schema.names[last].clone());
    let mut groups: BTreeMap<Vec<Value>, BigUint> = BTreeMap::new();
    let by_length = names.len() == 2 && formulas[0].text() == "length";
    let whole = rows.recipe().filter(|_| {
        (formulas.is_empty() || by_length)
            && (rows.filter().is_none() || rows.keeps_losing())
            && !rows.is_exceptions()
    });
    let outcomes = schema.outcome.is_some();
    if let Some(tallies) = whole.and_then(|(game, _, space)| {
        game.tallies(space, outcomes || rows.keeps_losing(), rows.context())
    }) {
        let first = if let Some((.., Space::Strings { lengths, .. })) = whole {
            *lengths.start()
        } else {
            0
        };
        for (length, tally) in (first..).zip(tallies?) {
            for (value, count) in tally.into_iter().filter(|(value, count)| {
                *count != BigUint::ZERO && (*value == 0 || !rows.keeps_losing())
            }) {
                let value = if outcomes {
                    Value::text(if value == 0 { "P" } else { "N" })
                } else {
                    Value::Int(value.into())
                };
                *groups
                    .entry(
                        by_length
                            .then_some(Value::Int(length.into()))
                            .into_iter()
                            .chain([value])
                            .collect(),
                    )
                    .or_default() += count;
            }
        }
        return Ok(Counts { names, groups });
    }
    let mut held = 0;
    rows.scan(
        &formulas,
        |tally: &mut FxHashMap<Vec<Value>, u64>, block| {
            let mut keys: Vec<Column> = formulas
                .iter()
                .map(|formula| rows.evaluate(formula, block))
                .collect::<Result<_>>()?;
            keys.push(block.columns[last].clone());
            for (row, times) in distinct_rows(&keys, block.rows) {
                *tally
                    .entry(keys.iter().map(|column| column.get(row)).collect())
                    .or_default() += times;
            }
            Ok(())
        },
        |tally| {
            for (key, times) in tally.drain() {
                let count = groups.entry(key).or_insert_with_key(|key| {
                    held += BYTES_PER_GROUP + key.iter().map(Value::bytes).sum::<usize>();
                    BigUint::ZERO
                });
                *count += times;
            }
            rows.context()
                .hold_memory(held as f64, "counting so many groups")
        },
    )?;
    Ok(Counts { names, groups })
}

/// Rows that stand for all, each with how many it stands for. Only one or two columns of numbers are merged.
fn distinct_rows(keys: &[Column], rows: usize) -> Vec<(usize, u64)> {
    let numbers = |column: &'_ Column| match column {
        Column::Ints(cells) | Column::Bools(cells) => Some(cells.clone()),
        Column::Outcomes(cells) => Some(cells.iter().map(|&cell| cell.min(1)).collect()),
        _ => None,
    };
    let (Some(first), Some(last), 1..=2) = (
        numbers(&keys[0]),
        numbers(&keys[keys.len() - 1]),
        keys.len(),
    ) else {
        return (0..rows).map(|row| (row, 1)).collect();
    };
    let mut seen: FxHashMap<(i64, i64), (usize, u64)> = FxHashMap::default();
    for row in 0..rows {
        seen.entry((first[row], last[row])).or_insert((row, 0)).1 += 1;
    }
    seen.into_values().collect()
}
