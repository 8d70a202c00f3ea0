//! Choosing, for each move, between listing its options and keeping running sets.
//!
//! Costs are in lookups of one option, for one position. They only decide the speed.

use grundy_core::{Context, Result};
use grundy_lang::rules::Template;
use grundy_lang::term::{Shared, variable};
use itertools::Itertools;

use super::method::{Face, Listing, Method, Parts, Restart, RunningSet};
use super::record::Record;
use super::request::Tuning;
use super::slots::Slots;
use crate::algebra::{Conditions, Extent, Facts, Linear};
use crate::family::{Cuts, Family, Shift};
use crate::region::{Region, Sample};

/// Finding a running set's slot, adding a value to it and reading it for the mex.
const SET_COST: f64 = 5.0;
/// Clearing, copying or joining one word of a set.
const WORD_COST: f64 = 0.5;
/// What a lookup costs more for each pile that has to be sorted.
const SORTING_COST: f64 = 0.4;
/// With eager tuning, lookups are taken to cost this much more.
const EAGER_FACTOR: f64 = 1000.0;
/// The directions that are tried for one family, and for all together.
const MOST_DIRECTIONS: usize = 8;
const MOST_TRIALS: usize = 1000;
/// A window counts each value in 32 bits.
const LARGEST_WINDOW: i64 = u32::MAX as i64;

/// A way to get at some options.
#[derive(Default)]
struct Choice {
    parts: Parts,
    cost: f64,
}

impl Choice {
    fn extend(&mut self, other: Self) {
        self.parts.extend(other.parts);
        self.cost += other.cost;
    }
}

pub(super) struct Planner<'a> {
    region: &'a Region,
    sample: &'a Sample,
    record: Record,
    context: &'a Context,
    lookup_cost: f64,
    /// The bytes that running sets may take.
    room: f64,
    /// Those that have been chosen, or are being tried, with the bytes of each.
    sets: Vec<(RunningSet, f64)>,
    trials: usize,
}

impl<'a> Planner<'a> {
    pub fn new(
        region: &'a Region,
        sample: &'a Sample,
        record: Record,
        tuning: Tuning,
        room: f64,
        context: &'a Context,
    ) -> Self {
        let factor = if tuning == Tuning::Eager {
            EAGER_FACTOR
        } else {
            1.0
        };
        Self {
            region,
            sample,
            record,
            context,
            lookup_cost: factor * (1.0 + SORTING_COST * region.space.ascending as f64),
            room,
            sets: Vec::new(),
            trials: 0,
        }
    }

    /// `families` has the options of each of `templates`.
    pub fn plan(mut self, templates: &[Template], families: &[Family]) -> Result<Method> {
        // A set's twin changes earlier piles, so it must be planned first.
        let changed_cells = |family: &Family| {
            let cells = family.leaves.iter().enumerate();
            cells
                .positions(|(cell, leaf)| *leaf != Linear::variable(cell))
                .collect_vec()
        };
        let forms = templates.iter().zip(families);
        let mut options = Parts::default();
        for (template, family) in forms.sorted_by_cached_key(|form| changed_cells(form.1)) {
            options.extend(self.for_template(template, family)?.parts);
        }
        let sets = self.sets.into_iter().map(|(set, _)| set).collect();
        Ok(Method { sets, options })
    }

    fn for_template(&mut self, template: &Template, family: &Family) -> Result<Choice> {
        let mut best = self.listed(self.listing(template.clone(), family.clone()));
        // Other loops would not fail where these do.
        let is_total = Extent::of_options(template, &self.region.extents()).is_total;
        if !is_total || best.cost <= SET_COST {
            return Ok(best);
        }
        let first_set = self.sets.len();
        let mut best_sets = Vec::new();
        let pieces = family.pieces(Cuts::OfChoices, &self.region.facts);
        let is_uncut = matches!(&pieces[..], [only] if only.conditions == family.conditions);
        let mut forms = vec![pieces];
        if !is_uncut {
            forms.push(vec![family.clone()]);
        }
        for families in forms {
            let choice = self.for_all(&families)?;
            let sets = self.sets.split_off(first_set);
            if let Some(choice) = choice.filter(|choice| choice.cost < best.cost) {
                best = choice;
                best_sets = sets;
            }
        }
        self.sets.extend(best_sets);
        Ok(best)
    }

    fn for_all(&mut self, families: &[Family]) -> Result<Option<Choice>> {
        let mut all = Choice::default();
        for family in families {
            match self.for_family(family)? {
                Some(choice) => all.extend(choice),
                None => return Ok(None),
            }
        }
        Ok(Some(all))
    }

    /// None if its options cannot be put in loops.
    fn for_family(&mut self, family: &Family) -> Result<Option<Choice>> {
        let Some(whole) = self.listing_of(family, &self.region.facts) else {
            return Ok(None);
        };
        let mut best = self.listed(whole.clone());
        if best.cost <= SET_COST || whole.family.choices == 0 {
            return Ok(Some(best));
        }
        let first_set = self.sets.len();
        let mut best_sets = Vec::new();
        for step in whole.family.directions().iter().take(MOST_DIRECTIONS) {
            self.context.poll()?;
            self.trials += 1;
            if self.trials > MOST_TRIALS {
                break;
            }
            let choice = self.running(&whole, &self.region.forward(step))?;
            let sets = self.sets.split_off(first_set);
            if let Some(choice) = choice.filter(|choice| choice.cost < best.cost) {
                best = choice;
                best_sets = sets;
                if best_sets.iter().all(|(set, _)| is_ideal(set)) {
                    break;
                }
            }
        }
        self.sets.extend(best_sets);
        Ok(Some(best))
    }

    fn listing(&self, template: Template, family: Family) -> Listing {
        Listing {
            turns: self.sample.turns(&template),
            template,
            family,
        }
    }

    fn listing_of(&self, family: &Family, facts: &Facts) -> Option<Listing> {
        let family = family.pruned(facts);
        Some(self.listing(family.template()?, family))
    }

    fn listed(&self, listing: Listing) -> Choice {
        Choice {
            cost: 1.0 + self.lookup_cost * listing.turns,
            parts: Parts {
                listings: vec![listing],
                sets: Vec::new(),
            },
        }
    }

    /// Adds a running set for `whole` along `step`, and those that it needs. None if that fails.
    fn running(&mut self, whole: &Listing, step: &[i64]) -> Result<Option<Choice>> {
        let family = &whole.family;
        let Some(shift) = Shift::new(family, step) else {
            return Ok(None);
        };
        let gate = family.gate();
        let mut kept_here = self.region.conditions.clone();
        kept_here.extend(&gate);
        let kept_before = kept_here.rewritten(&|term| term.substituted(&shift.back));
        let facts_here = self.region.facts.and(&gate.constraints);
        let along_line = facts_here.and(&kept_before.constraints);

        let leaving = shift.leaving(&along_line);
        let leaving = leaving.iter().map(|rim| self.listing_of(rim, &along_line));
        let Some(leaving) = leaving.collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let is_window = !leaving.is_empty();
        let Some(mut entering) = self.entering(&shift, &along_line, is_window)? else {
            return Ok(None);
        };
        let is_position_before = |rim: &Listing| {
            rim.template.steps.is_empty() && rim.template.cells == shift.back[..family.width]
        };
        let rims = &mut entering.parts.listings;
        let before = rims.iter().position(is_position_before);
        let set = RunningSet {
            takes_own_value: before.map(|place| rims.remove(place)).is_some(),
            whole: whole.clone(),
            gate: gate.terms().collect(),
            step: step[..family.width].to_vec(),
            faces: self.faces(family, &kept_here, &kept_before, &facts_here, is_window),
            entering: entering.parts,
            leaving,
        };
        let cost = entering.cost + self.upkeep(&set);
        Ok(self.add(set).map(|place| Choice {
            parts: Parts {
                listings: Vec::new(),
                sets: vec![place],
            },
            cost,
        }))
    }

    fn entering(
        &mut self,
        shift: &Shift,
        along_line: &Facts,
        is_window: bool,
    ) -> Result<Option<Choice>> {
        // A rim's own set is kept at the start of a line too, where atoms one step back may fail.
        let (now, before) = shift.constraints();
        let may_run = !is_window && now.iter().zip(&before).all(|(a, b)| a.is_parallel_to(b));
        let mut all = Choice::default();
        for rim in shift.entering(along_line) {
            let Some(listing) = self.listing_of(&rim, along_line) else {
                return Ok(None);
            };
            let listed = self.listed(listing);
            let running = if may_run && listed.cost > SET_COST {
                self.for_family(&rim)?
            } else {
                None
            };
            match running.filter(|choice| !choice.parts.sets.is_empty()) {
                Some(running) => {
                    all.cost += WORD_COST * self.record.words() as f64;
                    all.extend(running);
                }
                None => all.extend(listed),
            }
        }
        Ok(Some(all))
    }

    /// Where the position one step back did not keep the set.
    fn faces(
        &self,
        family: &Family,
        kept_here: &Conditions,
        kept_before: &Conditions,
        facts: &Facts,
        is_window: bool,
    ) -> Vec<Face> {
        let mut faces = Vec::new();
        // An atom one step back is only sure to have a value within the region.
        let (plain, opaque): (Vec<&Linear>, Vec<&Linear>) = kept_before
            .constraints
            .iter()
            .partition(|one| one.is_plain());
        for margin in plain.into_iter().filter(|margin| !facts.imply(margin)) {
            let on_face = facts.and([&margin.opposite()]);
            let restart = if family.is_empty(&on_face) {
                Restart::Empty
            } else {
                self.twin(family, margin, &on_face, is_window)
                    .map_or(Restart::Listed, Restart::Twin)
            };
            faces.push(Face {
                is_passed: margin.condition(),
                restart,
                options: family.and([&margin.opposite()]),
            });
        }
        faces.sort_by_key(|face| face.restart);
        let now = kept_here.terms().collect_vec();
        let others = opaque
            .into_iter()
            .map(Linear::condition)
            .chain(kept_before.filters.iter().cloned());
        faces.extend(
            others
                .filter(|term| !now.contains(term))
                .map(|is_passed| Face {
                    is_passed,
                    restart: Restart::Listed,
                    options: family.clone(),
                }),
        );
        faces
    }

    /// An earlier set that has the same values wherever `margin` fails, since two piles are equal.
    fn twin(
        &self,
        family: &Family,
        margin: &Linear,
        on_face: &Facts,
        is_window: bool,
    ) -> Option<usize> {
        let gap = |pile: usize| &Linear::variable(pile) - &Linear::variable(pile - 1);
        let mut piles = 1..self.region.space.ascending;
        let pile = piles.find(|&pile| *margin == &gap(pile) + -1)?;
        let with_equal_piles = |family: &Family| {
            let mut values: Vec<Shared> = family.variables();
            values[pile] = variable(pile - 1);
            family.substituted(&values)
        };
        let mut image = with_equal_piles(family);
        for part in image.leaves.chunks_mut(family.width) {
            part.swap(pile - 1, pile);
        }
        let chosen_cells = |family: &Family| {
            family
                .leaves
                .iter()
                .map(|leaf| leaf.uses(family.width))
                .collect_vec()
        };
        self.sets.iter().position(|(set, _)| {
            let other = &set.whole.family;
            if set.is_window() != is_window || chosen_cells(other) != chosen_cells(&image) {
                return false;
            }
            let other = with_equal_piles(other);
            other.covers(&image, on_face) && image.covers(&other, on_face)
        })
    }

    /// The cost of a set, but for its entering options.
    fn upkeep(&self, set: &RunningSet) -> f64 {
        let steps = set
            .step
            .iter()
            .zip(&self.region.space.high)
            .filter(|(by, _)| **by != 0);
        let longest_line = steps
            .map(|(by, high)| 1 + high / by.abs())
            .min()
            .unwrap_or(1);
        // Most lines are shorter than the longest.
        let mut restarts = 2.0 / longest_line as f64;
        let mut listed_restarts = 0.0;
        let is_open = |row: &[i64]| set.gate.iter().all(|term| term.value(row) != Some(0));
        for face in set
            .faces
            .iter()
            .filter(|face| face.restart == Restart::Listed)
        {
            let is_on_face = |row: &[i64]| is_open(row) && face.is_passed.value(row) == Some(0);
            listed_restarts += self.sample.share(is_on_face).max(restarts);
        }
        restarts += listed_restarts;
        let leaving: f64 = set
            .leaving
            .iter()
            .map(|rim| 2.0 + self.lookup_cost * rim.turns)
            .sum();
        SET_COST
            + leaving
            + restarts * WORD_COST * self.record.slot_words(set.is_window()) as f64
            + listed_restarts * self.lookup_cost * set.whole.turns
    }

    /// Gives its place, if there is room for it.
    fn add(&mut self, set: RunningSet) -> Option<usize> {
        let most_options = Extent::of_options(&set.whole.template, &self.region.extents()).high;
        if set.is_window() && most_options > LARGEST_WINDOW {
            return None;
        }
        let slots = Slots::new(&set.step, self.region, 1)?;
        let bytes = slots.bytes(self.record.slot_words(set.is_window()));
        let taken: f64 = self.sets.iter().map(|(_, bytes)| bytes).sum();
        (taken + bytes <= self.room).then(|| {
            self.sets.push((set, bytes));
            self.sets.len() - 1
        })
    }
}

/// Whether no other direction is likely to do better.
fn is_ideal(set: &RunningSet) -> bool {
    !set.is_window()
        && set.faces.iter().all(|face| face.restart != Restart::Listed)
        && set
            .entering
            .listings
            .iter()
            .all(|rim| rim.turns <= SET_COST)
}
