//! Sums of heaps in misère play, decided by the quotient where a search would be slow.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};

use grundy_core::heap::{HeapMove, HeapRule};
use grundy_core::misere::{Element, IDENTITY};
use grundy_core::{Context, Error, ErrorKind, Outcome, Result, Setting, message};
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::seek::{Found, Limits, Stop, seek_for_rule};

/// A sum of up to so many counters is searched at once.
const FEW_COUNTERS: u64 = 20;
/// One of up to so many is searched in seconds, so only a quotient that comes sooner is of use.
const SEARCHABLE_COUNTERS: u64 = 44;
/// Both again for a game without splits, by the positions below the sum.
const FEW_POSITIONS: u64 = 100_000;
const SEARCHABLE_POSITIONS: u64 = 10_000_000;
/// The bytes allowed for a count beside its digits.
const BYTES_PER_COUNT: f64 = 64.0;

/// The quotient of one game, as far as it has been asked for.
pub(crate) struct MisereSums {
    rule: HeapRule,
    context: Context,
    /// The latest that was found, and the limits of that search.
    known: Mutex<Option<(Arc<Found>, Limits)>>,
}

impl MisereSums {
    pub fn new(rule: &HeapRule, context: &Context) -> Self {
        Self {
            rule: rule.clone(),
            context: context.clone(),
            known: Mutex::default(),
        }
    }

    /// A quotient that decides this sum, unless there is none or a search is quicker.
    pub fn deciding(&self, heaps: &[u64]) -> Result<Option<Arc<Found>>> {
        let (size, few, searchable) = if self.rule.splits() {
            let counters = heaps.iter().copied().fold(0, u64::saturating_add);
            (counters, FEW_COUNTERS, SEARCHABLE_COUNTERS)
        } else {
            let positions = heaps
                .iter()
                .map(|heap| heap.saturating_add(1))
                .fold(1, u64::saturating_mul);
            (positions, FEW_POSITIONS, SEARCHABLE_POSITIONS)
        };
        let largest = heaps.iter().copied().max().unwrap_or(0);
        if size <= few {
            Ok(None)
        } else if size <= searchable {
            self.covering(largest, Limits::brief())
        } else {
            self.covering(largest, Limits::default())
        }
    }

    /// A quotient that has this heap, if one is found within `limits`.
    pub fn covering(&self, heap: u64, limits: Limits) -> Result<Option<Arc<Found>>> {
        let limits = Limits {
            max: limits.max.min(heap),
            ..limits
        };
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let may_get_further = |(found, earlier): &(Arc<Found>, Limits)| match found.stop {
            _ if found.covers(heap) => false,
            Stop::Max => limits.max > earlier.max,
            _ => limits.order > earlier.order,
        };
        if known.as_ref().is_none_or(may_get_further) {
            *known = Some((
                seek_for_rule(&self.rule, limits, &self.context)?.into(),
                limits,
            ));
        }
        let found = known.as_ref().map(|(found, _)| found.clone());
        Ok(found.filter(|found| found.covers(heap)))
    }

    /// The place of a heap, and a move in it that wins the sum. `found` must decide that.
    pub fn winning_move(&self, found: &Found, heaps: &[u64]) -> Result<Option<(usize, HeapMove)>> {
        let monoid = &found.quotient.monoid;
        let mut after = vec![IDENTITY; heaps.len() + 1];
        for (place, &heap) in heaps.iter().enumerate().rev() {
            after[place] = monoid.times(after[place + 1], found.image(heap));
        }
        let mut before = IDENTITY;
        let mut tried = FxHashSet::default();
        for (place, &heap) in heaps.iter().enumerate() {
            let others = monoid.times(before, after[place + 1]);
            if tried.insert(stand_in(found, heap))
                && let Some(left) = self.winning_option(found, heap, others)?
            {
                return Ok(Some((place, HeapMove { heap, left })));
            }
            before = monoid.times(before, found.image(heap));
        }
        Ok(None)
    }

    /// What a move leaves of `heap` that loses beside `others`.
    fn winning_option(
        &self,
        found: &Found,
        heap: u64,
        others: Element,
    ) -> Result<Option<Vec<u64>>> {
        let quotient = &found.quotient;
        let smaller = stand_in(found, heap);
        let mut first = None;
        self.rule
            .for_each_move(smaller, &self.context, &mut |left| {
                if first.is_none()
                    && quotient.loses(quotient.monoid.times(others, found.image_of_sum(left)))
                {
                    first = Some(left.to_vec());
                }
                self.context.spend(1)
            })?;
        if let Some(largest) = first.as_mut().and_then(|left| left.last_mut()) {
            *largest += heap - smaller;
        }
        Ok(first)
    }
}

/// If a search for a misère value is refused, it says that the outcome may be in reach.
pub(crate) fn suggesting_outcomes(error: Error) -> Error {
    match error.kind() {
        ErrorKind::Limit | ErrorKind::Memory => error.reworded(|cause| {
            message![
                cause,
                ". With ",
                Setting::Outcomes,
                ", a quotient may tell who wins"
            ]
        }),
        _ => error,
    }
}

/// A heap that is smaller by whole periods, if `heap` is past the window. The largest part that any
/// move leaves of it is past the preperiod, and so can take those periods back.
fn stand_in(found: &Found, heap: u64) -> u64 {
    match (found.proof, heap.checked_sub(found.computed() + 1)) {
        (Some(proof), Some(excess)) => heap - excess + excess % proof.period.period,
        _ => heap,
    }
}

impl Found {
    /// Who wins a sum of heaps that it covers.
    pub fn outcome(&self, heaps: &[u64]) -> Outcome {
        match self.quotient.loses(self.image_of_sum(heaps)) {
            true => Outcome::P,
            false => Outcome::N,
        }
    }

    /// For each length, how many strings of `+` and `-` lose, if each run of `+` is a heap.
    ///
    /// With a `-` appended, a string is a list of runs that each end in a `-`.
    pub(crate) fn losing_strings(
        &self,
        lengths: RangeInclusive<usize>,
        context: &Context,
    ) -> Result<Vec<BigUint>> {
        let monoid = &self.quotient.monoid;
        let longest = *lengths.end();
        let counts = longest as f64 * monoid.order() as f64;
        context.need_memory(
            counts * (longest as f64 / 8.0 + BYTES_PER_COUNT),
            "counting such long strings",
        )?;
        // The lists with so many characters, by their class.
        let mut lists = vec![vec![BigUint::ZERO; monoid.order()]];
        lists[0][usize::from(IDENTITY)] = 1u8.into();
        for length in 0..=longest {
            let mut longer = vec![BigUint::ZERO; monoid.order()];
            for (run, earlier) in lists.iter().rev().enumerate() {
                context.spend((monoid.order() * (1 + length / 512)) as u64)?;
                for (count, &class) in earlier.iter().zip(monoid.multiples(self.image(run as u64)))
                {
                    longer[usize::from(class)] += count;
                }
            }
            lists.push(longer);
        }
        let losing = monoid
            .elements()
            .filter(|&class| self.quotient.loses(class))
            .collect_vec();
        let count = |length: usize| {
            losing
                .iter()
                .map(|&class| &lists[length + 1][usize::from(class)])
                .sum()
        };
        Ok(lengths.map(count).collect())
    }
}
