//! The positions that could have value v: those whose options of sum v are all exceptions.
//!
//! A position's *top* is its fewest largest piles that hold more than v matches. The tops
//! follow from the exceptions of sum v; the lower piles are then added one at a time.
//! `docs/matchnim.md` proves that no position is missed.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::listing::MAX_PILES;
use crate::Context;

/// Non-empty piles, descending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Piles {
    count: usize,
    sizes: [i32; MAX_PILES],
}

impl Piles {
    fn of(sizes: impl IntoIterator<Item = i32>) -> Self {
        sizes.into_iter().fold(Self::default(), Self::with)
    }

    fn with(mut self, size: i32) -> Self {
        if size > 0 {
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

    fn without(mut self, place: usize) -> Self {
        self.sizes.copy_within(place + 1.., place);
        self.sizes[MAX_PILES - 1] = 0;
        self.count -= 1;
        self
    }

    fn sizes(&self) -> &[i32] {
        &self.sizes[..self.count]
    }

    pub(super) fn sum(&self) -> i32 {
        self.sizes.iter().sum()
    }

    pub(super) fn widened(&self) -> Vec<u64> {
        self.sizes().iter().map(|&size| size as u64).collect()
    }

    /// A bit for each pile. An option shares all but one of its piles, and so of its bits.
    fn signature(&self) -> u64 {
        let runs = self.sizes().chunk_by(|a, b| a == b);
        runs.fold(0, |bits, run| {
            bits | ((1u64 << run.len()) - 1).rotate_left((scramble(run[0]) >> 58) as u32)
        })
    }

    /// Whether a move leads to `target` with enough matches taken to burn `spare` more piles.
    fn moves_to(&self, target: &Self, spare: usize) -> bool {
        let (mut lacking, mut largest_spare) = (0, 0);
        let mut mine = self.sizes().iter().copied().peekable();
        for &size in target.sizes() {
            while let Some(skipped) = mine.next_if(|&pile| pile > size) {
                largest_spare = largest_spare.max(skipped);
            }
            if mine.next_if_eq(&size).is_none() {
                if lacking > 0 {
                    return false;
                }
                lacking = size;
            }
        }
        let largest_spare = largest_spare.max(mine.next().unwrap_or(0));
        let burned = (self.count + spare) as i32 - target.count as i32;
        // If no pile is lacking, emptying a spare pile is cheapest: cutting one to a kept
        // size frees only a pile of that size, which takes fewer matches.
        let burned = if lacking > 0 { burned } else { burned - 1 };
        largest_spare - lacking >= burned.max(1)
    }
}

/// Adding these up gives a multiset a hash that does not depend on order. An empty pile adds 0.
fn scramble(size: i32) -> u64 {
    let mixed = (size as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// A top whose last pile is still to be chosen from a range.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Start {
    fixed: Piles,
    last: (i32, i32),
}

/// What is known while value v is being handed out.
pub(super) struct Level<'a> {
    value: i32,
    ceiling: &'a [i32],
    /// The exceptions of sum v.
    exceptions: Vec<Piles>,
    /// The same by hash; a hit is always confirmed.
    by_hash: FxHashMap<u64, smallvec::SmallVec<[u32; 2]>>,
    /// Every size of pile in them, ascending.
    special: Vec<i32>,
    /// The exceptions given value v so far, and their signatures.
    valued: Vec<Piles>,
    signatures: Vec<u64>,
}

impl<'a> Level<'a> {
    pub(super) fn new(value: i32, ceiling: &'a [i32], exceptions: Vec<Piles>) -> Self {
        let mut by_hash: FxHashMap<u64, smallvec::SmallVec<[u32; 2]>> = FxHashMap::default();
        for (index, piles) in exceptions.iter().enumerate() {
            let hash = piles
                .sizes()
                .iter()
                .fold(0, |hash: u64, &size| hash.wrapping_add(scramble(size)));
            by_hash.entry(hash).or_default().push(index as u32);
        }
        let special = exceptions
            .iter()
            .flat_map(Piles::sizes)
            .copied()
            .sorted_unstable()
            .dedup()
            .collect();
        Self {
            value,
            ceiling,
            exceptions,
            by_hash,
            special,
            valued: Vec::new(),
            signatures: Vec::new(),
        }
    }

    pub(super) fn give_value(&mut self, piles: Piles) {
        self.signatures.push(piles.signature());
        self.valued.push(piles);
    }

    /// Whether `piles`, with `spare` piles more, has an option among the exceptions of value v.
    pub(super) fn reaches_value(&self, piles: &Piles, spare: usize) -> bool {
        let absent = !piles.signature();
        self.signatures
            .iter()
            .zip(&self.valued)
            .any(|(signature, target)| {
                let lacking = signature & absent;
                lacking & lacking.wrapping_sub(1) == 0 && piles.moves_to(target, spare)
            })
    }

    fn is_exception(&self, hash: u64, piles: impl Fn() -> Piles) -> bool {
        let hits = self.by_hash.get(&hash);
        hits.is_some_and(|hits| {
            hits.iter()
                .any(|&index| self.exceptions[index as usize] == piles())
        })
    }

    /// The tops that a candidate of `count` piles can have, each once.
    pub(super) fn starts(&self, count: usize) -> Vec<Start> {
        let mut tops = Vec::new();
        let mut starts = Vec::new();
        for exception in self
            .exceptions
            .iter()
            .filter(|exception| exception.count <= count)
        {
            // The top's excess pays for burning the rest: its last pile is cut, to `left`.
            let least = exception.count - 1;
            for (fixed, left) in [
                (exception.without(least), exception.sizes[least]),
                (*exception, 0),
            ] {
                if fixed.count < count {
                    let burned = (count - fixed.count - 1) as i32;
                    starts.push(Start {
                        fixed,
                        last: (left + burned.max(1), fixed.sizes[fixed.count - 1]),
                    });
                }
            }
            self.tops_that_keep_low_piles(exception, count, &mut tops);
        }
        self.tops_without_options(count, &mut tops);
        tops.sort_unstable();
        tops.dedup();
        starts.extend(tops.iter().map(|top| {
            let last = top.sizes[top.count - 1];
            Start {
                fixed: top.without(top.count - 1),
                last: (last, last),
            }
        }));
        starts.retain(|start| {
            start.last.0 <= start.last.1
                && start
                    .fixed
                    .sizes()
                    .iter()
                    .zip(self.ceiling)
                    .all(|(a, b)| a <= b)
        });
        starts
    }

    /// Tops with too small an excess, from which keeping some low piles and cutting the largest gives `exception`.
    fn tops_that_keep_low_piles(&self, exception: &Piles, count: usize, tops: &mut Vec<Piles>) {
        let cuts = (0..exception.count).dedup_by(|&a, &b| exception.sizes[a] == exception.sizes[b]);
        let cuts = cuts
            .map(|place| (exception.without(place), exception.sizes[place]))
            .chain([(*exception, 0)]);
        for (mut rest, mut merged) in cuts.filter(|(rest, _)| rest.count < count) {
            for kept in 1..=rest.count {
                let low = rest.sizes[rest.count - 1];
                rest = rest.without(rest.count - 1);
                merged += low;
                let burned = (count - rest.count - 1) as i32;
                // More than one low pile is kept only if all are tiny.
                if kept > 1 && low >= burned {
                    break;
                }
                let excesses = (1..burned).filter(|excess| merged + excess >= rest.sizes[0]);
                let found = excesses.map(|excess| rest.with(merged + excess));
                tops.extend(found.filter(|top| top.sum() - top.sizes[top.count - 1] <= self.value));
            }
        }
    }

    /// Tops with too small an excess whose piles are all nearly equal, or all small.
    fn tops_without_options(&self, count: usize, tops: &mut Vec<Piles>) {
        for size in 1..count - 1 {
            let burned = (count - size) as i32;
            for excess in 1..burned {
                let total = self.value + excess;
                let even = (total + size as i32 - 1) / size as i32;
                for largest in even..=(even + excess).max(2 * burned).min(self.ceiling[0]) {
                    let least = if largest < 2 * burned {
                        excess
                    } else {
                        largest - excess + 1
                    };
                    partitions(
                        Piles::of([largest]),
                        size,
                        total - largest,
                        least.max(excess),
                        tops,
                    );
                }
            }
        }
    }
}

/// Every way to bring `piles` to `count` piles with `total` more matches, no new pile below `least`.
fn partitions(piles: Piles, count: usize, total: i32, least: i32, out: &mut Vec<Piles>) {
    let Some(later) = (count - piles.count).checked_sub(1) else {
        out.extend((total == 0).then_some(piles));
        return;
    };
    let most = piles.sizes[piles.count - 1].min(total - later as i32 * least);
    for size in least.max((total + later as i32) / (later as i32 + 1))..=most {
        partitions(piles.with(size), count, total - size, least, out);
    }
}

/// Piles that a move could keep, with at most v matches.
#[derive(Clone, Copy, Default)]
struct Kept {
    hash: u64,
    sum: i32,
    /// The largest pile that is not kept: the best one to cut.
    outside: i32,
    count: i32,
    /// The places of the kept piles, in the order of adding.
    places: u32,
}

/// Scratch space for completing tops.
#[derive(Default)]
pub(super) struct Walk {
    added: Vec<i32>,
    /// For each number of piles added, the ways to keep some of them.
    kept: [Vec<Kept>; MAX_PILES],
    found: Vec<Piles>,
}

impl Walk {
    /// The candidates of `count` piles that begin with `start`. Ends early if the run is stopped.
    pub(super) fn complete(
        &mut self,
        level: &Level,
        start: &Start,
        count: usize,
        context: &Context,
    ) -> Vec<Piles> {
        self.added.clear();
        self.kept[0].clear();
        self.kept[0].push(Kept::default());
        for &size in start.fixed.sizes() {
            self.add(size, level.value);
        }
        let (mut next, most) = (
            start.last.0,
            start.last.1.min(level.ceiling[start.fixed.count]),
        );
        while let Some(last) = self.next_pile(level, count, next, most) {
            self.descend(level, count, start.fixed, last, (1, last), context);
            next = last + 1;
        }
        std::mem::take(&mut self.found)
    }

    /// Adds `size`, then the low piles, ascending within `low`: small piles rule out the most.
    fn descend(
        &mut self,
        level: &Level,
        count: usize,
        before: Piles,
        size: i32,
        low: (i32, i32),
        context: &Context,
    ) {
        let piles = before.with(size);
        if level.reaches_value(&piles, count - piles.count) || context.spend(16).is_err() {
            return;
        }
        if piles.count == count {
            if piles
                .sizes()
                .iter()
                .zip(level.ceiling)
                .all(|(pile, most)| pile <= most)
            {
                self.found.push(piles);
            }
            return;
        }
        self.add(size, level.value);
        let top = piles
            .sizes()
            .iter()
            .take_while(|&&pile| pile >= low.1)
            .count();
        let most = low
            .1
            .min(level.ceiling[(count - 1).min(count - 1 + top - piles.count)]);
        let mut next = low.0;
        while let Some(pile) = self.next_pile(level, count, next, most) {
            self.descend(level, count, piles, pile, (pile, low.1), context);
            next = pile + 1;
        }
        self.added.pop();
    }

    fn add(&mut self, size: i32, value: i32) {
        let depth = self.added.len();
        let (done, rest) = self.kept.split_at_mut(depth + 1);
        let (before, after) = (&done[depth], &mut rest[0]);
        // Of equal piles, a later one is kept only with the one before.
        let twin = if self.added.last() == Some(&size) {
            1 << (depth - 1)
        } else {
            0
        };
        after.clear();
        let hash = scramble(size);
        let growing = before
            .iter()
            .filter(|kept| kept.places & twin == twin && kept.sum + size <= value);
        after.extend(growing.map(|kept| Kept {
            hash: kept.hash.wrapping_add(hash),
            sum: kept.sum + size,
            outside: kept.outside,
            count: kept.count + 1,
            places: kept.places | 1 << depth,
        }));
        after.extend(before.iter().map(|kept| Kept {
            outside: kept.outside.max(size),
            ..*kept
        }));
        self.added.push(size);
    }

    /// The least pile from `size` to `most` that brings no ordinary option of sum v.
    fn next_pile(&self, level: &Level, count: usize, mut size: i32, most: i32) -> Option<i32> {
        'sizes: while size <= most {
            for kept in &self.kept[self.added.len()] {
                let (lacking, burned) = (level.value - kept.sum, count as i32 - kept.count - 1);
                let is_exception = |one: i32, other: i32| {
                    let hash = kept
                        .hash
                        .wrapping_add(scramble(one))
                        .wrapping_add(scramble(other));
                    let sizes = || {
                        self.added
                            .iter()
                            .enumerate()
                            .filter(|(place, _)| kept.places >> place & 1 == 1)
                    };
                    level.is_exception(hash, || {
                        Piles::of(sizes().map(|(_, &size)| size))
                            .with(one)
                            .with(other)
                    })
                };
                let left = lacking - size;
                if left < 0 {
                    // Cut the new pile. Any larger one could be cut the same way.
                    if -left >= burned.max(1) && !is_exception(lacking, 0) {
                        return None;
                    }
                } else if kept.outside - left >= (burned - 1).max(1) && !is_exception(size, left) {
                    // Keep the new pile and cut another. That works for every size up to
                    // `lacking`, and gives an exception only at a size that exceptions have.
                    let special = level
                        .special
                        .get(level.special.partition_point(|&pile| pile <= size));
                    size = special.map_or(lacking + 1, |&pile| pile.min(lacking + 1));
                    continue 'sizes;
                }
            }
            return Some(size);
        }
        None
    }
}
