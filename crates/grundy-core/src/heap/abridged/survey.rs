//! What is told of a run's values, gathered as they pass.

use crc32fast::Hasher;
use rayon::ThreadPool;

use crate::heap::period::{Period, Proof};
use crate::heap::rare::ABREAST;
use crate::heap::values::{Stored, with_values};
use crate::heap::{RareValues, Values};

/// All that is left of the heaps of an abridged run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The last heap.
    pub computed: u64,
    /// The theorem that proves the period, if one does.
    pub proof: Option<Proof>,
    /// The period, proved or observed.
    pub period: Option<Period>,
    /// The largest value.
    pub max_value: u64,
    /// The first heap that has it.
    pub max_value_at: u64,
    /// The last heap of value 0.
    pub last_losing: Option<u64>,
    /// The division that leaves the fewest heaps rare.
    pub rare: Option<RareValues>,
    /// The last of those.
    pub last_rare: Option<usize>,
    /// The [checksum](Values::checksum) of the values.
    pub checksum: u32,
}

/// Some heaps that have one value.
#[derive(Clone, Copy, Default)]
struct Occurrences {
    count: i64,
    last: usize,
}

#[derive(Default)]
pub(super) struct Survey {
    heaps: usize,
    /// For each value up to the largest, and each remainder of the heap.
    occurrences: Vec<[Occurrences; ABREAST]>,
    max_value_at: usize,
    hasher: Hasher,
}

impl Survey {
    /// Takes the values from the place `first` on as those of the next heaps.
    pub(super) fn add(&mut self, values: &Values, first: usize, pool: &ThreadPool) {
        let mut hasher = std::mem::take(&mut self.hasher);
        let count = || with_values!(values, values => self.count(&values[first..]));
        let sum_up = || values.add_to_checksum(first..values.len(), &mut hasher);
        pool.join(count, sum_up);
        self.hasher = hasher;
    }

    fn count<T: Stored>(&mut self, values: &[T]) {
        let largest = values.iter().copied().fold(T::default(), T::max);
        if largest.widened() as usize >= self.occurrences.len() {
            let place = values.iter().position(|&value| value == largest);
            self.max_value_at = self.heaps + place.unwrap_or(0);
            self.occurrences
                .resize(largest.widened() as usize + 1, Default::default());
        }
        let occurrences = &mut self.occurrences[..];
        for (heap, value) in (self.heaps..).zip(values) {
            let own = &mut occurrences[value.widened() as usize][heap % ABREAST];
            own.count += 1;
            own.last = heap;
        }
        self.heaps += values.len();
    }

    pub(super) fn summary(self, period: Option<Period>, proof: Option<Proof>) -> Summary {
        let counts_of = |by_remainder: &[Occurrences; ABREAST]| by_remainder.map(|own| own.count);
        let mut counts: Vec<_> = self.occurrences.iter().map(counts_of).collect();
        // Heap 0, whose value is 0, is neither rare nor common.
        counts[0][0] -= 1;
        let rare = RareValues::from_counts(&counts, |_| true);
        let last_rare =
            rare.and_then(|rare| self.last_where(|heap, value| rare.is_rare(heap, value)));
        let last_losing = self.last_where(|_, value| value == 0);
        Summary {
            computed: self.heaps as u64 - 1,
            proof,
            period,
            max_value: self.occurrences.len() as u64 - 1,
            max_value_at: self.max_value_at as u64,
            last_losing: last_losing.map(|heap| heap as u64),
            rare,
            last_rare: last_rare.filter(|&heap| heap > 0),
            checksum: self.hasher.finalize(),
        }
    }

    /// The last heap that `suits`, which may look at its parity and its value.
    fn last_where(&self, suits: impl Fn(usize, usize) -> bool) -> Option<usize> {
        let mut last = None;
        for (value, by_remainder) in self.occurrences.iter().enumerate() {
            for own in by_remainder {
                if own.count > 0 && suits(own.last, value) {
                    last = last.max(Some(own.last));
                }
            }
        }
        last
    }
}
