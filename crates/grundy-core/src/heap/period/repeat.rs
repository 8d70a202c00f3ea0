//! Finding where the end of a sequence has occurred before.
//!
//! A window slides back from the end, with a rolling hash as in the Rabin–Karp search.
//! That takes linear time and no memory, which matters with billions of terms.

/// A window's hash is the polynomial of its terms at this odd number, modulo 2^64.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// `term(n + shift) == term(n)` from `start` to the end of the sequence, but not at `start - 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Repeat {
    pub start: usize,
    pub shift: usize,
}

/// The nearest earlier occurrence of the last `window` of `len` terms.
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
