//! Small expressions, smallest first, with one for each list of values on the sample.
//!
//! The *size* of an expression is its number of leaves and operations. Hundreds of thousands are
//! kept, so each only notes the earlier ones that it was made from. A tree is built for the few
//! that become candidates.

use std::hash::BuildHasher;
use std::ops::{Range, RangeInclusive};

use grundy_core::{Context, Result};
use grundy_lang::syntax::Node;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::operation::{Binary, Unary};
use super::sample::{Cells, SAMPLE_ROWS, Sample};
use super::vocabulary::Vocabulary;
use crate::guess::data::Data;
use crate::guess::pile_function::{PileFunction, piles};
use crate::guess::shorthand::shifted;

/// Larger constants are built from these.
const CONSTANTS: RangeInclusive<i32> = 0..=4;
/// With more leaves, the pool would be full before its expressions were of any size.
const MOST_INPUTS: usize = 12;
/// This bounds the time as well as the memory, since a full pool rejects an expression quickly.
const MOST_ENTRIES: usize = 500_000;
/// The share of the memory limit for each entry. An entry takes about 300 bytes; the rest leaves
/// room for its lists to grow, and for the table.
const BYTES_PER_ENTRY: u64 = 2000;
/// Stands for a target past 32 bits, which no expression here can give.
const OUT_OF_RANGE: i32 = i32::MIN;

/// The place of an expression in its pool. No expression comes before a smaller one.
pub(super) type Entry = usize;

/// How an entry was made.
#[derive(Clone, Copy)]
enum Origin {
    Constant(i32),
    Input(usize),
    OfPiles(PileFunction),
    Unary(&'static Unary, Entry),
    Binary(&'static Binary, Entry, Entry),
}

pub(super) struct Pool<'a> {
    data: &'a Data,
    vocabulary: &'static Vocabulary,
    /// The targets of the sample's rows.
    target: Cells,
    origins: Vec<Origin>,
    cells: Vec<Cells>,
    /// The number of entries up to each size, from size 0.
    ends: Vec<Entry>,
    /// The hashes of `cells`. A collision only loses an expression.
    known: FxHashSet<u64>,
    /// Once there are this many entries, only one that gives the target is still kept.
    capacity: usize,
}

impl<'a> Pool<'a> {
    /// The pool of the leaves, which have size 1.
    pub fn new(
        data: &'a Data,
        vocabulary: &'static Vocabulary,
        sample: &Sample,
        context: &Context,
    ) -> Self {
        let target = |row: usize| data.targets[row].try_into().unwrap_or(OUT_OF_RANGE);
        let mut pool = Self {
            data,
            vocabulary,
            target: sample.rows.map(target),
            origins: Vec::new(),
            cells: Vec::new(),
            ends: vec![0],
            known: FxHashSet::default(),
            capacity: MOST_ENTRIES.min((context.memory / BYTES_PER_ENTRY) as usize),
        };
        for leaf in leaves(data, vocabulary) {
            let value = |row: usize| pool.evaluate(leaf, &data.rows[sample.rows[row]]);
            if let Some(cells) = tabulate(value) {
                pool.keep(leaf, &cells);
            }
        }
        pool.ends.push(pool.origins.len());
        pool
    }

    /// Adds the expressions up to `size`.
    pub fn grow_to(&mut self, size: usize, context: &Context) -> Result<()> {
        for next in self.ends.len()..=size {
            self.add_unary(next - 1);
            for left_size in (1..next - 1).rev() {
                self.add_binary(left_size, next - 1 - left_size, context)?;
            }
            self.ends.push(self.origins.len());
        }
        Ok(())
    }

    fn add_unary(&mut self, operand_size: usize) {
        for operand in self.of_size(operand_size) {
            for operation in self.vocabulary.unary {
                let cells = &self.cells[operand];
                if let Some(cells) = self.worth_keeping(|row| (operation.apply)(cells[row])) {
                    self.keep(Origin::Unary(operation, operand), &cells);
                }
            }
        }
    }

    fn add_binary(&mut self, left_size: usize, right_size: usize, context: &Context) -> Result<()> {
        for left in self.of_size(left_size) {
            context.poll()?;
            for right in self.of_size(right_size) {
                let by_constants = match self.origins[right] {
                    Origin::Constant(_) => self.vocabulary.by_constants,
                    _ => &[],
                };
                for operation in self.vocabulary.binary.iter().chain(by_constants) {
                    if left >= right || !operation.commutes {
                        self.combine(operation, left, right);
                    }
                }
            }
        }
        Ok(())
    }

    /// Nearly all the time of a search is spent here.
    #[inline]
    fn combine(&mut self, operation: &'static Binary, left: Entry, right: Entry) {
        let lefts = &self.cells[left];
        let rights = &self.cells[right];
        if let Some(cells) = self.worth_keeping(|row| (operation.apply)(lefts[row], rights[row])) {
            self.keep(Origin::Binary(operation, left, right), &cells);
        }
    }

    /// The cells of an expression, if it has a value on every row and there is room for it.
    #[inline]
    fn worth_keeping(&self, value: impl Fn(usize) -> Option<i32>) -> Option<Cells> {
        if self.origins.len() < self.capacity {
            return tabulate(value);
        }
        let is_right = |row| value(row) == Some(self.target[row]);
        if newest_first().all(is_right) {
            Some(self.target)
        } else {
            None
        }
    }

    fn keep(&mut self, origin: Origin, cells: &Cells) {
        if self.known.insert(FxBuildHasher.hash_one(cells)) {
            self.origins.push(origin);
            self.cells.push(*cells);
        }
    }

    /// The targets of the sample's rows.
    pub fn target(&self) -> &Cells {
        &self.target
    }

    /// The values of an entry on the sample's rows.
    pub fn cells(&self, entry: Entry) -> &Cells {
        &self.cells[entry]
    }

    pub fn size(&self, entry: Entry) -> usize {
        self.ends.partition_point(|&end| end <= entry)
    }

    /// The entries of a size that the pool has grown to.
    pub fn of_size(&self, size: usize) -> Range<Entry> {
        self.ends[size - 1]..self.ends[size]
    }

    /// The entries up to a size that the pool has grown to.
    pub fn up_to(&self, size: usize) -> Range<Entry> {
        0..self.ends[size]
    }

    /// The value of an entry on the inputs of any row.
    pub fn value(&self, entry: Entry, row: &[i64]) -> Option<i32> {
        self.evaluate(self.origins[entry], row)
    }

    fn evaluate(&self, origin: Origin, row: &[i64]) -> Option<i32> {
        let shift = i64::from(self.vocabulary.shift);
        match origin {
            Origin::Constant(number) => Some(number),
            Origin::Input(input) => (row[input] + shift).try_into().ok(),
            Origin::OfPiles(function) => {
                let mut piles = self.data.pile_list(row);
                piles.iter_mut().for_each(|pile| *pile += shift);
                function.value(&piles)?.try_into().ok()
            }
            Origin::Unary(operation, operand) => (operation.apply)(self.value(operand, row)?),
            Origin::Binary(operation, left, right) => {
                (operation.apply)(self.value(left, row)?, self.value(right, row)?)
            }
        }
    }

    pub fn tree(&self, entry: Entry) -> Node {
        let shift = i64::from(self.vocabulary.shift);
        match self.origins[entry] {
            Origin::Constant(number) => Node::integer(number),
            Origin::Input(input) => shifted(self.data.inputs[input].clone(), shift),
            Origin::OfPiles(function) if shift == 0 => function.tree(),
            Origin::OfPiles(function) => function.tree_on(Node::generator(
                shifted(Node::name("x"), shift),
                "x",
                piles(),
            )),
            Origin::Unary(operation, operand) => (operation.tree)(self.tree(operand)),
            Origin::Binary(operation, left, right) => {
                // Operands that commute are tried with the later first, but `y + x` reads badly.
                let is_swapped = operation.commutes
                    && self.size(left) == self.size(right)
                    && !matches!(self.origins[right], Origin::Constant(_));
                let [first, second] = if is_swapped {
                    [right, left]
                } else {
                    [left, right]
                };
                (operation.tree)(self.tree(first), self.tree(second))
            }
        }
    }
}

/// Functions of the piles come before single piles, so that a guess is symmetric if it can be.
fn leaves(data: &Data, vocabulary: &Vocabulary) -> Vec<Origin> {
    let mut leaves: Vec<Origin> = CONSTANTS.map(Origin::Constant).collect();
    // Two piles that are shifted are shorter to write one by one.
    if data.has_pile_list() && (vocabulary.shift == 0 || data.piles > 2) {
        leaves.extend(vocabulary.of_piles.iter().copied().map(Origin::OfPiles));
    }
    leaves.extend((0..data.inputs.len().min(MOST_INPUTS)).map(Origin::Input));
    leaves
}

/// The value on each row of the sample, if it has one on all.
#[inline]
fn tabulate(value: impl Fn(usize) -> Option<i32>) -> Option<Cells> {
    let mut cells = [0; SAMPLE_ROWS];
    for row in newest_first() {
        cells[row] = value(row)?;
    }
    Some(cells)
}

/// The newest rows of a sample have refuted a candidate, so they are the likeliest to end a test.
fn newest_first() -> impl Iterator<Item = usize> {
    (0..SAMPLE_ROWS).rev()
}
