//! A table, split by the size of its rows.

use grundy_core::Result;
use grundy_enumerate::Rows;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::data::{Data, Lists};
use super::roles::Roles;
use crate::numbers::{self, Row};

/// With fewer sizes than this, as in rows of coins, a table cannot be split between two sizes.
const FEWEST_SIZES: usize = 4;
/// Numbers are clamped to this part of the 64-bit range, so that guessers can subtract them freely.
const HEADROOM: i64 = 4;

pub(super) struct Split {
    /// The smaller rows.
    pub seen: Data,
    /// The larger rows, which are kept from the guessers.
    pub unseen: Data,
    /// How many rows the smaller ones stand for. A row that repeats another is no more evidence,
    /// and is left out of both parts.
    pub fitted: u64,
    /// The same for the larger ones.
    pub tested: u64,
}

impl Split {
    /// Two thirds of the sizes are seen, or two thirds of the rows if the sizes are few.
    pub fn read(rows: &Rows, roles: Roles) -> Result<Self> {
        let mut table = Table::read(rows, roles)?;
        table.drop_constant_inputs();
        table.rows.sort_by_cached_key(|row| (size(row), total(row)));

        let sizes = table.rows.iter().map(size).dedup().collect_vec();
        let seen = if sizes.len() < FEWEST_SIZES {
            2 * table.rows.len() / 3
        } else {
            let max = sizes[(2 * sizes.len()).div_ceil(3) - 1];
            table.rows.partition_point(|row| size(row) <= max)
        };
        let (seen, unseen) = table.rows.split_at(seen);
        let mut known = FxHashSet::default();
        let [distinct_seen, distinct_unseen] =
            [seen, unseen].map(|part| part.iter().filter(|&row| known.insert(row)).collect_vec());
        Ok(Self {
            seen: table.data(&distinct_seen),
            unseen: table.data(&distinct_unseen),
            fitted: seen.len() as u64,
            tested: unseen.len() as u64,
        })
    }
}

struct Table {
    roles: Roles,
    fixed_piles: Vec<i64>,
    /// The numbers of each are its inputs, and then its target.
    rows: Vec<Row>,
}

impl Table {
    fn read(rows: &Rows, roles: Roles) -> Result<Self> {
        let mut formulas = roles.inputs.clone();
        formulas.push(roles.target.tree());
        Ok(Self {
            rows: numbers::read_with_lists(rows, &formulas, &roles.lists)?,
            fixed_piles: Vec::new(),
            roles,
        })
    }

    /// An input that never changes explains nothing. A lone input stays.
    fn drop_constant_inputs(&mut self) {
        for input in (0..self.roles.inputs.len()).rev() {
            let mut column = self.rows.iter().map(|row| row.numbers[input]);
            if self.roles.inputs.len() > 1
                && let Ok(constant) = column.all_equal_value()
            {
                if input < self.roles.piles {
                    self.roles.piles -= 1;
                    self.fixed_piles.push(clamp(constant));
                }
                self.roles.inputs.remove(input);
                for row in &mut self.rows {
                    row.numbers.remove(input);
                }
            }
        }
    }

    fn data(&self, rows: &[&Row]) -> Data {
        let width = self.roles.inputs.len();
        let exact_targets = rows.iter().map(|row| row.numbers[width]).collect_vec();
        let clamp_all = |numbers: &[i128]| numbers.iter().copied().map(clamp).collect();
        let lists = self
            .roles
            .lists
            .iter()
            .enumerate()
            .map(|(place, name)| Lists {
                name: name.clone(),
                of_rows: rows
                    .iter()
                    .map(|row| clamp_all(&row.lists[place]))
                    .collect(),
            });
        Data {
            rows: rows.iter().map(|row| clamp_all(inputs(row))).collect(),
            targets: clamp_all(&exact_targets),
            exact_targets,
            lists: lists.collect(),
            max: rows.last().map_or(0, |row| clamp(size(row))),
            goal: self.roles.target.goal(),
            inputs: self.roles.inputs.clone(),
            piles: self.roles.piles,
            fixed_piles: self.fixed_piles.clone(),
        }
    }
}

fn inputs(row: &Row) -> &[i128] {
    &row.numbers[..row.numbers.len() - 1]
}

fn size(row: &Row) -> i128 {
    inputs(row).iter().copied().max().unwrap_or(0)
}

fn total(row: &Row) -> i128 {
    inputs(row).iter().copied().fold(0, i128::saturating_add)
}

fn clamp(number: i128) -> i64 {
    let least = i64::MIN / HEADROOM;
    let most = i64::MAX / HEADROOM;
    number.clamp(least.into(), most.into()) as i64
}
