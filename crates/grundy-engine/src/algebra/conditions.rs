//! A conjunction of conditions, with as much of it linear as can be.

use grundy_lang::syntax::{Builtin, Comparison, Operator};
use grundy_lang::term::{Shared, Term, int};

use super::linear::{Linear, canonical};

/// A sum of minima unfolds into a constraint for each choice of items, so there is a limit.
const MOST_UNFOLDED: usize = 64;

/// Conditions that all hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conditions {
    /// Each is at least 0. No two are parallel.
    pub constraints: Vec<Linear>,
    /// Each is true. They are what no constraints can say, such as `a != b` and `a or b`.
    pub filters: Vec<Shared>,
}

impl Conditions {
    /// Adds that `term` is not 0.
    pub fn require(&mut self, term: &Shared) {
        match &**term {
            Term::Int(number) => self.constrain(&Linear::number(-i64::from(*number == 0))),
            Term::All(items) => items.iter().for_each(|item| self.require(item)),
            Term::Any(items) if items.len() == 1 => self.require(&items[0]),
            Term::Any(items) => self.filter(Term::Any(items.iter().map(canonical).collect())),
            Term::Compare(comparison, left, right) => self.compare(*comparison, left, right),
            // These are `first and later`, and `first or later`.
            Term::If(first, later, otherwise) if first == otherwise => {
                self.require(first);
                self.require(later);
            }
            Term::If(first, chosen, later) if first == chosen => {
                self.require(&Term::Any(vec![first.clone(), later.clone()]).into());
            }
            _ => self.compare(Comparison::NotEqual, term, &int(0)),
        }
    }

    /// Adds that `term` is 0.
    pub fn forbid(&mut self, term: &Shared) {
        match &**term {
            Term::Any(items) => items.iter().for_each(|item| self.forbid(item)),
            Term::All(items) => {
                let is_zero =
                    |item: &Shared| Term::Compare(Comparison::Equal, item.clone(), int(0));
                self.require(
                    &Term::Any(items.iter().map(|item| is_zero(item).into()).collect()).into(),
                );
            }
            Term::Compare(comparison, left, right) => {
                self.compare(comparison.opposite(), left, right);
            }
            _ => self.equate(&Linear::of(term)),
        }
    }

    fn compare(&mut self, comparison: Comparison, left: &Shared, right: &Shared) {
        let is_test = matches!(**left, Term::Compare(..) | Term::All(_) | Term::Any(_));
        let tests_truth = is_test && right.as_int() == Some(0);
        let excess = &Linear::of(left) - &Linear::of(right);
        match comparison {
            Comparison::Equal if tests_truth => self.forbid(left),
            Comparison::NotEqual if tests_truth => self.require(left),
            Comparison::Equal | Comparison::In => self.equate(&excess),
            Comparison::NotEqual | Comparison::NotIn => match excess.as_number() {
                Some(number) => self.require(&int(number)),
                None => {
                    let either_way = excess.clone().max(-&excess);
                    self.filter(Term::Compare(
                        Comparison::NotEqual,
                        either_way.term(),
                        int(0),
                    ));
                }
            },
            Comparison::Less => self.constrain(&excess.opposite()),
            Comparison::LessOrEqual => self.constrain(&-&excess),
            Comparison::Greater => self.constrain(&(&excess + -1)),
            Comparison::GreaterOrEqual => self.constrain(&excess),
        }
    }

    fn filter(&mut self, filter: Term) {
        let filter = filter.into();
        if !self.filters.contains(&filter) {
            self.filters.push(filter);
        }
    }

    /// Adds that `difference` is 0.
    pub fn equate(&mut self, difference: &Linear) {
        self.constrain(difference);
        self.constrain(&-difference);
    }

    /// Adds that `margin` is at least 0.
    pub fn constrain(&mut self, margin: &Linear) {
        let mut budget = MOST_UNFOLDED;
        self.constrain_within(margin, &mut budget);
    }

    fn constrain_within(&mut self, margin: &Linear, budget: &mut usize) {
        let margin = margin.tightened();
        if margin.as_number().is_some_and(|number| number >= 0) {
            return;
        }
        if let Some(simpler) = unfolded(&margin).filter(|simpler| simpler.len() <= *budget) {
            *budget -= simpler.len();
            for one in &simpler {
                self.constrain_within(one, budget);
            }
            return;
        }
        let mut known = self.constraints.iter_mut();
        match known.find(|known| known.is_parallel_to(&margin)) {
            Some(known) if margin.constant() < known.constant() => *known = margin,
            Some(_) => {}
            None => self.constraints.push(margin),
        }
    }

    /// With each unknown and each filter changed.
    pub fn rewritten(&self, change: &dyn Fn(&Shared) -> Shared) -> Self {
        let mut new = Self::default();
        for constraint in &self.constraints {
            new.constrain(&constraint.rewritten(change));
        }
        for filter in &self.filters {
            new.require(&change(filter));
        }
        new
    }

    /// Adds all of `other`.
    pub fn extend(&mut self, other: &Self) {
        other.constraints.iter().for_each(|one| self.constrain(one));
        other.filters.iter().for_each(|one| self.require(one));
    }

    /// Those that have no variable from `first` on.
    pub fn before(&self, first: usize) -> Self {
        let mut kept = self.clone();
        kept.constraints.retain(|one| !one.uses(first));
        kept.filters.retain(|one| !one.uses(first));
        kept
    }

    /// Each as a term, the constraints first.
    pub fn terms(&self) -> impl Iterator<Item = Shared> {
        let constraints = self.constraints.iter().map(Linear::condition);
        constraints.chain(self.filters.iter().cloned())
    }
}

/// Constraints that together say what `margin` does, without one of its atoms.
fn unfolded(margin: &Linear) -> Option<Vec<Linear>> {
    margin.parts().find_map(|(atom, times)| {
        let rest = || margin.without(atom);
        let with = |value: &Linear| &rest() + &(value * times);
        match &**atom {
            Term::Ranked(rank, items) if *rank == if times > 0 { 0 } else { items.len() - 1 } => {
                Some(items.iter().map(|item| with(&Linear::of(item))).collect())
            }
            Term::Call(Builtin::Abs, inner, _) if times < 0 => {
                let inner = Linear::of(inner);
                Some(vec![with(&inner), with(&-&inner)])
            }
            Term::Binary(Operator::Divide, dividend, divisor) if times.abs() == 1 => {
                let divisor = divisor.as_int().filter(|&divisor| divisor > 0)?;
                let scaled = &(&rest() * divisor) + &(&Linear::of(dividend) * times);
                let rounding = if times > 0 { 0 } else { divisor - 1 };
                Some(vec![&scaled + rounding])
            }
            _ => None,
        }
    })
}
