//! The families that go on for ever, and what they say of positions of affine sizes.
//!
//! Every question here is about sums and values past the sum of each family's first member. So
//! the sporadic positions play no part, and no pile of a member is empty.

use itertools::Itertools;

use super::affine::{Affine, DependsOn, are_all_zero};
use crate::matchnim::family::{Family, Progression};
use crate::matchnim::listing::MAX_PILES;
use crate::matchnim::listing::piles::Piles;

/// The largest start or step of a line's sum. With this, no product comes near 2^63.
pub(super) const LONGEST_REACH: u64 = 1_000_000;

/// A small [`Progression`]: `start + a·step`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub start: i32,
    pub step: i32,
}

impl Term {
    fn of(progression: &Progression) -> Self {
        Self {
            start: progression.start as i32,
            step: progression.step as i32,
        }
    }

    fn at(self, index: Affine) -> Affine {
        index * self.step + self.start
    }

    /// The index at which it is `number`, if there is one. Its step must not be 0.
    fn index_of(self, number: Affine) -> Result<Option<Affine>, DependsOn> {
        (number - self.start.into()).divided_exactly(self.step)
    }

    /// Whether `terms` are `sizes` where it is `number`, whether or not that index is whole.
    #[inline]
    fn lines_up(self, number: Affine, terms: &[Term], sizes: &[Affine]) -> bool {
        let rise = number - self.start.into();
        let gap = |(term, &size): (&Term, &Affine)| {
            (size - term.start.into()) * self.step - rise * term.step
        };
        are_all_zero(terms.iter().zip(sizes).map(gap))
    }
}

/// What picks a member of a line.
#[derive(Clone, Copy)]
pub(super) enum Measure {
    Sum,
    Value,
}

/// A family that is not sporadic, and whose piles keep their order.
pub(super) struct Line {
    /// Descending, at every index.
    piles: Vec<Term>,
    sum: Term,
    value: Term,
}

impl Line {
    /// Whether an induction of this `reach` can take `family`, as a line or as a sporadic position.
    ///
    /// Its values must stay below its sums. No pile may outgrow the value either, since a pile of
    /// v + K − 1 can be cut to v while all others burn.
    pub fn admits(family: &Family, reach: u64) -> bool {
        let Family { piles, value, sum } = family;
        let is_near = sum.start.max(sum.step) <= reach.min(LONGEST_REACH);
        let stays_below_sum = value.start < sum.start && value.step <= sum.step;
        let keeps_order = piles.is_sorted_by(|larger, smaller| larger.step >= smaller.step);
        let keeps_pace = piles.iter().all(|pile| pile.step <= value.step);
        is_near && stays_below_sum && keeps_order && keeps_pace
    }

    /// `family` must be [admitted](Self::admits), and not sporadic.
    fn of(family: &Family) -> Self {
        Self {
            piles: family.piles.iter().map(Term::of).collect(),
            sum: Term::of(&family.sum),
            value: Term::of(&family.value),
        }
    }

    pub fn term(&self, measure: Measure) -> Term {
        match measure {
            Measure::Sum => self.sum,
            Measure::Value => self.value,
        }
    }

    /// Its member whose `measure` is `number`, if it has one.
    pub fn member(
        &self,
        measure: Measure,
        number: Affine,
    ) -> Result<Option<Piles<Affine>>, DependsOn> {
        let index = self.term(measure).index_of(number)?;
        Ok(index.map(|index| Piles::of(self.piles.iter().map(|pile| pile.at(index)))))
    }

    /// What each pile would be at `value`, for the piles for which that is whole for every t.
    pub fn whole_piles(&self, value: Affine) -> Vec<Affine> {
        let rise = value - self.value.start.into();
        let whole = |pile: &Term| {
            let gain = (rise * pile.step).divided_exactly(self.value.step);
            Some(gain.ok()?? + pile.start)
        };
        self.piles.iter().filter_map(whole).collect()
    }

    pub fn count(&self) -> usize {
        self.piles.len()
    }
}

/// A line with a few of its piles set apart.
struct Remnant {
    line: usize,
    /// The other piles, descending.
    kept: Vec<Term>,
    apart: Vec<Term>,
}

/// Every way to set a few piles of each line apart, by the number of piles that are left.
struct Remnants([Vec<Remnant>; MAX_PILES + 1]);

impl Remnants {
    /// Sets `count` piles apart, of which any may be empty.
    fn of(lines: &[Line], count: usize) -> Self {
        let mut remnants = Self(Default::default());
        for (line, Line { piles, .. }) in lines.iter().enumerate() {
            let places = (0..=count).flat_map(|count| (0..piles.len()).combinations(count));
            let remnant = |places: Vec<usize>| {
                let kept = (0..piles.len()).filter(|place| !places.contains(place));
                let mut apart = places.iter().map(|&place| piles[place]).collect_vec();
                apart.resize(count, Term::default());
                Remnant {
                    line,
                    kept: kept.map(|place| piles[place]).collect(),
                    apart,
                }
            };
            for remnant in places
                .map(remnant)
                .unique_by(|remnant| remnant.kept.clone())
            {
                remnants.0[remnant.kept.len()].push(remnant);
            }
        }
        remnants
    }
}

/// All the lines.
pub(super) struct Lines {
    all: Vec<Line>,
    but_one: Remnants,
    but_two: Remnants,
}

impl Lines {
    /// `families` must be [admitted](Line::admits).
    pub fn of(families: &[Family]) -> Self {
        let endless = families.iter().filter(|family| !family.is_sporadic());
        let all = endless.map(Line::of).collect_vec();
        Self {
            but_one: Remnants::of(&all, 1),
            but_two: Remnants::of(&all, 2),
            all,
        }
    }

    pub fn all(&self) -> &[Line] {
        &self.all
    }

    /// Every value that the lines give `piles`.
    pub fn values_of(&self, piles: &Piles<Affine>) -> Result<Vec<Affine>, DependsOn> {
        let sum = piles.sum();
        let mut values = Vec::new();
        for line in self.all.iter().filter(|line| line.count() == piles.count()) {
            if line.sum.lines_up(sum, &line.piles, piles.sizes()) {
                values.extend(line.sum.index_of(sum)?.map(|index| line.value.at(index)));
            }
        }
        Ok(values)
    }

    /// Every size, 0 too, that makes a member of this `value` with `kept`.
    pub fn last_piles(
        &self,
        kept: &Piles<Affine>,
        value: Affine,
    ) -> Result<Vec<Affine>, DependsOn> {
        self.completing(&self.but_one, kept, Measure::Value, value)
    }

    /// Every size, 0 too, that makes a member of this `sum` with `kept` and at most one more pile.
    pub fn special_sizes(
        &self,
        kept: &Piles<Affine>,
        sum: Affine,
    ) -> Result<Vec<Affine>, DependsOn> {
        self.completing(&self.but_two, kept, Measure::Sum, sum)
    }

    /// The piles that are set apart, where the others are `kept` and the `measure` is `number`.
    fn completing(
        &self,
        remnants: &Remnants,
        kept: &Piles<Affine>,
        measure: Measure,
        number: Affine,
    ) -> Result<Vec<Affine>, DependsOn> {
        let mut sizes = Vec::new();
        for remnant in &remnants.0[kept.count()] {
            let term = self.all[remnant.line].term(measure);
            if term.lines_up(number, &remnant.kept, kept.sizes())
                && let Some(index) = term.index_of(number)?
            {
                sizes.extend(remnant.apart.iter().map(|pile| pile.at(index)));
            }
        }
        Ok(sizes)
    }
}
