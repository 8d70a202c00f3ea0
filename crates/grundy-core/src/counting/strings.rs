//! Counting strings of `+` and `-` by their value.
//!
//! With a `-` appended, a string is a list of runs of `+` that each end in a `-`, and its
//! value is the xor of theirs. To count under xor, fix a mask, and give a value the sign
//! −1 if it has an odd number of the mask's bits. The sign of a string is then the product
//! of the signs of its runs. So the *signed count* S(n), which is the sum of the signs of
//! all lists with n characters, follows from the length r of the last run:
//!
//! ```text
//! S(0) = 1        S(n + 1) = Σ sign(r) · S(n − r)
//! ```
//!
//! If the values have the period p, subtracting the same equation for S(n + 1 − p)
//! cancels all but the first few terms. In the end, a Walsh–Hadamard transform turns
//! the signed counts for all masks into the counts for all values.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use num_bigint::{BigInt, BigUint, Sign};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use crate::heap::Heaps;
use crate::mex::{is_odd_under, walsh_hadamard};
use crate::pace::{Pace, Trend};
use crate::{Context, Result};

const WORK: &str = "counting such long strings";
/// The bytes allowed for a count beside its digits.
const BYTES_PER_COUNT: f64 = 64.0;
/// The copies of each resulting count that are allowed for.
const COPIES_PER_RESULT: usize = 4;

/// For each length, the number of strings with each value, where a run of `+` is one of `heaps`.
pub fn strings_by_value(
    heaps: &Heaps,
    lengths: RangeInclusive<usize>,
    context: &Context,
) -> Result<Vec<Vec<BigUint>>> {
    let longest = *lengths.end();
    let runs = Runs::new(heaps, longest);
    let masks = runs.masks();

    let results = masks * lengths.clone().count();
    let held = COPIES_PER_RESULT * results + context.threads() * runs.values.len();
    // A count has at most a bit for each character.
    let bytes_each = longest as f64 / 8.0 + BYTES_PER_COUNT;
    context.need_memory(held as f64 * bytes_each, WORK)?;

    let masks_per_thread = masks.div_ceil(context.threads()) as f64;
    let count = |mask| {
        let pace = Pace::new(context, &WORK, longest as u64, Trend::Rising);
        runs.signed_counts(mask, &lengths, pace.repeated(masks_per_thread))
    };
    let count_all = || {
        (0..masks)
            .into_par_iter()
            .map(count)
            .collect::<Result<Vec<_>>>()
    };
    let mut by_mask = context.pool()?.install(count_all)?;

    let mut by_length = Vec::new();
    for place in 0..lengths.count() {
        context.poll()?;
        let signed = by_mask
            .iter_mut()
            .map(|counts| std::mem::take(&mut counts[place]));
        by_length.push(counts_by_value(signed.collect()));
    }
    Ok(by_length)
}

/// Turns the signed count for each mask into the count for each value.
fn counts_by_value(mut signed: Vec<BigInt>) -> Vec<BigUint> {
    walsh_hadamard(&mut signed);
    let excess_bits = signed.len().ilog2();
    let count = |multiple: BigInt| multiple.into_parts().1 >> excess_bits;
    signed.into_iter().map(count).collect()
}

/// The runs that the recurrence needs.
struct Runs {
    /// The value of a run of each length: to the end of the first period, if that helps.
    values: Vec<u64>,
    period: Option<usize>,
}

/// One term of the recurrence for S(n + 1): `weight` · S(n − `back`).
struct Term {
    back: usize,
    /// From −2 to 2.
    weight: i32,
}

impl Runs {
    fn new(heaps: &Heaps, longest: usize) -> Self {
        let proved = heaps.proof().map(|proof| proof.period);
        let period = proved.filter(|period| period.end() <= longest as u64);
        let end = period.map_or(longest as u64 + 1, |period| period.end());
        Self {
            values: (0..end).map(|run| heaps.value(run)).collect(),
            period: period.map(|period| period.period as usize),
        }
    }

    /// The number of masks, which is a power of two above every value.
    fn masks(&self) -> usize {
        let largest = self.values.iter().copied().max().unwrap_or(0);
        (largest as usize + 1).next_power_of_two()
    }

    /// The terms for the runs, less those for the runs that are one period shorter.
    fn terms(&self, mask: usize) -> Vec<Term> {
        let sign = |run: usize| {
            let is_odd = is_odd_under(mask, self.values[run] as usize);
            if is_odd { -1 } else { 1 }
        };
        let term = |run: usize| {
            let shorter = self.period.and_then(|period| run.checked_sub(period));
            Term {
                back: run,
                weight: sign(run) - shorter.map_or(0, sign),
            }
        };
        let terms = (0..self.values.len()).map(term);
        terms.filter(|term| term.weight != 0).collect()
    }

    /// The signed count of the strings of each of `lengths`.
    fn signed_counts(
        &self,
        mask: usize,
        lengths: &RangeInclusive<usize>,
        mut pace: Pace,
    ) -> Result<Vec<BigInt>> {
        let mut terms = self.terms(mask);
        // The latest signed counts, the newest first.
        let mut latest = VecDeque::from([BigInt::from(1)]);
        let mut wanted = Vec::new();
        for length in 0..=*lengths.end() {
            pace.context().poll()?;
            pace.reach(length as u64)?;
            if self.period == Some(length) {
                // From here on, the equation that was subtracted has a left side to add back.
                terms.push(Term {
                    back: length - 1,
                    weight: 1,
                });
            }
            latest.push_front(next_count(&terms, &latest));
            latest.truncate(self.values.len());
            if lengths.contains(&length) {
                wanted.push(latest[0].clone());
            }
        }
        Ok(wanted)
    }
}

fn next_count(terms: &[Term], latest: &VecDeque<BigInt>) -> BigInt {
    // Adding unsigned numbers needs no comparison, so the two signs are summed apart.
    let mut plus = BigUint::ZERO;
    let mut minus = BigUint::ZERO;
    for term in terms {
        let Some(earlier) = latest.get(term.back) else {
            continue;
        };
        let is_negative = (term.weight < 0) != (earlier.sign() == Sign::Minus);
        let sum = if is_negative { &mut minus } else { &mut plus };
        for _ in 0..term.weight.abs() {
            *sum += earlier.magnitude();
        }
    }
    BigInt::from(plus) - BigInt::from(minus)
}
