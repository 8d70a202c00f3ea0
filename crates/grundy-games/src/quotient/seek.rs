//! Adding heap after heap to a quotient, until a period or a limit ends that.

use std::time::Duration;

use grundy_core::heap::HeapRule;
use grundy_core::heap::period::Proof;
use grundy_core::misere::{Element, Growth, Quotient, Search, verify};
use grundy_core::{Context, Error, ErrorKind, Result};
use serde::Serialize;

use super::heaps::Heaps;
use crate::game::Game;

/// After a try at a period, the heaps grow by one part in this many before the next.
const PART_BETWEEN_TRIES: usize = 16;

/// Where a search ends if no period is proved first.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The last heap.
    pub max: u64,
    /// The most elements of a candidate. Those on the way have several times as many as the result.
    pub order: usize,
    /// The time for the search.
    pub time: Option<Duration>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max: 10_000,
            order: 4000,
            time: Some(Duration::from_secs(60)),
        }
    }
}

impl Limits {
    /// For a quotient that is only worth having if it comes within seconds.
    pub fn brief() -> Self {
        Self {
            order: 250,
            ..Self::default()
        }
    }
}

/// Why a search has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    /// The period is proved.
    Proof,
    /// The last heap is reached.
    Max,
    /// A candidate for the next heap has too many elements.
    Order,
    /// The time has run out.
    Time,
    /// The memory has run out.
    Memory,
}

/// The size of the quotient from one heap on.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stage {
    /// That heap.
    pub heap: u64,
    /// The number of its elements.
    pub order: usize,
    /// The number of those that lose.
    pub p_portion: usize,
}

/// A quotient that has passed the verifier.
#[derive(Clone, Debug)]
pub struct Found {
    /// That of the heaps which it has images of.
    pub quotient: Quotient,
    /// With one, it is the quotient of the whole game.
    pub proof: Option<Proof>,
    /// Why there are no more images.
    pub stop: Stop,
    /// Each time that it grew.
    pub growth: Vec<Stage>,
}

impl Found {
    /// The last heap that has an image of its own.
    pub fn computed(&self) -> u64 {
        (self.quotient.images.len() as u64).saturating_sub(1)
    }

    /// Whether it decides sums with this heap.
    pub fn covers(&self, heap: u64) -> bool {
        self.proof.is_some() || heap < self.quotient.images.len() as u64
    }

    /// The class of a heap that it [covers](Self::covers).
    pub fn image(&self, heap: u64) -> Element {
        let heap = self.proof.map_or(heap, |proof| proof.period.reduce(heap).0);
        self.quotient.images[heap as usize]
    }

    /// The class of a sum of such heaps.
    pub fn image_of_sum(&self, heaps: &[u64]) -> Element {
        self.quotient
            .monoid
            .product(heaps.iter().map(|&heap| self.image(heap)))
    }
}

/// The quotient of `game` in misère play, whichever play it has itself.
pub fn seek(game: &Game, limits: Limits, context: &Context) -> Result<Found> {
    seek_of(&Heaps::of(game, context)?, limits, context)
}

pub(crate) fn seek_for_rule(rule: &HeapRule, limits: Limits, context: &Context) -> Result<Found> {
    seek_of(&Heaps::BuiltIn(rule.clone()), limits, context)
}

fn seek_of(heaps: &Heaps, limits: Limits, context: &Context) -> Result<Found> {
    let mut hurried = context.clone();
    if let Some(time) = limits.time {
        hurried = hurried.within(time);
    }
    let mut search = Search::new(heaps, limits.order, &hurried);
    let mut growth = Vec::new();
    let stop = match grow(&mut search, heaps, limits.max, &mut growth, context) {
        Ok(stop) => stop,
        Err(error) if error.kind() == ErrorKind::Memory => Stop::Memory,
        // The deadline that has passed may be the caller's own.
        Err(error) if error.kind() == ErrorKind::OutOfTime => {
            context.poll().map(|()| Stop::Time)?
        }
        Err(error) => return Err(error),
    };
    let mut quotient = search.quotient().clone();
    let proof = heaps.period_of(&quotient.images);
    if let Some(proof) = proof {
        quotient.images.truncate(proof.last_heap as usize + 1);
    }
    insist_on(&quotient, heaps, context)?;
    Ok(Found {
        quotient,
        proof,
        stop: if proof.is_some() { Stop::Proof } else { stop },
        growth,
    })
}

fn grow(
    search: &mut Search,
    heaps: &Heaps,
    max: u64,
    growth: &mut Vec<Stage>,
    context: &Context,
) -> Result<Stop> {
    let progress = context.watcher.stage("heaps", Some(max));
    let mut next_try = 0;
    for heap in 0..=max {
        let order = search.quotient().monoid.order();
        if search.add_heap()? == Growth::TooLarge {
            return Ok(Stop::Order);
        }
        progress.reach(heap);
        let quotient = search.quotient();
        if quotient.monoid.order() > order {
            insist_on(quotient, heaps, context)?;
            growth.push(Stage {
                heap,
                order: quotient.monoid.order(),
                p_portion: quotient.p_portion(),
            });
        }
        if quotient.images.len() > next_try {
            if heaps.period_of(&quotient.images).is_some() {
                return Ok(Stop::Proof);
            }
            next_try = quotient.images.len() + quotient.images.len() / PART_BETWEEN_TRIES;
        }
    }
    Ok(Stop::Max)
}

fn insist_on(quotient: &Quotient, heaps: &Heaps, context: &Context) -> Result<()> {
    match verify(quotient, heaps, context)? {
        None => Ok(()),
        Some(flaw) => Err(Error::limit(format!(
            "the quotient that was found is wrong, which is a fault of grundy's: {flaw}"
        ))),
    }
}
