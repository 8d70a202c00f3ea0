//! The value of a term throughout a cone.

use grundy_lang::syntax::{Builtin, Comparison, Operator};
use grundy_lang::term::{Shared, Term};

use super::cone::{Cone, Cut, Linear};

/// A shift by more places than this gives no number that a cone can have.
const LONGEST_SHIFT: i128 = 40;

/// Why a term has no one linear value on a cone.
pub(super) enum Doubt {
    /// It may have one on each piece.
    Cut(Cut),
    /// It has none. The text completes "a move …".
    Never(String),
}

impl From<Cut> for Doubt {
    fn from(cut: Cut) -> Self {
        Self::Cut(cut)
    }
}

impl Doubt {
    pub fn never<T>(why: impl Into<String>) -> Result<T, Self> {
        Err(Self::Never(why.into()))
    }
}

const FAILS: &str = "may fail on a large position";
pub(super) const TOO_LARGE: &str = "has too large a number";

/// It follows [`Term::value`], case by case.
pub(super) struct Evaluator<'a> {
    pub cone: &'a Cone,
    /// Its answers are right wherever the size is at least this. It rises as needed.
    pub threshold: &'a mut i128,
}

impl Evaluator<'_> {
    pub fn value(&mut self, term: &Term) -> Result<Linear, Doubt> {
        let truth = |holds: bool| Linear::from(i128::from(holds));
        let value = match term {
            Term::Int(number) => i128::from(*number).into(),
            Term::Variable(place) => self.cone.variables[*place].clone(),
            Term::Binary(operator, left, right) => {
                binary(*operator, &self.value(left)?, &self.value(right)?)?
            }
            Term::Compare(comparison, left, right) => {
                let difference = &self.value(left)? - &self.value(right)?;
                truth(self.compares_to_zero(&difference, *comparison)?)
            }
            Term::All(items) => truth(!self.has_item(items, Comparison::Equal)?),
            Term::Any(items) => truth(self.has_item(items, Comparison::NotEqual)?),
            Term::If(condition, chosen, otherwise) => match self.holds(condition)? {
                true => self.value(chosen)?,
                false => self.value(otherwise)?,
            },
            Term::Ranked(rank, items) => self.sorted(items)?.swap_remove(*rank),
            Term::Pick(index, items) => {
                let place = self.value(index)?.as_constant();
                match place.and_then(|place| items.get(usize::try_from(place).ok()?)) {
                    Some(&item) => i128::from(item).into(),
                    None => return Doubt::never(FAILS),
                }
            }
            Term::Call(builtin, first, second) => {
                let [first, second] = [self.value(first)?, self.value(second)?];
                self.call(*builtin, &first, &second)?
            }
        };
        match value.is_small() {
            true => Ok(value),
            false => Doubt::never(TOO_LARGE),
        }
    }

    pub fn holds(&mut self, condition: &Term) -> Result<bool, Doubt> {
        let value = self.value(condition)?;
        self.compares_to_zero(&value, Comparison::NotEqual)
    }

    pub fn is_negative(&mut self, number: &Linear) -> Result<bool, Doubt> {
        let sign = self.cone.sign(number)?;
        *self.threshold = sign.from_size.max(*self.threshold);
        Ok(sign.is_negative)
    }

    fn compares_to_zero(&mut self, number: &Linear, comparison: Comparison) -> Result<bool, Doubt> {
        Ok(match comparison {
            Comparison::Less => self.is_negative(number)?,
            Comparison::Greater => self.is_negative(&-number)?,
            Comparison::NotEqual | Comparison::NotIn => {
                self.is_negative(number)? || self.is_negative(&-number)?
            }
            _ => !self.compares_to_zero(number, comparison.opposite())?,
        })
    }

    /// Whether some item compares so to 0. The items after that one are not evaluated.
    fn has_item(&mut self, items: &[Shared], comparison: Comparison) -> Result<bool, Doubt> {
        for item in items {
            let value = self.value(item)?;
            if self.compares_to_zero(&value, comparison)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn sorted(&mut self, items: &[Shared]) -> Result<Vec<Linear>, Doubt> {
        let mut sorted: Vec<Linear> = Vec::new();
        for item in items {
            let value = self.value(item)?;
            let mut place = sorted.len();
            while place > 0 && self.is_negative(&(&value - &sorted[place - 1]))? {
                place -= 1;
            }
            sorted.insert(place, value);
        }
        Ok(sorted)
    }

    fn call(&mut self, builtin: Builtin, first: &Linear, second: &Linear) -> Result<Linear, Doubt> {
        match (builtin, first.as_constant(), second.as_constant()) {
            (_, Some(first), Some(second)) => exact(builtin.on_numbers(first, second)),
            (Builtin::Abs, ..) if self.is_negative(first)? => Ok(-first),
            (Builtin::Abs | Builtin::Int, ..) => Ok(first.clone()),
            (Builtin::Bit, _, Some(place @ 0..LONGEST_SHIFT)) if !self.is_negative(first)? => {
                remainder(&first.divided_by(1 << place)?, 2)
            }
            _ => Doubt::never(format!(
                "applies `{}` to a size that has no bound",
                builtin.name()
            )),
        }
    }
}

fn binary(operator: Operator, left: &Linear, right: &Linear) -> Result<Linear, Doubt> {
    match (operator, left.as_constant(), right.as_constant()) {
        (_, Some(left), Some(right)) => exact(operator.apply(left, right)),
        (Operator::Add, ..) => Ok(left.plus(right)),
        (Operator::Subtract, ..) => Ok(left - right),
        (Operator::Multiply, Some(factor), _) => Ok(right.times(factor)),
        (Operator::Multiply, _, Some(factor)) => Ok(left.times(factor)),
        (Operator::Divide | Operator::Remainder, _, Some(0)) => Doubt::never(FAILS),
        (Operator::Divide, _, Some(divisor)) => Ok(left.divided_by(divisor)?),
        (Operator::Remainder, _, Some(divisor)) => remainder(left, divisor),
        (Operator::ShiftLeft, _, Some(places @ 0..LONGEST_SHIFT)) => Ok(left.times(1 << places)),
        (Operator::ShiftRight, _, Some(places @ 0..LONGEST_SHIFT)) => {
            Ok(left.divided_by(1 << places)?)
        }
        _ => Doubt::never(format!(
            "applies `{}` to a size that has no bound",
            operator.symbol()
        )),
    }
}

fn remainder(dividend: &Linear, divisor: i128) -> Result<Linear, Doubt> {
    Ok(dividend - &dividend.divided_by(divisor)?.times(divisor))
}

fn exact(result: grundy_core::Result<i128>) -> Result<Linear, Doubt> {
    result.map(Linear::from).or_else(|_| Doubt::never(FAILS))
}
