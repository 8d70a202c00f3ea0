//! Winning moves in sums of heaps, however large a period lets them be.

use std::ops::Range;

use super::period::Period;
use super::{Code, HeapMove, HeapRule, Heaps};
use crate::{Context, Error, Result};

impl Heaps {
    /// The place of a heap and a move in it that wins the sum, whose heaps must be known.
    pub fn winning_move(
        &self,
        heaps: &[u64],
        context: &Context,
    ) -> Result<Option<(usize, HeapMove)>> {
        let total = self.sum(heaps);
        let Some(place) = heaps
            .iter()
            .position(|&heap| self.value(heap) ^ total < self.value(heap))
        else {
            return Ok(None);
        };
        let heap = heaps[place];
        let mut left = self.leave(heap, self.value(heap) ^ total, context)?.ok_or_else(|| {
            Error::limit(format!(
                "a winning move in the heap of {heap} exists, but lies outside the splits that are searched"
            ))
        })?;
        left.retain(|&part| part > 0);
        left.sort_unstable();
        Ok(Some((place, HeapMove { heap, left })))
    }

    pub fn sum(&self, heaps: &[u64]) -> u64 {
        heaps.iter().fold(0, |sum, &heap| sum ^ self.value(heap))
    }

    /// What a move from `heap` to the value `target` leaves.
    fn leave(&self, heap: u64, target: u64, context: &Context) -> Result<Option<Vec<u64>>> {
        let period = self.proof().map(|proof| proof.period);
        let mut found = None;
        match (self.rule(), period) {
            (HeapRule::Code(code), _) => {
                found = self
                    .leave_by_code(code, heap, target, period, context)
                    .transpose()?
            }
            (HeapRule::AllBut(set), Some(period)) => {
                let allowed =
                    |rest: &u64| *rest < heap && set.binary_search(&(heap - rest)).is_err();
                let mut rests = (0..period.end())
                    .chain(self.heaps_near(target, period))
                    .filter(allowed);
                found = rests
                    .find(|&rest| self.value(rest) == target)
                    .map(|rest| vec![rest]);
            }
            (rule, _) => rule.for_each_move(heap, context, &mut |left| {
                if found.is_none() && self.sum(left) == target {
                    found = Some(left.to_vec());
                }
                context.spend(1)
            })?,
        }
        Ok(found)
    }

    fn leave_by_code(
        &self,
        code: &Code,
        heap: u64,
        target: u64,
        period: Option<Period>,
        context: &Context,
    ) -> Option<Result<Vec<u64>>> {
        let rests = |heaps: u32| {
            code.takes(heaps)
                .into_iter()
                .filter_map(move |taken| heap.checked_sub(taken as u64))
        };
        let hit = |left: &[u64]| {
            context
                .spend(1)
                .map(|()| (self.sum(left) == target).then(|| left.to_vec()))
                .transpose()
        };
        let near = period
            .filter(|period| period.saltus > 0)
            .map_or(0..0, |period| self.heaps_near(target, period));
        let spread = near.end - near.start;
        // Without a saltus, whole periods can be moved from the smaller parts to the largest.
        let small = period.map_or(heap, |period| period.end() + spread);
        let pairs = |rest: u64| (1..=small.min(rest / 2)).map(move |part| (part, rest - part));
        // With one, two nearly equal parts nearly cancel, and the third has about the value sought.
        let halves = |rest: u64| {
            (1..=rest / 2)
                .rev()
                .take(spread as usize)
                .map(move |part| (part, rest - part))
        };
        let thirds = |rest: u64| (1..=small.min(rest / 3)).map(move |part| (part, rest - part));
        let wanted = |rest: u64| {
            near.clone()
                .filter(move |&part| 0 < part && part < rest)
                .map(move |part| (part, rest - part))
        };
        None.or_else(|| rests(0).filter(|&rest| rest == 0).find_map(|_| hit(&[])))
            .or_else(|| {
                rests(1)
                    .filter(|&rest| rest > 0)
                    .find_map(|rest| hit(&[rest]))
            })
            .or_else(|| {
                rests(2)
                    .flat_map(|rest| pairs(rest).chain(halves(rest)))
                    .find_map(|(a, b)| hit(&[a, b]))
            })
            .or_else(|| {
                rests(3)
                    .flat_map(wanted)
                    .find_map(|(c, rest)| halves(rest).find_map(|(a, b)| hit(&[a, b, c])))
            })
            .or_else(|| {
                rests(3)
                    .flat_map(thirds)
                    .find_map(|(a, rest)| pairs(rest).find_map(|(b, c)| hit(&[a, b, c])))
            })
    }

    /// Heaps that include every periodic one whose value is within a few saltuses of `target`.
    fn heaps_near(&self, target: u64, period: Period) -> Range<u64> {
        let largest = (0..period.end())
            .map(|heap| self.value(heap))
            .max()
            .unwrap_or(0);
        let margin = 4 * (largest + period.saltus);
        let heap_at = |value: u64| (value / period.saltus).saturating_mul(period.period);
        heap_at(target.saturating_sub(margin))
            ..heap_at(target.saturating_add(margin)).saturating_add(period.end())
    }
}
