//! Applying the theorem that suits a rule.

use super::austin;
use super::proof::{Period, Proof, Theorem};
use super::terms::Terms;
use crate::Goal;
use crate::heap::{Code, HeapRule};

/// What [`Terms::prove`] fails with if no theorem suits the rule, so no length will do.
pub(in crate::heap) const NEVER: usize = usize::MAX;

/// How far the terms should grow between two tries at a proof.
///
/// A try takes time in proportion to the terms. So tries are far apart in games whose
/// heaps are cheap, and close together where a needless heap costs more than a try.
#[derive(Clone, Copy)]
enum Wait {
    Long,
    Medium,
    Short,
}

impl Terms<'_> {
    /// A proof from these terms alone.
    ///
    /// If there is none, the error is how many terms to have before asking again.
    /// It is `usize::MAX` if no theorem suits the rule.
    pub fn prove(&self, rule: &HeapRule) -> Result<Proof, usize> {
        match rule {
            // Here the outcomes decide each other, so they can be proved without the values.
            HeapRule::Subtraction(set) => self.subtraction(set).ok_or(self.after(Wait::Long)),
            _ => self.prove_through_values(rule),
        }
    }

    fn prove_through_values(&self, rule: &HeapRule) -> Result<Proof, usize> {
        let values = Self {
            goal: Goal::Values,
            ..*self
        };
        let mut proof = match rule {
            HeapRule::AllBut(set) => values.all_but(set).ok_or(self.after(Wait::Long))?,
            HeapRule::Code(code) if code.is_octal() => values.guy_smith(code)?,
            HeapRule::Code(code) => values.hexadecimal(code).ok_or(self.after(Wait::Medium))?,
            _ => return Err(NEVER),
        };
        if self.goal == Goal::Outcomes {
            proof.period = self.least_period(proof.period);
        }
        Ok(proof)
    }

    /// The number of terms after a wait.
    fn after(&self, wait: Wait) -> usize {
        let growth = match wait {
            Wait::Long => self.len / 2,
            Wait::Medium => self.len / 8,
            Wait::Short => self.len / 64,
        };
        self.len + growth + 1
    }

    /// If the largest member is a, then a terms in a row decide the next.
    fn subtraction(&self, set: &[u64]) -> Option<Proof> {
        let window = set[set.len() - 1];
        let period = self.repeating(window.try_into().ok()?)?;
        Some(window_proof(Theorem::Subtraction, period, window))
    }

    /// If the largest member is a, then 2a values in a row decide the next,
    /// and adding a saltus to them all adds it to the next.
    fn all_but(&self, set: &[u64]) -> Option<Proof> {
        let window = set[set.len() - 1].saturating_mul(2);
        let period = self.climbing(window.try_into().ok()?)?;
        Some(window_proof(Theorem::AllBut, period, window))
    }

    /// Guy and Smith, "The G-values of various games" (1956).
    ///
    /// The window is twice as long as the preperiod and the period together. So the
    /// second half of the terms decides, but cheaper looks come first.
    fn guy_smith(&self, code: &Code) -> Result<Proof, usize> {
        let last_place = code.last_place();
        let proof_of = |period| self.if_reached(guy_smith_proof(code, period));
        // If the terms from `heap` on have not occurred before, every period ends after
        // `heap`. That gives the least length at which its window can be complete.
        let repeat_from = |heap: usize| {
            let period = self.repeating(self.len - heap);
            period.ok_or(2 * (heap + 1) + last_place)
        };

        let last_eighth = (self.len - self.len / 8).saturating_sub(1);
        let nearest = repeat_from(last_eighth)?;
        if let Some(proof) = proof_of(nearest) {
            return Ok(proof);
        }
        // That period ends too late, but a longer one may have begun earlier.
        if let Err(needed) = repeat_from(nearest.end() as usize - 1) {
            return Err(needed.max(self.after(Wait::Short)));
        }
        let second_half = self.len.saturating_sub(last_place) / 2;
        let proof = repeat_from(second_half).ok().and_then(proof_of);
        proof.ok_or(self.after(Wait::Medium))
    }

    fn hexadecimal(&self, code: &Code) -> Option<Proof> {
        // A proof needs several turns of the period, so one of these lengths finds it.
        let powers_of_two = (1..usize::BITS).map(|power| 1 << power);
        let windows = powers_of_two.take_while(|&window| window < self.len);
        let mut periods = windows.filter_map(|window| self.climbing(window));
        periods.find_map(|period| match period.saltus {
            0 => self.bounded_splits(code, period),
            _ => austin::prove(self, code, period),
        })
    }

    /// The argument of Guy and Smith, for splits into three.
    fn bounded_splits(&self, code: &Code, period: Period) -> Option<Proof> {
        let last_heap = 3 * (period.end() + 1) + code.last_place() as u64 - 1;
        self.if_reached(Proof {
            period,
            theorem: Theorem::BoundedSplits,
            last_heap,
        })
    }

    /// The `proof`, if the terms reach the end of its window.
    fn if_reached(&self, proof: Proof) -> Option<Proof> {
        (proof.last_heap < self.len as u64).then_some(proof)
    }
}

/// The proof for an octal game, which holds if `period` does up to its last heap.
pub(in crate::heap) fn guy_smith_proof(code: &Code, period: Period) -> Proof {
    // The theorem needs a preperiod of 1 or more: the parts of a split are never empty.
    let end = period.preperiod.max(1) + period.period;
    Proof {
        period,
        theorem: Theorem::GuySmith,
        last_heap: 2 * end + code.last_place() as u64 - 1,
    }
}

/// The proof for a game in which `window` terms in a row decide the next.
fn window_proof(theorem: Theorem, period: Period, window: u64) -> Proof {
    Proof {
        period,
        theorem,
        last_heap: period.end() + window - 1,
    }
}
