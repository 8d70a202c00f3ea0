//! Periods, and the theorems that prove them. `docs/heap-games.md` states and argues each.

use std::fmt::{self, Display};

use super::repeat::{self, Repeat};
use super::{Code, HeapRule, Values};
use crate::Goal;

/// G(n + period) = G(n) + saltus for all n ≥ preperiod; each is the least possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub preperiod: u64,
    pub period: u64,
    pub saltus: u64,
}

impl Period {
    /// The first heap past one whole period.
    pub fn end(&self) -> u64 {
        self.preperiod + self.period
    }

    /// The heap below [`Self::end`] that stands for `heap`, and how much larger the value of `heap` is.
    pub fn reduce(&self, heap: u64) -> (u64, u64) {
        let turns = heap.saturating_sub(self.preperiod) / self.period;
        (heap - turns * self.period, turns * self.saltus)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theorem {
    GuySmith,
    BoundedSplits,
    Subtraction,
    AllBut,
    Austin,
}

impl Display for Theorem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::GuySmith => "the Guy-Smith periodicity theorem for octal games",
            Self::BoundedSplits => "the periodicity theorem for splits into three heaps",
            Self::Subtraction => "the window theorem for finite subtraction games",
            Self::AllBut => "the window theorem for all-but subtraction games",
            Self::Austin => "Austin's arithmetic periodicity theorem for hexadecimal games",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    pub period: Period,
    pub theorem: Theorem,
    /// The end of the theorem's least window.
    pub last_heap: u64,
}

/// The first `len` values, or their outcomes, as a sequence to find periods in.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub values: &'a Values,
    pub len: usize,
    pub goal: Goal,
}

impl Terms<'_> {
    fn get(&self, heap: usize) -> u64 {
        let value = self.values.get(heap) as u64;
        if self.goal == Goal::Outcomes {
            value.min(1)
        } else {
            value
        }
    }

    /// The least period under which the last `window` terms repeat earlier ones.
    fn repeating(&self, window: usize) -> Option<Period> {
        let Repeat { start, shift } = match self.values {
            // Long runs spend a tenth of their time here, so their case has its own copy of the loop.
            Values::Narrow(values) if self.goal == Goal::Values => {
                repeat::find(|heap| values[heap].into(), self.len, window)
            }
            _ => repeat::find(|heap| self.get(heap), self.len, window),
        }?;
        Some(Period {
            preperiod: start as u64,
            period: shift as u64,
            saltus: 0,
        })
    }

    /// The same, allowing a saltus.
    fn climbing(&self, window: usize) -> Option<Period> {
        let step = |heap: usize| self.get(heap + 1).wrapping_sub(self.get(heap));
        let Repeat { start, shift } =
            repeat::find(step, self.len.checked_sub(1)?, window.checked_sub(1)?)?;
        let saltus = self.get(start + shift).checked_sub(self.get(start))?;
        Some(Period {
            preperiod: start as u64,
            period: shift as u64,
            saltus,
        })
    }

    /// A period that holds for at least the last half of the terms and three full turns, without a proof.
    pub fn observed(&self, rule: Option<&HeapRule>) -> Option<Period> {
        let bounded = self.goal == Goal::Outcomes
            || matches!(rule, Some(HeapRule::Subtraction(_)))
            || matches!(rule, Some(HeapRule::Code(code)) if code.is_octal());
        let window = (self.len / 3).max(4);
        let found = if bounded {
            self.repeating(window)
        } else {
            self.climbing(window)
        }?;
        let len = self.len as u64;
        (2 * found.preperiod <= len && found.preperiod + 3 * found.period <= len).then_some(found)
    }

    /// A proof from these terms alone, or else how many terms to have before asking again.
    pub fn prove(&self, rule: &HeapRule) -> Result<Proof, usize> {
        let values = Self {
            goal: Goal::Values,
            ..*self
        };
        let later = self.len + self.len / 2 + 1;
        let proof = match rule {
            HeapRule::Subtraction(set) => {
                return self
                    .by_window(Theorem::Subtraction, set[set.len() - 1])
                    .ok_or(later);
            }
            HeapRule::AllBut(set) => values
                .by_window(Theorem::AllBut, set[set.len() - 1].saturating_mul(2))
                .ok_or(later),
            HeapRule::Code(code) if code.is_octal() => values.guy_smith(code.last_place()),
            HeapRule::Code(code) => values.hexadecimal(code).ok_or(self.len + self.len / 8 + 1),
            HeapRule::Infinite(_) | HeapRule::Grundy | HeapRule::Lasker => Err(usize::MAX),
        }?;
        Ok(if self.goal == Goal::Outcomes {
            Proof {
                period: self.outcomes_of(proof.period),
                ..proof
            }
        } else {
            proof
        })
    }

    /// The least period of the outcomes, given a proved one of the values.
    fn outcomes_of(&self, values: Period) -> Period {
        let outcome = |heap: u64| {
            let (heap, lift) = values.reduce(heap);
            self.get(heap as usize).max(lift.min(1))
        };
        let holds = |heap: u64, period: u64| outcome(heap) == outcome(heap + period);
        // After one turn a saltus has lifted every value above 0.
        let turn = values.end()..values.end() + values.period;
        let divisors = (1..values.period).filter(|&divisor| values.period.is_multiple_of(divisor));
        let period = divisors
            .into_iter()
            .find(|&period| turn.clone().all(|heap| holds(heap, period)))
            .unwrap_or(values.period);
        let preperiod = (0..values.end())
            .rfind(|&heap| !holds(heap, period))
            .map_or(0, |last| last + 1);
        Period {
            preperiod,
            period,
            saltus: 0,
        }
    }

    /// For games in which `window` consecutive values decide the next.
    fn by_window(&self, theorem: Theorem, window: u64) -> Option<Proof> {
        let size = window.try_into().ok()?;
        let period = if theorem == Theorem::AllBut {
            self.climbing(size)
        } else {
            self.repeating(size)
        }?;
        Some(Proof {
            period,
            theorem,
            last_heap: period.end() + window - 1,
        })
    }

    /// Guy and Smith, "The G-values of various games" (1956).
    fn guy_smith(&self, last_place: usize) -> Result<Proof, usize> {
        let proof = |period: Period| {
            // The theorem needs a preperiod of 1 or more: the parts of a split are never empty.
            let last_heap = 2 * (period.preperiod.max(1) + period.period) + last_place as u64 - 1;
            Proof {
                period,
                theorem: Theorem::GuySmith,
                last_heap,
            }
        };
        // If the terms from `from` on are new, any period ends later, and its window is twice that long.
        let repeated = |from: usize| {
            self.repeating(self.len - from)
                .ok_or(2 * (from + 1) + last_place)
        };
        let halfway = self.len.saturating_sub(last_place) / 2;
        let recent = self.len - self.len / 8;
        let soon = self.len + self.len / 8 + 1;
        let first = proof(repeated(recent.saturating_sub(1))?);
        if first.last_heap < self.len as u64 {
            return Ok(first);
        }
        // A period with a longer shift may have begun earlier.
        repeated(first.period.end() as usize - 1)
            .map_err(|next| next.max(self.len + self.len / 64 + 1))?;
        repeated(halfway)
            .ok()
            .map(proof)
            .filter(|proof| proof.last_heap < self.len as u64)
            .ok_or(soon)
    }

    fn hexadecimal(&self, code: &Code) -> Option<Proof> {
        // A window proves a period only after several turns, so one of these lengths finds it.
        let windows = (1..usize::BITS)
            .map(|power| 1 << power)
            .take_while(|&window| window < self.len);
        windows
            .filter_map(|window| self.climbing(window))
            .find_map(|period| {
                if period.saltus > 0 {
                    return self.austin(code, period);
                }
                let last_heap = 3 * (period.end() + 1) + code.last_place() as u64 - 1;
                (last_heap < self.len as u64).then_some(Proof {
                    period,
                    theorem: Theorem::BoundedSplits,
                    last_heap,
                })
            })
    }

    /// Austin, "Impartial and partisan games" (thesis, 1976), theorem 6.8, tried on multiples of the period.
    fn austin(&self, code: &Code, least: Period) -> Option<Proof> {
        if !least.saltus.is_power_of_two() || code.digits()[0] != 0 {
            return None;
        }
        let (exception, last_place) = (least.preperiod.max(1) as usize - 1, code.last_place());
        let places = code.takes(3);
        let both_parities =
            places.iter().any(|place| place % 2 == 0) && places.iter().any(|place| place % 2 == 1);
        let multiples =
            (0..32).map(|power| ((least.period as usize) << power, least.saltus << power));
        let last_heap = |period: usize| exception + 8 * period + last_place - 1;
        let (period, _) = multiples
            .take_while(|&(period, _)| last_heap(period) < self.len)
            .find(|&(period, saltus)| {
                // Bit 0: the value occurs at an even heap; bit 1: at an odd one.
                let mut occurs = vec![0u8; 2 * saltus as usize];
                for heap in 1..=last_heap(period) {
                    if let Some(parities) = occurs.get_mut(self.get(heap) as usize) {
                        *parities |= 1 << (heap % 2);
                    }
                }
                period >= last_place + 2
                    && (0..=exception).all(|heap| self.get(heap) < saltus)
                    && (0..=exception + period).all(|heap| self.get(heap) < 2 * saltus)
                    && occurs
                        .iter()
                        .all(|&parities| parities == 3 || (both_parities && parities > 0))
            })?;
        Some(Proof {
            period: least,
            theorem: Theorem::Austin,
            last_heap: last_heap(period) as u64,
        })
    }
}
