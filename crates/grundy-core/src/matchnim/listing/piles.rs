//! A position that is cheap to copy, to hash and to compare.

use std::ops::{Add, Mul, Sub};

/// The most piles in a position. With a fixed bound, a position needs no allocation.
pub(in crate::matchnim) const MAX_PILES: usize = 16;

/// A number of matches. Its default is 0.
///
/// Sizes are signed, since much of the listing asks how far one number falls short of another.
pub(in crate::matchnim) trait Size:
    Copy
    + Default
    + Ord
    + From<i32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Add<i32, Output = Self>
    + Mul<i32, Output = Self>
{
    /// Its bits, for a hash. Those of 0 are 0.
    fn bits(self) -> u64;
}

impl Size for i32 {
    #[inline]
    fn bits(self) -> u64 {
        self as u64
    }
}

/// Non-empty piles, descending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::matchnim) struct Piles<S> {
    count: usize,
    /// Those from `count` on are 0.
    sizes: [S; MAX_PILES],
}

impl<S: Size> Piles<S> {
    #[inline]
    pub fn of(sizes: impl IntoIterator<Item = S>) -> Self {
        sizes.into_iter().fold(Self::default(), Self::with)
    }

    /// These piles and one more. An empty one changes nothing.
    #[inline]
    pub fn with(mut self, size: S) -> Self {
        if size > S::default() {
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
    pub fn without(mut self, place: usize) -> Self {
        self.sizes.copy_within(place + 1.., place);
        self.sizes[MAX_PILES - 1] = S::default();
        self.count -= 1;
        self
    }

    #[inline]
    pub fn without_smallest(self) -> Self {
        self.without(self.count - 1)
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn sizes(&self) -> &[S] {
        &self.sizes[..self.count]
    }

    /// The largest pile, or 0 if there is none.
    #[inline]
    pub fn largest(&self) -> S {
        self.sizes[0]
    }

    /// The smallest pile. There must be one.
    #[inline]
    pub fn smallest(&self) -> S {
        self.sizes[self.count - 1]
    }

    #[inline]
    pub fn sum(&self) -> S {
        let sizes = self.sizes.iter();
        sizes.fold(S::default(), |sum, &size| sum + size)
    }

    pub fn hash(&self) -> PilesHash {
        let sizes = self.sizes().iter().copied();
        sizes.fold(PilesHash::default(), PilesHash::with)
    }

    /// Whether a move leads to `target`, and takes enough matches to burn `more` further piles.
    #[inline]
    pub fn moves_to(&self, target: &Self, more: usize) -> bool {
        let nothing = S::default();
        // The one pile of the target that is not among these.
        let mut left = nothing;
        // The largest of these piles that the target lacks, which is the best one to cut.
        let mut cut = nothing;
        let mut own = self.sizes().iter().copied().peekable();
        for &size in target.sizes() {
            while let Some(lacking) = own.next_if(|&pile| pile > size) {
                cut = cut.max(lacking);
            }
            if own.next_if_eq(&size).is_none() {
                if left > nothing {
                    return false;
                }
                left = size;
            }
        }
        cut = cut.max(own.next().unwrap_or(nothing));
        // If the target has no new pile, it is best to empty the cut pile. Cutting it to the
        // size of a kept pile would take fewer matches, and leave that pile to be burned.
        let emptied = i32::from(left == nothing);
        let burned = (self.count + more) as i32 - target.count as i32 - emptied;
        is_legal(cut - left, burned)
    }
}

impl Piles<i32> {
    pub fn to_vec(self) -> Vec<u64> {
        self.sizes().iter().map(|&size| size as u64).collect()
    }

    #[inline]
    pub fn signature(&self) -> Signature {
        let mut bits = 0;
        for equal_piles in self.sizes().chunk_by(|a, b| a == b) {
            // The top six bits of the scrambled size pick one of the 64 places.
            let first_bit = (scramble(equal_piles[0]) >> 58) as u32;
            bits |= ((1u64 << equal_piles.len()) - 1).rotate_left(first_bit);
        }
        Signature(bits)
    }
}

/// Whether a move may take `taken` matches and burn `burned` piles.
#[inline]
pub(in crate::matchnim) fn is_legal<S: Size>(taken: S, burned: i32) -> bool {
    taken >= S::from(burned.max(1))
}

/// The sizes from `least` to `most`. Unlike a `RangeInclusive`, it can be copied.
#[derive(Clone, Copy)]
pub(in crate::matchnim) struct Sizes<S> {
    pub least: S,
    pub most: S,
}

/// A hash of piles that does not depend on their order, so it can be built pile by pile.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(in crate::matchnim) struct PilesHash(u64);

impl PilesHash {
    /// The hash with one more pile. An empty one changes nothing.
    #[inline]
    pub fn with(self, size: impl Size) -> Self {
        Self(self.0.wrapping_add(scramble(size)))
    }
}

/// A bit for each pile, which rules out most moves at a glance.
#[derive(Clone, Copy)]
pub(in crate::matchnim) struct Signature(u64);

impl Signature {
    /// An option has at most one new pile, and so at most one new bit.
    #[inline]
    pub fn may_move_to(self, target: Self) -> bool {
        let new_bits = target.0 & !self.0;
        let all_but_lowest = new_bits & new_bits.wrapping_sub(1);
        all_but_lowest == 0
    }
}

/// Spreads a size over all 64 bits, with two of SplitMix64's constants. It keeps 0 as it is.
#[inline]
fn scramble(size: impl Size) -> u64 {
    let mixed = size.bits().wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}
