//! The sparse space of a game: a set of values, closed under xor, that few heaps have.

use super::Values;

/// A value is *rare* if it has an even number of the mask's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RareValues {
    pub mask: usize,
    /// If set, heaps of this parity swap the rare and the common values.
    pub swapped_parity: Option<usize>,
    /// How many heaps from 1 on have a rare value.
    pub heaps: u64,
}

impl RareValues {
    /// The mask that leaves the fewest of the first `len` heaps rare. There is none if all values are 0.
    pub fn find(values: &Values, len: usize) -> Option<Self> {
        match values {
            Values::Narrow(values) => Self::among(&values[..len]),
            Values::Wide(values) => Self::among(&values[..len]),
        }
    }

    pub(super) fn among<T: Copy + Ord + Into<u32>>(values: &[T]) -> Option<Self> {
        // Index 2·value + parity. A Walsh–Hadamard transform counts even minus odd for every mask at once.
        let largest = values.iter().map(|&value| value.into()).fold(0, u32::max) as usize;
        let mut balance = vec![0i64; (2 * largest + 2).next_power_of_two()];
        values
            .iter()
            .enumerate()
            .skip(1)
            .for_each(|(heap, &value)| balance[2 * value.into() as usize + heap % 2] += 1);
        crate::mex::walsh_hadamard(&mut balance);
        let total = balance[0];
        let choices = (1..balance.len() / 2).flat_map(|mask| {
            let (alone, with_heap) = (balance[2 * mask], balance[2 * mask + 1]);
            let choice = move |(swapped_parity, even): (_, i64)| Self {
                mask,
                swapped_parity,
                heaps: ((total + even) / 2) as u64,
            };
            [(None, alone), (Some(1), with_heap), (Some(0), -with_heap)].map(choice)
        });
        choices.min_by_key(|choice| (choice.heaps, choice.swapped_parity.is_some()))
    }

    #[inline]
    pub fn is_rare(&self, heap: usize, value: usize) -> bool {
        (value & self.mask).count_ones().is_multiple_of(2)
            != (self.swapped_parity == Some(heap % 2))
    }
}
