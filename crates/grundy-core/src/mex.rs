//! Sets of values: their minimum excluded value (mex), and their structure under xor.
//!
//! A set is a slice of words, in which the value v is bit v % 64 of word v / 64.

use std::ops::{Add, Sub};

/// The least value that is not among `values`.
///
/// ```
/// assert_eq!(grundy_core::mex::mex(&[0, 1, 1, 3]), 2);
/// ```
pub fn mex(values: &[u64]) -> u64 {
    // The mex of n values is at most n, so larger ones do not matter.
    let mut seen = vec![false; values.len() + 1];
    for &value in values {
        if value < values.len() as u64 {
            seen[value as usize] = true;
        }
    }
    seen.iter().take_while(|&&present| present).count() as u64
}

/// The least value that is not in the set.
pub fn mex_of_bits(words: &[u64]) -> usize {
    match words.iter().position(|&word| word != u64::MAX) {
        Some(place) => 64 * place + words[place].trailing_ones() as usize,
        None => 64 * words.len(),
    }
}

/// Adds the values of `other` to `set`, as far as `set` has room for them.
pub fn unite(set: &mut [u64], other: &[u64]) {
    for (word, other) in set.iter_mut().zip(other) {
        *word |= other;
    }
}

/// Adds one value to `set`.
pub fn insert(set: &mut [u64], value: usize) {
    set[value / 64] |= 1 << (value % 64);
}

/// Packs up to 64 flags, each 0 or 1, into the bits of a word. They must come in eights.
#[inline]
pub fn pack(flags: &[u8]) -> u64 {
    /// Multiplying by this gathers the low bits of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (eights, _) = flags.as_chunks::<8>();
    let mut set = 0;
    for &eight in eights.iter().rev() {
        let byte = u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56;
        set = set << 8 | byte;
    }
    set
}

/// Whether `value` has an odd number of the bits of `mask`.
///
/// The xor of two values is odd in this sense if exactly one of them is.
#[inline(always)]
pub(crate) fn is_odd_under(mask: usize, value: usize) -> bool {
    (value & mask).count_ones() % 2 == 1
}

/// The Walsh–Hadamard transform, of a number of entries that is a power of two.
///
/// Entry m becomes the sum of all entries v, each negated if v [is odd](is_odd_under)
/// under m. Doing this twice multiplies each entry by the number of entries.
pub(crate) fn walsh_hadamard<T: Clone + Add<Output = T> + Sub<Output = T>>(entries: &mut [T]) {
    for power in 0..entries.len().ilog2() {
        let half = 1 << power;
        for chunk in entries.chunks_mut(2 * half) {
            let (lower, upper) = chunk.split_at_mut(half);
            for (low, high) in lower.iter_mut().zip(upper) {
                let sum = low.clone() + high.clone();
                *high = low.clone() - high.clone();
                *low = sum;
            }
        }
    }
}
