//! The moves of a game that splits a heap in two.

use crate::heap::Code;

pub(in crate::heap::kernel) struct Splits {
    /// What a move that leaves one heap can take, ascending.
    pub(super) singles: Vec<usize>,
    /// What a move that leaves two heaps can take, ascending. It is not empty.
    pub(super) takes: Vec<usize>,
    /// Whether the two heaps must differ.
    unequal: bool,
    /// The most that any move takes.
    pub(super) last_place: usize,
    /// No split with a larger smaller part is looked at.
    most_part: usize,
}

impl Splits {
    /// The moves of `code`, if it is octal and splits.
    pub(in crate::heap::kernel) fn of(code: &Code) -> Option<Self> {
        (code.is_octal() && code.splits()).then(|| Self {
            singles: code.takes(1),
            takes: code.takes(2),
            unequal: false,
            last_place: code.last_place(),
            most_part: usize::MAX,
        })
    }

    pub(in crate::heap::kernel) fn grundys_game() -> Self {
        Self {
            singles: Vec::new(),
            takes: vec![0],
            unequal: true,
            last_place: 0,
            most_part: usize::MAX,
        }
    }

    /// Only the moves that leave one of the last `reach` heaps, and one of the first.
    pub(super) fn within(self, reach: usize) -> Self {
        Self {
            most_part: reach - self.last_place - 1,
            ..self
        }
    }

    /// The least that a split takes.
    pub(super) fn least_taken(&self) -> usize {
        self.takes[0]
    }

    /// The most that a split takes.
    pub(super) fn most_taken(&self) -> usize {
        self.takes[self.takes.len() - 1]
    }

    /// How far the sums that one heap can leave lie apart.
    pub(super) fn spread(&self) -> usize {
        self.most_taken() - self.least_taken()
    }

    /// For each sum that a heap can leave but the largest, how much smaller than that it is.
    pub(super) fn lags(&self) -> Vec<usize> {
        let others = self.takes[1..].iter();
        others.map(|taken| taken - self.least_taken()).collect()
    }

    /// The greatest smaller part of a split of `sum`.
    pub(super) fn half(&self, sum: usize) -> usize {
        self.most_part.min((sum - usize::from(self.unequal)) / 2)
    }

    /// The heaps below this can be a part of every sum that `heap` or a later heap can leave.
    pub(super) fn parts_of_all_later_sums(&self, heap: usize) -> usize {
        let least_sum = heap - self.most_taken();
        // A part from the half on could come to equal its partner.
        let end = if self.unequal {
            least_sum / 2
        } else {
            least_sum
        };
        end.min(self.most_part)
    }

    /// The parity of the heaps at which rare and common values can change places.
    ///
    /// Only then does a common value need a rare part. All sums of a heap must agree on that.
    pub(super) fn swappable_parity(&self) -> Option<usize> {
        let parity = self.least_taken() % 2;
        let all_alike = self.takes.iter().all(|taken| taken % 2 == parity);
        all_alike.then_some(1 - parity)
    }
}
