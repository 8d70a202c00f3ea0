//! Finding where the end of a sequence has occurred before.

/// `term(n + shift) == term(n)` from `start` to the end of the sequence, and not at `start - 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Repeat {
    pub start: usize,
    pub shift: usize,
}

/// The nearest earlier occurrence of the last `window` of `len` terms, in linear time and constant space.
pub(super) fn find(term: impl Fn(usize) -> u64, len: usize, window: usize) -> Option<Repeat> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let from = len.checked_sub(window)?;
    let hash_in = |hash: u64, place: usize| hash.wrapping_mul(BASE).wrapping_add(term(place));
    let wanted = (from..len).rev().fold(0, hash_in);
    let leaving = (0..usize::BITS).rev().fold(1u64, |power, bit| {
        power
            .wrapping_mul(power)
            .wrapping_mul(if window >> bit & 1 == 1 { BASE } else { 1 })
    });
    let mut hash = wanted;
    for place in (0..from).rev() {
        hash = hash
            .wrapping_mul(BASE)
            .wrapping_add(term(place).wrapping_sub(leaving.wrapping_mul(term(place + window))));
        // The hash only proposes; the terms decide.
        if hash == wanted {
            let shift = from - place;
            let start = (0..len - shift)
                .rfind(|&n| term(n) != term(n + shift))
                .map_or(0, |last| last + 1);
            if start <= place {
                return Some(Repeat { start, shift });
            }
        }
    }
    None
}
