//! From the terms of claims and rules to those of SMT-LIB.
//!
//! Evaluating a claim can fail, as on a division by zero, but every term of
//! SMT-LIB has a value. So a term is translated twice: to its value, and to the
//! condition under which it has one.

use grundy_core::{Result, reject};
use grundy_lang::syntax::{Builtin, Comparison, Operator};
use grundy_lang::term::{Shared, Term};
use itertools::Itertools;

use super::expr::{
    BIT_AND, BIT_OR, MOST, Number, POPCOUNT, QUOTIENT, REMAINDER, SHIFT_RIGHT, Truth, V2,
};
use super::theory::Theory;
use super::tree::Variable;

/// A power is written as a product, and z3 gets nowhere with a long one.
const MOST_EXPONENT: i64 = 8;
/// The same goes for a binomial coefficient, which is written as a falling product.
const MOST_CHOSEN: i64 = 4;
/// A shift is written with a power of two, which must fit in 128 bits.
const MOST_SHIFT: i64 = 100;

/// Names an operand that is needed more than once, so that it is written only once.
const OPERAND: Variable = Variable::Letter('a');

/// Whether `term` can only be translated to bit-vectors.
pub(crate) fn needs_bits(term: &Term) -> bool {
    term.any(&|part| match part {
        Term::Binary(Operator::And | Operator::Or | Operator::Xor, left, right) => {
            !(left.is_boolean() && right.is_boolean())
        }
        Term::Binary(Operator::ShiftRight, _, by) => !matches!(**by, Term::Int(_)),
        Term::Call(Builtin::Bit | Builtin::Popcount | Builtin::V2, ..) => true,
        _ => false,
    })
}

/// About the most bytes that the two translations of `term` take.
pub(crate) fn written_size(term: &Term) -> f64 {
    /// An operation's name, its brackets, and a wide literal.
    const BYTES_PER_PART: f64 = 40.0;
    // The condition for being defined may quote a part once for each level above it.
    BYTES_PER_PART * written_parts(term) * depth(term) as f64
}

fn written_parts(term: &Term) -> f64 {
    let own = match term {
        Term::Ranked(_, items) => items.len().pow(2),
        Term::Pick(_, items) => items.len(),
        _ => 1,
    };
    let children = term.children().into_iter();
    own as f64 + children.map(|child| written_parts(child)).sum::<f64>()
}

fn depth(term: &Term) -> usize {
    let children = term.children().into_iter();
    1 + children.map(|child| depth(child)).max().unwrap_or(0)
}

/// Translates terms. Each method fails on an operation that is not supported.
#[derive(Clone, Copy)]
pub(crate) struct Translator<'a> {
    /// It must have bits if some term [needs them](needs_bits).
    pub theory: Theory,
    /// What each variable of a term stands for.
    pub variables: &'a [Number],
}

/// What a term's value is.
impl Translator<'_> {
    /// That the value of `term` is not 0.
    pub fn truth(self, term: &Term) -> Result<Truth> {
        Ok(match term {
            Term::Int(number) => Truth::from(*number != 0),
            Term::All(items) => Truth::all(self.truths(items)?),
            Term::Any(items) => Truth::any(self.truths(items)?),
            Term::Compare(comparison, left, right) => {
                compare(*comparison, &self.value(left)?, &self.value(right)?)
            }
            _ => self.value(term)?.equals(&self.theory.number(0)).not(),
        })
    }

    fn truths(self, terms: &[Shared]) -> Result<Vec<Truth>> {
        terms.iter().map(|term| self.truth(term)).collect()
    }

    /// The value of `term`, wherever it is [defined](Self::defined).
    pub fn value(self, term: &Term) -> Result<Number> {
        Ok(match term {
            Term::Int(number) => self.theory.number(*number),
            Term::Variable(place) => self.variables[*place].clone(),
            Term::Compare(..) | Term::All(_) | Term::Any(_) => {
                self.theory.indicator(&self.truth(term)?)
            }
            Term::If(condition, chosen, otherwise) => {
                let condition = self.truth(condition)?;
                condition.select(&self.value(chosen)?, &self.value(otherwise)?)
            }
            Term::Binary(operator, left, right) => self.binary(*operator, left, right)?,
            Term::Ranked(rank, items) => self.ranked(*rank, items)?,
            Term::Pick(index, items) => self.pick(index, items)?,
            Term::Call(builtin, first, second) => self.call(*builtin, first, second)?,
        })
    }

    pub fn values(self, terms: &[Shared]) -> Result<Vec<Number>> {
        terms.iter().map(|term| self.value(term)).collect()
    }

    fn binary(self, operator: Operator, left: &Term, right: &Term) -> Result<Number> {
        let theory = self.theory;
        let a = self.value(left)?;
        let b = self.value(right)?;
        let power_of_two = |exponent: i64| theory.number(1i128 << exponent);
        Ok(match (operator, right) {
            (Operator::Add, _) => a.plus(&b),
            (Operator::Subtract, _) => a.minus(&b),
            (Operator::Multiply, _) => a.times(&b),
            (Operator::Divide, _) => QUOTIENT.of([&a, &b]),
            (Operator::Remainder, _) => REMAINDER.of([&a, &b]),
            (Operator::Power, &Term::Int(exponent @ 0..=MOST_EXPONENT)) => {
                let factors = (0..exponent).map(|_| OPERAND.into());
                theory.product(factors).with([(OPERAND, a)])
            }
            (Operator::ShiftLeft, &Term::Int(by @ 0..=MOST_SHIFT)) => a.times(&power_of_two(by)),
            (Operator::ShiftRight, _) if theory.has_bits() => SHIFT_RIGHT.of([&a, &b]),
            (Operator::ShiftRight, &Term::Int(by @ 0..=MOST_SHIFT)) => {
                QUOTIENT.of([&a, &power_of_two(by)])
            }
            (Operator::Power | Operator::ShiftLeft | Operator::ShiftRight, _) => {
                reject!("a power or a shift by an unknown or large amount is not supported")
            }
            (Operator::And, _) if theory.has_bits() => BIT_AND.of([&a, &b]),
            (Operator::Or, _) if theory.has_bits() => BIT_OR.of([&a, &b]),
            (Operator::Xor, _) if theory.has_bits() => a.xor(&b),
            // Without bits, the operands of these three are 0 or 1.
            (Operator::And, _) => a.times(&b),
            (Operator::Or, _) => MOST.of([&a, &b]),
            (Operator::Xor, _) => a.equals(&b).select(&theory.number(0), &theory.number(1)),
        })
    }

    fn ranked(self, rank: usize, items: &[Shared]) -> Result<Number> {
        let names = (0..items.len()).map(Variable::Item).collect_vec();
        let ranked = Number::from(names[rank]).with_sorted(&names);
        Ok(ranked.with(names.into_iter().zip(self.values(items)?)))
    }

    fn pick(self, index: &Term, items: &[i64]) -> Result<Number> {
        let theory = self.theory;
        let mut picked = theory.number(0);
        for (place, &item) in items.iter().enumerate().rev() {
            let is_here = Number::from(OPERAND).equals(&theory.number(place as i128));
            picked = is_here.select(&theory.number(item), &picked);
        }
        Ok(picked.with([(OPERAND, self.value(index)?)]))
    }

    fn call(self, builtin: Builtin, first: &Term, second: &Term) -> Result<Number> {
        let theory = self.theory;
        let zero = theory.number(0);
        let operand = Number::from(OPERAND);
        let a = self.value(first)?;
        Ok(match (builtin, second) {
            (Builtin::Int, _) => a,
            (Builtin::Abs, _) => {
                let size = MOST.of([&operand, &zero.minus(&operand)]);
                size.with([(OPERAND, a)])
            }
            (Builtin::Bit, _) => {
                let shifted = SHIFT_RIGHT.of([&a, &self.value(second)?]);
                BIT_AND.of([&shifted, &theory.number(1)])
            }
            (Builtin::Popcount, _) => POPCOUNT.of([&a, &zero]),
            (Builtin::V2, _) => V2.of([&a, &zero]),
            (Builtin::Binomial, &Term::Int(chosen @ 0..=MOST_CHOSEN)) => {
                let falling = (0..chosen).map(|less| operand.minus(&theory.number(less)));
                let factorial = theory.number((1..=chosen).product::<i64>());
                let binomial = QUOTIENT.of([&theory.product(falling), &factorial]);
                binomial.with([(OPERAND, a)])
            }
            _ => reject!("the function {} is not supported", builtin.name()),
        })
    }
}

/// Where a term has a value.
impl Translator<'_> {
    /// That evaluating `term` gives no error.
    pub fn defined(self, term: &Term) -> Result<Truth> {
        match term {
            Term::If(condition, chosen, otherwise) => self.if_defined(condition, chosen, otherwise),
            Term::All(items) => self.lazily_defined(items, Truth::clone),
            Term::Any(items) => self.lazily_defined(items, Truth::not),
            _ => {
                let own = self.domain(term)?;
                let parts = term.children().into_iter().map(|part| self.defined(part));
                let parts: Vec<Truth> = parts.try_collect()?;
                Ok(Truth::all(parts.into_iter().chain([own])))
            }
        }
    }

    /// Only the branch that is taken must be defined.
    fn if_defined(self, condition: &Term, chosen: &Term, otherwise: &Term) -> Result<Truth> {
        let chosen = self.defined(chosen)?;
        let otherwise = self.defined(otherwise)?;
        let branch = if chosen == otherwise {
            chosen
        } else {
            self.truth(condition)?.select(&chosen, &otherwise)
        };
        Ok(Truth::all([self.defined(condition)?, branch]))
    }

    /// An item must be defined only if evaluation `goes_on` after each item before it.
    fn lazily_defined(self, items: &[Shared], goes_on: fn(&Truth) -> Truth) -> Result<Truth> {
        let mut rest = Truth::from(true);
        for item in items.iter().rev() {
            let truth = self.truth(item)?;
            if !rest.is_plainly_true() {
                rest = goes_on(&truth).implies(&rest);
            }
            rest = Truth::all([self.defined(item)?, rest]);
        }
        Ok(rest)
    }

    /// What the outermost operation of `term` asks of its operands.
    fn domain(self, term: &Term) -> Result<Truth> {
        let zero = self.theory.number(0);
        Ok(match term {
            Term::Binary(Operator::Divide | Operator::Remainder, _, nonzero)
            | Term::Call(Builtin::V2, nonzero, _) => self.truth(nonzero)?,
            Term::Binary(Operator::ShiftRight, _, natural)
            | Term::Call(Builtin::Bit, _, natural)
            | Term::Call(Builtin::Popcount | Builtin::Binomial, natural, _) => {
                self.value(natural)?.at_least(&zero)
            }
            Term::Pick(index, items) => {
                let index = self.value(index)?;
                let length = self.theory.number(items.len() as i128);
                Truth::all([index.at_least(&zero), index.below(&length)])
            }
            _ => Truth::from(true),
        })
    }
}

fn compare(comparison: Comparison, left: &Number, right: &Number) -> Truth {
    match comparison {
        Comparison::Equal | Comparison::In => left.equals(right),
        Comparison::NotEqual | Comparison::NotIn => left.equals(right).not(),
        Comparison::Less => left.below(right),
        Comparison::Greater => right.below(left),
        Comparison::LessOrEqual => left.at_most(right),
        Comparison::GreaterOrEqual => left.at_least(right),
    }
}
