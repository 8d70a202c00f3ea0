//! The rows that the guessers may see.

use grundy_core::{Goal, Result};
use grundy_enumerate::Rows;
use grundy_lang::syntax::Node;
use itertools::Itertools;

use super::roles::Roles;
use crate::numbers;

/// With fewer sizes than this, as in rows of coins, a table cannot be split between two sizes.
const FEWEST_SIZES: usize = 4;
/// Numbers are clamped to this part of the 64-bit range, so that guessers can subtract them freely.
const HEADROOM: i64 = 4;

/// The smaller rows of a table. The *size* of a row is its largest input.
pub(super) struct Data {
    /// The formula for each input.
    pub inputs: Vec<Node>,
    /// How many of the first inputs make up the list `p`. It is 0 unless there are several.
    pub piles: usize,
    /// The inputs of each row, by rising size.
    pub rows: Vec<Vec<i64>>,
    /// The target of each row. For outcomes, it is 1 if the position loses and 0 if it wins.
    pub targets: Vec<i64>,
    /// The same without clamping, for sequences that grow fast.
    pub exact_targets: Vec<i128>,
    /// The largest size that is seen.
    pub max: i64,
    /// Whether the formula is to be a number or a condition.
    pub goal: Goal,
}

/// A lone input that counts up without gaps, so that the targets are the terms of a sequence.
#[derive(Clone, Copy)]
pub(super) struct Sequence<'a> {
    pub index: &'a Node,
    /// The index of the first term.
    pub first: i64,
}

impl Data {
    /// The inputs of each row, with its target.
    pub fn examples(&self) -> impl Iterator<Item = (&[i64], i64)> {
        let rows = self.rows.iter().map(Vec::as_slice);
        rows.zip(self.targets.iter().copied())
    }

    /// The formula that always gives this target.
    pub fn constant(&self, target: i64) -> Node {
        match self.goal {
            Goal::Values => Node::integer(target),
            Goal::Outcomes => Node::boolean(target != 0),
        }
    }

    /// Whether the inputs are just the list `p`.
    pub fn has_only_piles(&self) -> bool {
        self.piles == self.inputs.len()
    }

    pub fn as_sequence(&self) -> Option<Sequence<'_>> {
        let [index] = self.inputs.as_slice() else {
            return None;
        };
        let first = self.rows.first()?[0];
        let counts_up = self.rows.iter().zip(first..).all(|(row, n)| row[0] == n);
        counts_up.then_some(Sequence { index, first })
    }
}

/// A table, split by the size of its rows.
pub(super) struct Split {
    pub seen: Data,
    /// The number of larger rows.
    pub unseen: usize,
}

impl Split {
    /// Two thirds of the sizes are seen, or two thirds of the rows if the sizes are few.
    pub fn read(rows: &Rows, roles: Roles) -> Result<Self> {
        let mut table = Table::read(rows, roles)?;
        table.drop_constant_inputs();
        table.rows.sort_by_cached_key(|row| (size(row), total(row)));

        let sizes = table.rows.iter().map(|row| size(row)).dedup().collect_vec();
        let seen_sizes = &sizes[..(2 * sizes.len()).div_ceil(3)];
        let max = seen_sizes.last().copied().unwrap_or(0);
        let seen = if sizes.len() < FEWEST_SIZES {
            2 * table.rows.len() / 3
        } else {
            table.rows.partition_point(|row| size(row) <= max)
        };
        let unseen = table.rows.len() - seen;
        table.rows.truncate(seen);
        Ok(Self {
            seen: table.into_data(max),
            unseen,
        })
    }
}

struct Table {
    roles: Roles,
    /// Each has its inputs, and then its target.
    rows: Vec<Vec<i128>>,
}

impl Table {
    fn read(rows: &Rows, roles: Roles) -> Result<Self> {
        let mut formulas = roles.inputs.clone();
        formulas.push(roles.target.tree());
        let rows = numbers::read(rows, &formulas)?;
        Ok(Self { roles, rows })
    }

    /// An input that never changes explains nothing. The piles stay, and so does a lone input.
    fn drop_constant_inputs(&mut self) {
        let inputs = &mut self.roles.inputs;
        for input in (self.roles.piles..inputs.len()).rev() {
            if inputs.len() > 1 && self.rows.iter().map(|row| row[input]).all_equal() {
                inputs.remove(input);
                for row in &mut self.rows {
                    row.remove(input);
                }
            }
        }
    }

    fn into_data(self, max: i128) -> Data {
        let width = self.roles.inputs.len();
        let exact_targets = self.rows.iter().map(|row| row[width]).collect_vec();
        let clamp_all = |numbers: &[i128]| numbers.iter().copied().map(clamp).collect();
        Data {
            rows: self.rows.iter().map(|row| clamp_all(inputs(row))).collect(),
            targets: clamp_all(&exact_targets),
            exact_targets,
            max: clamp(max),
            goal: self.roles.target.goal(),
            inputs: self.roles.inputs,
            piles: self.roles.piles,
        }
    }
}

fn inputs(row: &[i128]) -> &[i128] {
    &row[..row.len() - 1]
}

fn size(row: &[i128]) -> i128 {
    inputs(row).iter().copied().max().unwrap_or(0)
}

fn total(row: &[i128]) -> i128 {
    inputs(row).iter().copied().fold(0, i128::saturating_add)
}

fn clamp(number: i128) -> i64 {
    let least = i64::MIN / HEADROOM;
    let most = i64::MAX / HEADROOM;
    number.clamp(least.into(), most.into()) as i64
}
