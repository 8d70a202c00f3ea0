//! Partitions, as the lengths of their rows in descending order.

use grundy_core::{Error, Result, words};

use crate::eval::MAX_STEPS;
use crate::feature::PartitionFeature;
use crate::value::Value;

/// Sorts `lengths` into a partition, which has no empty row.
#[inline]
pub fn normalise(lengths: &mut Vec<u64>) {
    if !lengths.is_sorted_by(|earlier, later| earlier >= later) {
        lengths.sort_unstable_by(|earlier, later| later.cmp(earlier));
    }
    while lengths.last() == Some(&0) {
        lengths.pop();
    }
}

/// The lengths of the columns.
#[inline]
pub fn conjugate(rows: &[u64]) -> impl Iterator<Item = u64> {
    let mut height = rows.len();
    (0..rows.first().copied().unwrap_or(0)).map(move |column| {
        while rows[height - 1] <= column {
            height -= 1;
        }
        height as u64
    })
}

/// The row and the column of each cell, counted from 0, row by row.
fn cells(rows: &[u64]) -> impl Iterator<Item = [u64; 2]> {
    let rows = (0..).zip(rows);
    rows.flat_map(|(row, &length)| (0..length).map(move |column| [row, column]))
}

fn list(numbers: impl IntoIterator<Item = u64>) -> Value {
    let values = numbers.into_iter().map(|number| Value::Int(number.into()));
    Value::List(values.collect())
}

impl PartitionFeature {
    /// Its value for the partition that has these `rows`.
    pub fn of(self, rows: &[u64]) -> Result<Value> {
        let total: i128 = rows.iter().copied().map(i128::from).sum();
        Ok(match self {
            Self::Parts => list(rows.iter().copied()),
            Self::Total => Value::Int(total),
            _ if total > MAX_STEPS.into() => {
                let limit = words::grouped(MAX_STEPS);
                return Err(Error::limit(format!(
                    "this partition has more than {limit} cells, too many to list"
                )));
            }
            Self::Conjugate => list(conjugate(rows)),
            Self::Cells => Value::List(cells(rows).map(list).collect()),
            Self::Hooks => {
                let columns: Vec<u64> = conjugate(rows).collect();
                list(cells(rows).map(|[row, column]| {
                    let arm = rows[row as usize] - column - 1;
                    let leg = columns[column as usize] - row - 1;
                    arm + leg + 1
                }))
            }
        })
    }
}
