//! The tops that a candidate can have.
//!
//! A top's *excess* is the number of its matches beyond v. The cases are those of the proof
//! in `docs/methods/matchnim.md`, where the excess is d and the number of low piles is j.

use itertools::Itertools;

use super::level::Level;
use super::piles::{Piles, Sizes};

/// Some tops that differ only in their smallest pile.
pub(super) struct Tops {
    /// All piles but the smallest.
    pub fixed: Piles,
    pub smallest: Sizes,
}

impl Tops {
    fn only(top: Piles) -> Self {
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

/// The tops that a candidate of `count` piles can have, each once.
pub(super) fn list(level: &Level, count: usize) -> Vec<Tops> {
    let mut lister = Lister {
        level,
        count,
        large_excess: Vec::new(),
        small_excess: Vec::new(),
    };
    for exception in level.exceptions() {
        if exception.count() <= count {
            lister.burning_all_low_piles(exception);
            lister.keeping_low_piles(exception);
        }
    }
    lister.leading_to_no_exception();

    let mut all = lister.large_excess;
    let distinct = lister.small_excess.into_iter().sorted_unstable().dedup();
    all.extend(distinct.map(Tops::only));
    all.retain(|tops| {
        let is_empty = tops.smallest.least > tops.smallest.most;
        !is_empty && tops.fixed.is_below(level.ceiling)
    });
    all
}

struct Lister<'a> {
    level: &'a Level<'a>,
    /// The number of piles in a candidate.
    count: usize,
    /// The tops whose excess is at least the number of low piles.
    large_excess: Vec<Tops>,
    /// The other tops. One may be found more than once.
    small_excess: Vec<Piles>,
}

impl Lister<'_> {
    /// The number of low piles beside a top of `top_piles` piles.
    fn low_piles(&self, top_piles: usize) -> i32 {
        (self.count - top_piles) as i32
    }

    /// The tops from which a move leads to `exception` by taking the excess from the top's
    /// smallest pile, and burning all low piles.
    fn burning_all_low_piles(&mut self, exception: &Piles) {
        self.add_cut_to(exception.without_smallest(), exception.smallest());
        self.add_cut_to(*exception, 0);
    }

    /// Adds the tops that have the piles `fixed`, and a smallest pile that is cut to `left`.
    fn add_cut_to(&mut self, fixed: Piles, left: i32) {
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
    fn keeping_low_piles(&mut self, exception: &Piles) {
        // Any pile of the exception may be what is left of the cut pile, or none of them.
        let sizes = exception.sizes();
        for place in (0..sizes.len()).dedup_by(|&a, &b| sizes[a] == sizes[b]) {
            self.add_merged(exception.without(place), sizes[place]);
        }
        self.add_merged(*exception, 0);
    }

    /// Adds the tops for a move that cuts the largest pile to `left`, and keeps `kept`.
    ///
    /// The smallest one, two, three, … of the kept piles were low. The move took the excess,
    /// and as many matches as those piles have.
    fn add_merged(&mut self, kept: Piles, left: i32) {
        if kept.count() >= self.count {
            return;
        }
        let mut rest_of_top = kept;
        let mut merged = left;
        for low_kept in 1..=kept.count() {
            let low = rest_of_top.smallest();
            rest_of_top = rest_of_top.without_smallest();
            merged += low;
            let low_piles = self.low_piles(rest_of_top.count() + 1);
            // The proof keeps more than one low pile only if all of them are tiny.
            if low_kept > 1 && low >= low_piles {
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
    fn add_if_top(&mut self, piles: Piles) {
        if piles.sum() - piles.smallest() <= self.level.value {
            self.small_excess.push(piles);
        }
    }

    /// The tops of small excess for which neither of those moves need be legal.
    fn leading_to_no_exception(&mut self) {
        // A small excess is at least 1, so there are at least two low piles.
        for top_piles in 1..=self.count - 2 {
            for excess in 1..self.low_piles(top_piles) {
                self.add_small_or_even(top_piles, excess);
            }
        }
    }

    /// Adds the tops whose piles are all small, or all within the excess of each other.
    fn add_small_or_even(&mut self, top_piles: usize, excess: i32) {
        let sum = self.level.value + excess;
        let not_small = 2 * self.low_piles(top_piles);
        let even_share = share(sum, top_piles);
        let most = (even_share + excess).max(not_small);
        for largest in even_share..=most.min(self.level.ceiling[0]) {
            // Each pile of a top is at least the excess, or else fewer piles would do.
            let least = if largest < not_small {
                excess
            } else {
                excess.max(largest - excess + 1)
            };
            self.add_partitions(Piles::of([largest]), top_piles - 1, sum - largest, least);
        }
    }

    /// Adds every way to follow `piles` with `more` piles that hold `sum` matches.
    /// None of them is larger than those before it, or smaller than `least`.
    fn add_partitions(&mut self, piles: Piles, more: usize, sum: i32, least: i32) {
        let Some(later) = more.checked_sub(1) else {
            if sum == 0 {
                self.small_excess.push(piles);
            }
            return;
        };
        let most = piles.smallest().min(sum - later as i32 * least);
        for size in least.max(share(sum, more))..=most {
            self.add_partitions(piles.with(size), later, sum - size, least);
        }
    }
}

/// The least that the largest of `count` piles can be, if they hold `sum` matches.
fn share(sum: i32, count: usize) -> i32 {
    let count = count as i32;
    (sum + count - 1) / count
}
