//! What the listing needs to know while it seeks the candidates of one value v.
//!
//! The listing runs on integers, for a single v. A proof runs the same code on symbols, for
//! infinitely many at once. Only the [`Level`] and its [`Size`] differ.

use super::piles::{Piles, PilesHash, Size};

/// Some piles that a move keeps. They are made only if their hash is not enough.
pub(in crate::matchnim) struct Hashed<Make> {
    pub hash: PilesHash,
    pub piles: Make,
}

/// The exceptions of sum v, and those that are known to have the value v.
pub(in crate::matchnim) trait Level {
    type Size: Size;
    /// Why the work cannot go on.
    type Halt;

    /// The value v.
    fn value(&self) -> Self::Size;

    /// `size`, or the most that is wanted of the pile at `place`, if that is less.
    fn capped(&self, size: Self::Size, place: usize) -> Self::Size;

    /// Whether all of `piles` are within their caps.
    fn wants(&self, piles: &Piles<Self::Size>) -> bool;

    /// The least that the largest of `count` piles can be, if they hold `sum` matches.
    fn share(&self, sum: Self::Size, count: usize) -> Result<Self::Size, Self::Halt>;

    /// Whether `kept` and two more piles, which bring the sum to v, are an exception.
    fn is_exception(
        &self,
        kept: Hashed<impl FnOnce() -> Piles<Self::Size>>,
        more: [Self::Size; 2],
    ) -> Result<bool, Self::Halt>;

    /// A size above `size`, such that no exception of sum v consists of `kept`, a pile of a size
    /// between the two, and at most one more. `None` stands for infinity.
    fn special_size_above(
        &self,
        kept: Hashed<impl FnOnce() -> Piles<Self::Size>>,
        size: Self::Size,
    ) -> Result<Option<Self::Size>, Self::Halt>;

    /// Whether `piles`, with any `more` further piles, are seen to have a move to an exception of
    /// value v. To overlook one only leaves more candidates.
    fn reaches_value(&self, piles: &Piles<Self::Size>, more: usize) -> Result<bool, Self::Halt>;

    /// Accounts for looking at one position.
    fn spend(&self) -> Result<(), Self::Halt>;
}
