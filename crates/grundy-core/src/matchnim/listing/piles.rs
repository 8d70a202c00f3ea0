//! A position that is cheap to copy, to hash and to compare.

/// The most piles in a position. With a fixed bound, a position needs no allocation.
pub(in crate::matchnim) const MAX_PILES: usize = 16;

/// Non-empty piles, descending.
///
/// Sizes are signed, since much of the listing asks how far one number falls short of another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Piles {
    count: usize,
    /// Those from `count` on are 0.
    sizes: [i32; MAX_PILES],
}

impl Piles {
    #[inline]
    pub(super) fn of(sizes: impl IntoIterator<Item = i32>) -> Self {
        sizes.into_iter().fold(Self::default(), Self::with)
    }

    /// These piles and one more. An empty one changes nothing.
    #[inline]
    pub(super) fn with(mut self, size: i32) -> Self {
        if size > 0 {
            let mut place = self.count;
            while place > 0 && self.sizes[place - 1] < size {
                self.sizes[place] = self.sizes[place - 1];
                place -= 1;
            }
            self.sizes[place] = size;
            self.count += 1;
        }
        self
    }

    #[inline]
    pub(super) fn without(mut self, place: usize) -> Self {
        self.sizes.copy_within(place + 1.., place);
        self.sizes[MAX_PILES - 1] = 0;
        self.count -= 1;
        self
    }

    #[inline]
    pub(super) fn without_smallest(self) -> Self {
        self.without(self.count - 1)
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub(super) fn sizes(&self) -> &[i32] {
        &self.sizes[..self.count]
    }

    /// The largest pile, or 0 if there is none.
    #[inline]
    pub(super) fn largest(&self) -> i32 {
        self.sizes[0]
    }

    /// The smallest pile. There must be one.
    #[inline]
    pub(super) fn smallest(&self) -> i32 {
        self.sizes[self.count - 1]
    }

    #[inline]
    pub(super) fn sum(&self) -> i32 {
        self.sizes.iter().sum()
    }

    /// Whether each pile is at most the one at its place in `ceiling`.
    #[inline]
    pub(super) fn is_below(&self, ceiling: &[i32]) -> bool {
        let mut pairs = self.sizes().iter().zip(ceiling);
        pairs.all(|(pile, most)| pile <= most)
    }

    pub(super) fn to_vec(self) -> Vec<u64> {
        self.sizes().iter().map(|&size| size as u64).collect()
    }

    pub(super) fn hash(&self) -> PilesHash {
        let sizes = self.sizes().iter().copied();
        sizes.fold(PilesHash::default(), PilesHash::with)
    }

    #[inline]
    pub(super) fn signature(&self) -> Signature {
        let mut bits = 0;
        for equal_piles in self.sizes().chunk_by(|a, b| a == b) {
            // The top six bits of the scrambled size pick one of the 64 places.
            let first_bit = (scramble(equal_piles[0]) >> 58) as u32;
            bits |= ((1u64 << equal_piles.len()) - 1).rotate_left(first_bit);
        }
        Signature(bits)
    }

    /// Whether a move leads to `target`, and takes enough matches to burn `more` further piles.
    #[inline]
    pub(super) fn moves_to(&self, target: &Self, more: usize) -> bool {
        // The one pile of the target that is not among these, or 0.
        let mut left = 0;
        // The largest of these piles that the target lacks, which is the best one to cut.
        let mut cut = 0;
        let mut own = self.sizes().iter().copied().peekable();
        for &size in target.sizes() {
            while let Some(lacking) = own.next_if(|&pile| pile > size) {
                cut = cut.max(lacking);
            }
            if own.next_if_eq(&size).is_none() {
                if left > 0 {
                    return false;
                }
                left = size;
            }
        }
        cut = cut.max(own.next().unwrap_or(0));
        // If the target has no new pile, it is best to empty the cut pile. Cutting it to the
        // size of a kept pile would take fewer matches, and leave that pile to be burned.
        let emptied = i32::from(left == 0);
        let burned = (self.count + more) as i32 - target.count as i32 - emptied;
        is_legal(cut - left, burned)
    }
}

/// Whether a move may take `taken` matches and burn `burned` piles.
#[inline]
pub(super) fn is_legal(taken: i32, burned: i32) -> bool {
    taken >= burned.max(1)
}

/// The sizes from `least` to `most`. Unlike a `RangeInclusive`, it can be copied.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub least: i32,
    pub most: i32,
}

/// A hash of piles that does not depend on their order, so it can be built pile by pile.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct PilesHash(u64);

impl PilesHash {
    /// The hash with one more pile. An empty one changes nothing.
    #[inline]
    pub(super) fn with(self, size: i32) -> Self {
        Self(self.0.wrapping_add(scramble(size)))
    }
}

/// A bit for each pile, which rules out most moves at a glance.
#[derive(Clone, Copy)]
pub(super) struct Signature(u64);

impl Signature {
    /// An option has at most one new pile, and so at most one new bit.
    #[inline]
    pub(super) fn may_move_to(self, target: Self) -> bool {
        let new_bits = target.0 & !self.0;
        let all_but_lowest = new_bits & new_bits.wrapping_sub(1);
        all_but_lowest == 0
    }
}

/// Spreads a size over all 64 bits, with two of SplitMix64's constants. It keeps 0 as it is.
#[inline]
fn scramble(size: i32) -> u64 {
    let mixed = (size as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}
