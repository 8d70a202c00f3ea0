//! Small expressions, smallest first, keeping one of each behaviour on a sample of rows.

use std::hash::BuildHasher;

use grundy_core::{Context, Result};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Data;

pub(super) const SAMPLE: usize = 64;
pub(super) type Cells = [i32; SAMPLE];

type Function = fn(i32, i32) -> Option<i32>;

/// The text, with `#` for operands; how tightly it binds; whether it commutes; its meaning.
const BINARY: [(&str, u8, bool, Function); 12] = [
    ("# + #", 5, true, i32::checked_add),
    ("# - #", 5, false, i32::checked_sub),
    ("# ^ #", 2, true, |a, b| Some(a ^ b)),
    ("# | #", 1, true, |a, b| Some(a | b)),
    ("# & #", 3, true, |a, b| Some(a & b)),
    ("min(#, #)", 9, true, |a, b| Some(a.min(b))),
    ("max(#, #)", 9, true, |a, b| Some(a.max(b))),
    ("abs(# - #)", 9, true, |a, b| {
        a.checked_sub(b)?.checked_abs()
    }),
    ("# % #", 6, false, |a, b| (b > 0).then(|| a.rem_euclid(b))),
    ("# // #", 6, false, |a, b| (b > 0).then(|| a.div_euclid(b))),
    ("# * #", 6, true, i32::checked_mul),
    ("# >> #", 4, false, |a, b| (b >= 0).then(|| a >> b.min(31))),
];
const UNARY: [(&str, Function); 2] = [
    ("v2", |a, _| (a != 0).then(|| a.trailing_zeros() as i32)),
    ("popcount", |a, _| (a >= 0).then(|| a.count_ones() as i32)),
];

type OfPiles = fn(&[i64]) -> Option<i64>;
const OF_PILES: [(&str, OfPiles); 6] = [
    ("sum(p)", |piles| {
        piles
            .iter()
            .try_fold(0, |sum: i64, &pile| sum.checked_add(pile))
    }),
    ("xor(p)", |piles| {
        Some(piles.iter().fold(0, |sum, pile| sum ^ pile))
    }),
    ("min(p)", |piles| piles.iter().min().copied()),
    ("max(p)", |piles| piles.iter().max().copied()),
    ("p.count(max(p))", |piles| {
        piles
            .iter()
            .max()
            .map(|most| piles.iter().filter(|&pile| pile == most).count() as i64)
    }),
    ("p.count(min(p))", |piles| {
        piles
            .iter()
            .min()
            .map(|least| piles.iter().filter(|&pile| pile == least).count() as i64)
    }),
];

#[derive(Clone, Copy)]
pub(super) enum Form {
    Constant(i32),
    Input(usize),
    OfPiles(usize),
    Unary(usize, usize),
    Binary(usize, usize, usize),
}

pub(super) struct Pool<'a> {
    data: &'a Data,
    pub forms: Vec<Form>,
    pub cells: Vec<Cells>,
    /// Where the expressions of each size begin.
    starts: Vec<usize>,
    known: FxHashSet<u64>,
}

impl<'a> Pool<'a> {
    pub(super) fn new(data: &'a Data, sample: &[usize; SAMPLE]) -> Self {
        let mut pool = Self {
            data,
            forms: Vec::new(),
            cells: Vec::new(),
            starts: vec![0, 0],
            known: FxHashSet::default(),
        };
        let of_piles = (0..OF_PILES.len())
            .filter(|_| data.piles > 0)
            .map(Form::OfPiles);
        for form in (0..=4)
            .map(Form::Constant)
            .chain(of_piles)
            .chain((0..data.inputs.len().min(12)).map(Form::Input))
        {
            let cells: Option<Vec<i32>> = sample
                .iter()
                .map(|&row| pool.value(form, &data.rows[row]))
                .collect();
            if let Some(cells) = cells.and_then(|cells| cells.try_into().ok()) {
                pool.keep(form, &cells);
            }
        }
        pool.starts.push(pool.forms.len());
        pool
    }

    fn keep(&mut self, form: Form, cells: &Cells) {
        if self.known.insert(FxBuildHasher.hash_one(cells)) {
            self.forms.push(form);
            self.cells.push(*cells);
        }
    }

    /// The expressions of up to this size.
    pub(super) fn up_to(&self, size: usize) -> std::ops::Range<usize> {
        0..self.starts[(size + 1).min(self.starts.len() - 1)]
    }

    pub(super) fn size(&self, index: usize) -> usize {
        self.starts.partition_point(|&start| start <= index) - 1
    }

    /// Adds the next size, keeping `room` in all. Past that, only those that equal `target` are kept.
    pub(super) fn grow(&mut self, room: usize, target: &Cells, context: &Context) -> Result<()> {
        let (size, starts) = (self.starts.len() - 1, self.starts.clone());
        let of_size = |size: usize| starts[size]..starts[size + 1];
        let mut offer = |form: Form, function: Function, left: usize, right: usize| {
            let (mut cells, full) = ([0; SAMPLE], self.forms.len() >= room);
            let defined = (0..SAMPLE).rev().all(|row| {
                function(self.cells[left][row], self.cells[right][row]).is_some_and(|value| {
                    cells[row] = value;
                    !full || value == target[row]
                })
            });
            if defined {
                self.keep(form, &cells);
            }
        };
        for (operand, (unary, (_, function))) in
            itertools::iproduct!(of_size(size - 1), UNARY.iter().enumerate())
        {
            offer(Form::Unary(unary, operand), *function, operand, operand);
        }
        for left_size in (1..size - 1).rev() {
            for left in of_size(left_size) {
                context.poll()?;
                for (right, (binary, &(.., commutes, function))) in
                    itertools::iproduct!(of_size(size - 1 - left_size), BINARY.iter().enumerate())
                {
                    if !commutes || left >= right {
                        offer(Form::Binary(binary, left, right), function, left, right);
                    }
                }
            }
        }
        self.starts.push(self.forms.len());
        Ok(())
    }

    pub(super) fn value(&self, form: Form, row: &[i64]) -> Option<i32> {
        let part = |index: usize| self.value(self.forms[index], row);
        match form {
            Form::Constant(number) => Some(number),
            Form::Input(input) => row[input].try_into().ok(),
            Form::OfPiles(function) => OF_PILES[function].1(&row[..self.data.piles])?
                .try_into()
                .ok(),
            Form::Unary(function, operand) => UNARY[function].1(part(operand)?, 0),
            Form::Binary(function, left, right) => BINARY[function].3(part(left)?, part(right)?),
        }
    }

    /// In brackets unless it binds more tightly than `above`.
    pub(super) fn text(&self, index: usize, above: u8) -> String {
        match self.forms[index] {
            Form::Constant(number) => number.to_string(),
            Form::Input(input) => self.data.inputs[input].clone(),
            Form::OfPiles(function) => OF_PILES[function].0.to_owned(),
            Form::Unary(function, operand) => {
                format!("{}({})", UNARY[function].0, self.text(operand, 0))
            }
            Form::Binary(function, left, right) => {
                let (pattern, level, ..) = BINARY[function];
                // Few readers know how the bit operators bind, so their operands always get brackets.
                let (left_above, right_above) = match level {
                    9 if pattern.starts_with("abs") => (4, 5),
                    9 => (0, 0),
                    ..5 => (8, 8),
                    _ => (level - 1, level),
                };
                let text = pattern
                    .replacen('#', &self.text(left, left_above), 1)
                    .replacen('#', &self.text(right, right_above), 1);
                if level > above {
                    text
                } else {
                    format!("({text})")
                }
            }
        }
    }
}
