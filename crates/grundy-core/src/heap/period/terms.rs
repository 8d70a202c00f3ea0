//! The periods that can be seen in the values at hand.

use super::proof::Period;
use super::repeat::{self, Repeat};
use crate::Goal;
use crate::heap::values::with_values;
use crate::heap::{HeapRule, Values};

/// The fewest terms whose repeat counts as an observation.
const LEAST_OBSERVED_WINDOW: usize = 4;

/// The first values of a game, or their outcomes, as a sequence to find periods in.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    /// The values, which may go on past `len`.
    pub values: &'a Values,
    /// How many of them to look at.
    pub len: usize,
    /// With [`Goal::Outcomes`], a term is 0 for a losing heap and 1 for any other.
    pub goal: Goal,
}

impl Terms<'_> {
    /// A period that holds for at least the last half of the terms, and for three full
    /// turns. This proves nothing. `rule` only tells whether there can be a saltus.
    pub fn observed(&self, rule: Option<&HeapRule>) -> Option<Period> {
        let may_climb = match rule {
            _ if self.goal == Goal::Outcomes => false,
            Some(HeapRule::Subtraction(_)) => false,
            Some(HeapRule::Code(code)) => !code.is_octal(),
            _ => true,
        };
        let window = (self.len / 3).max(LEAST_OBSERVED_WINDOW);
        let found = if may_climb {
            self.climbing(window)?
        } else {
            self.repeating(window)?
        };
        found.is_observed_in(self.len).then_some(found)
    }

    /// Each period without a saltus that the last terms have, and that goes back further than any
    /// shorter one.
    pub fn repeats(&self) -> impl Iterator<Item = Period> {
        let further_back = |known: &Period| self.repeating(self.len - known.end() as usize + 1);
        std::iter::successors(self.repeating(1), further_back)
    }

    #[inline]
    pub(super) fn get(&self, heap: usize) -> u64 {
        let value = self.values.get(heap) as u64;
        match self.goal {
            Goal::Values => value,
            Goal::Outcomes => value.min(1),
        }
    }

    /// The least period under which the last `window` terms repeat earlier ones.
    pub(super) fn repeating(&self, window: usize) -> Option<Period> {
        let Repeat { start, shift } = match self.goal {
            Goal::Values => {
                with_values!(self.values, values => repeat::find_in(&values[..self.len], window))?
            }
            Goal::Outcomes => repeat::find(|heap| self.get(heap), self.len, window)?,
        };
        Some(Period {
            preperiod: start as u64,
            period: shift as u64,
            saltus: 0,
        })
    }

    /// Like [`Self::repeating`], but the terms may rise by a saltus.
    /// It is then the differences between neighbours that repeat.
    pub(super) fn climbing(&self, window: usize) -> Option<Period> {
        let difference = |heap: usize| self.get(heap + 1).wrapping_sub(self.get(heap));
        let differences = self.len.checked_sub(1)?;
        let Repeat { start, shift } =
            repeat::find(difference, differences, window.checked_sub(1)?)?;
        Some(Period {
            preperiod: start as u64,
            period: shift as u64,
            saltus: self.get(start + shift).checked_sub(self.get(start))?,
        })
    }

    /// The least period of the terms, given one that the values are known to have.
    ///
    /// That may have a saltus only if the terms are outcomes.
    pub fn least_period(&self, known: Period) -> Period {
        let term = |heap: u64| match known.reduce(heap) {
            (heap, 0) => self.get(heap as usize),
            // The saltus has lifted it above 0.
            _ => 1,
        };
        let holds = |heap: u64, period: u64| term(heap) == term(heap + period);
        // The second turn is typical of all later ones.
        let second_turn = known.end()..known.end() + known.period;
        let period = (1..known.period)
            .filter(|&divisor| known.period.is_multiple_of(divisor))
            .find(|&divisor| second_turn.clone().all(|heap| holds(heap, divisor)))
            .unwrap_or(known.period);
        let last_exception = (0..known.end()).rfind(|&heap| !holds(heap, period));
        Period {
            preperiod: last_exception.map_or(0, |last| last + 1),
            period,
            saltus: 0,
        }
    }
}
