//! Interval arithmetic: the values that a term can have, and whether it always has one.
//!
//! Machine code leaves out the checks that these extents show to be needless.

use grundy_lang::LARGEST_FOR_DIVISORS;
use grundy_lang::rules::{Step, Template};
use grundy_lang::syntax::{Builtin, Operator};
use grundy_lang::term::Term;
use itertools::iproduct;

/// Stands for any size that does not fit 64 bits.
const HUGE: i128 = 1 << 64;

/// Bounds on the value of a term, wherever it has one of 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub low: i64,
    pub high: i64,
    /// Whether it always has one.
    pub is_total: bool,
}

impl Extent {
    pub const TRUTH: Self = Self::new(0, 1);

    /// If no number is between the two, then no code that has this extent is ever run.
    pub const fn new(low: i64, high: i64) -> Self {
        Self {
            low,
            high: if high < low { low } else { high },
            is_total: true,
        }
    }

    /// The least extent that has all of `ends`, as far as they fit.
    fn around(ends: impl IntoIterator<Item = i128>) -> Self {
        let widen = |(low, high): (i128, i128), end| (low.min(end), high.max(end));
        let (low, high) = ends.into_iter().fold((HUGE, -HUGE), widen);
        let clamp = |end: i128| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let fits = |end: i128| i64::try_from(end).is_ok();
        Self::new(clamp(low), clamp(high)).total_if(fits(low) && fits(high))
    }

    fn total_if(self, condition: bool) -> Self {
        Self {
            is_total: self.is_total && condition,
            ..self
        }
    }

    fn ends(self) -> [i128; 2] {
        [self.low.into(), self.high.into()]
    }

    /// The greatest absolute value.
    fn size(self) -> i128 {
        i128::from(self.low).abs().max(i128::from(self.high).abs())
    }

    fn has(self, number: i64) -> bool {
        (self.low..=self.high).contains(&number)
    }

    pub fn is_within(self, low: i64, high: i64) -> bool {
        low <= self.low && self.high <= high
    }

    pub fn as_number(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// That of a value that may come from either.
    pub fn or(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
            .total_if(self.is_total && other.is_total)
    }

    /// That of the counter of a loop from `start` to below `stop`.
    pub fn of_counter(start: Self, stop: Self) -> Self {
        Self::new(start.low, stop.high.saturating_sub(1))
    }

    /// That of `term`, given those of its variables.
    pub fn of(term: &Term, variables: &[Self]) -> Self {
        let children = term.children();
        let parts: Vec<Self> = children
            .iter()
            .map(|one| Self::of(one, variables))
            .collect();
        let own = match term {
            Term::Int(number) => Self::new(*number, *number),
            Term::Variable(place) => variables[*place],
            Term::Binary(operator, ..) => Self::binary(*operator, parts[0], parts[1]),
            Term::Call(builtin, ..) => Self::call(*builtin, parts[0], parts[1]),
            Term::Compare(..) | Term::All(_) | Term::Any(_) => Self::TRUTH,
            Term::If(..) => parts[1].or(parts[2]),
            Term::Ranked(rank, _) => {
                let ranked = |end: fn(&Self) -> i64| {
                    let mut ends: Vec<i64> = parts.iter().map(end).collect();
                    *ends.select_nth_unstable(*rank).1
                };
                Self::new(ranked(|part| part.low), ranked(|part| part.high))
            }
            Term::Pick(_, items) => {
                Self::of_items(items).total_if(parts[0].is_within(0, items.len() as i64 - 1))
            }
        };
        own.total_if(parts.iter().all(|part| part.is_total))
    }

    pub fn of_items(items: &[i64]) -> Self {
        Self::around(items.iter().map(|&item| item.into()))
    }

    /// That of an operator, given that its operands have values.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        let corners = |apply: fn(i128, i128) -> i128| {
            Self::around(iproduct!(left.ends(), right.ends()).map(|(a, b)| apply(a, b)))
        };
        // Where the operand is not negative, nor is the result.
        let up_to = |size: i128, operand: Self| {
            Self::around([if operand.low < 0 { -size } else { 0 }, size])
        };
        let ones = (left.size().max(right.size()) as u128 + 1).next_power_of_two() as i128 - 1;
        match operator {
            Operator::Add => corners(|a, b| a + b),
            Operator::Subtract => corners(|a, b| a - b),
            Operator::Multiply => corners(|a, b| a * b),
            Operator::Divide if right.low > 0 => corners(i128::div_euclid),
            Operator::Divide => up_to(left.size(), left.or(right)).total_if(!right.has(0)),
            Operator::Remainder => up_to((right.size() - 1).max(0), right).total_if(!right.has(0)),
            Operator::Power => {
                up_to(power(left.size(), right.high).max(1), left).total_if(right.low >= 0)
            }
            Operator::ShiftLeft => {
                let size = left.size().saturating_mul(power(2, right.high));
                up_to(size, left).total_if(right.low >= 0)
            }
            Operator::ShiftRight => up_to(left.size(), left).total_if(right.low >= 0),
            Operator::And if right.low >= 0 => Self::new(0, right.high),
            Operator::And if left.low >= 0 => Self::new(0, left.high),
            _ if left.low >= 0 && right.low >= 0 => Self::around([0, ones]),
            _ => Self::around([-ones - 1, ones]),
        }
    }

    /// That of a function, given that its operands have values.
    pub fn call(builtin: Builtin, first: Self, second: Self) -> Self {
        let most = first.high.max(0);
        let natural_up_to = |first: i64, second: i64| {
            let value = builtin.on_numbers(first.into(), second.into());
            Self::around([0, value.unwrap_or(HUGE)])
        };
        let has_divisors = first.is_within(0, LARGEST_FOR_DIVISORS);
        match builtin {
            Builtin::Int => first,
            Builtin::Abs => Self::around([0, first.size()]),
            Builtin::Gcd => Self::around([0, first.size().max(second.size())]),
            Builtin::FloorPhi => Self::around([0, 2 * first.ends()[0], 2 * first.ends()[1]]),
            Builtin::Bit => Self::TRUTH.total_if(second.low >= 0),
            Builtin::Popcount => Self::new(0, 63).total_if(first.low >= 0),
            Builtin::V2 => Self::new(0, 63).total_if(!first.has(0)),
            Builtin::Isqrt | Builtin::Fib => natural_up_to(most, 0).total_if(first.low >= 0),
            Builtin::Binomial => natural_up_to(most, second.high.clamp(0, most / 2))
                .total_if(first.low >= 0 && second.low >= 0),
            Builtin::DivisorCount => Self::new(0, 2 * most.isqrt()).total_if(has_divisors),
            // Its place comes from a loop up to their count.
            Builtin::Divisor => Self::new(1, most).total_if(has_divisors),
            _ => Self::around([-HUGE, HUGE]),
        }
    }

    /// A bound on the number of options that `template` gives any position within `cells`.
    /// It is total if every term of the template is.
    pub fn of_options(template: &Template, cells: &[Self]) -> Self {
        let mut variables = cells.to_vec();
        let mut options = 1i64;
        for step in &template.steps {
            if let Step::Choose { start, stop } = step {
                let counter =
                    Self::of_counter(Self::of(start, &variables), Self::of(stop, &variables));
                let turns = counter.high.saturating_sub(counter.low).saturating_add(1);
                options = options.saturating_mul(turns);
                variables.push(counter);
            }
        }
        let is_total = template
            .terms()
            .all(|term| Self::of(term, &variables).is_total);
        Self::new(0, options).total_if(is_total)
    }
}

/// At most [`HUGE`]. A negative exponent counts as 0.
fn power(base: i128, exponent: i64) -> i128 {
    let exponent = exponent.clamp(0, i128::BITS.into()) as u32;
    base.saturating_pow(exponent).min(HUGE)
}
