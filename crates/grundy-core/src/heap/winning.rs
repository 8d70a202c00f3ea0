//! Winning moves in sums of heaps, however large a period lets them be.
//!
//! As in Nim, the winner moves in a heap whose value has the top bit of the sum's value,
//! to the value that makes the sum 0. A heap of 10^18 has too many moves to try them
//! all, so the period is used to tell which few can give that value.

use std::ops::Range;

use super::code::Code;
use super::heaps::Heaps;
use super::moves::HeapMove;
use super::period::Period;
use super::rule::HeapRule;
use crate::{Context, Error, Result};

impl Heaps {
    /// A move that wins the sum of `heaps`, after the place of the heap that it is made in.
    /// `None` if the sum loses. The heaps must be [known](Self::knows).
    pub fn winning_move(
        &self,
        heaps: &[u64],
        context: &Context,
    ) -> Result<Option<(usize, HeapMove)>> {
        let total = self.sum(heaps);
        let can_win = |&heap: &u64| self.value(heap) ^ total < self.value(heap);
        let Some(place) = heaps.iter().position(can_win) else {
            return Ok(None);
        };
        let heap = heaps[place];
        let search = MoveSearch {
            heaps: self,
            heap,
            target: self.value(heap) ^ total,
            context,
        };
        let Some(mut left) = search.run()? else {
            return Err(Error::limit(format!(
                "a winning move in the heap of {heap} exists, \
                 but lies outside the splits that are searched"
            )));
        };
        left.retain(|&part| part > 0);
        left.sort_unstable();
        Ok(Some((place, HeapMove { heap, left })))
    }
}

/// The search for a move from one heap to one value. It finds the heaps that the move leaves.
struct MoveSearch<'a> {
    heaps: &'a Heaps,
    heap: u64,
    target: u64,
    context: &'a Context,
}

impl MoveSearch<'_> {
    fn run(&self) -> Result<Option<Vec<u64>>> {
        let period = self.heaps.proof().map(|proof| proof.period);
        match (self.heaps.rule(), period) {
            (HeapRule::Code(code), _) => self.by_code(code, period),
            (HeapRule::AllBut(excluded), Some(period)) => Ok(self.all_but(excluded, period)),
            (rule, _) => self.among_all_moves(rule),
        }
    }

    fn among_all_moves(&self, rule: &HeapRule) -> Result<Option<Vec<u64>>> {
        let mut found = None;
        rule.for_each_move(self.heap, self.context, &mut |left| {
            if found.is_none() && self.heaps.sum(left) == self.target {
                found = Some(left.to_vec());
            }
            self.context.spend(1)
        })?;
        Ok(found)
    }

    /// The values climb, so the target's heaps lie before the period or in one short range.
    fn all_but(&self, excluded: &[u64], period: Period) -> Option<Vec<u64>> {
        let is_allowed = |taken: u64| excluded.binary_search(&taken).is_err();
        let rest = (0..period.end())
            .chain(self.near_target(period))
            .filter(|&rest| rest < self.heap && is_allowed(self.heap - rest))
            .find(|&rest| self.heaps.value(rest) == self.target)?;
        Some(vec![rest])
    }

    /// Tries the moves that leave the fewest heaps first.
    fn by_code(&self, code: &Code, period: Option<Period>) -> Result<Option<Vec<u64>>> {
        let splits = self.likely_splits(period);
        let rests = |heaps: u32| {
            let takes = code.takes(heaps).into_iter();
            takes.filter_map(|taken| self.heap.checked_sub(taken as u64))
        };
        self.first_hit(rests(0).filter(|&rest| rest == 0).map(|_| []))
            .or_else(|| self.first_hit(rests(1).filter(|&rest| rest > 0).map(|rest| [rest])))
            .or_else(|| self.first_hit(rests(2).flat_map(|rest| splits.pairs(rest))))
            .or_else(|| self.first_hit(rests(3).flat_map(|rest| splits.cancelling_triples(rest))))
            .or_else(|| self.first_hit(rests(3).flat_map(|rest| splits.lopsided_triples(rest))))
            .transpose()
    }

    /// The first of `options` that has the target value, or the error that ends the run.
    fn first_hit<const PARTS: usize>(
        &self,
        mut options: impl Iterator<Item = [u64; PARTS]>,
    ) -> Option<Result<Vec<u64>>> {
        options.find_map(|left| match self.context.spend(1) {
            Ok(()) => (self.heaps.sum(&left) == self.target).then(|| Ok(left.to_vec())),
            Err(error) => Some(Err(error)),
        })
    }

    fn likely_splits(&self, period: Option<Period>) -> LikelySplits {
        let near_target = match period {
            Some(period) if period.saltus > 0 => self.near_target(period),
            _ => 0..0,
        };
        let spread = near_target.end - near_target.start;
        LikelySplits {
            most_small: period.map_or(self.heap, |period| period.end() + spread),
            spread,
            near_target,
        }
    }

    /// A range with every periodic heap whose value is within a few saltuses of the target.
    fn near_target(&self, period: Period) -> Range<u64> {
        let early_values = (0..period.end()).map(|heap| self.heaps.value(heap));
        let margin = 4 * (early_values.max().unwrap_or(0) + period.saltus);
        let heap_at = |value: u64| (value / period.saltus).saturating_mul(period.period);
        let low = heap_at(self.target.saturating_sub(margin));
        let high = heap_at(self.target.saturating_add(margin));
        low..high.saturating_add(period.end())
    }
}

/// The splits that are worth trying.
///
/// Without a saltus, whole periods can be moved from the smaller parts to the largest,
/// so *lopsided* splits give every value that any split does. With a saltus, two nearly
/// equal parts have nearly equal values, which nearly cancel.
struct LikelySplits {
    /// The most that the smaller parts of a lopsided split have.
    most_small: u64,
    /// How many nearly equal splits of a sum to try. It is 0 without a saltus.
    spread: u64,
    /// The heaps with about the target value. There are none without a saltus.
    near_target: Range<u64>,
}

impl LikelySplits {
    fn pairs(&self, sum: u64) -> impl Iterator<Item = [u64; 2]> {
        self.lopsided_pairs(sum).chain(self.cancelling_pairs(sum))
    }

    fn lopsided_pairs(&self, sum: u64) -> impl Iterator<Item = [u64; 2]> {
        (1..=self.most_small.min(sum / 2)).map(move |part| [part, sum - part])
    }

    fn cancelling_pairs(&self, sum: u64) -> impl Iterator<Item = [u64; 2]> {
        let halves = (1..=sum / 2).rev().take(self.spread as usize);
        halves.map(move |part| [part, sum - part])
    }

    fn lopsided_triples(&self, sum: u64) -> impl Iterator<Item = [u64; 3]> {
        let smallest = 1..=self.most_small.min(sum / 3);
        smallest.flat_map(move |a| self.lopsided_pairs(sum - a).map(move |[b, c]| [a, b, c]))
    }

    /// One part has about the target value, and the other two nearly cancel.
    fn cancelling_triples(&self, sum: u64) -> impl Iterator<Item = [u64; 3]> {
        let near = self.near_target.start.max(1)..self.near_target.end.min(sum);
        near.flat_map(move |c| self.cancelling_pairs(sum - c).map(move |[a, b]| [a, b, c]))
    }
}
