//! The positions whose value is below their sum, and the choice of a method to find them.

use rustc_hash::FxHashMap;

use super::rule::{Move, move_between, nonempty_descending};
use super::{bitset, listing, losing};
use crate::{Context, Error, Goal, Method, Result, words};

/// Every exception at or below a ceiling.
///
/// A position is below the ceiling if its i-th largest pile is at most the ceiling's, for
/// each i. Moves never leave that set.
#[derive(Debug)]
pub struct Exceptions {
    ceiling: Vec<u64>,
    goal: Goal,
    /// Keyed by non-empty piles, descending.
    values: FxHashMap<Vec<u64>, u64>,
}

impl Exceptions {
    pub fn below(ceiling: &[u64], goal: Goal, context: &Context) -> Result<Self> {
        let ceiling = nonempty_descending(ceiling);
        let reach = reach(&ceiling, goal);
        let (method, _) = choose(&reach, goal, context);
        let work = format!(
            "solving MatchNim on {} of up to {}",
            words::counted(ceiling.len() as u64, "pile"),
            words::grouped(ceiling.first().unwrap_or(&0))
        );
        if ceiling
            .iter()
            .try_fold(0, |sum: i64, &pile| sum.checked_add(pile as i64))
            .is_none()
            && goal == Goal::Values
        {
            return Err(Error::limit(format!(
                "{work} gives values past 2^63; ask for outcomes only"
            )));
        }
        let mut values = match method {
            _ if reach.is_empty() => FxHashMap::default(),
            Method::Auto => {
                context.need_memory(losing::memory(&reach), &work)?;
                losing::exceptions(&reach, &work, context)?
            }
            Method::Bitset => {
                context.need_memory(bitset::memory(&reach), &work)?;
                bitset::exceptions(&reach, &work, context)?
            }
            _ => {
                listing::admit(&reach)?;
                context.need_memory(listing::memory(&reach, goal), &work)?;
                listing::exceptions(&reach, goal, &work, context)?
            }
        };
        values.retain(|piles, value| {
            is_below(piles, &ceiling) && (goal == Goal::Values || *value == 0)
        });
        Ok(Self {
            ceiling,
            goal,
            values,
        })
    }

    /// A guess at the seconds that [`Self::below`] takes: good enough to choose by, but not to refuse by.
    pub fn seconds(ceiling: &[u64], goal: Goal, context: &Context) -> f64 {
        choose(&reach(&nonempty_descending(ceiling), goal), goal, context).1
    }

    /// Whether these answer `goal` for non-empty, descending `piles`.
    pub fn covers(&self, piles: &[u64], goal: Goal) -> bool {
        (self.goal == Goal::Values || goal == Goal::Outcomes) && is_below(piles, &self.ceiling)
    }

    /// The value of non-empty, descending `piles`. For [`Goal::Outcomes`], only whether it is 0 is right.
    pub fn value(&self, piles: &[u64]) -> u64 {
        let sum = || {
            piles
                .iter()
                .fold(0, |sum: u64, &pile| sum.saturating_add(pile))
        };
        self.values.get(piles).copied().unwrap_or_else(sum)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[u64], u64)> {
        self.values
            .iter()
            .map(|(piles, &value)| (piles.as_slice(), value))
    }

    /// A move to the least losing position that can be reached.
    pub fn winning_move(&self, piles: &[u64]) -> Option<Move> {
        let losing = self
            .iter()
            .filter(|(_, value)| *value == 0)
            .map(|(target, _)| target);
        let reached = losing
            .chain([[].as_slice()])
            .filter_map(|target| Some((target, move_between(piles, target)?)));
        reached
            .min_by_key(|(target, _)| (target.len(), *target))
            .map(|(_, step)| step)
    }
}

fn is_below(piles: &[u64], ceiling: &[u64]) -> bool {
    piles.len() <= ceiling.len() && piles.iter().zip(ceiling).all(|(pile, most)| pile <= most)
}

/// The part of a ceiling that can hold what is sought.
fn reach(ceiling: &[u64], goal: Goal) -> Vec<u64> {
    let count = ceiling.len() as u64;
    match goal {
        // Two piles can be cut to any smaller sum, so their value is their sum.
        _ if count < 3 => Vec::new(),
        Goal::Values => ceiling.to_vec(),
        // A pile of n − 1 burns all the others.
        Goal::Outcomes => ceiling.iter().map(|&pile| pile.min(count - 2)).collect(),
    }
}

/// A method and its estimate in seconds. `Auto` stands for the method that is only for outcomes.
fn choose(reach: &[u64], goal: Goal, context: &Context) -> (Method, f64) {
    if reach.is_empty() {
        return (Method::Exceptions, 0.0);
    }
    let by_bitset = (Method::Bitset, bitset::seconds(reach));
    let by_listing = (Method::Exceptions, listing::seconds(reach, goal));
    let bitset_fits = bitset::memory(reach) <= context.memory as f64;
    match context.method {
        Method::Bitset => by_bitset,
        Method::Exceptions => by_listing,
        _ if goal == Goal::Outcomes => (Method::Auto, losing::seconds(reach)),
        _ if reach.len() > listing::MAX_PILES => by_bitset,
        _ if bitset_fits && by_bitset.1 < by_listing.1 => by_bitset,
        _ => by_listing,
    }
}

/// The number of multisets of `piles` sizes from 0 to `max`, roughly.
pub(super) fn multisets(piles: usize, max: u64) -> f64 {
    (1..=piles)
        .map(|place| (max as f64 + place as f64) / place as f64)
        .product()
}
