//! Fourier–Motzkin elimination: bounds that follow from linear inequalities over whole numbers.
//!
//! A row that grows too large, or is one too many, is dropped. That can only weaken a bound.

use grundy_lang::term::Shared;
use num_integer::Integer;
use smallvec::{SmallVec, smallvec};

use super::linear::Linear;

/// Each step can square the number of rows.
const MOST_ROWS: usize = 128;
/// The column that stands for the quantity whose bound is sought. It is never eliminated.
const GOAL: usize = 0;

/// An upper bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Greatest {
    /// The inequalities have no solution.
    Impossible,
    AtMost(i64),
    Unknown,
}

/// An inequality: the sum of its constant and of its multiples of the columns is at least 0.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    coefficients: SmallVec<[i64; 12]>,
    constant: i64,
}

impl Row {
    fn new(margin: &Linear, unknowns: &[&Shared]) -> Self {
        let mut coefficients = smallvec![0; unknowns.len() + 1];
        for (unknown, coefficient) in margin.parts() {
            let place = unknowns.partition_point(|other| *other < unknown);
            coefficients[place + 1] = coefficient;
        }
        Self {
            coefficients,
            constant: margin.constant(),
        }
    }

    /// The sum of two rows without `column`, in which this one is positive and the other negative.
    fn combined(&self, other: &Self, column: usize) -> Option<Self> {
        let own_factor = other.coefficients[column].checked_neg()?;
        let other_factor = self.coefficients[column];
        let sum = |own: i64, theirs: i64| {
            let own = own.checked_mul(own_factor)?;
            let sum = own.checked_add(theirs.checked_mul(other_factor)?)?;
            (sum != i64::MIN).then_some(sum)
        };
        let mut row = self.clone();
        for (own, &theirs) in row.coefficients.iter_mut().zip(&other.coefficients) {
            *own = sum(*own, theirs)?;
        }
        row.constant = sum(self.constant, other.constant)?;
        Some(row.tightened())
    }

    fn tightened(mut self) -> Self {
        if self.coefficients.iter().any(|one| one.abs() == 1) {
            return self;
        }
        let shared = self.coefficients.iter().fold(0, |gcd, one| one.gcd(&gcd));
        if shared > 1 {
            self.coefficients.iter_mut().for_each(|one| *one /= shared);
            self.constant = self.constant.div_euclid(shared);
        }
        self
    }

    fn size(&self) -> usize {
        self.coefficients.iter().filter(|&&one| one != 0).count()
    }
}

/// A bound on `goal` where each of `margins` is at least 0.
pub(super) fn greatest(goal: &Linear, margins: &[Linear]) -> Greatest {
    let parts = margins.iter().chain([goal]).flat_map(Linear::parts);
    let mut unknowns: Vec<&Shared> = parts.map(|(unknown, _)| unknown).collect();
    unknowns.sort_unstable();
    unknowns.dedup();

    let row = |margin| Row::new(margin, &unknowns).tightened();
    let mut rows: Vec<Row> = margins.iter().map(row).collect();
    let mut at_most_goal = Row::new(goal, &unknowns);
    at_most_goal.coefficients[GOAL] = -1;
    rows.push(at_most_goal);

    loop {
        if rows.iter().any(|row| row.constant < 0 && row.size() == 0) {
            return Greatest::Impossible;
        }
        match cheapest_column(&rows, unknowns.len()) {
            Some(column) => eliminate(&mut rows, column),
            None => break,
        }
    }
    // Each row is tightened, so it says that the goal is at most its constant.
    let bounds = rows.iter().filter(|row| row.coefficients[GOAL] == -1);
    let least = bounds.map(|row| row.constant).min();
    least.map_or(Greatest::Unknown, Greatest::AtMost)
}

/// The column whose elimination leaves the fewest rows. None if only the goal is left.
fn cheapest_column(rows: &[Row], unknowns: usize) -> Option<usize> {
    let growth = |column: usize| {
        let mut lower = 0;
        let mut upper = 0;
        for row in rows {
            lower += isize::from(row.coefficients[column] > 0);
            upper += isize::from(row.coefficients[column] < 0);
        }
        (lower + upper > 0).then_some((lower * upper - lower - upper, column))
    };
    let cheapest = (1..=unknowns).filter_map(growth).min();
    cheapest.map(|(_, column)| column)
}

fn eliminate(rows: &mut Vec<Row>, column: usize) {
    let mut sums = Vec::new();
    for lower in rows.iter().filter(|row| row.coefficients[column] > 0) {
        for upper in rows.iter().filter(|row| row.coefficients[column] < 0) {
            sums.extend(lower.combined(upper, column));
        }
    }
    rows.retain(|row| row.coefficients[column] == 0);
    for sum in sums {
        let mut known = rows.iter_mut();
        match known.find(|row| row.coefficients == sum.coefficients) {
            Some(parallel) => parallel.constant = parallel.constant.min(sum.constant),
            None => rows.push(sum),
        }
    }
    if rows.len() > MOST_ROWS {
        rows.sort_by_key(Row::size);
        rows.truncate(MOST_ROWS);
    }
}
