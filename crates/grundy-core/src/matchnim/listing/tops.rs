//! The tops that a candidate can have.
//!
//! A top's *excess* is the number of its matches beyond v. The cases are those of the proof
//! in `docs/methods/matchnim.md`, where the excess is d and the number of low piles is j.

use std::iter::successors;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::level::Level;
use super::piles::{Piles, Size, Sizes};

/// Some tops that differ only in their smallest pile.
pub(in crate::matchnim) struct Tops<S> {
    /// All piles but the smallest.
    pub fixed: Piles<S>,
    pub smallest: Sizes<S>,
}

impl<S: Size> Tops<S> {
    fn only(top: Piles<S>) -> Self {
        let size = top.smallest();
        Self {
            fixed: top.without_smallest(),
            smallest: Sizes {
                least: size,
                most: size,
            },
        }
    }
}

/// The numbers of piles in those tops of a candidate of `count` piles that may lead to no
/// exception. A small excess is at least 1, so there are at least two low piles.
pub(in crate::matchnim) fn short_tops(count: usize) -> RangeInclusive<usize> {
    1..=count.saturating_sub(2)
}

/// Gathers the tops that a candidate can have.
///
/// It has them all once it is given every exception of sum v, and each of the [`short_tops`].
pub(in crate::matchnim) struct Lister<'a, L: Level> {
    level: &'a L,
    /// The number of piles in a candidate.
    count: usize,
    /// The tops whose excess is at least the number of low piles.
    large_excess: Vec<Tops<L::Size>>,
    /// The other tops. One may be found more than once.
    small_excess: Vec<Piles<L::Size>>,
}

impl<'a, L: Level> Lister<'a, L> {
    /// For candidates of `count` piles.
    pub fn new(level: &'a L, count: usize) -> Self {
        Self {
            level,
            count,
            large_excess: Vec::new(),
            small_excess: Vec::new(),
        }
    }

    /// Adds the tops from which one of the proof's moves leads to `exception`.
    pub fn add_leading_to(&mut self, exception: &Piles<L::Size>) {
        if exception.count() <= self.count {
            self.burning_all_low_piles(exception);
            self.keeping_low_piles(exception);
        }
    }

    /// Adds the tops of `top_piles` piles for which neither of those moves need be legal.
    pub fn add_leading_to_no_exception(&mut self, top_piles: usize) -> Result<(), L::Halt> {
        for excess in 1..self.low_piles(top_piles) {
            self.add_small_or_even(top_piles, excess)?;
        }
        Ok(())
    }

    /// The tops that were added, each once.
    pub fn finish(self) -> Vec<Tops<L::Size>> {
        let mut all = self.large_excess;
        let distinct = self.small_excess.into_iter().sorted_unstable().dedup();
        all.extend(distinct.map(Tops::only));
        all.retain(|tops| {
            let is_empty = tops.smallest.least > tops.smallest.most;
            !is_empty && self.level.wants(&tops.fixed)
        });
        all
    }

    /// The number of low piles beside a top of `top_piles` piles.
    fn low_piles(&self, top_piles: usize) -> i32 {
        (self.count - top_piles) as i32
    }

    /// The tops from which a move leads to `exception` by taking the excess from the top's
    /// smallest pile, and burning all low piles.
    fn burning_all_low_piles(&mut self, exception: &Piles<L::Size>) {
        self.add_cut_to(exception.without_smallest(), exception.smallest());
        self.add_cut_to(*exception, 0.into());
    }

    /// Adds the tops that have the piles `fixed`, and a smallest pile that is cut to `left`.
    fn add_cut_to(&mut self, fixed: Piles<L::Size>, left: L::Size) {
        if fixed.count() < self.count {
            let least_excess = self.low_piles(fixed.count() + 1).max(1);
            let smallest = Sizes {
                least: left + least_excess,
                most: fixed.smallest(),
            };
            self.large_excess.push(Tops { fixed, smallest });
        }
    }

    /// The tops of small excess from which a move leads to `exception` by cutting the
    /// largest pile, and keeping some low piles.
    fn keeping_low_piles(&mut self, exception: &Piles<L::Size>) {
        // Any pile of the exception may be what is left of the cut pile, or none of them.
        let sizes = exception.sizes();
        for place in (0..sizes.len()).dedup_by(|&a, &b| sizes[a] == sizes[b]) {
            self.add_merged(exception.without(place), sizes[place]);
        }
        self.add_merged(*exception, 0.into());
    }

    /// Adds the tops for a move that cuts the largest pile to `left`, and keeps `kept`.
    ///
    /// The smallest one, two, three, … of the kept piles were low. The move took the excess,
    /// and as many matches as those piles have.
    fn add_merged(&mut self, kept: Piles<L::Size>, left: L::Size) {
        if kept.count() >= self.count {
            return;
        }
        let mut rest_of_top = kept;
        let mut merged = left;
        for low_kept in 1..=kept.count() {
            let low = rest_of_top.smallest();
            rest_of_top = rest_of_top.without_smallest();
            merged = merged + low;
            let low_piles = self.low_piles(rest_of_top.count() + 1);
            // The proof keeps more than one low pile only if all are tiny. It stops at the first
            // legal move, so those before the last are below this bound, which rises to j.
            if low_kept > 1 && low >= low_piles.into() {
                break;
            }
            for excess in 1..low_piles {
                let largest = merged + excess;
                if largest >= rest_of_top.largest() {
                    self.add_if_top(rest_of_top.with(largest));
                }
            }
        }
    }

    /// Adds piles that hold more than v matches, unless fewer of them would do.
    fn add_if_top(&mut self, piles: Piles<L::Size>) {
        if piles.sum() - piles.smallest() <= self.level.value() {
            self.small_excess.push(piles);
        }
    }

    /// Adds the tops whose piles are all small, or all within the excess of each other.
    fn add_small_or_even(&mut self, top_piles: usize, excess: i32) -> Result<(), L::Halt> {
        let sum = self.level.value() + excess;
        let not_small = L::Size::from(2 * self.low_piles(top_piles));
        let excess = L::Size::from(excess);
        let even_share = self.level.share(sum, top_piles)?;
        let most = self.level.capped((even_share + excess).max(not_small), 0);
        for largest in sizes(even_share, most) {
            // Each pile of a top is at least the excess, or else fewer piles would do.
            let least = if largest < not_small {
                excess
            } else {
                excess.max(largest - excess + 1)
            };
            self.add_partitions(Piles::of([largest]), top_piles - 1, sum - largest, least)?;
        }
        Ok(())
    }

    /// Adds every way to follow `piles` with `more` piles that hold `sum` matches.
    /// None of them is larger than those before it, or smaller than `least`.
    fn add_partitions(
        &mut self,
        piles: Piles<L::Size>,
        more: usize,
        sum: L::Size,
        least: L::Size,
    ) -> Result<(), L::Halt> {
        let Some(later) = more.checked_sub(1) else {
            if sum == 0.into() {
                self.small_excess.push(piles);
            }
            return Ok(());
        };
        let most = piles.smallest().min(sum - least * later as i32);
        for size in sizes(least.max(self.level.share(sum, more)?), most) {
            self.add_partitions(piles.with(size), later, sum - size, least)?;
        }
        Ok(())
    }
}

/// Every size from `least` to `most`.
fn sizes<S: Size>(least: S, most: S) -> impl Iterator<Item = S> {
    successors(Some(least), |&size| Some(size + 1)).take_while(move |&size| size <= most)
}
