//! The parts that are tried as witnesses for whole rows, learnt from the scans.
//!
//! A rare value that these parts miss at some heap is left to a scan. The part that the scan
//! finds is just what the list lacked, so it joins the list while scans take much of the time.
//! While they take little, the oldest parts leave.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::planes::Parts;
use super::scan::Split;
use super::space::Space;
use crate::heap::Values;

/// The parts below this can always join. The tape then stays in the cache.
const FIRST_REACH: usize = 1 << 16;
/// No part from this on can join.
const LAST_REACH: usize = 1 << 24;
/// A scan that gets past this part has been looking for one of a few unusual heaps.
const LONG_SCAN: usize = 1 << 13;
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
    /// Some of the splits that the scans have found.
    pub found: Vec<Split>,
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
    heaps: IndexSet<usize, FxBuildHasher>,
    pub parts: Parts,
    /// The largest part that has asked to join.
    last_asked: usize,
}

impl Witnesses {
    /// How many parts may join at a time.
    pub(super) fn room(&self) -> usize {
        LEAST_GROWTH + self.heaps.len() / 4
    }

    /// How far back the tape should reach for it.
    pub(super) fn reach(&self) -> usize {
        FIRST_REACH.max((self.last_asked + 1).next_power_of_two())
    }

    /// Lets the list grow or shrink. No part from `end` on may join.
    pub(super) fn learn(&mut self, tally: Tally, end: usize, values: &Values, space: Space) {
        let value = |heap: usize| values.get(heap) as u16;
        let leaving = if tally.own_work < GROW_BELOW * tally.scan_work {
            let asking = tally
                .found
                .into_iter()
                .map(|split| useful_heap(split, values));
            let suits = |&part: &usize| part < LAST_REACH && !space.is_rare(part, value(part));
            for part in asking.filter(suits).take(self.room()) {
                self.last_asked = self.last_asked.max(part);
                if part < end && self.heaps.insert(part) {
                    self.parts.push(part, space.rank(value(part)));
                }
            }
            self.heaps.len().saturating_sub(MOST_WITNESSES)
        } else if tally.own_work > SHRINK_ABOVE * tally.scan_work {
            self.heaps.len().div_ceil(SHARE_THAT_LEAVES)
        } else {
            return;
        };
        for heap in self.heaps.drain(..leaving) {
            self.parts.remove_first(space.rank(value(heap)));
        }
    }
}

/// The heap of `split` that is more likely to give the same value again.
fn useful_heap(Split { part, partner }: Split, values: &Values) -> usize {
    // Of two values, the larger is mostly the less frequent.
    let is_unusual = part > LONG_SCAN && values.get(partner) > values.get(part);
    if is_unusual && partner < LAST_REACH {
        partner
    } else {
        part
    }
}
