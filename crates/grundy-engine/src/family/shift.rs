//! How the options of a position differ from those of the position one step back.

use grundy_lang::term::Shared;

use super::options::Family;
use crate::algebra::{Facts, Linear};

/// A family, seen along one of its directions.
pub(crate) struct Shift<'a> {
    family: &'a Family,
    /// Each variable, one step back.
    pub back: Vec<Shared>,
}

impl<'a> Shift<'a> {
    /// None unless `step` leaves the options, and all that is opaque about them, as they are.
    pub fn new(family: &'a Family, step: &[i64]) -> Option<Self> {
        let moved = |(place, &by): (usize, &i64)| (&Linear::variable(place) + -by).term();
        let back: Vec<Shared> = step.iter().enumerate().map(moved).collect();
        let earlier = family.substituted(&back);
        let is_kept =
            earlier.leaves == family.leaves && earlier.opaque_terms().eq(family.opaque_terms());
        is_kept.then_some(Self { family, back })
    }

    /// The constraints that read a choice, here and one step back.
    pub fn constraints(&self) -> (Vec<Linear>, Vec<Linear>) {
        let constraints = self.family.conditions.constraints.iter();
        let of_choices = constraints.filter(|one| one.uses(self.family.width));
        of_choices
            .map(|one| (one.clone(), one.substituted(&self.back)))
            .unzip()
    }

    /// The options that are new, where the family's gate is open both here and one step back.
    pub fn entering(&self, facts: &Facts) -> Vec<Family> {
        self.rims(self.family.clone(), &self.constraints().1, facts)
    }

    /// The options that are gone, where the gate is open in both places.
    pub fn leaving(&self, facts: &Facts) -> Vec<Family> {
        let (now, before) = self.constraints();
        let mut earlier = self.family.clone();
        earlier.conditions.constraints = before;
        self.rims(earlier, &now, facts)
    }

    /// The options of `whole` that fail one of `constraints`, parted by the first that they fail.
    pub fn rims(&self, mut whole: Family, constraints: &[Linear], facts: &Facts) -> Vec<Family> {
        let mut rims = Vec::new();
        for constraint in constraints {
            if !whole.facts(facts).imply(constraint) {
                rims.push(whole.and([&constraint.opposite()]).without_forced_choices());
                whole = whole.and([constraint]);
            }
        }
        rims
    }
}
