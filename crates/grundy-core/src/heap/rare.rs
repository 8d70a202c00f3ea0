//! The sparse space of a game: a set of values, closed under xor, that few heaps have.
//!
//! Take a mask, and call a value *rare* if it has an even number of the mask's bits, and
//! *common* otherwise. The xor of two common values is rare. In many octal games, some
//! mask leaves almost every heap with a common value. Nearly all splits then give rare
//! values, which keeps the mex common, so the pattern sustains itself.

use super::values::{Stored, Values, with_values};
use crate::mex::{is_odd_under, walsh_hadamard};

/// Heaps are counted by their remainder modulo this. Neighbours often have one value, and counts
/// of their own spare them waiting for each other.
pub(super) const ABREAST: usize = 4;

/// A division of the values into rare and common ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RareValues {
    /// A value is rare if it has an even number of these bits.
    pub mask: usize,
    /// If set, the rare and the common values change places for heaps of this parity.
    pub swapped_parity: Option<usize>,
    /// How many heaps from 1 on have a rare value.
    pub heaps: u64,
}

impl RareValues {
    /// The division that leaves the fewest of the first `len` heaps rare.
    /// There is none if all their values are 0.
    pub fn find(values: &Values, len: usize) -> Option<Self> {
        Self::best(values, len, |_| true)
    }

    /// As [`Self::find`], among the divisions that suit the caller.
    pub(super) fn best(values: &Values, len: usize, suits: impl Fn(&Self) -> bool) -> Option<Self> {
        let counts = with_values!(values, values => counts(&values[..len]));
        Self::from_counts(&counts, suits)
    }

    /// The same, given the [`counts`].
    pub(super) fn from_counts(
        counts: &[[i64; ABREAST]],
        suits: impl Fn(&Self) -> bool,
    ) -> Option<Self> {
        // For every mask at once, the number of heaps that are even under it less those that are
        // odd. A heap counts as 2 · value + parity, so that a mask can include its parity.
        let by_parity =
            |&[first, second, third, fourth]: &[i64; ABREAST]| [first + third, second + fourth];
        let mut balances: Vec<i64> = counts.iter().flat_map(by_parity).collect();
        balances.resize(balances.len().next_power_of_two(), 0);
        walsh_hadamard(&mut balances);
        let total = balances[0];
        let choices = (1..balances.len() / 2).flat_map(|mask| {
            let choice = |swapped_parity, rare_less_common: i64| Self {
                mask,
                swapped_parity,
                heaps: ((total + rare_less_common) / 2) as u64,
            };
            [
                choice(None, balances[2 * mask]),
                choice(Some(1), balances[2 * mask + 1]),
                choice(Some(0), -balances[2 * mask + 1]),
            ]
        });
        // Of two that are as good, the one without a swap is simpler.
        choices
            .filter(suits)
            .min_by_key(|choice| (choice.heaps, choice.swapped_parity.is_some()))
    }

    /// Whether `value` is rare at `heap`.
    #[inline]
    pub fn is_rare(&self, heap: usize, value: usize) -> bool {
        let is_swapped = self.swapped_parity == Some(heap % 2);
        is_odd_under(self.mask, value) == is_swapped
    }
}

/// For each value and each remainder modulo [`ABREAST`], how many heaps from 1 on have them.
fn counts<T: Stored>(values: &[T]) -> Vec<[i64; ABREAST]> {
    let largest = values.iter().copied().fold(T::default(), T::max).widened() as usize;
    let mut counts = vec![[0; ABREAST]; largest + 1];
    let (groups, rest) = values.as_chunks::<ABREAST>();
    for group in groups {
        for (place, value) in group.iter().enumerate() {
            counts[value.widened() as usize][place] += 1;
        }
    }
    for (place, value) in rest.iter().enumerate() {
        counts[value.widened() as usize][place] += 1;
    }
    if let Some(of_heap_zero) = values.first() {
        counts[of_heap_zero.widened() as usize][0] -= 1;
    }
    counts
}
