//! Whether families have the same options, or none in common.

use grundy_core::symmetry::Symmetry;
use grundy_lang::term::{Shared, variable};

use super::options::Family;
use crate::algebra::{Facts, Linear};

impl Family {
    /// The same family, with its choices numbered after those of `other`.
    fn beside(&self, other: &Self) -> Self {
        let first = self.width + other.choices;
        let places = (0..self.width).chain(first..first + self.choices);
        Self {
            choices: other.choices + self.choices,
            ..self.substituted(&places.map(variable).collect::<Vec<_>>())
        }
    }

    fn differences(&self, other: &Self) -> impl Iterator<Item = Linear> {
        let pairs = self.leaves.iter().zip(&other.leaves);
        pairs.map(|(own, theirs)| own - theirs)
    }

    /// Whether it is shown to have every option of `other`, where `facts` hold.
    pub fn covers(&self, other: &Self, facts: &Facts) -> bool {
        if self.leaves.len() != other.leaves.len() {
            return false;
        }
        // Each of its own choices is set to what gives the option that the other's choices do.
        let mut own = self.beside(other);
        let first = self.width + other.choices;
        for place in first..first + self.choices {
            let Some(value) = own.differences(other).find_map(|one| one.solved_for(place)) else {
                return false;
            };
            let mut values = own.variables();
            values[place] = value.term();
            own = own.substituted(&values);
        }
        let is_shared = |filter: &Shared| other.conditions.filters.contains(filter);
        if own.differences(other).any(|one| one != Linear::default())
            || !own.conditions.filters.iter().all(is_shared)
        {
            return false;
        }
        let facts = other.facts(facts);
        own.conditions
            .constraints
            .iter()
            .all(|one| facts.imply(one))
    }

    /// What holds where an option of this family is one of `other` too, whose choices come last.
    fn meeting(&self, other: &Self, facts: &Facts) -> Facts {
        let mut both = other.beside(self);
        both.conditions.extend(&self.conditions);
        for difference in both.clone().differences(self) {
            both.conditions.equate(&difference);
        }
        both.facts(facts)
    }

    /// Whether it is shown to share no option with `other`.
    pub fn avoids(&self, other: &Self, facts: &Facts) -> bool {
        self.meeting(other, facts).are_impossible()
    }

    /// Whether different choices are shown to give different options.
    pub fn repeats_no_option(&self, facts: &Facts) -> bool {
        let meeting = self.meeting(self, facts);
        // The two copies are alike, so if neither has the smaller choice, they are equal.
        (self.width..self.width + self.choices).all(|place| {
            meeting.imply(&(&Linear::variable(place) - &Linear::variable(place + self.choices)))
        })
    }

    /// Its images under the rearrangements that generate `symmetry`.
    pub fn images(&self, symmetry: Symmetry) -> Vec<Self> {
        let image = |places: Vec<usize>| {
            let mut values = self.variables();
            values.splice(..self.width, places.iter().copied().map(variable));
            let renamed = self.substituted(&values);
            let mut leaves = renamed.leaves.clone();
            for (cell, leaf) in renamed.leaves.into_iter().enumerate() {
                let within_part = cell % self.width;
                leaves[cell - within_part + places[within_part]] = leaf;
            }
            Self { leaves, ..renamed }
        };
        let places: Vec<usize> = (0..self.width).collect();
        symmetry
            .generators(&places)
            .into_iter()
            .map(image)
            .collect()
    }
}
