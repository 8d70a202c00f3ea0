//! Completing tops to candidates, by a depth-first walk that adds one low pile at a time.
//!
//! A partial position is dropped if it has a move to the value v that takes enough matches
//! to burn the piles still to come as well. Every completion has that move too.

use super::level::Level;
use super::piles::{Piles, Sizes, is_legal};
use super::subsets::{Kept, Subsets};
use super::tops::Tops;

/// Visits the candidates of `count` piles that have one of `tops`. `subsets` is working space.
pub(in crate::matchnim) fn for_each_candidate<L: Level>(
    tops: &Tops<L::Size>,
    count: usize,
    level: &L,
    subsets: &mut Subsets<L::Size>,
    visit: &mut Visit<L>,
) -> Result<(), L::Halt> {
    let mut walk = Walk {
        count,
        level,
        subsets,
        visit,
    };
    walk.complete(tops)
}

type Visit<'a, L> = dyn FnMut(Piles<<L as Level>::Size>) -> Result<(), <L as Level>::Halt> + 'a;

/// How far a move to an ordinary position of sum v rules out sizes for the next pile.
enum RuledOut<S> {
    Nothing,
    /// From the size that was tried to just below this one.
    Below(S),
    /// From the size that was tried on.
    AllLarger,
}

struct Walk<'a, 'visit, L: Level> {
    /// The number of piles in a candidate.
    count: usize,
    level: &'a L,
    /// Those of the piles that have been added.
    subsets: &'a mut Subsets<L::Size>,
    visit: &'a mut Visit<'visit, L>,
}

impl<L: Level> Walk<'_, '_, L> {
    fn complete(&mut self, tops: &Tops<L::Size>) -> Result<(), L::Halt> {
        self.subsets.clear();
        for &size in tops.fixed.sizes() {
            self.subsets.push(size, self.level.value());
        }
        let mut sizes = tops.smallest;
        sizes.most = self.level.capped(sizes.most, tops.fixed.count());
        while let Some(size) = self.next_pile(sizes)? {
            let low = Sizes {
                least: 1.into(),
                most: size,
            };
            self.descend(tops.fixed, size, low)?;
            sizes.least = size + 1;
        }
        Ok(())
    }

    /// Adds a pile of `size` to `before`, and then low piles with sizes in `low`.
    ///
    /// Those are added in ascending order, since small piles rule out the most.
    fn descend(
        &mut self,
        before: Piles<L::Size>,
        size: L::Size,
        low: Sizes<L::Size>,
    ) -> Result<(), L::Halt> {
        self.level.spend()?;
        let piles = before.with(size);
        let to_come = self.count - piles.count();
        if self.level.reaches_value(&piles, to_come)? {
            return Ok(());
        }
        if to_come == 0 {
            if self.level.wants(&piles) {
                (self.visit)(piles)?;
            }
            return Ok(());
        }
        // In the end, the next pile will stand just before the smaller piles that are here.
        let smaller = piles.sizes().iter().filter(|&&pile| pile < low.most);
        let place = self.count - 1 - smaller.count();
        let mut sizes = low;
        sizes.most = self.level.capped(sizes.most, place);

        self.subsets.push(size, self.level.value());
        while let Some(next) = self.next_pile(sizes)? {
            self.descend(piles, next, Sizes { least: next, ..low })?;
            sizes.least = next + 1;
        }
        self.subsets.pop();
        Ok(())
    }

    /// The least of `sizes` for a next pile that brings no ordinary option of sum v.
    fn next_pile(&self, sizes: Sizes<L::Size>) -> Result<Option<L::Size>, L::Halt> {
        let mut size = sizes.least;
        while size <= sizes.most {
            match self.any_rules_out(size)? {
                RuledOut::Nothing => return Ok(Some(size)),
                RuledOut::Below(next) => size = next,
                RuledOut::AllLarger => break,
            }
        }
        Ok(None)
    }

    #[inline]
    fn any_rules_out(&self, size: L::Size) -> Result<RuledOut<L::Size>, L::Halt> {
        for kept in self.subsets.all() {
            match self.rules_out(kept, size)? {
                RuledOut::Nothing => {}
                some => return Ok(some),
            }
        }
        Ok(RuledOut::Nothing)
    }

    /// Whether a next pile of `size` brings an ordinary option of sum v that keeps `kept`.
    #[inline]
    fn rules_out(&self, kept: &Kept<L::Size>, size: L::Size) -> Result<RuledOut<L::Size>, L::Halt> {
        let piles = || self.subsets.piles(kept);
        let lacking = self.level.value() - kept.sum;
        // The piles of a whole candidate that are neither in `kept` nor the new one.
        let others = self.count as i32 - kept.count - 1;
        if size > lacking {
            // The new pile is cut. Any larger one could be cut to the same size.
            let is_option = is_legal(size - lacking, others);
            if !is_option || self.level.is_exception(piles(), [lacking, 0.into()])? {
                return Ok(RuledOut::Nothing);
            }
            return Ok(RuledOut::AllLarger);
        }
        // The new pile is kept, and another is cut.
        let left = lacking - size;
        let is_option = is_legal(kept.largest_other - left, others - 1);
        if !is_option || self.level.is_exception(piles(), [size, left])? {
            return Ok(RuledOut::Nothing);
        }
        // That works for every larger size up to `lacking`. It can only lead to an
        // exception at a size that some exception has.
        let end = lacking + 1;
        let special = self.level.special_size_above(piles(), size)?;
        Ok(RuledOut::Below(special.map_or(end, |size| size.min(end))))
    }
}
