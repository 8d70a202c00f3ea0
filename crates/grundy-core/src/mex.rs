//! Sets of values: their minimum excluded value, and their xor structure.

use std::ops::{Add, Sub};

/// The least value that is not among `values`.
pub fn mex(values: &[u64]) -> u64 {
    let mut seen = vec![false; values.len() + 1];
    for &value in values {
        if value < values.len() as u64 {
            seen[value as usize] = true;
        }
    }
    seen.iter().take_while(|&&present| present).count() as u64
}

/// The least value whose bit is clear.
pub fn mex_of_bits(words: &[u64]) -> usize {
    match words.iter().position(|&word| word != u64::MAX) {
        Some(place) => 64 * place + words[place].trailing_ones() as usize,
        None => 64 * words.len(),
    }
}

/// Adds the values of `other` to `set`.
pub fn unite(set: &mut [u64], other: &[u64]) {
    for (word, other) in set.iter_mut().zip(other) {
        *word |= other;
    }
}

/// Adds one value to `set`.
pub fn insert(set: &mut [u64], value: usize) {
    set[value / 64] |= 1 << (value % 64);
}

/// The set of the places of the 1s among up to 64 flags, which come in eights.
#[inline]
pub fn pack(flags: &[u8]) -> u64 {
    // The product gathers the low bits of eight bytes into the top byte.
    let packed =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags
        .as_chunks()
        .0
        .iter()
        .rev()
        .fold(0, |set, eight| set << 8 | packed(eight))
}

/// Replaces each entry m by the sum of all entries v, negated where m and v share an odd number of bits.
pub(crate) fn walsh_hadamard<T: Clone + Add<Output = T> + Sub<Output = T>>(entries: &mut [T]) {
    for half in (0..entries.len().ilog2()).map(|power| 1 << power) {
        for chunk in entries.chunks_mut(2 * half) {
            let (low, high) = chunk.split_at_mut(half);
            low.iter_mut()
                .zip(high)
                .for_each(|(a, b)| (*a, *b) = (a.clone() + b.clone(), a.clone() - b.clone()));
        }
    }
}
