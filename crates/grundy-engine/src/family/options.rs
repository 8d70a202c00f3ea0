//! The [`Family`] itself.

use grundy_lang::rules::{Step, Template};
use grundy_lang::term::{Shared, variable};

use crate::algebra::{Conditions, Facts, Linear};

/// From each position, an option for every value of the *choices* that meets the conditions.
///
/// Its variables are the cells of the position, and then the choices.
#[derive(Clone, Debug)]
pub(crate) struct Family {
    /// The cells of a position.
    pub width: usize,
    pub choices: usize,
    pub conditions: Conditions,
    /// The cells of an option.
    pub leaves: Vec<Linear>,
    /// The line of its move.
    pub line: usize,
}

impl Family {
    /// It has the options of `template` wherever that does not fail.
    pub fn new(template: &Template, width: usize) -> Self {
        let mut choices = 0;
        let mut conditions = Conditions::default();
        for step in &template.steps {
            match step {
                Step::Require(condition) => conditions.require(condition),
                Step::Choose { start, stop } => {
                    let choice = Linear::variable(width + choices);
                    conditions.constrain(&(&choice - &Linear::of(start)));
                    conditions.constrain(&(&choice - &Linear::of(stop)).opposite());
                    choices += 1;
                }
            }
        }
        let family = Self {
            width,
            choices,
            conditions,
            leaves: template.cells.iter().map(Linear::of).collect(),
            line: template.line,
        };
        family.without_forced_choices()
    }

    /// Each of its variables, as a term.
    pub fn variables(&self) -> Vec<Shared> {
        (0..self.width + self.choices).map(variable).collect()
    }

    /// Its conditions on the position alone.
    pub fn gate(&self) -> Conditions {
        self.conditions.before(self.width)
    }

    /// What holds of each of its options, beside `facts`.
    pub fn facts(&self, facts: &Facts) -> Facts {
        facts.and(&self.conditions.constraints)
    }

    /// Whether it is shown to have no option where `facts` hold.
    pub fn is_empty(&self, facts: &Facts) -> bool {
        self.facts(facts).are_impossible()
    }

    /// Only the options for which each of `margins` is at least 0.
    pub fn and<'a>(&self, margins: impl IntoIterator<Item = &'a Linear>) -> Self {
        let mut narrower = self.clone();
        for margin in margins {
            narrower.conditions.constrain(margin);
        }
        narrower
    }

    pub fn rewritten(&self, change: &dyn Fn(&Shared) -> Shared) -> Self {
        Self {
            conditions: self.conditions.rewritten(change),
            leaves: self
                .leaves
                .iter()
                .map(|one| one.rewritten(change))
                .collect(),
            ..*self
        }
    }

    /// Puts `values[place]` for the variable at each place.
    pub fn substituted(&self, values: &[Shared]) -> Self {
        self.rewritten(&|term| term.substituted(values))
    }

    /// Puts `value` for the choice at `place`. The later choices move up.
    fn with_choice(&self, place: usize, value: &Linear) -> Self {
        let mut values = self.variables();
        values[place..].rotate_right(1);
        values[place] = value.term().substituted(&values);
        Self {
            choices: self.choices - 1,
            ..self.substituted(&values)
        }
    }

    /// The same options, without the choices that an equation decides.
    pub fn without_forced_choices(mut self) -> Self {
        while let Some((place, value)) = self.forced_choice() {
            self = self.with_choice(place, &value);
        }
        self
    }

    fn forced_choice(&self) -> Option<(usize, Linear)> {
        let constraints = &self.conditions.constraints;
        let mut equations = constraints
            .iter()
            .filter(|one| one.uses(self.width) && constraints.contains(&-*one));
        equations.find_map(|equation| {
            let mut places = (self.width..self.width + self.choices).rev();
            places.find_map(|place| Some((place, equation.solved_for(place)?)))
        })
    }

    /// The same options where `facts` hold, without the constraints that are shown to be needless.
    pub fn pruned(&self, facts: &Facts) -> Self {
        let mut pruned = self.clone().without_forced_choices();
        let constraints = &mut pruned.conditions.constraints;
        for place in (0..constraints.len()).rev() {
            let doubted = constraints.remove(place);
            // What is known of an atom holds only where it has a value, which the constraints on
            // its operands may ensure. So only a constraint's own atoms are relied on.
            let plain = constraints.iter().filter(|other| other.is_plain());
            // A gate that the choices imply is still a quick way to see that there are none.
            let is_fit = |other: &&Linear| doubted.uses(self.width) || !other.uses(self.width);
            let others = plain.filter(is_fit);
            if !facts.and(others).imply(&doubted) {
                constraints.insert(place, doubted);
            }
        }
        pruned
    }
}
