//! The parts that are tried as witnesses for whole rows, learnt from the scans.
//!
//! A rare value that these parts miss at some heap is left to a scan. The part that the scan
//! finds is just what the list lacked, so it joins the list while scans take much of the time.
//! While they take little, the oldest parts leave.

use std::collections::VecDeque;

use super::planes::Parts;
use super::space::Space;
use crate::heap::Values;

/// The largest part that can join.
pub(super) const LAST_WITNESS: usize = 1 << 16;
/// The most parts in a list.
const MOST_WITNESSES: usize = 4096;
/// A list grows if its own work is less than this many times that of the scans. The misses fall
/// exponentially with its length, so the total is least where the scans take about a fifth.
const GROW_BELOW: usize = 4;
/// It shrinks if its work is more than this many times theirs.
const SHRINK_ABOVE: usize = 10;
/// One in this many parts leaves at a time.
const SHARE_THAT_LEAVES: usize = 32;
/// The parts that may join at a time, beside a quarter of the list.
const LEAST_GROWTH: usize = 8;

/// How a list has done. Work is counted in vector operations.
#[derive(Default)]
pub(super) struct Tally {
    pub own_work: usize,
    pub scan_work: usize,
    /// Some of the parts that the scans have found.
    pub found: Vec<usize>,
}

impl Tally {
    pub(super) fn add(&mut self, other: Self) {
        self.own_work += other.own_work;
        self.scan_work += other.scan_work;
        self.found.extend(other.found);
    }
}

/// The list for one word of the sets.
#[derive(Default)]
pub(super) struct Witnesses {
    /// The oldest first.
    heaps: VecDeque<usize>,
    pub parts: Parts,
}

impl Witnesses {
    /// How many parts may join at a time.
    pub(super) fn room(&self) -> usize {
        LEAST_GROWTH + self.heaps.len() / 4
    }

    /// Lets the list grow or shrink. No part from `end` on may join.
    pub(super) fn learn(&mut self, tally: Tally, end: usize, values: &Values, space: Space) {
        let value = |heap: usize| values.get(heap) as u16;
        let leaving = if tally.own_work < GROW_BELOW * tally.scan_work {
            let suits =
                |&part: &usize| part < end.min(LAST_WITNESS) && !space.is_rare(part, value(part));
            for part in tally.found.into_iter().filter(suits).take(self.room()) {
                if !self.heaps.contains(&part) {
                    self.heaps.push_back(part);
                }
            }
            self.heaps.len().saturating_sub(MOST_WITNESSES)
        } else if tally.own_work > SHRINK_ABOVE * tally.scan_work {
            self.heaps.len().div_ceil(SHARE_THAT_LEAVES)
        } else {
            return;
        };
        self.heaps.drain(..leaving);
        self.parts = Parts::new(self.heaps.iter().copied(), values, space);
    }
}
