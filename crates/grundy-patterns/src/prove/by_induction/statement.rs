//! A claim as a definition: of the values, or of the losing positions, on some domain.

use std::sync::Arc;

use grundy_core::{Goal, Outcome};
use grundy_lang::syntax::Comparison;
use grundy_lang::term::{Shared, Term, int};

/// The claim `excused or g == formula`, or the like for outcomes.
pub(super) struct Statement {
    /// Where this holds, the claim says nothing.
    pub excused: Shared,
    /// The value. For outcomes, it is 0 where the position loses and 1 where it wins.
    pub formula: Shared,
    pub goal: Goal,
}

impl Statement {
    /// None if `claim` is no definition. `grundy` is the place of the last variable, `g`.
    pub fn read(claim: &Term, grundy: usize) -> Option<Self> {
        match claim {
            Term::Compare(comparison, left, right) => {
                match (left.uses(grundy), right.uses(grundy)) {
                    (true, false) => Self::read_equation(left, *comparison, right, grundy),
                    (false, true) => Self::read_equation(right, *comparison, left, grundy),
                    _ => None,
                }
            }
            Term::Any(items) => Self::read_excuses(items, grundy),
            Term::If(condition, chosen, otherwise) if !condition.uses(grundy) => {
                let chosen = Self::read(chosen, grundy)?;
                let otherwise = Self::read(otherwise, grundy)?;
                Self::by_cases(condition, chosen, otherwise)
            }
            _ => None,
        }
    }

    /// Reads `g == F`, or `lose == C` and its like. Only `subject` speaks of `g`.
    fn read_equation(
        subject: &Term,
        comparison: Comparison,
        other: &Shared,
        grundy: usize,
    ) -> Option<Self> {
        let everywhere = |formula, goal| Self {
            excused: int(0),
            formula,
            goal,
        };
        if comparison == Comparison::Equal && *subject == Term::Variable(grundy) {
            return Some(everywhere(other.clone(), Goal::Values));
        }
        let wins = match (asserted_outcome(subject, grundy)?, comparison) {
            _ if !other.is_boolean() => return None,
            (Outcome::N, Comparison::Equal) | (Outcome::P, Comparison::NotEqual) => other.clone(),
            (Outcome::P, Comparison::Equal) | (Outcome::N, Comparison::NotEqual) => not(other),
            _ => return None,
        };
        Some(everywhere(wins, Goal::Outcomes))
    }

    /// Reads `excuse or … or statement`.
    fn read_excuses(items: &[Shared], grundy: usize) -> Option<Self> {
        let (last, excuses) = items.split_last()?;
        if excuses.iter().any(|excuse| excuse.uses(grundy)) {
            return None;
        }
        let inner = Self::read(last, grundy)?;
        let excused = Arc::new(Term::Any([excuses, &[inner.excused]].concat()));
        Some(Self { excused, ..inner })
    }

    /// The statement `chosen if condition else otherwise`, if the two have one goal.
    fn by_cases(condition: &Shared, chosen: Self, otherwise: Self) -> Option<Self> {
        let either = |chosen, otherwise| Arc::new(Term::If(condition.clone(), chosen, otherwise));
        (chosen.goal == otherwise.goal).then(|| Self {
            excused: either(chosen.excused, otherwise.excused),
            formula: either(chosen.formula, otherwise.formula),
            goal: chosen.goal,
        })
    }

    pub fn terms(&self) -> [&Shared; 2] {
        [&self.formula, &self.excused]
    }
}

fn not(term: &Shared) -> Shared {
    Arc::new(Term::Compare(Comparison::Equal, term.clone(), int(0)))
}

/// The outcome that `term` says a position has, as `g > 0` and `not g` do.
fn asserted_outcome(term: &Term, grundy: usize) -> Option<Outcome> {
    let Term::Compare(comparison, left, right) = term else {
        return None;
    };
    if **right != Term::Int(0) {
        return None;
    }
    let is_grundy = **left == Term::Variable(grundy);
    match comparison {
        Comparison::Greater | Comparison::NotEqual if is_grundy => Some(Outcome::N),
        Comparison::LessOrEqual | Comparison::Equal if is_grundy => Some(Outcome::P),
        Comparison::Equal => match asserted_outcome(left, grundy)? {
            Outcome::N => Some(Outcome::P),
            Outcome::P => Some(Outcome::N),
        },
        _ => None,
    }
}
