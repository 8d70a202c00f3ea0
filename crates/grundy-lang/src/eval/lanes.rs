//! Arithmetic on whole columns of 64-bit integers. An operation gives None if any row fails.

use std::borrow::Cow;

use crate::column::Column;
use crate::syntax::{Comparison, Operator};

/// What the numbers in some lanes stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CellType {
    Int,
    /// 1 is `True` and 0 is `False`.
    Bool,
}

/// The value of an expression on each row of a block.
#[derive(Clone)]
pub(super) struct Lanes<'a> {
    cells: Cow<'a, [i64]>,
    cell_type: CellType,
}

impl<'a> Lanes<'a> {
    fn new(cells: impl Into<Cow<'a, [i64]>>, cell_type: CellType) -> Self {
        let cells = cells.into();
        Self { cells, cell_type }
    }

    pub(super) fn ints(cells: impl Into<Cow<'a, [i64]>>) -> Self {
        Self::new(cells, CellType::Int)
    }

    pub(super) fn bools(cells: Vec<i64>) -> Self {
        Self::new(cells, CellType::Bool)
    }

    pub(super) fn into_column(self) -> Column {
        match self.cell_type {
            CellType::Int => Column::Ints(self.cells.into_owned()),
            CellType::Bool => Column::Bools(self.cells.into_owned()),
        }
    }

    fn test(&self, test: impl Fn(i64) -> bool) -> Self {
        Self::bools(self.cells.iter().map(|&cell| test(cell).into()).collect())
    }

    pub(super) fn truth(&self) -> Self {
        self.test(|cell| cell != 0)
    }

    pub(super) fn negation(&self) -> Self {
        self.test(|cell| cell == 0)
    }

    fn zip(&self, other: &Self, mut combine: impl FnMut(i64, i64) -> i64) -> Vec<i64> {
        let pairs = self.cells.iter().zip(other.cells.iter());
        pairs.map(|(&a, &b)| combine(a, b)).collect()
    }

    pub(super) fn try_zip(
        &self,
        other: &Self,
        combine: impl Fn(i64, i64) -> Option<i64>,
    ) -> Option<Self> {
        // A failure is only noted, since a loop with no early exit can be vectorised.
        let mut failed = false;
        let cells = self.zip(other, |a, b| {
            let result = combine(a, b);
            failed |= result.is_none();
            result.unwrap_or(0)
        });
        (!failed).then(|| Self::ints(cells))
    }

    pub(super) fn binary(&self, operator: Operator, other: &Self) -> Option<Self> {
        let in_128_bits = |a: i64, b: i64| operator.apply(a.into(), b.into()).ok()?.try_into().ok();
        match operator {
            Operator::Add => self.try_zip(other, i64::checked_add),
            Operator::Subtract => self.try_zip(other, i64::checked_sub),
            Operator::Multiply => self.try_zip(other, i64::checked_mul),
            // For a positive divisor, Euclid's division is Python's.
            Operator::Divide => self.try_zip(other, |a, b| match b {
                1.. => Some(a.div_euclid(b)),
                _ => in_128_bits(a, b),
            }),
            Operator::Remainder => self.try_zip(other, |a, b| match b {
                1.. => Some(a.rem_euclid(b)),
                _ => in_128_bits(a, b),
            }),
            Operator::And => Some(self.bitwise(other, |a, b| a & b)),
            Operator::Or => Some(self.bitwise(other, |a, b| a | b)),
            Operator::Xor => Some(self.bitwise(other, |a, b| a ^ b)),
            Operator::Power | Operator::ShiftLeft | Operator::ShiftRight => {
                self.try_zip(other, in_128_bits)
            }
        }
    }

    /// As in Python, a bit operator on two truths gives a truth.
    fn bitwise(&self, other: &Self, combine: impl Fn(i64, i64) -> i64) -> Self {
        let cell_type = match self.cell_type {
            CellType::Bool => other.cell_type,
            CellType::Int => CellType::Int,
        };
        Self::new(self.zip(other, combine), cell_type)
    }

    pub(super) fn compare(&self, comparison: Comparison, other: &Self) -> Option<Self> {
        Some(Self::bools(match comparison {
            Comparison::Equal => self.zip(other, |a, b| (a == b).into()),
            Comparison::NotEqual => self.zip(other, |a, b| (a != b).into()),
            Comparison::Less => self.zip(other, |a, b| (a < b).into()),
            Comparison::LessOrEqual => self.zip(other, |a, b| (a <= b).into()),
            Comparison::Greater => other.zip(self, |a, b| (a < b).into()),
            Comparison::GreaterOrEqual => other.zip(self, |a, b| (a <= b).into()),
            Comparison::In | Comparison::NotIn => return None,
        }))
    }

    /// `chosen if self else otherwise`. The branches must be of one type.
    pub(super) fn choose(&self, chosen: &Self, otherwise: &Self) -> Option<Self> {
        if chosen.cell_type != otherwise.cell_type {
            return None;
        }
        let branches = chosen.cells.iter().zip(otherwise.cells.iter());
        let rows = self.cells.iter().zip(branches);
        let cells = rows.map(|(&condition, (&a, &b))| if condition != 0 { a } else { b });
        Some(Self::new(cells.collect::<Vec<_>>(), chosen.cell_type))
    }

    /// Combines one or more lanes of one type into that type.
    pub(super) fn merge(all: Vec<Self>, combine: impl Fn(i64, i64) -> i64) -> Option<Self> {
        let mut all = all.into_iter();
        let mut merged = all.next()?;
        for next in all {
            if next.cell_type != merged.cell_type {
                return None;
            }
            merged.cells = merged.zip(&next, &combine).into();
        }
        Some(merged)
    }
}
