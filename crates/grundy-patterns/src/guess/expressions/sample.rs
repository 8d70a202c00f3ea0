//! The few rows on which expressions are told apart.

use std::collections::BTreeMap;

use grundy_core::Goal;
use itertools::Itertools;

use crate::guess::data::Data;

/// A set of the sample's rows, with a bit for each.
pub(super) type RowSet = u64;
/// The values of an expression on the sample's rows. Narrow numbers let more expressions be kept.
pub(super) type Cells = [i32; SAMPLE_ROWS];

pub(super) const EVERY_ROW: RowSet = RowSet::MAX;
pub(super) const SAMPLE_ROWS: usize = RowSet::BITS as usize;

/// The rows that one round may replace. Most must stay, or old mistakes would come back.
const MOST_NEW_ROWS: usize = 8;
/// Rows are grouped by target, with one group for this and all above. The values 0 and 1 are often
/// rare, and cases of their own.
const LAST_GROUP: i64 = 2;
/// Of this many picks of values, each group but the last gets one, and the last gets the rest.
const PICKS_PER_CYCLE: usize = 6;
/// One pick in this many is a small row, since special cases gather there.
const PICKS_PER_SMALL_ROW: usize = 5;
/// How many of a group's first rows count as small.
const SMALL_ROWS: usize = 40;

/// The rows on which `holds` is true of the two values.
pub(super) fn rows_where(left: &Cells, right: &Cells, holds: impl Fn(i32, i32) -> bool) -> RowSet {
    let pairs = left.iter().zip(right);
    pairs.fold(0, |rows, (&a, &b)| (rows << 1) | RowSet::from(holds(a, b)))
}

pub(super) fn is_subset(part: RowSet, whole: RowSet) -> bool {
    part & !whole == 0
}

/// Places among the seen rows, oldest first. A row may be there more than once.
pub(super) struct Sample {
    pub rows: [usize; SAMPLE_ROWS],
}

impl Sample {
    /// Rows of all sizes, and with each kind of target.
    pub fn spread_over(data: &Data) -> Self {
        let mut groups: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
        // The first row is left out, since it is often a case of its own.
        for (row, &target) in data.targets.iter().enumerate().skip(1) {
            let group = target.clamp(0, LAST_GROUP);
            groups.entry(group).or_default().push(row);
        }
        let groups = groups.into_values().collect_vec();
        let pick = |turn: usize| {
            let group = match data.goal {
                Goal::Outcomes => &groups[turn % groups.len()],
                Goal::Values => &groups[(turn % PICKS_PER_CYCLE).min(groups.len() - 1)],
            };
            let mut choices = group.len();
            if turn.is_multiple_of(PICKS_PER_SMALL_ROW) {
                choices = choices.min(SMALL_ROWS);
            }
            group[scatter(turn) % choices]
        };
        Self {
            rows: std::array::from_fn(pick),
        }
    }

    /// Replaces the oldest rows by the first few of `rows`.
    pub fn take_in(&mut self, rows: Vec<usize>) {
        for row in rows.into_iter().unique().take(MOST_NEW_ROWS) {
            self.rows.rotate_left(1);
            self.rows[SAMPLE_ROWS - 1] = row;
        }
    }
}

/// A number that looks random but is the same in every run, by Fibonacci hashing.
fn scatter(turn: usize) -> usize {
    /// 2⁶⁴ divided by the golden ratio.
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    /// The high bits of the product are the well mixed ones.
    const KEPT_BITS: u32 = 31;
    let product = (turn as u64 + 1).wrapping_mul(MULTIPLIER);
    (product >> (u64::BITS - KEPT_BITS)) as usize
}
