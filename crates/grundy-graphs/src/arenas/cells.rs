//! Sets of vertices, as bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Shl, Shr, Sub};

/// A set of numbers below 64 × `WORDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cells<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Cells<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    #[inline]
    pub fn only(cell: usize) -> Self {
        let mut words = [0; WORDS];
        words[cell / 64 % WORDS] = 1 << (cell % 64);
        Self(words)
    }

    #[inline]
    pub fn has(self, cell: usize) -> bool {
        self.0[cell / 64 % WORDS] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has exactly one member. This is quicker than counting them.
    #[inline]
    pub fn is_single(mut self) -> bool {
        self.pop().is_some() && self.is_empty()
    }

    #[inline]
    pub fn first(mut self) -> Option<usize> {
        self.pop()
    }

    pub fn last(self) -> Option<usize> {
        let place = self.0.iter().rposition(|&word| word != 0)?;
        Some(64 * place + self.0[place].ilog2() as usize)
    }

    /// Takes out the least member.
    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        for (place, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let bit = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(64 * place + bit);
            }
        }
        None
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || self.pop())
    }

    /// The number of members that are less than `cell`.
    #[inline]
    pub fn rank(self, cell: usize) -> usize {
        let whole: u32 = self.0[..cell / 64]
            .iter()
            .map(|word| word.count_ones())
            .sum();
        (whole + (self.0[cell / 64] & ((1 << (cell % 64)) - 1)).count_ones()) as usize
    }

    /// The same pattern, moved down until its least member is 0.
    #[inline]
    pub fn aligned(mut self) -> Self {
        let first = self.first().unwrap_or(0);
        if WORDS > 1 {
            self.0.rotate_left(first / 64);
        }
        self >> (first % 64)
    }

    /// The same pattern, back to front.
    #[inline]
    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        Self(self.0.map(u64::reverse_bits))
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|place| {
            combine(self.0[place], other.0[place])
        }))
    }
}

impl<const WORDS: usize> Default for Cells<WORDS> {
    fn default() -> Self {
        Self::NONE
    }
}

/// By less than 64.
impl<const WORDS: usize> Shl<usize> for Cells<WORDS> {
    type Output = Self;

    #[inline]
    fn shl(self, by: usize) -> Self {
        Self(std::array::from_fn(|place| {
            let lower = place.checked_sub(1).map_or(0, |lower| self.0[lower]);
            self.0[place] << by | lower >> 1 >> (63 - by)
        }))
    }
}

/// By less than 64.
impl<const WORDS: usize> Shr<usize> for Cells<WORDS> {
    type Output = Self;

    #[inline]
    fn shr(self, by: usize) -> Self {
        Self(std::array::from_fn(|place| {
            let higher = self.0.get(place + 1).copied().unwrap_or(0);
            self.0[place] >> by | higher << 1 << (63 - by)
        }))
    }
}

impl<const WORDS: usize> FromIterator<usize> for Cells<WORDS> {
    fn from_iter<Members: IntoIterator<Item = usize>>(members: Members) -> Self {
        let sets = members.into_iter().map(Self::only);
        sets.fold(Self::NONE, Self::bitor)
    }
}

impl<const WORDS: usize> BitAnd for Cells<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |own, other| own & other)
    }
}

impl<const WORDS: usize> BitOr for Cells<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |own, other| own | other)
    }
}

impl<const WORDS: usize> BitOrAssign for Cells<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Sub for Cells<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |own, other| own & !other)
    }
}
