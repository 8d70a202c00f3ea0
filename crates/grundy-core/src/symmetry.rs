//! Rearrangements of piles that leave a game as it is.
//!
//! A position's *images* are its rearrangements. They all have its value.

/// Which rearrangements a game allows.
///
/// The number in a variant counts the piles. They are the first cells of a position,
/// and any cells after them stay in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// None: each pile has its own role.
    Ordered,
    /// Every order of the piles.
    Unordered(usize),
    /// Every rotation of the piles, which stand in a circle.
    Cyclic(usize),
}

impl Symmetry {
    /// How many piles can be rearranged.
    pub fn piles(self) -> usize {
        match self {
            Self::Ordered => 0,
            Self::Unordered(piles) | Self::Cyclic(piles) => piles,
        }
    }

    /// Turns `state` into the least of its images.
    pub fn normalise<T: Ord + Clone>(self, state: &mut [T]) {
        let piles = &mut state[..self.piles()];
        match self {
            Self::Ordered => {}
            Self::Unordered(_) => piles.sort_unstable(),
            Self::Cyclic(_) => {
                let rotated = |by: usize| piles[by..].iter().chain(&piles[..by]);
                let least = (0..piles.len()).min_by(|&a, &b| rotated(a).cmp(rotated(b)));
                piles.rotate_left(least.unwrap_or(0));
            }
        }
    }

    /// The images under a few rearrangements that generate all others: a rotation by
    /// one pile and, for unordered piles, an exchange of the first two.
    pub fn generators<T: Clone>(self, state: &[T]) -> Vec<Vec<T>> {
        let mut images = Vec::new();
        if self.piles() > 1 {
            let mut rotated = state.to_vec();
            rotated[..self.piles()].rotate_left(1);
            images.push(rotated);
        }
        // With two piles, the rotation is the exchange.
        if matches!(self, Self::Unordered(3..)) {
            let mut exchanged = state.to_vec();
            exchanged.swap(0, 1);
            images.push(exchanged);
        }
        images
    }
}
