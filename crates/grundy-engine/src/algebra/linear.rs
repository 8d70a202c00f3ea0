//! Terms as linear combinations, in a form that is the same for most spellings.

use std::ops::{Add, Mul, Neg, Sub};

use grundy_lang::syntax::{Builtin, Comparison, Operator};
use grundy_lang::term::{Shared, Term, binary, int, variable};
use itertools::{EitherOrBoth, Itertools};
use num_integer::Integer;

/// A constant plus multiples of *unknowns*. An unknown is a variable, or else an *atom*: a term
/// that is not linear, such as `x * y`.
///
/// Its arithmetic is exact. A result whose numbers would not fit is an atom.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Linear {
    /// Sorted by unknown. No coefficient is 0.
    parts: Vec<(Shared, i64)>,
    constant: i64,
}

/// A number that can also be negated.
fn fitting(number: i128) -> Option<i64> {
    i64::try_from(number).ok().filter(|&fits| fits != i64::MIN)
}

impl Linear {
    pub fn number(constant: i64) -> Self {
        match fitting(constant.into()) {
            Some(constant) => Self {
                parts: Vec::new(),
                constant,
            },
            None => Self::unknown(int(constant)),
        }
    }

    pub fn variable(place: usize) -> Self {
        Self::unknown(variable(place))
    }

    pub fn unknown(term: Shared) -> Self {
        Self {
            parts: vec![(term, 1)],
            constant: 0,
        }
    }

    /// It equals `term` wherever that has a value.
    pub fn of(term: &Shared) -> Self {
        match &**term {
            Term::Int(number) => Self::number(*number),
            Term::Variable(_) => Self::unknown(term.clone()),
            Term::Binary(operator, left, right) => {
                Self::binary(*operator, &Self::of(left), &Self::of(right))
            }
            Term::Call(Builtin::Int, only, _) => Self::of(only),
            Term::If(_, chosen, otherwise) if chosen == otherwise => Self::of(chosen),
            Term::Ranked(rank, items) => match items.as_slice() {
                [only] => Self::of(only),
                _ => Self::atom(
                    Term::Ranked(*rank, items.iter().map(canonical).sorted().collect()).into(),
                ),
            },
            _ => Self::atom(term.with_children(canonical)),
        }
    }

    fn atom(term: Shared) -> Self {
        match (!term.uses(0)).then(|| term.value(&[])).flatten() {
            Some(number) => Self::number(number),
            None => Self::unknown(term),
        }
    }

    fn binary(operator: Operator, left: &Self, right: &Self) -> Self {
        use Operator::{And, Divide, Multiply, Or, Remainder, ShiftLeft, ShiftRight, Xor};
        match (operator, left.as_number(), right.as_number()) {
            (Operator::Add, ..) => left + right,
            (Operator::Subtract, ..) => left - right,
            (Multiply, Some(factor), _) => right * factor,
            (Multiply, _, Some(factor)) => left * factor,
            (Divide, _, Some(divisor @ 1..)) => left.quotient(divisor),
            (Remainder, _, Some(divisor @ 1..)) => left.remainder(divisor),
            (ShiftLeft, _, Some(bits @ 0..63)) => left * (1 << bits),
            (ShiftRight, _, Some(bits @ 0..63)) => left.quotient(1 << bits),
            (Multiply | And | Or | Xor, ..) if left > right => Self::opaque(operator, right, left),
            _ => Self::opaque(operator, left, right),
        }
    }

    fn opaque(operator: Operator, left: &Self, right: &Self) -> Self {
        Self::atom(Term::Binary(operator, left.term(), right.term()).into())
    }

    /// `self // divisor`, for a positive divisor. What it divides exactly stays linear.
    pub fn quotient(&self, divisor: i64) -> Self {
        let exact = |coefficient: i64| coefficient % divisor == 0;
        let whole = self.changed(
            |coefficient| {
                if exact(coefficient) {
                    coefficient / divisor
                } else {
                    0
                }
            },
            self.constant.div_euclid(divisor),
        );
        let rest = self.changed(
            |coefficient| if exact(coefficient) { 0 } else { coefficient },
            self.constant.rem_euclid(divisor),
        );
        &whole + &Self::opaque(Operator::Divide, &rest, &Self::number(divisor))
    }

    fn remainder(&self, divisor: i64) -> Self {
        let reduce = |number: i64| number.rem_euclid(divisor);
        let reduced = self.changed(reduce, reduce(self.constant));
        Self::opaque(Operator::Remainder, &reduced, &Self::number(divisor))
    }

    /// With each coefficient changed, and another constant.
    fn changed(&self, change: impl Fn(i64) -> i64, constant: i64) -> Self {
        let parts = self
            .parts()
            .map(|(unknown, old)| (unknown.clone(), change(old)));
        Self {
            parts: parts.filter(|(_, new)| *new != 0).collect(),
            constant,
        }
    }

    /// `self + factor * other`, if its numbers fit.
    fn plus_multiple(&self, factor: i64, other: &Self) -> Option<Self> {
        let sum = |own: i64, theirs: i64| {
            fitting(i128::from(own) + i128::from(factor) * i128::from(theirs))
        };
        let mut parts = Vec::with_capacity(self.parts.len() + other.parts.len());
        for pair in self
            .parts()
            .merge_join_by(other.parts(), |a, b| a.0.cmp(b.0))
        {
            let (unknown, coefficient) = match pair {
                EitherOrBoth::Both((unknown, own), (_, theirs)) => (unknown, sum(own, theirs)?),
                EitherOrBoth::Left(own) => own,
                EitherOrBoth::Right((unknown, theirs)) => (unknown, sum(0, theirs)?),
            };
            if coefficient != 0 {
                parts.push((unknown.clone(), coefficient));
            }
        }
        let constant = sum(self.constant, other.constant)?;
        Some(Self { parts, constant })
    }

    /// Each unknown, with its coefficient.
    pub fn parts(&self) -> impl Iterator<Item = (&Shared, i64)> {
        self.parts.iter().map(|(unknown, times)| (unknown, *times))
    }

    /// The unknowns that are not variables.
    pub fn atoms(&self) -> impl Iterator<Item = &Shared> {
        let unknowns = self.parts.iter().map(|(unknown, _)| unknown);
        unknowns.filter(|unknown| !matches!(***unknown, Term::Variable(_)))
    }

    /// Whether all its unknowns are variables.
    pub fn is_plain(&self) -> bool {
        self.atoms().next().is_none()
    }

    pub fn constant(&self) -> i64 {
        self.constant
    }

    pub fn as_number(&self) -> Option<i64> {
        self.parts.is_empty().then_some(self.constant)
    }

    /// Whether it differs from `other` by a constant at the most.
    pub fn is_parallel_to(&self, other: &Self) -> bool {
        self.parts == other.parts
    }

    /// The coefficient of a variable. The variable may be within atoms too.
    pub fn coefficient(&self, place: usize) -> i64 {
        let mut parts = self.parts();
        let found = parts.find(|(unknown, _)| ***unknown == Term::Variable(place));
        found.map_or(0, |(_, coefficient)| coefficient)
    }

    /// The coefficient of a variable, unless it is within an atom.
    pub fn slope(&self, place: usize) -> Option<i64> {
        let is_hidden = self.atoms().any(|atom| mentions(atom, place));
        (!is_hidden).then(|| self.coefficient(place))
    }

    /// Whether it has a variable at the place `first` or later.
    pub fn uses(&self, first: usize) -> bool {
        self.parts().any(|(unknown, _)| unknown.uses(first))
    }

    /// All but the multiple of `unknown`.
    pub fn without(&self, unknown: &Term) -> Self {
        let mut rest = self.clone();
        rest.parts.retain(|(own, _)| **own != *unknown);
        rest
    }

    /// The value of a variable that makes this 0, if that is always a whole number.
    pub fn solved_for(&self, place: usize) -> Option<Self> {
        let slope = self.slope(place).filter(|&slope| slope != 0)?;
        let rest = self.without(&Term::Variable(place));
        let mut numbers = rest.parts().map(|part| part.1).chain([rest.constant]);
        let is_exact = numbers.all(|number| number % slope == 0);
        is_exact.then(|| rest.changed(|own| -own / slope, -rest.constant / slope))
    }

    /// With the smallest coefficients that make it at least 0 for the same whole numbers.
    pub fn tightened(&self) -> Self {
        let shared = self.parts().fold(0, |shared, part| part.1.gcd(&shared));
        match shared {
            0 | 1 => self.clone(),
            _ => self.changed(|own| own / shared, self.constant.div_euclid(shared)),
        }
    }

    /// What is at least 0 just where this is not.
    pub fn opposite(&self) -> Self {
        &-self + -1
    }

    /// Puts `values[place]` for the variable at each place.
    pub fn substituted(&self, values: &[Shared]) -> Self {
        self.rewritten(&|unknown| unknown.substituted(values))
    }

    /// With each unknown changed.
    pub fn rewritten(&self, change: &dyn Fn(&Shared) -> Shared) -> Self {
        let mut sum = Self::number(self.constant);
        for (unknown, coefficient) in self.parts() {
            sum = sum.adding(coefficient, &Self::of(&change(unknown)));
        }
        sum
    }

    fn adding(&self, factor: i64, other: &Self) -> Self {
        self.plus_multiple(factor, other).unwrap_or_else(|| {
            let multiple = binary(Operator::Multiply, int(factor), other.term());
            Self::unknown(binary(Operator::Add, self.term(), multiple))
        })
    }

    pub fn term(&self) -> Shared {
        let with_constant = binary(Operator::Add, self.side(1), int(self.constant));
        binary(Operator::Subtract, with_constant, self.side(-1))
    }

    /// The condition that it is at least 0.
    pub fn condition(&self) -> Shared {
        let (comparison, left, right) = if self.parts().all(|part| part.1 < 0) {
            (Comparison::LessOrEqual, self.side(-1), int(self.constant))
        } else {
            let least = binary(Operator::Add, self.side(-1), int(-self.constant));
            (Comparison::GreaterOrEqual, self.side(1), least)
        };
        Term::Compare(comparison, left, right).into()
    }

    /// The sum of the parts whose coefficients have this sign, without the sign.
    fn side(&self, sign: i64) -> Shared {
        let mut sum = int(0);
        for (unknown, coefficient) in self.parts().filter(|part| part.1.signum() == sign) {
            let multiple = binary(Operator::Multiply, int(coefficient.abs()), unknown.clone());
            sum = binary(Operator::Add, sum, multiple);
        }
        sum
    }
}

/// `term` in the spelling that its [`Linear`] form gives it.
pub(super) fn canonical(term: &Shared) -> Shared {
    Linear::of(term).term()
}

/// Whether `term` has the variable at `place`.
fn mentions(term: &Term, place: usize) -> bool {
    term.any(&|part| *part == Term::Variable(place))
}

impl Add for &Linear {
    type Output = Linear;

    fn add(self, other: Self) -> Linear {
        self.adding(1, other)
    }
}

impl Add<i64> for &Linear {
    type Output = Linear;

    fn add(self, number: i64) -> Linear {
        self + &Linear::number(number)
    }
}

impl Sub for &Linear {
    type Output = Linear;

    fn sub(self, other: Self) -> Linear {
        self.adding(-1, other)
    }
}

impl Mul<i64> for &Linear {
    type Output = Linear;

    fn mul(self, factor: i64) -> Linear {
        Linear::default().adding(factor, self)
    }
}

impl Neg for &Linear {
    type Output = Linear;

    fn neg(self) -> Linear {
        self * -1
    }
}

impl<'a> std::iter::Sum<&'a Linear> for Linear {
    fn sum<Items: Iterator<Item = &'a Linear>>(items: Items) -> Self {
        items.fold(Self::default(), |sum, item| &sum + item)
    }
}
