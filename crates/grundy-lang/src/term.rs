//! Integer expressions with every list and loop unrolled: what compiled rules run, and what proofs are about.

use std::sync::Arc;

use grundy_core::symmetry::Symmetry;
use itertools::Itertools;
use smallvec::SmallVec;

use crate::syntax::{Builtin, Comparison, Operator};

pub type Shared = Arc<Term>;

/// True is 1 and false is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Int(i64),
    /// A position's cells, then the numbers that a move chooses.
    Variable(usize),
    Binary(Operator, Shared, Shared),
    Compare(Comparison, Shared, Shared),
    /// Evaluated from the left, as far as needed.
    All(Vec<Shared>),
    Any(Vec<Shared>),
    If(Shared, Shared, Shared),
    /// The item that sorting would put at this place.
    Ranked(usize, Vec<Shared>),
    /// An item of a list of constants, counted from 0.
    Pick(Shared, Arc<[i64]>),
    /// A function of one number gets it twice.
    Call(Builtin, Shared, Shared),
}

pub fn int(number: i64) -> Shared {
    Arc::new(Term::Int(number))
}

pub fn variable(place: usize) -> Shared {
    Arc::new(Term::Variable(place))
}

/// True, unless evaluating `term` is an error.
pub(crate) fn is_defined(term: &Shared) -> Shared {
    Arc::new(Term::Compare(Comparison::Equal, term.clone(), term.clone()))
}

/// Leaves out what changes nothing.
pub fn binary(operator: Operator, left: Shared, right: Shared) -> Shared {
    let term = match (operator, &*left, &*right) {
        (Operator::Add | Operator::Xor, Term::Int(0), _)
        | (Operator::Multiply, Term::Int(1), _) => return right,
        (Operator::Add | Operator::Subtract, _, Term::Int(0))
        | (Operator::Multiply, _, Term::Int(1)) => return left,
        _ => Term::Binary(operator, left, right),
    };
    let constant = term
        .children()
        .iter()
        .all(|child| matches!(***child, Term::Int(_)))
        .then(|| term.value(&[]))
        .flatten();
    Arc::new(constant.map_or(term, Term::Int))
}

impl Term {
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

    /// Whether `test` holds of it or of any part.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    /// Whether it has a variable from `first` on.
    pub fn uses(&self, first: usize) -> bool {
        self.any(&|term| matches!(term, Self::Variable(place) if *place >= first))
    }

    /// Whether evaluating it can be an error for some values of its variables.
    pub(crate) fn can_fail(&self) -> bool {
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

    /// Its parts, counted no further than a little past `limit`.
    pub fn size(&self, limit: usize) -> usize {
        self.children().iter().fold(1, |sum, child| {
            if sum > limit {
                sum
            } else {
                sum + child.size(limit - sum)
            }
        })
    }

    pub fn is_boolean(&self) -> bool {
        match self {
            Self::Int(0 | 1) | Self::Compare(..) | Self::All(_) | Self::Any(_) => true,
            Self::If(_, chosen, otherwise) => chosen.is_boolean() && otherwise.is_boolean(),
            _ => false,
        }
    }

    /// None on any error, or past 64 bits.
    #[inline]
    pub fn value(&self, variables: &[i64]) -> Option<i64> {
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
            Self::Binary(operator, left, right) => operator
                .apply(value(left)?.into(), value(right)?.into())
                .ok()?
                .try_into()
                .ok(),
            Self::Compare(comparison, left, right) => {
                Some(comparison.admits(value(left)?.cmp(&value(right)?)).into())
            }
            Self::All(items) => items.iter().try_fold(1, |so_far, item| {
                if so_far == 0 {
                    Some(0)
                } else {
                    Some((value(item)? != 0).into())
                }
            }),
            Self::Any(items) => items.iter().try_fold(0, |so_far, item| {
                if so_far == 1 {
                    Some(1)
                } else {
                    Some((value(item)? != 0).into())
                }
            }),
            Self::If(condition, chosen, otherwise) => value(if value(condition)? != 0 {
                chosen
            } else {
                otherwise
            }),
            Self::Ranked(rank, items) => Some(
                *items
                    .iter()
                    .map(value)
                    .collect::<Option<SmallVec<[i64; 8]>>>()?
                    .select_nth_unstable(*rank)
                    .1,
            ),
            Self::Pick(index, items) => items.get(usize::try_from(value(index)?).ok()?).copied(),
            Self::Call(builtin, first, second) => builtin
                .on_numbers(value(first)?.into(), value(second)?.into())
                .ok()?
                .try_into()
                .ok(),
        }
    }

    /// How much it grows for each 1 added to a variable, if it is affine in all the variables from `first` on.
    pub(crate) fn slope(&self, place: usize, first: usize) -> Option<Shared> {
        match self {
            _ if !self.uses(first) => Some(int(0)),
            Self::Variable(own) => Some(int((*own == place).into())),
            Self::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => {
                Some(binary(
                    *operator,
                    left.slope(place, first)?,
                    right.slope(place, first)?,
                ))
            }
            Self::Binary(Operator::Multiply, factor, varying)
            | Self::Binary(Operator::Multiply, varying, factor)
                if !factor.uses(first) =>
            {
                Some(binary(
                    Operator::Multiply,
                    factor.clone(),
                    varying.slope(place, first)?,
                ))
            }
            _ => None,
        }
    }

    /// Whether its form shows that rearranging the first variables, of `cells` in all, changes nothing.
    pub fn has_symmetry(&self, symmetry: Symmetry, cells: usize) -> bool {
        let names = (0..cells).map(|cell| format!("#{cell}")).collect_vec();
        symmetry
            .generators(&names)
            .iter()
            .all(|image| self.normal_form(image) == self.normal_form(&names))
    }

    /// A text that is equal for terms that differ only in the order of operands that commute.
    pub(crate) fn normal_form(&self, names: &[String]) -> String {
        let mut parts = Vec::new();
        let (head, commutes) = match self {
            Self::Int(number) => return number.to_string(),
            Self::Variable(place) => return names[*place].clone(),
            Self::Binary(
                operator @ (Operator::Add
                | Operator::Multiply
                | Operator::And
                | Operator::Or
                | Operator::Xor),
                ..,
            ) => {
                let mut open = vec![self];
                while let Some(term) = open.pop() {
                    match term {
                        Self::Binary(same, left, right) if same == operator => {
                            open.extend([&**left, &**right])
                        }
                        operand => parts.push(operand.normal_form(names)),
                    }
                }
                return format!("{operator:?}({})", parts.iter().sorted().join(","));
            }
            Self::Binary(operator, ..) => (format!("{operator:?}"), false),
            Self::Compare(comparison, ..) => (
                format!("{comparison:?}"),
                matches!(comparison, Comparison::Equal | Comparison::NotEqual),
            ),
            Self::All(_) => ("all".to_owned(), true),
            Self::Any(_) => ("any".to_owned(), true),
            Self::Pick(_, items) => (format!("{items:?}"), false),
            Self::If(..) => ("if".to_owned(), false),
            Self::Ranked(rank, _) => (format!("rank{rank}"), true),
            Self::Call(builtin, ..) => (format!("{builtin:?}"), *builtin == Builtin::Gcd),
        };
        parts.extend(self.children().iter().map(|child| child.normal_form(names)));
        if commutes {
            parts.sort_unstable();
        }
        format!("{head}({})", parts.join(","))
    }
}
