//! A claim as a definition: of the value, or of the losing positions, on some domain.

use std::sync::Arc;

use grundy_lang::syntax::Comparison;
use grundy_lang::term::{Shared, Term, int};

use super::{Attempt, unknown};

pub(super) struct Statement {
    /// Where this holds, the claim says nothing.
    pub excused: Shared,
    /// The value; for outcomes, 0 where the position loses and 1 where it wins.
    pub formula: Shared,
    pub outcomes: bool,
}

fn not(term: &Shared) -> Shared {
    Arc::new(Term::Compare(Comparison::Equal, term.clone(), int(0)))
}

/// If `term` says that the position wins or that it loses, whether it says the first.
fn says_win(term: &Term, value: usize) -> Option<bool> {
    let Term::Compare(comparison, left, right) = term else {
        return None;
    };
    match (comparison, &**left, &**right) {
        (Comparison::Greater | Comparison::NotEqual, Term::Variable(place), Term::Int(0))
            if *place == value =>
        {
            Some(true)
        }
        (Comparison::LessOrEqual | Comparison::Equal, Term::Variable(place), Term::Int(0))
            if *place == value =>
        {
            Some(false)
        }
        (Comparison::Equal, inner, Term::Int(0)) => says_win(inner, value).map(|wins| !wins),
        _ => None,
    }
}

impl Statement {
    /// `value` is the variable that stands for `g`, after all the cells.
    pub(super) fn of(claim: &Shared, value: usize) -> Attempt<Self> {
        Self::read(claim, value).map_or_else(
            || unknown("no counterexample is among the small positions, but induction needs a claim of the form `g == …` or `lose == (…)`"),
            Ok,
        )
    }

    fn read(claim: &Term, value: usize) -> Option<Self> {
        let total = |formula: Shared, outcomes: bool| {
            Some(Self {
                excused: int(0),
                formula,
                outcomes,
            })
        };
        match claim {
            Term::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual), left, right)
                if left.uses(value) != right.uses(value) =>
            {
                let (subject, formula) = if left.uses(value) {
                    (left, right)
                } else {
                    (right, left)
                };
                let equal = *comparison == Comparison::Equal;
                match says_win(subject, value) {
                    Some(wins) if formula.is_boolean() => total(
                        if wins == equal {
                            formula.clone()
                        } else {
                            not(formula)
                        },
                        true,
                    ),
                    None if equal && **subject == Term::Variable(value) => {
                        total(formula.clone(), false)
                    }
                    _ => None,
                }
            }
            Term::Any(items) => {
                let (last, excuses) = items
                    .split_last()
                    .filter(|(_, excuses)| !excuses.iter().any(|excuse| excuse.uses(value)))?;
                let inner = Self::read(last, value)?;
                Some(Self {
                    excused: Arc::new(Term::Any([excuses, &[inner.excused]].concat())),
                    ..inner
                })
            }
            Term::If(condition, chosen, otherwise) if !condition.uses(value) => {
                let (chosen, otherwise) =
                    (Self::read(chosen, value)?, Self::read(otherwise, value)?);
                let either = |chosen: Shared, otherwise: Shared| {
                    Arc::new(Term::If(condition.clone(), chosen, otherwise))
                };
                let outcomes =
                    Some(chosen.outcomes).filter(|&outcomes| outcomes == otherwise.outcomes)?;
                Some(Self {
                    excused: either(chosen.excused, otherwise.excused),
                    formula: either(chosen.formula, otherwise.formula),
                    outcomes,
                })
            }
            _ => None,
        }
    }
}
