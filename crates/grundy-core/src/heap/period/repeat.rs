//! Finding where the end of a sequence has occurred before.
//!
//! Both searches here need next to no memory, which matters with billions of terms. [`find`] takes linear
//! time for any sequence. [`find_in`] is many times quicker for nearly all that are stored.

use rustc_hash::FxHashSet;

use crate::heap::values::Stored;

/// The shifts that are probed together.
const SHIFTS: usize = 512;
/// The terms in a run.
const RUN: usize = 64;
/// The fewest shifts for which a table of runs pays.
const LEAST_SHIFTS_FOR_RUNS: usize = 1 << 16;
/// The most places that are probed.
const MOST_PROBES: usize = 16;
/// The terms that are compared together.
const CHUNK: usize = 256;
/// The comparisons for each term after which hashing is quicker.
const MOST_COMPARISONS_PER_TERM: usize = 16;

/// A window's hash is the polynomial of its terms at this odd number, modulo 2^64.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// `term(n + shift) == term(n)` from `start` to the end of the sequence, but not at `start - 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Repeat {
    pub start: usize,
    pub shift: usize,
}

/// The nearest earlier occurrence of the last `window` of `terms`.
///
/// The window's [last runs](LastRuns) rule out most shifts, and vector code most of the others, by
/// *probing* a few places of the window. A shift that passes
/// is compared in full. The place where it fails becomes a probe, since in a nearly periodic
/// sequence many shifts fail at the same few places.
pub(super) fn find_in<T: Stored>(terms: &[T], window: usize) -> Option<Repeat> {
    let len = terms.len();
    let last_window = len.checked_sub(window)?;
    let mut probes: Vec<usize> = Vec::new();
    let mut comparisons = 0;
    let last_runs = LastRuns::of(terms, window);
    for least_shift in (1..=last_window).step_by(SHIFTS) {
        if last_runs
            .as_ref()
            .is_some_and(|runs| runs.rule_out(least_shift))
        {
            continue;
        }
        let most_shift = last_window.min(least_shift + SHIFTS - 1);
        // It begins with the most shift, so that it is in the order of the earlier terms.
        let mut passing = [true; SHIFTS];
        let passing = &mut passing[..=most_shift - least_shift];
        let probe = |passing: &mut [bool], place: usize| {
            let (wanted, mut any) = (terms[place], false);
            for (passes, &earlier) in passing.iter_mut().zip(&terms[place - most_shift..]) {
                *passes &= earlier == wanted;
                any |= *passes;
            }
            any
        };
        if !probes.iter().all(|&place| probe(passing, place)) {
            continue;
        }
        while let Some(nearest) = passing.iter().rposition(|&passes| passes) {
            let shift = most_shift - nearest;
            let start = start_of_repeat(terms, shift);
            if start + shift <= last_window {
                return Some(Repeat { start, shift });
            }
            comparisons += len - start - shift + CHUNK;
            if comparisons > MOST_COMPARISONS_PER_TERM * len {
                return find(|place| terms[place].widened().into(), len, window);
            }
            let failed_at = start + shift - 1;
            probes.truncate(MOST_PROBES - 1);
            probes.insert(0, failed_at);
            probe(passing, failed_at);
        }
    }
    None
}

/// The last [`SHIFTS`] runs of a window, which overlap.
///
/// Any of that many consecutive shifts carries one of them to the same earlier place. So a single
/// look at the run there can rule them all out.
struct LastRuns<'a, T> {
    terms: &'a [T],
    runs: FxHashSet<&'a [T]>,
}

impl<'a, T: Stored> LastRuns<'a, T> {
    /// The terms that they cover.
    const SPAN: usize = SHIFTS + RUN - 1;

    /// None if they do not fit the window, or would not pay.
    fn of(terms: &'a [T], window: usize) -> Option<Self> {
        let suits = window >= Self::SPAN && terms.len() - window >= LEAST_SHIFTS_FOR_RUNS;
        suits.then(|| Self {
            terms,
            runs: terms[terms.len() - Self::SPAN..].windows(RUN).collect(),
        })
    }

    /// Whether none of the [`SHIFTS`] shifts from `least_shift` on can repeat the window.
    fn rule_out(&self, least_shift: usize) -> bool {
        let place = self.terms.len() - Self::SPAN - least_shift;
        !self.runs.contains(&self.terms[place..][..RUN])
    }
}

/// The first place from which every term equals the one `shift` further on.
fn start_of_repeat<T: Stored>(terms: &[T], shift: usize) -> usize {
    let earlier = terms[..terms.len() - shift].rchunks(CHUNK);
    let equal_chunks = earlier
        .zip(terms[shift..].rchunks(CHUNK))
        .take_while(|(one, other)| one == other);
    let end = (terms.len() - shift).saturating_sub(equal_chunks.count() * CHUNK);
    let last_mismatch = (0..end).rfind(|&place| terms[place] != terms[place + shift]);
    last_mismatch.map_or(0, |last| last + 1)
}

/// The nearest earlier occurrence of the last `window` of `len` terms.
///
/// A window slides back from the end, with a rolling hash as in the Rabin–Karp search.
pub(super) fn find(term: impl Fn(usize) -> u64, len: usize, window: usize) -> Option<Repeat> {
    let last_window = len.checked_sub(window)?;
    let mut wanted = 0u64;
    for place in (last_window..len).rev() {
        wanted = wanted.wrapping_mul(BASE).wrapping_add(term(place));
    }
    let leaving_weight = wrapping_power(BASE, window);
    let mut hash = wanted;
    for place in (0..last_window).rev() {
        let leaving = leaving_weight.wrapping_mul(term(place + window));
        let change = term(place).wrapping_sub(leaving);
        hash = hash.wrapping_mul(BASE).wrapping_add(change);
        // Hashes can collide, so the terms themselves decide.
        if hash == wanted {
            let shift = last_window - place;
            let last_mismatch = (0..len - shift).rfind(|&n| term(n) != term(n + shift));
            let start = last_mismatch.map_or(0, |last| last + 1);
            if start <= place {
                return Some(Repeat { start, shift });
            }
        }
    }
    None
}

/// Like `u64::wrapping_pow`, whose exponent has only 32 bits.
fn wrapping_power(base: u64, exponent: usize) -> u64 {
    let mut power = 1u64;
    for bit in (0..usize::BITS).rev() {
        power = power.wrapping_mul(power);
        if exponent >> bit & 1 == 1 {
            power = power.wrapping_mul(base);
        }
    }
    power
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn by_definition(terms: &[u8], window: usize) -> Option<Repeat> {
        let last_window = terms.len().checked_sub(window)?;
        let repeats = (1..=last_window).map(|shift| {
            let mismatch = (0..terms.len() - shift).rfind(|&n| terms[n] != terms[n + shift]);
            let start = mismatch.map_or(0, |last| last + 1);
            Repeat { start, shift }
        });
        repeats
            .into_iter()
            .find(|repeat| repeat.start + repeat.shift <= last_window)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(19),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn both_searches_find_the_nearest_repeat_of_a_flawed_period(
            turn in prop_oneof![vec(0..3u8, 1..5), vec(0..2u8, 1..700)],
            len in 1..3000usize,
            flaws in vec(0..3000usize, 0..12),
            window in 1..1200usize,
        ) {
            let mut terms: Vec<u8> = turn.into_iter().cycle().take(len).collect();
            for flaw in flaws {
                terms[flaw % len] ^= 1;
            }
            let expected = by_definition(&terms, window);
            prop_assert_eq!(find_in(&terms, window), expected);
            prop_assert_eq!(find(|place| terms[place].into(), len, window), expected);
        }

        #[test]
        fn a_repeat_far_back_is_found(
            ending in vec(0..4u8, 500..700),
            before in 0..3usize,
            gap in LEAST_SHIFTS_FOR_RUNS..LEAST_SHIFTS_FOR_RUNS + 2 * SHIFTS,
        ) {
            let terms = [vec![4; before], ending.clone(), vec![5; gap], ending.clone()].concat();
            let shift = find_in(&terms, ending.len()).map(|repeat| repeat.shift);
            prop_assert_eq!(shift, Some(gap + ending.len()));
            prop_assert_eq!(find_in(&terms, ending.len() + 1), None);
        }
    }
}
