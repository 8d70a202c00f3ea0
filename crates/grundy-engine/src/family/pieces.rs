//! Cutting a family into pieces that have no `min`, `max`, `abs`, `if`, `or` or `!=`.

use grundy_lang::syntax::{Builtin, Comparison, Operator};
use grundy_lang::term::{Shared, Term, binary, int};

use super::options::Family;
use crate::algebra::{Facts, Linear};

/// No cut is made that would give more pieces than this.
const MOST_PIECES: usize = 32;
/// Nor are more cuts than this made in all, since most of their pieces may be empty.
const MOST_CUTS: usize = 128;

/// Which conditions are worth a cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cuts {
    All,
    /// Not those on the position alone, which are quick to test as they are.
    OfChoices,
}

/// Where some conditions hold, an atom has a simpler value.
struct Case {
    conditions: Vec<Shared>,
    value: Shared,
}

impl Family {
    /// Families that together have each of its options once, where `facts` hold.
    /// None is shown to be empty.
    pub fn pieces(&self, cuts: Cuts, facts: &Facts) -> Vec<Self> {
        let mut pieces = Vec::new();
        let mut uncut = vec![self.clone()];
        let mut cuts_made = 0;
        while let Some(family) = uncut.pop() {
            if family.is_empty(facts) {
                continue;
            }
            let room = MOST_PIECES.saturating_sub(pieces.len() + uncut.len());
            match family.cut(cuts) {
                Some(parts) if parts.len() <= room && cuts_made < MOST_CUTS => {
                    cuts_made += 1;
                    uncut.extend(parts.into_iter().rev().map(Self::without_forced_choices));
                }
                _ => pieces.push(family),
            }
        }
        pieces
    }

    fn cut(&self, cuts: Cuts) -> Option<Vec<Self>> {
        let constraints = self.conditions.constraints.iter();
        let constraints = constraints.filter(|one| cuts == Cuts::All || one.uses(self.width));
        let mut atoms = self
            .leaves
            .iter()
            .chain(constraints)
            .flat_map(Linear::atoms);
        if let Some((atom, cases)) = atoms.find_map(|atom| Some((atom, cases_of(atom)?))) {
            return Some(cases.iter().map(|case| self.in_case(atom, case)).collect());
        }
        let mut filters = self.conditions.filters.iter();
        let place = filters.position(|one| cuts == Cuts::All || one.uses(self.width))?;
        let mut rest = self.clone();
        let filter = rest.conditions.filters.remove(place);
        let mut parts = Vec::new();
        for alternative in alternatives(&filter)? {
            let mut part = rest.clone();
            part.conditions.require(&alternative);
            parts.push(part);
            rest.conditions.forbid(&alternative);
        }
        Some(parts)
    }

    fn in_case(&self, atom: &Shared, case: &Case) -> Self {
        let mut part = self.rewritten(&|term| replaced(term, atom, &case.value));
        for condition in &case.conditions {
            part.conditions.require(condition);
        }
        part
    }
}

fn replaced(term: &Shared, old: &Shared, new: &Shared) -> Shared {
    if term == old {
        return new.clone();
    }
    term.with_children(|child| replaced(child, old, new))
}

fn compared(left: &Shared, comparison: Comparison, right: &Shared) -> Shared {
    Term::Compare(comparison, left.clone(), right.clone()).into()
}

/// Conditions of which one at least holds just where `filter` does.
fn alternatives(filter: &Term) -> Option<Vec<Shared>> {
    match filter {
        Term::Any(items) => Some(items.clone()),
        Term::Compare(Comparison::NotEqual, left, right) => Some(vec![
            compared(left, Comparison::Less, right),
            compared(left, Comparison::Greater, right),
        ]),
        _ => None,
    }
}

/// Cases of which exactly one holds.
fn cases_of(atom: &Shared) -> Option<Vec<Case>> {
    let either = |condition: &Shared, chosen: Shared, otherwise: Shared| {
        let fails = compared(condition, Comparison::Equal, &int(0));
        let cases = [(condition.clone(), chosen), (fails, otherwise)];
        Vec::from(cases.map(|(condition, value)| Case {
            conditions: vec![condition],
            value,
        }))
    };
    match &**atom {
        Term::If(condition, chosen, otherwise) => {
            Some(either(condition, chosen.clone(), otherwise.clone()))
        }
        Term::Compare(..) | Term::All(_) | Term::Any(_) => Some(either(atom, int(1), int(0))),
        Term::Call(Builtin::Abs, inner, _) => Some(either(
            &compared(inner, Comparison::GreaterOrEqual, &int(0)),
            inner.clone(),
            binary(Operator::Subtract, int(0), inner.clone()),
        )),
        Term::Ranked(0, items) => Some(extremes(items, Comparison::Less)),
        Term::Ranked(rank, items) if rank + 1 == items.len() => {
            Some(extremes(items, Comparison::Greater))
        }
        _ => None,
    }
}

/// A case for each item, in which it is the first that no other beats.
fn extremes(items: &[Shared], beats: Comparison) -> Vec<Case> {
    let case = |(place, item): (usize, &Shared)| {
        let earlier = items[..place]
            .iter()
            .map(|other| compared(item, beats, other));
        let later = items[place + 1..].iter();
        let later = later.map(|other| compared(other, beats.opposite(), item));
        Case {
            conditions: earlier.chain(later).collect(),
            value: item.clone(),
        }
    };
    items.iter().enumerate().map(case).collect()
}
