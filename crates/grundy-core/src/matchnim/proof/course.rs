//! The course of a proof: the base, the step, and then the families that were left out.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use itertools::Itertools;

use super::finding::{Fault, Finding, Induction, WrongClaim};
use super::inclusion::{self, Inclusion};
use super::lines::{LONGEST_REACH, Line, Lines};
use super::step::{NotShown, Step};
use crate::matchnim::ceiling::FEWEST_PILES;
use crate::matchnim::exceptions::Exceptions;
use crate::matchnim::family::{Family, value_by};
use crate::matchnim::listing::{Listing, MAX_PILES, MAX_SIZE};
use crate::pace::{Pace, Trend};
use crate::{Context, Error, Goal, Method, Result, words};

/// How far out the families of an induction may start, and how long their steps may be. The true
/// ones are well within the first, and the next is tried only if the rest are not enough.
const REACHES: [u64; 4] = [1_000, 10_000, 100_000, LONGEST_REACH];
/// With fewer piles, only the values below this are compared: the losing positions.
const FIRST_LOOK: u64 = 1;
/// An exception of value v has no pile above v + K − 2, so the listing misses none below this value.
const MOST_VALUES: u64 = MAX_SIZE - MAX_PILES as u64;

/// Decides whether `families` are exactly the exceptions with at most `piles` piles.
///
/// No family may have more piles. It is an error, of a limit, if the question stays open.
pub fn decide(families: &[Family], piles: usize, context: &Context) -> Result<Finding> {
    assert!(families.iter().all(|family| family.piles.len() <= piles));
    if piles > MAX_PILES {
        let refusal = format!("families can be proved for at most {MAX_PILES} piles");
        return Err(Error::limit(refusal));
    }
    for reach in REACHES {
        let near = near_part(families, reach);
        match induct(&near, piles, context)? {
            Induced::Holds(induction) => {
                let fault = first_stray(families, &near, reach, context)?;
                return Ok(fault.map_or(Finding::Proved(induction), Finding::Refuted));
            }
            Induced::FailsAt(position) => {
                if let Some(fault) = fault_at(position, families, context)? {
                    return Ok(Finding::Refuted(fault));
                }
            }
        }
    }
    let reach = words::grouped(LONGEST_REACH);
    Err(Error::limit(format!(
        "some exceptions are only in families that the induction cannot take: their piles change \
         order, or the sum of their starts or of their steps is above {reach}"
    )))
}

/// The families that an induction of this `reach` can take, and the first members of the others.
fn near_part(families: &[Family], reach: u64) -> Vec<Family> {
    let part = |family: &Family| family.whole_or_first(|part| Line::admits(part, reach));
    families.iter().filter_map(part).collect()
}

enum Induced {
    Holds(Induction),
    /// The families and the listing disagree on the non-empty, descending piles.
    FailsAt(Vec<u64>),
}

fn induct(families: &[Family], piles: usize, context: &Context) -> Result<Induced> {
    // Each pile more takes some three times as long, so a plain fault is sought with few.
    for fewer in FEWEST_PILES..piles {
        let within = families.iter().filter_map(|family| family.within(fewer));
        let within = within.collect_vec();
        if let Some(position) = Base::new(&within, fewer, context).difference_below(FIRST_LOOK)? {
            return Ok(Induced::FailsAt(position));
        }
    }
    let mut base = Base::new(families, piles, context);
    // Most wrong families show here, and the step need not cope with them.
    let first_sums = families.iter().map(|family| family.sum.start);
    let least_value = first_sums.max().unwrap_or(0) + 1;
    if let Some(position) = base.difference_below(least_value)? {
        return Ok(Induced::FailsAt(position));
    }

    let step = Step {
        lines: &Lines::of(families),
        piles,
        least_value: least_value as i32,
        context,
    };
    match step.show() {
        Ok(shown) => {
            let induction = Induction {
                listed_below: shown.from,
                cases: shown.cases,
            };
            let difference = base.difference_below(shown.from)?;
            Ok(difference.map_or(Induced::Holds(induction), Induced::FailsAt))
        }
        Err(NotShown::FailsAt(value)) => match base.difference_below(value + 1)? {
            Some(position) => Ok(Induced::FailsAt(position)),
            None => Err(Error::limit(format!(
                "the families are right for the values up to {}, \
                 but the induction for the larger ones does not end",
                words::grouped(value)
            ))),
        },
        Err(NotShown::Stopped(error)) => Err(error),
    }
}

/// The comparison of the families with the listing, value by value.
struct Base<'a> {
    listing: Listing<'a>,
    families: &'a [Family],
    piles: usize,
    context: &'a Context,
}

impl<'a> Base<'a> {
    fn new(families: &'a [Family], piles: usize, context: &'a Context) -> Self {
        Self {
            listing: Listing::new(vec![MAX_SIZE as i32; piles], context),
            families,
            piles,
            context,
        }
    }

    /// Goes on to just below the value `end`, or to the first position on which they disagree.
    fn difference_below(&mut self, end: u64) -> Result<Option<Vec<u64>>> {
        let piles = words::counted(self.piles as u64, "pile");
        let work = format!(
            "listing the exceptions on {piles} with values below {}",
            words::grouped(end)
        );
        let compare = |value, exceptions: Vec<Vec<u64>>| {
            let of_value = |family: &Family| Some(family.member_of_value(value)?.piles);
            let members: BTreeSet<_> = self.families.iter().filter_map(of_value).collect();
            let exceptions = BTreeSet::from_iter(exceptions);
            let mut differing = members
                .difference(&exceptions)
                .chain(exceptions.difference(&members));
            match differing.next() {
                Some(position) => ControlFlow::Break(position.clone()),
                None => ControlFlow::Continue(()),
            }
        };
        let pace = Pace::new(self.context, &work, end, Trend::Steady);
        let listed_below = end.min(MOST_VALUES);
        let difference = self.listing.run_below(listed_below as i32, pace, compare)?;
        if difference.is_none() && listed_below < end {
            return Err(Error::limit(format!("{work} is past the listing's reach")));
        }
        Ok(difference)
    }
}

/// What is wrong at `piles`, if all the families together are wrong there.
fn fault_at(piles: Vec<u64>, families: &[Family], context: &Context) -> Result<Option<Fault>> {
    let context = context.clone().with_method(Method::Auto);
    let value = Exceptions::below(&piles, Goal::Values, &context)?.value(&piles);
    let is_exception = value < piles.iter().sum();
    let claim_of = |(family, own): (usize, &Family)| {
        let value = own.value_of(&piles)?;
        Some(WrongClaim { family, value })
    };
    let claims = families
        .iter()
        .enumerate()
        .filter_map(claim_of)
        .collect_vec();
    let is_missing = is_exception && claims.is_empty();
    let is_wrong = |claim: &WrongClaim| !is_exception || claim.value != value;
    let claim = claims.into_iter().find(is_wrong);
    Ok((is_missing || claim.is_some()).then_some(Fault {
        piles,
        value,
        claim,
    }))
}

/// The first member of a family past `reach` that the `proved` ones do not have.
fn first_stray(
    families: &[Family],
    proved: &[Family],
    reach: u64,
    context: &Context,
) -> Result<Option<Fault>> {
    let is_far = |(_, family): &(usize, &Family)| !Line::admits(family, reach);
    let mut too_large = None;
    for (index, family) in families.iter().enumerate().filter(is_far) {
        match inclusion::of(family, proved, context)? {
            Inclusion::Whole => {}
            Inclusion::TooLarge => too_large = too_large.or(Some(index + 1)),
            Inclusion::Outside(member) => {
                return Ok(Some(Fault {
                    value: value_by(proved, &member.piles).expect("a member's sum is below 2^63"),
                    piles: member.piles,
                    claim: Some(WrongClaim {
                        family: index,
                        value: member.value,
                    }),
                }));
            }
        }
    }
    too_large.map_or(Ok(None), |number| {
        Err(Error::limit(format!(
            "the sums or values of family {number} pass 2^63 before it can be decided; \
             the other families have all the exceptions"
        )))
    })
}
