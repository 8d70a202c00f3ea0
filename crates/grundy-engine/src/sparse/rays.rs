//! A form of move, turned round: from an option to the positions that have it.

use grundy_lang::rules::Template;
use grundy_lang::term::{Shared, variable};

use crate::algebra::{Extent, Linear};
use crate::family::{Family, Shift};
use crate::region::{Region, Sample};

/// The directions that are tried for one family.
const MOST_DIRECTIONS: usize = 8;

/// The options of a family, as those of a few *rims*.
struct Rays {
    /// A position has the options of the rims there, and at each position that is a multiple of
    /// this step back. None if it has only its own.
    step: Option<Vec<i64>>,
    rims: Vec<Family>,
    /// About how many options the rims give one position.
    size: f64,
}

/// What a position that is found says of those that can move to it by one family.
pub(super) struct Sources {
    /// The later positions along this step can too.
    pub step: Option<Vec<i64>>,
    /// Loops that go from the position to the first of them.
    pub inverses: Vec<Template>,
    /// About how many turns those take.
    pub turns: f64,
}

impl Sources {
    /// None if the family cannot be turned round.
    pub fn of(family: &Family, region: &Region, sample: &Sample) -> Option<Self> {
        let Rays { step, rims, .. } = Rays::of(&family.pruned(&region.facts), region, sample)?;
        let inverses = rims.iter().map(|rim| inverse(rim, region));
        let inverses: Vec<Template> = inverses.collect::<Option<_>>()?;
        let turns = inverses.iter().map(|one| 1.0 + sample.turns(one)).sum();
        Some(Self {
            step,
            inverses,
            turns,
        })
    }
}

impl Rays {
    /// The form of `family` with the smallest rims. None if it has no loops.
    fn of(family: &Family, region: &Region, sample: &Sample) -> Option<Self> {
        let sized = |step, rims: Vec<Family>| {
            let size = |rim: &Family| Some(sample.turns(&rim.template()?).max(1.0));
            let size = rims.iter().map(size).sum::<Option<f64>>()?;
            Some(Self { step, rims, size })
        };
        let mut best = sized(None, vec![family.clone()])?;
        if family.choices == 0 {
            return Some(best);
        }
        for step in family.directions().iter().take(MOST_DIRECTIONS) {
            let step = region.forward(step);
            let rays = rims(family, &step, region).and_then(|rims| sized(Some(step), rims));
            // On a tie, rays are sure to be small, and the sample may only have missed the options.
            let is_better = |rays: &Self| {
                rays.size < best.size || (rays.size == best.size && best.step.is_none())
            };
            if let Some(rays) = rays.filter(is_better) {
                best = rays;
            }
        }
        Some(best)
    }
}

/// The options that the position one step back does not have. None unless it has no others.
fn rims(family: &Family, step: &[i64], region: &Region) -> Option<Vec<Family>> {
    let shift = Shift::new(family, step)?;
    let earlier = family.substituted(&shift.back);
    (earlier.conditions.filters == family.conditions.filters).then_some(())?;
    // The box comes first, since an atom one step back may fail outside it.
    let in_box = region.conditions.constraints.iter();
    let mut before: Vec<Linear> = in_box.map(|one| one.substituted(&shift.back)).collect();
    before.extend(earlier.conditions.constraints);
    let had = region.facts.and(&before);
    let stays = family
        .conditions
        .constraints
        .iter()
        .all(|one| had.imply(one));
    stays.then(|| shift.rims(family.clone(), &before, &region.facts))
}

/// Loops that go from a position to those of `region` that have it as an option of `rim`.
fn inverse(rim: &Family, region: &Region) -> Option<Template> {
    let width = rim.width;
    let mut forward = rim.clone();
    forward.conditions.extend(&region.conditions);
    // The option comes first, as the given position. The cells become choices.
    let later: Vec<Shared> = (width..2 * width + rim.choices).map(variable).collect();
    let mut inverse = forward.substituted(&later);
    inverse.choices += width;
    let sources = (width..2 * width).map(Linear::variable).collect();
    let options = std::mem::replace(&mut inverse.leaves, sources);
    for (cell, leaf) in options.iter().enumerate() {
        inverse.conditions.equate(&(leaf - &Linear::variable(cell)));
    }
    let template = inverse.pruned(&region.facts).template()?;
    Extent::of_options(&template, &region.extents())
        .is_total
        .then_some(template)
}
