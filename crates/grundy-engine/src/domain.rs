//! The bounds that a game's domain puts on each cell of a row, given the cells before it.

use std::ops::Range;

use grundy_lang::rules::Step;
use grundy_lang::syntax::Operator;
use grundy_lang::term::{Shared, Term};

use crate::algebra::{Conditions, Extent, Linear};
use crate::family::Family;
use crate::space::Space;

/// A larger domain is not reasoned about.
const MOST_PARTS: usize = 1000;

/// Loops through a space that leave out rows which are sure to be outside a domain.
#[derive(Clone, Debug)]
pub struct DomainBounds {
    /// The first value of each cell, and one more than its last.
    loops: Vec<Range<Shared>>,
    /// Whether all the rows that they go through are in the domain.
    pub is_exact: bool,
}

impl DomainBounds {
    /// `domain` reads the rows as they stand. None if nothing can be made of it.
    pub fn new(domain: &Shared, space: &Space) -> Option<Self> {
        let extents = space.extents();
        if domain.size(MOST_PARTS) > MOST_PARTS || !Extent::of(domain, &extents).is_total {
            return None;
        }

        let mut own = Conditions::default();
        own.require(domain);
        // With other coefficients or with divisions, the loops could be empty for long stretches.
        let is_linear = |one: &&Linear| {
            one.uses(0) && one.is_plain() && one.parts().all(|(_, times)| times.abs() == 1)
        };
        let linear: Vec<&Linear> = own.constraints.iter().filter(is_linear).collect();
        let whole_space = Family {
            width: 0,
            choices: extents.len(),
            conditions: space.conditions(),
            leaves: Vec::new(),
            line: 0,
        };
        let template = whole_space.and(linear.iter().copied()).template()?;
        let is_division = |term: &Term| matches!(term, Term::Binary(Operator::Divide, ..));
        let has_divisions = template.terms().any(|term| term.any(&is_division));
        if has_divisions || !Extent::of_options(&template, &[]).is_total {
            return None;
        }
        let ends = |step: Step| match step {
            Step::Choose { start, stop } => Some(start..stop),
            Step::Require(_) => None,
        };
        Some(Self {
            loops: template
                .steps
                .into_iter()
                .map(ends)
                .collect::<Option<_>>()?,
            is_exact: own.filters.is_empty() && linear.len() == own.constraints.len(),
        })
    }

    /// The values that the next cell can have after `earlier`, each of which is in its own range.
    #[inline]
    pub fn range_after(&self, earlier: &[i64]) -> Range<i64> {
        let Range { start, end } = &self.loops[earlier.len()];
        let value = |term: &Shared| term.value(earlier).expect("the bounds are total");
        value(start)..value(end)
    }
}
