//! Rearrangements of piles that leave a game as it is.

/// Each counts the piles, which come first in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    Ordered,
    Unordered(usize),
    Cyclic(usize),
}

impl Symmetry {
    pub fn piles(self) -> usize {
        match self {
            Self::Ordered => 0,
            Self::Unordered(piles) | Self::Cyclic(piles) => piles,
        }
    }

    /// The least image.
    pub fn normalise<T: Ord + Clone>(self, state: &mut [T]) {
        match self {
            Self::Ordered => {}
            Self::Unordered(piles) => state[..piles].sort_unstable(),
            Self::Cyclic(piles) => {
                let turned = |turn: usize| state[turn..piles].iter().chain(&state[..turn]);
                let least = (0..piles)
                    .min_by(|&a, &b| turned(a).cmp(turned(b)))
                    .unwrap_or(0);
                state[..piles].rotate_left(least);
            }
        }
    }

    /// Images from which all others follow: a turn, and an exchange.
    pub fn generators<T: Clone>(self, state: &[T]) -> Vec<Vec<T>> {
        let mut images = Vec::new();
        if self.piles() > 1 {
            images.push(state.to_vec());
            images[0][..self.piles()].rotate_left(1);
        }
        if matches!(self, Self::Unordered(3..)) {
            images.push(state.to_vec());
            images[1].swap(0, 1);
        }
        images
    }

    /// Visits every image, and leaves `state` as one of them.
    #[inline]
    pub fn for_each_image(self, state: &mut [i64], mut visit: impl FnMut(&[i64])) {
        let Self::Unordered(piles) = self else {
            for _ in 0..self.piles().max(1) {
                visit(state);
                state[..self.piles()].rotate_left(self.piles().min(1));
            }
            return;
        };
        state[..piles].sort_unstable();
        loop {
            visit(state);
            // The next arrangement in lexicographic order, so that equal piles give no repeats.
            let Some(rise) = (1..piles).rfind(|&place| state[place - 1] < state[place]) else {
                return;
            };
            let larger = (rise..piles)
                .rfind(|&place| state[place] > state[rise - 1])
                .unwrap_or(rise);
            state.swap(rise - 1, larger);
            state[rise..piles].reverse();
        }
    }
}
