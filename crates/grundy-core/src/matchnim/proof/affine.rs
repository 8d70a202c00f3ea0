//! Numbers `start + slope·t`, which stand for all large t at once.
//!
//! Two of them compare as they do for all large t, and each comparison notes the least t from
//! which its answer is right. So code that runs on them takes the course that it would take on
//! integers, for each t from the largest of those on.

use std::cell::Cell;
use std::cmp::Ordering;
use std::ops::{Add, Mul, Sub};

use num_integer::Integer;

use crate::matchnim::listing::piles::Size;

thread_local! {
    /// The least t from which every answer so far is right. `Ord` has no other place to put it.
    static SETTLED_FROM: Cell<i64> = const { Cell::new(0) };
}

/// The result of some work on affine numbers.
pub(super) struct Settled<T> {
    pub result: T,
    /// The least t from which the same work on integers goes the same way.
    pub from: i64,
}

/// Does `work`, which must stay on this thread, and must not call this function.
pub(super) fn settle<T>(work: impl FnOnce() -> T) -> Settled<T> {
    SETTLED_FROM.set(0);
    let result = work();
    let from = SETTLED_FROM.get();
    Settled { result, from }
}

fn note_wrong_at(t: i64) {
    SETTLED_FROM.set(SETTLED_FROM.get().max(t + 1));
}

/// The answer depends on t modulo this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct DependsOn(pub i64);

/// `start + slope·t`, for t = 0, 1, 2, …
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Affine {
    pub start: i64,
    pub slope: i64,
}

impl Affine {
    /// Whether the two are equal for every t. Otherwise they may still be for one.
    pub fn is_identical(self, other: Self) -> bool {
        self.start == other.start && self.slope == other.slope
    }

    /// The quotient, or `None` if `divisor` never divides it.
    pub fn divided_exactly(self, divisor: i32) -> Result<Option<Self>, DependsOn> {
        if self.start % self.slope.gcd(&divisor.into()) != 0 {
            return Ok(None);
        }
        self.divided_up(divisor).map(Some)
    }

    /// The quotient, rounded up.
    pub fn divided_up(self, divisor: i32) -> Result<Self, DependsOn> {
        let divisor = i64::from(divisor);
        if self.slope % divisor != 0 {
            return Err(DependsOn(divisor / self.slope.gcd(&divisor)));
        }
        Ok(Self {
            start: Integer::div_ceil(&self.start, &divisor),
            slope: self.slope / divisor,
        })
    }
}

/// Whether all of `numbers` are 0.
///
/// Each may pass through 0 late, but they seldom do so together. So this settles far sooner
/// than comparing them one by one.
#[inline]
pub(super) fn are_all_zero(numbers: impl IntoIterator<Item = Affine>) -> bool {
    let mut common_root = None;
    for Affine { start, slope } in numbers {
        if slope == 0 {
            if start != 0 {
                return false;
            }
            continue;
        }
        if start.signum() == slope.signum() || start % slope != 0 {
            return false;
        }
        let root = -start / slope;
        if *common_root.get_or_insert(root) != root {
            return false;
        }
    }
    match common_root {
        // They are all 0 at this t alone.
        Some(root) => {
            note_wrong_at(root);
            false
        }
        None => true,
    }
}

impl Ord for Affine {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let Self { start, slope } = *self - *other;
        if slope == 0 {
            return start.cmp(&0);
        }
        if start.signum() != slope.signum() {
            note_wrong_at(-start / slope);
        }
        slope.cmp(&0)
    }
}

impl PartialOrd for Affine {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Affine {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        are_all_zero([*self - *other])
    }
}

impl Eq for Affine {}

impl From<i32> for Affine {
    #[inline]
    fn from(constant: i32) -> Self {
        Self {
            start: constant.into(),
            slope: 0,
        }
    }
}

impl Add for Affine {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            start: self.start + other.start,
            slope: self.slope + other.slope,
        }
    }
}

impl Add<i32> for Affine {
    type Output = Self;

    #[inline]
    fn add(self, constant: i32) -> Self {
        self + Self::from(constant)
    }
}

impl Sub for Affine {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self {
            start: self.start - other.start,
            slope: self.slope - other.slope,
        }
    }
}

impl Mul<i32> for Affine {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self {
            start: self.start * i64::from(factor),
            slope: self.slope * i64::from(factor),
        }
    }
}

impl Size for Affine {
    #[inline]
    fn bits(self) -> u64 {
        (self.start as u64).wrapping_add((self.slope as u64).rotate_left(32))
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;

    /// Past every t at which two of the numbers below cross.
    const LATE: i64 = 40;

    fn numbers() -> Vec<Affine> {
        let pairs = iproduct!(-9..=9, -3..=3);
        pairs
            .map(|(start, slope)| Affine { start, slope })
            .collect()
    }

    fn at(number: Affine, t: i64) -> i64 {
        number.start + number.slope * t
    }

    /// The answer is right from where it settles, and not just before.
    fn assert_settles<T: PartialEq>(settled: Settled<T>, on_integers: impl Fn(i64) -> T) {
        let last_wrong = (0..LATE).rfind(|&t| on_integers(t) != settled.result);
        assert_eq!(settled.from, last_wrong.map_or(0, |t| t + 1));
    }

    #[test]
    fn comparisons_settle_where_integers_do() {
        for (a, b) in iproduct!(numbers(), numbers()) {
            assert_settles(settle(|| a.cmp(&b)), |t| at(a, t).cmp(&at(b, t)));
            assert_settles(settle(|| a == b), |t| at(a, t) == at(b, t));
            let both_zero = |t| at(a, t) == 0 && at(b, t) == 0;
            assert_settles(settle(|| are_all_zero([a, b])), both_zero);
        }
    }

    #[test]
    fn a_quotient_is_given_only_if_it_is_right_for_every_t() {
        for (number, divisor) in iproduct!(numbers(), 1..=6) {
            let wide = i64::from(divisor);
            let remainders = (0..LATE)
                .map(|t| at(number, t).mod_floor(&wide))
                .collect_vec();
            match number.divided_exactly(divisor) {
                Ok(Some(part)) => assert!((part * divisor).is_identical(number)),
                Ok(None) => assert!(!remainders.contains(&0)),
                Err(DependsOn(modulus)) => {
                    assert_eq!(remainders.iter().unique().count() as i64, modulus);
                }
            }
            if let Ok(part) = number.divided_up(divisor) {
                let is_right = |t| at(part, t) == Integer::div_ceil(&at(number, t), &wide);
                assert!((0..LATE).all(is_right));
            }
        }
    }
}
