//! What follows from some inequalities, and from what is known of the functions in them.

use grundy_lang::syntax::{Builtin, Operator};
use grundy_lang::term::{Shared, Term};

use super::elimination::{Greatest, greatest};
use super::linear::Linear;

/// Nothing is known of further atoms, since each one takes proofs of its own.
const MOST_EXPLAINED: usize = 24;

/// Inequalities that are taken to hold. Every atom in them is taken to have a value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    /// Each is at least 0.
    margins: Vec<Linear>,
    /// The atoms whose own bounds are among the margins.
    explained: Vec<Shared>,
}

impl Facts {
    /// These facts, and that each of `margins` is at least 0.
    pub fn and<'a>(&self, margins: impl IntoIterator<Item = &'a Linear>) -> Self {
        let mut more = self.clone();
        more.margins.extend(margins.into_iter().cloned());
        for place in self.margins.len()..more.margins.len() {
            more.explain_all(&more.margins[place].clone());
        }
        more
    }

    /// Whether they are shown to have no solution.
    pub fn are_impossible(&self) -> bool {
        greatest(&Linear::default(), &self.margins) == Greatest::Impossible
    }

    /// Whether `margin` is shown to be at least 0.
    pub fn imply(&self, margin: &Linear) -> bool {
        let says_so =
            |known: &Linear| known.is_parallel_to(margin) && known.constant() <= margin.constant();
        margin.as_number().is_some_and(|number| number >= 0)
            || self.margins.iter().any(says_so)
            || self.and([&margin.opposite()]).are_impossible()
    }

    /// An upper bound on `goal`.
    pub fn greatest(&self, goal: &Linear) -> Greatest {
        let mut facts = self.clone();
        facts.explain_all(goal);
        greatest(goal, &facts.margins)
    }

    /// A lower bound on an operand, whose own atoms have been explained.
    fn least(&self, operand: &Linear) -> Option<i64> {
        match greatest(&-operand, &self.margins) {
            Greatest::AtMost(most) => most.checked_neg(),
            _ => operand.as_number(),
        }
    }

    fn explain_all(&mut self, linear: &Linear) {
        for atom in linear.atoms() {
            if self.explained.len() < MOST_EXPLAINED && !self.explained.contains(atom) {
                self.explained.push(atom.clone());
                let bounds = self.bounds_of(atom);
                self.margins.extend(bounds);
            }
        }
    }

    fn operand(&mut self, term: &Shared) -> Linear {
        let operand = Linear::of(term);
        self.explain_all(&operand);
        operand
    }

    /// Margins that relate an atom to its operands.
    fn bounds_of(&mut self, atom: &Shared) -> Vec<Linear> {
        let mut bounds = Bounds {
            atom: Linear::unknown(atom.clone()),
            margins: Vec::new(),
        };
        match &**atom {
            Term::Binary(operator, left, right) => {
                let left = self.operand(left);
                let right = self.operand(right);
                self.bound_binary(*operator, &left, &right, &mut bounds);
            }
            Term::Call(builtin, first, _) => {
                let first = self.operand(first);
                self.bound_call(*builtin, &first, &mut bounds);
            }
            Term::Ranked(0, items) => {
                items
                    .iter()
                    .for_each(|one| bounds.at_most(&self.operand(one)));
            }
            Term::Ranked(rank, items) if rank + 1 == items.len() => {
                items
                    .iter()
                    .for_each(|one| bounds.at_least(&self.operand(one)));
            }
            Term::Pick(_, items) => {
                let least = items.iter().copied().min().unwrap_or(0);
                let most = items.iter().copied().max().unwrap_or(0);
                bounds.between(least, &Linear::number(most));
            }
            other if other.is_boolean() => bounds.between(0, &Linear::number(1)),
            _ => {}
        }
        bounds.margins
    }

    fn bound_binary(&self, operator: Operator, left: &Linear, right: &Linear, bounds: &mut Bounds) {
        match (operator, self.least(left), self.least(right)) {
            (Operator::Divide, ..) if let Some(divisor @ 1..) = right.as_number() => {
                let remainder = left - &(&bounds.atom * divisor);
                bounds.margins.push((&remainder + -divisor).opposite());
                bounds.margins.push(remainder);
            }
            (Operator::Divide, Some(0..), Some(divisor @ 1..)) => {
                bounds.at_least(&Linear::default());
                bounds.margins.push(left - &(&bounds.atom * divisor));
            }
            // A divisor of 0 gives no value.
            (Operator::Remainder, dividend, Some(0..)) => {
                bounds.between(0, &(right + -1));
                if dividend.is_some_and(|least| least >= 0) {
                    bounds.at_most(left);
                }
            }
            // The product of what the factors have above their least is not negative.
            (Operator::Multiply, Some(a), Some(b)) => {
                bounds.at_least(&(&(right * a) + &(&(left + a.saturating_neg()) * b)));
            }
            (Operator::Power, Some(base @ 0..), exponent) => {
                bounds.at_least(&Linear::number(base.min(1)));
                if exponent.is_some_and(|least| least >= 1) {
                    bounds.at_least(left);
                }
            }
            (Operator::ShiftLeft, Some(0..), _) => bounds.at_least(left),
            (Operator::ShiftRight | Operator::Divide, Some(0..), Some(0..)) => {
                bounds.between(0, left);
            }
            (Operator::And, a, b) => {
                for (operand, least) in [(left, a), (right, b)] {
                    if least.is_some_and(|least| least >= 0) {
                        bounds.between(0, operand);
                    }
                }
            }
            (Operator::Or | Operator::Xor, Some(0..), Some(0..)) => {
                bounds.between(0, &(left + right));
            }
            _ => {}
        }
    }

    fn bound_call(&self, builtin: Builtin, first: &Linear, bounds: &mut Bounds) {
        match (builtin, self.least(first)) {
            (Builtin::Abs, _) => {
                bounds.at_least(first);
                bounds.at_least(&-first);
            }
            (Builtin::Bit, _) => bounds.between(0, &Linear::number(1)),
            (Builtin::Divisor, _) | (Builtin::Gcd, Some(1..)) => bounds.between(1, first),
            (Builtin::Isqrt | Builtin::Popcount | Builtin::DivisorCount, least) => {
                bounds.between(least.unwrap_or(0).clamp(0, 1), first);
            }
            (Builtin::Fib, least) => {
                bounds.at_least(&Linear::number(least.unwrap_or(0).clamp(0, 1)))
            }
            (Builtin::FloorPhi, Some(0..)) => {
                bounds.at_least(first);
                bounds.at_most(&(first * 2));
            }
            (Builtin::Binomial | Builtin::Gcd | Builtin::NimProduct | Builtin::V2, _) => {
                bounds.at_least(&Linear::default());
            }
            _ => {}
        }
    }
}

/// What has been found out about one atom.
struct Bounds {
    atom: Linear,
    margins: Vec<Linear>,
}

impl Bounds {
    fn at_least(&mut self, least: &Linear) {
        self.margins.push(&self.atom - least);
    }

    fn at_most(&mut self, most: &Linear) {
        self.margins.push(most - &self.atom);
    }

    fn between(&mut self, least: i64, most: &Linear) {
        self.at_least(&Linear::number(least));
        self.at_most(most);
    }
}
