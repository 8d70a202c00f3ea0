//! The tree of a term, its value, and what can be read off its shape.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::syntax::{Builtin, Comparison, Operator};

/// This many items are ranked without an allocation. Few games have more piles.
const INLINE_RANKED: usize = 8;

/// A term that may be a part of several others.
pub type Shared = Arc<Term>;

/// An expression over integers alone. True is 1 and false is 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Term {
    /// A constant.
    Int(i64),
    /// A variable by its place: a position's cells, then the numbers that a move chooses.
    Variable(usize),
    /// `a + b` and the like.
    Binary(Operator, Shared, Shared),
    /// `a < b` and the like.
    Compare(Comparison, Shared, Shared),
    /// Whether no item is 0. They are evaluated from the left, as far as needed.
    All(Vec<Shared>),
    /// Whether some item is not 0. They are evaluated from the left, as far as needed.
    Any(Vec<Shared>),
    /// The condition, the value if it holds, and the value otherwise.
    If(Shared, Shared, Shared),
    /// The item that sorting would put at this place.
    Ranked(usize, Vec<Shared>),
    /// An item of a list of constants, counted from 0.
    Pick(Shared, Arc<[i64]>),
    /// A function of two numbers. A function of one number gets it twice.
    Call(Builtin, Shared, Shared),
}

/// A constant.
pub fn int(number: i64) -> Shared {
    Arc::new(Term::Int(number))
}

/// The variable at this place.
pub fn variable(place: usize) -> Shared {
    Arc::new(Term::Variable(place))
}

/// A term that is true wherever `term` has a value, and fails wherever that fails.
pub(crate) fn is_defined(term: &Shared) -> Shared {
    Arc::new(Term::Compare(Comparison::Equal, term.clone(), term.clone()))
}

/// `left + right` and the like. It computes constants, and leaves out steps such as `+ 0`.
pub fn binary(operator: Operator, left: Shared, right: Shared) -> Shared {
    match (operator, &*left, &*right) {
        (Operator::Add | Operator::Xor, Term::Int(0), _)
        | (Operator::Multiply, Term::Int(1), _) => right,
        (Operator::Add | Operator::Subtract, _, Term::Int(0))
        | (Operator::Multiply, _, Term::Int(1)) => left,
        (_, &Term::Int(a), &Term::Int(b)) if let Some(result) = apply(operator, a, b) => {
            int(result)
        }
        // A proof with a bit operation needs a bound on the piles, and one with a remainder does not.
        (Operator::And, _, &Term::Int(mask @ 1..)) if let Some(modulus) = modulus_of(mask) => {
            binary(Operator::Remainder, left, int(modulus))
        }
        (Operator::And, &Term::Int(mask @ 1..), _) if let Some(modulus) = modulus_of(mask) => {
            binary(Operator::Remainder, right, int(modulus))
        }
        _ => Arc::new(Term::Binary(operator, left, right)),
    }
}

/// The power of two that is one more than `mask`, if there is one.
fn modulus_of(mask: i64) -> Option<i64> {
    mask.checked_add(1).filter(|modulus| modulus & mask == 0)
}

#[inline]
fn apply(operator: Operator, left: i64, right: i64) -> Option<i64> {
    let result = operator.apply(left.into(), right.into()).ok()?;
    result.try_into().ok()
}

impl Term {
    /// Its direct parts.
    pub fn children(&self) -> SmallVec<[&Shared; 3]> {
        match self {
            Self::Int(_) | Self::Variable(_) => SmallVec::new(),
            Self::Binary(_, left, right)
            | Self::Compare(_, left, right)
            | Self::Call(_, left, right) => [left, right].into_iter().collect(),
            Self::All(items) | Self::Any(items) | Self::Ranked(_, items) => items.iter().collect(),
            Self::Pick(index, _) => [index].into_iter().collect(),
            Self::If(condition, chosen, otherwise) => [condition, chosen, otherwise].into(),
        }
    }

    /// The same kind of term, with each direct part changed.
    pub fn with_children(&self, mut change: impl FnMut(&Shared) -> Shared) -> Shared {
        Arc::new(match self {
            Self::Int(_) | Self::Variable(_) => self.clone(),
            Self::Binary(operator, left, right) => {
                return binary(*operator, change(left), change(right));
            }
            Self::Compare(comparison, left, right) => {
                Self::Compare(*comparison, change(left), change(right))
            }
            Self::All(items) => Self::All(items.iter().map(change).collect()),
            Self::Any(items) => Self::Any(items.iter().map(change).collect()),
            Self::If(condition, chosen, otherwise) => {
                Self::If(change(condition), change(chosen), change(otherwise))
            }
            Self::Ranked(rank, items) => Self::Ranked(*rank, items.iter().map(change).collect()),
            Self::Pick(index, items) => Self::Pick(change(index), items.clone()),
            Self::Call(builtin, first, second) => {
                Self::Call(*builtin, change(first), change(second))
            }
        })
    }

    /// Puts `values[place]` for the variable at each place.
    pub fn substituted(&self, values: &[Shared]) -> Shared {
        match self {
            Self::Variable(place) => values[*place].clone(),
            _ => self.with_children(|child| child.substituted(values)),
        }
    }

    /// Whether `test` holds of it or of any part.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    /// Whether it has a variable at the place `first` or later.
    pub fn uses(&self, first: usize) -> bool {
        self.any(&|term| matches!(term, Self::Variable(place) if *place >= first))
    }

    /// Its value, if it is a constant.
    pub fn as_int(&self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(*number),
            _ => None,
        }
    }

    /// Whether evaluating it can be an error for some values of its variables, overflows aside.
    pub fn can_fail(&self) -> bool {
        self.any(&|part| match part {
            Self::Binary(Operator::Divide | Operator::Remainder | Operator::ShiftRight, _, by) => {
                !matches!(**by, Self::Int(1..))
            }
            Self::Call(Builtin::Abs | Builtin::Int | Builtin::Gcd, ..) => false,
            Self::Binary(Operator::Power | Operator::ShiftLeft, ..)
            | Self::Call(..)
            | Self::Pick(..) => true,
            _ => false,
        })
    }

    /// The number of its parts, counted no further than a little past `limit`.
    pub fn size(&self, limit: usize) -> usize {
        let mut size = 1;
        for child in self.children() {
            if size > limit {
                break;
            }
            size += child.size(limit - size);
        }
        size
    }

    /// Whether its shape shows that its value is always 0 or 1.
    pub fn is_boolean(&self) -> bool {
        match self {
            Self::Int(0 | 1) | Self::Compare(..) | Self::All(_) | Self::Any(_) => true,
            Self::If(_, chosen, otherwise) => chosen.is_boolean() && otherwise.is_boolean(),
            _ => false,
        }
    }

    /// Its value. None on any error, or past 64 bits.
    #[inline]
    pub fn value(&self, variables: &[i64]) -> Option<i64> {
        // Most terms of a move are leaves, which are worth inlining apart from the rest.
        match self {
            Self::Int(number) => Some(*number),
            Self::Variable(place) => Some(variables[*place]),
            _ => self.compound_value(variables),
        }
    }

    fn compound_value(&self, variables: &[i64]) -> Option<i64> {
        let value = |term: &Shared| term.value(variables);
        match self {
            Self::Int(_) | Self::Variable(_) => self.value(variables),
            Self::Binary(Operator::Add, left, right) => value(left)?.checked_add(value(right)?),
            Self::Binary(Operator::Subtract, left, right) => {
                value(left)?.checked_sub(value(right)?)
            }
            Self::Binary(operator, left, right) => apply(*operator, value(left)?, value(right)?),
            Self::Compare(comparison, left, right) => {
                Some(comparison.admits(value(left)?.cmp(&value(right)?)).into())
            }
            Self::All(items) => Some((!has_item(items, variables, |item| item == 0)?).into()),
            Self::Any(items) => Some(has_item(items, variables, |item| item != 0)?.into()),
            Self::If(condition, chosen, otherwise) => match value(condition)? {
                0 => value(otherwise),
                _ => value(chosen),
            },
            Self::Ranked(0, items) => {
                let lesser = |least: i64, item| Some(least.min(value(item)?));
                items.iter().try_fold(i64::MAX, lesser)
            }
            Self::Ranked(rank, items) if rank + 1 == items.len() => {
                let greater = |most: i64, item| Some(most.max(value(item)?));
                items.iter().try_fold(i64::MIN, greater)
            }
            Self::Ranked(rank, items) => {
                let mut values: SmallVec<[i64; INLINE_RANKED]> =
                    items.iter().map(value).collect::<Option<_>>()?;
                let (_, ranked, _) = values.select_nth_unstable(*rank);
                Some(*ranked)
            }
            Self::Pick(index, items) => items.get(usize::try_from(value(index)?).ok()?).copied(),
            Self::Call(builtin, first, second) => {
                let result = builtin.on_numbers(value(first)?.into(), value(second)?.into());
                result.ok()?.try_into().ok()
            }
        }
    }
}

/// Whether the value of some item passes `test`. The items after that one are not evaluated.
#[inline]
fn has_item(items: &[Shared], variables: &[i64], test: impl Fn(i64) -> bool) -> Option<bool> {
    for item in items {
        if test(item.value(variables)?) {
            return Some(true);
        }
    }
    Some(false)
}
