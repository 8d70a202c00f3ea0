//! What the listing can take on, and what it needs for that.

use super::piles::MAX_PILES;
use crate::matchnim::ceiling::{Ceiling, FEWEST_PILES};
use crate::matchnim::colex::multisets;
use crate::{Error, Goal, Result, Setting, message, words};

/// The largest pile. The sum of [`MAX_PILES`] such piles fits an `i32`.
pub(in crate::matchnim) const MAX_SIZE: u64 = 100_000_000;

/// Something that grows with the exceptions.
///
/// Those lie along families, with a member for about every size of pile, and the families
/// multiply with each further pile.
struct Growth {
    /// The amount for each size, with three piles.
    at_three_piles: f64,
    /// The factor for each further pile.
    per_pile: f64,
}

/// The number of exceptions.
const EXCEPTIONS: Growth = Growth {
    at_three_piles: 1.0,
    per_pile: 2.5,
};
/// The seconds for finding them.
const SECONDS: Growth = Growth {
    at_three_piles: 4e-6,
    per_pile: 3.1,
};
/// The time for each value, even if no exception has it.
const SECONDS_PER_VALUE: f64 = 7e-7;
/// The bytes for an exception, in all the places where it is kept.
const BYTES_PER_EXCEPTION: f64 = 300.0;

/// Four piles have one losing position, and each further pile brings this many times more.
const LOSING_PER_PILE: f64 = 3.0;
/// The time for outcomes grows as this power of the number of positions.
const OUTCOMES_EXPONENT: f64 = 1.5;
/// The seconds that this power is multiplied by.
const OUTCOMES_SECONDS: f64 = 3e-10;

impl Growth {
    fn below(&self, ceiling: &Ceiling) -> f64 {
        let sizes = ceiling.sizes();
        let with_piles = |count: usize| {
            let further_piles = (count - FEWEST_PILES) as i32;
            let per_size = self.at_three_piles * self.per_pile.powi(further_piles);
            // The smaller piles of the ceiling cut a family short.
            let length = (sizes[count - 1] + sizes[count / 2]) as f64 / 2.0;
            per_size * length
        };
        (FEWEST_PILES..=ceiling.count()).map(with_piles).sum()
    }
}

/// Refuses a ceiling with too many piles, or with too large a pile.
pub(in crate::matchnim) fn check_size(ceiling: &Ceiling) -> Result<()> {
    if ceiling.count() <= MAX_PILES && ceiling.largest() <= MAX_SIZE {
        return Ok(());
    }
    let size = words::grouped(MAX_SIZE);
    Err(Error::limit(message![
        "MatchNim's exceptions can be listed for at most {MAX_PILES} piles of up to {size}; ",
        "ask for less, or for ",
        Setting::Outcomes
    ]))
}

pub(in crate::matchnim) fn seconds(ceiling: &Ceiling, goal: Goal) -> f64 {
    match goal {
        Goal::Values => {
            let values: f64 = ceiling.sizes().iter().map(|&pile| pile as f64).sum();
            SECONDS.below(ceiling) + values * SECONDS_PER_VALUE
        }
        Goal::Outcomes => {
            let positions = multisets(ceiling.count(), ceiling.largest());
            positions.powf(OUTCOMES_EXPONENT) * OUTCOMES_SECONDS
        }
    }
}

pub(in crate::matchnim) fn memory(ceiling: &Ceiling, goal: Goal) -> f64 {
    let exceptions = match goal {
        Goal::Values => EXCEPTIONS.below(ceiling),
        Goal::Outcomes => LOSING_PER_PILE.powi(ceiling.count() as i32 - 4),
    };
    BYTES_PER_EXCEPTION * exceptions
}
