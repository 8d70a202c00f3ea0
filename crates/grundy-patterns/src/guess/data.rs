//! The rows that the guessers may see.

use grundy_core::Goal;
use grundy_lang::syntax::Node;
use itertools::Itertools;
use smallvec::SmallVec;

use super::pile_function::{PileFunction, piles};
use super::shorthand::tuple;

/// Up to this size, sums of small multiples of the inputs and of their products cannot overflow.
const LARGEST_SMALL_INPUT: i64 = 1_000_000;
/// More inputs than this have too many combinations to try.
const MOST_COMBINED_INPUTS: usize = 8;
/// Special cases gather among the rows whose size is at most this part of the largest.
const PART_OF_THE_OPENING: i64 = 4;
/// This many piles are gathered without an allocation.
const INLINE_PILES: usize = 8;

/// Some rows of a table. The *size* of a row is its largest input.
#[derive(Clone)]
pub(super) struct Data {
    /// The formula for each input.
    pub inputs: Vec<Node>,
    /// How many of the first inputs are items of the list `p`, if that has several.
    pub piles: usize,
    /// The other items of that list. They are the same in every row.
    pub fixed_piles: Vec<i64>,
    /// The inputs of each row, by rising size.
    pub rows: Vec<Vec<i64>>,
    /// The target of each row. For outcomes, it is 1 if the position loses and 0 if it wins.
    pub targets: Vec<i64>,
    /// The same without clamping, for sequences that grow fast.
    pub exact_targets: Vec<i128>,
    /// For a position that is not piles, the lists of sizes that it has.
    pub lists: Vec<Lists>,
    /// The largest size.
    pub max: i64,
    /// Whether the formula is to be a number or a condition.
    pub goal: Goal,
}

/// The inputs of a row, and its target.
pub(super) type Example<'a> = (&'a [i64], i64);

/// A list of sizes for each row, such as the runs of its string.
#[derive(Clone)]
pub(super) struct Lists {
    pub name: Node,
    pub of_rows: Vec<Vec<i64>>,
}

/// A lone input that counts up without gaps, so that the targets are the terms of a sequence.
#[derive(Clone, Copy)]
pub(super) struct Sequence<'a> {
    pub index: &'a Node,
    /// The index of the first term.
    pub first: i64,
}

/// The size of a row with these inputs.
pub(super) fn size(row: &[i64]) -> i64 {
    row.iter().copied().max().unwrap_or(0)
}

impl Data {
    /// For a part of a formula. Its inputs are no piles.
    pub fn of_examples<Row: Into<Vec<i64>>>(
        inputs: Vec<Node>,
        examples: impl Iterator<Item = (Row, i64)>,
        goal: Goal,
    ) -> Self {
        let examples = examples.map(|(row, target)| (row.into(), target));
        let (rows, targets): (Vec<Vec<i64>>, Vec<i64>) =
            examples.sorted_by_key(|(row, _)| size(row)).unzip();
        Self {
            inputs,
            piles: 0,
            fixed_piles: Vec::new(),
            max: rows.last().map_or(0, |row| size(row)),
            rows,
            exact_targets: targets.iter().copied().map(i128::from).collect(),
            targets,
            lists: Vec::new(),
            goal,
        }
    }

    /// Only the rows whose inputs pass `test`.
    pub fn filtered(&self, test: impl Fn(&[i64]) -> bool) -> Self {
        let kept = self.rows.iter().positions(|row| test(row)).collect_vec();
        Self {
            inputs: self.inputs.clone(),
            fixed_piles: self.fixed_piles.clone(),
            rows: kept.iter().map(|&row| self.rows[row].clone()).collect(),
            targets: kept.iter().map(|&row| self.targets[row]).collect(),
            exact_targets: kept.iter().map(|&row| self.exact_targets[row]).collect(),
            lists: Vec::new(),
            ..*self
        }
    }

    /// The inputs of each row, with its target.
    pub fn examples(&self) -> impl DoubleEndedIterator<Item = Example<'_>> + ExactSizeIterator {
        let rows = self.rows.iter().map(Vec::as_slice);
        rows.zip(self.targets.iter().copied())
    }

    /// For outcomes, the inputs of the rows that are in the set.
    pub fn members(&self) -> impl DoubleEndedIterator<Item = &[i64]> {
        let examples = self.examples();
        examples.filter_map(|(row, target)| (target != 0).then_some(row))
    }

    /// Where a fit may begin: at the first row, or else past the smallest ones.
    pub fn starts(&self) -> impl Iterator<Item = usize> + use<> {
        let is_opening = |row: &Vec<i64>| size(row) <= self.max / PART_OF_THE_OPENING;
        [0, self.rows.partition_point(is_opening)]
            .into_iter()
            .dedup()
    }

    /// The formula that always gives this target.
    pub fn constant(&self, target: i64) -> Node {
        match self.goal {
            Goal::Values => Node::integer(target),
            Goal::Outcomes => Node::boolean(target != 0),
        }
    }

    /// Whether rows with the same inputs have the same target. The measures of a string need not.
    pub fn is_function(&self) -> bool {
        let distinct = self.examples().unique();
        distinct.map(|(row, _)| row).all_unique()
    }

    /// Whether formulas have the list `p`, with several piles.
    pub fn has_pile_list(&self) -> bool {
        self.piles > 0
    }

    /// Whether the inputs are just the list `p`.
    pub fn has_only_piles(&self) -> bool {
        self.piles == self.inputs.len() && self.fixed_piles.is_empty()
    }

    /// The list `p` of a row, in any order.
    pub fn pile_list(&self, row: &[i64]) -> SmallVec<[i64; INLINE_PILES]> {
        row[..self.piles]
            .iter()
            .chain(&self.fixed_piles)
            .copied()
            .collect()
    }

    /// The value of `function` on that list, unless that overflows.
    pub fn of_piles(&self, function: PileFunction, row: &[i64]) -> Option<i64> {
        function.value(&self.pile_list(row))
    }

    /// Whether the inputs are a few numbers, all small and none negative.
    pub fn has_several_small_inputs(&self) -> bool {
        let mut numbers = self.rows.iter().flatten().chain(&self.fixed_piles);
        (2..=MOST_COMBINED_INPUTS).contains(&self.inputs.len())
            && numbers.all(|number| (0..=LARGEST_SMALL_INPUT).contains(number))
    }

    /// All inputs together: `n`, `p` or `(n, limit)`.
    pub fn position(&self) -> Node {
        match self.has_only_piles() {
            true => piles(),
            false => tuple(self.inputs.clone()),
        }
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
