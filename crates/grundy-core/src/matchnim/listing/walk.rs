//! Completing tops to candidates, by a depth-first walk that adds one low pile at a time.
//!
//! A partial position is dropped if it has a move to the value v that takes enough matches
//! to burn the piles still to come as well. Every completion has that move too.

use super::level::Level;
use super::piles::{Piles, Sizes, is_legal};
use super::subsets::{Kept, Subsets};
use super::tops::Tops;
use crate::Context;

/// The [steps](Context::spend) that looking at one position counts as.
pub(super) const STEPS_PER_POSITION: u64 = 16;

/// The candidates of `count` piles that have one of `tops`. `subsets` is working space.
///
/// It ends early if the run is stopped, so the caller must poll.
pub(super) fn candidates(
    tops: &Tops,
    count: usize,
    level: &Level,
    subsets: &mut Subsets,
    context: &Context,
) -> Vec<Piles> {
    let mut walk = Walk {
        count,
        level,
        subsets,
        context,
        found: Vec::new(),
    };
    walk.complete(tops);
    walk.found
}

/// How far a move to an ordinary position of sum v rules out sizes for the next pile.
enum RuledOut {
    /// From the size that was tried to just below this one.
    Below(i32),
    /// From the size that was tried on.
    AllLarger,
}

struct Walk<'a> {
    /// The number of piles in a candidate.
    count: usize,
    level: &'a Level<'a>,
    /// Those of the piles that have been added.
    subsets: &'a mut Subsets,
    context: &'a Context,
    found: Vec<Piles>,
}

impl Walk<'_> {
    fn complete(&mut self, tops: &Tops) {
        self.subsets.clear();
        for &size in tops.fixed.sizes() {
            self.subsets.push(size, self.level.value);
        }
        let mut sizes = tops.smallest;
        sizes.most = sizes.most.min(self.level.ceiling[tops.fixed.count()]);
        while let Some(size) = self.next_pile(sizes) {
            let low = Sizes {
                least: 1,
                most: size,
            };
            self.descend(tops.fixed, size, low);
            sizes.least = size + 1;
        }
    }

    /// Adds a pile of `size` to `before`, and then low piles with sizes in `low`.
    ///
    /// Those are added in ascending order, since small piles rule out the most.
    fn descend(&mut self, before: Piles, size: i32, low: Sizes) {
        let piles = before.with(size);
        let to_come = self.count - piles.count();
        if self.level.reaches_value(&piles, to_come)
            || self.context.spend(STEPS_PER_POSITION).is_err()
        {
            return;
        }
        if to_come == 0 {
            if piles.is_below(self.level.ceiling) {
                self.found.push(piles);
            }
            return;
        }
        // In the end, the next pile will stand just before the smaller piles that are here.
        let smaller = piles.sizes().iter().filter(|&&pile| pile < low.most);
        let place = self.count - 1 - smaller.count();
        let mut sizes = low;
        sizes.most = sizes.most.min(self.level.ceiling[place]);

        self.subsets.push(size, self.level.value);
        while let Some(next) = self.next_pile(sizes) {
            self.descend(piles, next, Sizes { least: next, ..low });
            sizes.least = next + 1;
        }
        self.subsets.pop();
    }

    /// The least of `sizes` for a next pile that brings no ordinary option of sum v.
    fn next_pile(&self, sizes: Sizes) -> Option<i32> {
        let mut size = sizes.least;
        while size <= sizes.most {
            let mut subsets = self.subsets.all().iter();
            match subsets.find_map(|kept| self.rules_out(kept, size)) {
                None => return Some(size),
                Some(RuledOut::Below(next)) => size = next,
                Some(RuledOut::AllLarger) => return None,
            }
        }
        None
    }

    /// Whether a next pile of `size` brings an ordinary option of sum v that keeps `kept`.
    #[inline]
    fn rules_out(&self, kept: &Kept, size: i32) -> Option<RuledOut> {
        let lacking = self.level.value - kept.sum;
        // The piles of a whole candidate that are neither in `kept` nor the new one.
        let others = self.count as i32 - kept.count - 1;
        if size > lacking {
            // The new pile is cut. Any larger one could be cut to the same size.
            let is_option = is_legal(size - lacking, others);
            return (is_option && self.is_ordinary(kept, lacking, 0))
                .then_some(RuledOut::AllLarger);
        }
        // The new pile is kept, and another is cut.
        let left = lacking - size;
        let is_option = is_legal(kept.largest_other - left, others - 1);
        (is_option && self.is_ordinary(kept, size, left)).then(|| {
            // That works for every larger size up to `lacking`. It can only lead to an
            // exception at a size that some exception has.
            let special = self.level.special_size_above(size);
            RuledOut::Below(special.unwrap_or(i32::MAX).min(lacking + 1))
        })
    }

    /// Whether `kept` and two more piles, which bring the sum to v, are an ordinary position.
    #[inline]
    fn is_ordinary(&self, kept: &Kept, one: i32, other: i32) -> bool {
        let hash = kept.hash.with(one).with(other);
        let piles = || self.subsets.piles(kept).with(one).with(other);
        !self.level.is_exception(hash, piles)
    }
}
