//! Austin's theorem, for hexadecimal games whose values rise by a saltus.
//!
//! It is theorem 6.8 of "Impartial and partisan games" (thesis, 1976), in the second-hand
//! statement that `docs/methods/periods.md` gives.

use super::proof::{Period, Proof, Theorem};
use super::terms::Terms;
use crate::heap::Code;

/// The most times that the period and the saltus are doubled.
const MOST_DOUBLINGS: u32 = 31;

/// A proof of `least`, which must hold to the end of the terms.
///
/// A multiple of the period can meet the conditions when the period itself does not.
pub(super) fn prove(terms: &Terms, code: &Code, least: Period) -> Option<Proof> {
    if !least.saltus.is_power_of_two() || code.digits()[0] != 0 {
        return None;
    }
    let multiples = (0..=MOST_DOUBLINGS).map(|doublings| Claim {
        terms,
        code,
        last_exception: least.preperiod.max(1) as usize - 1,
        period: (least.period as usize) << doublings,
        saltus: least.saltus << doublings,
    });
    let mut within_reach = multiples.take_while(|claim| claim.last_heap() < terms.len);
    let proved = within_reach.find(Claim::meets_conditions)?;
    Some(Proof {
        period: least,
        theorem: Theorem::Austin,
        last_heap: proved.last_heap() as u64,
    })
}

/// That G(n + period) = G(n) + saltus for every n past the last exception.
struct Claim<'a> {
    terms: &'a Terms<'a>,
    code: &'a Code,
    last_exception: usize,
    period: usize,
    saltus: u64,
}

impl Claim<'_> {
    /// The end of the theorem's window.
    fn last_heap(&self) -> usize {
        self.last_exception + 8 * self.period + self.code.last_place() - 1
    }

    fn meets_conditions(&self) -> bool {
        self.period >= self.code.last_place() + 2
            && self.stays_below(self.saltus, self.last_exception)
            && self.stays_below(2 * self.saltus, self.last_exception + self.period)
            && self.small_values_all_occur()
    }

    fn stays_below(&self, bound: u64, last_heap: usize) -> bool {
        (0..=last_heap).all(|heap| self.terms.get(heap) < bound)
    }

    /// Whether each value below twice the saltus occurs at an even and at an odd heap.
    /// One heap is enough if a split into three can take an even or an odd amount.
    fn small_values_all_occur(&self) -> bool {
        let mut by_parity = vec![[false; 2]; 2 * self.saltus as usize];
        for heap in 1..=self.last_heap() {
            if let Some(occurs) = by_parity.get_mut(self.terms.get(heap) as usize) {
                occurs[heap % 2] = true;
            }
        }
        let takes = self.code.takes(3);
        let can_take = |parity: usize| takes.iter().any(|taken| taken % 2 == parity);
        if can_take(0) && can_take(1) {
            by_parity.iter().all(|&[even, odd]| even || odd)
        } else {
            by_parity.iter().all(|&[even, odd]| even && odd)
        }
    }
}
