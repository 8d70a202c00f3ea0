//! The far splits of a whole block: one load tries one smaller part for every heap.

use fearless_simd::prelude::{Bytes, Simd, SimdBase};
use fearless_simd::{u8x32, u64x4};
use smallvec::SmallVec;

use super::history::{History, Part, Place};
use super::tactics::{Rare, Tactics};
use super::{LANES, Splits};

/// A bit for each heap of a block.
pub(super) type Lanes = [u64; LANES / 64];

/// Witnesses tried between looks at whether every heap is served.
const PARTS_PER_LOOK: usize = 32;
/// Rare heaps that are tried for all values before the next: their lines fit the first cache.
pub(super) const PARTS_PER_PASS: usize = 80;
/// Values that share the work of finding a place.
const ABREAST: usize = 4;

pub(super) struct Far<'a> {
    pub splits: &'a Splits,
    pub history: &'a History,
    pub tactics: &'a Tactics,
    pub rare: &'a Rare,
    /// The block's first heap.
    pub first: usize,
}

/// A union of vectors that were each moved down by some bits.
#[derive(Clone, Copy)]
struct Lowered<S: Simd> {
    within: u64x4<S>,
    /// The bits that belong in the word below.
    carried: u64x4<S>,
}

impl<S: Simd> Lowered<S> {
    #[inline(always)]
    fn new(within: u64x4<S>) -> Self {
        Self {
            within,
            carried: u64x4::splat(within.simd, 0),
        }
    }

    /// `bits` is from 1 to 63.
    #[inline(always)]
    fn add(&mut self, vector: u64x4<S>, bits: u32) {
        self.within |= vector >> bits;
        self.carried |= vector << (64 - bits);
    }

    #[inline(always)]
    fn union(self) -> u64x4<S> {
        self.within | self.carried.shift_elements_left::<1>(0)
    }
}

impl Far<'_> {
    /// The lanes for which the rare heaps decide `value`.
    #[inline(always)]
    fn decided(&self, value: usize) -> u64 {
        let sum = self.first - self.splits.most_taken();
        let lanes = |parity: usize| {
            if self.rare.decides(value, sum + parity) {
                0x5555_5555_5555_5555u64 << parity
            } else {
                0
            }
        };
        // In Grundy's game an equal split is no move, and 0 is the one value that it gives.
        if value == 0 && self.splits.unequal {
            0
        } else {
            lanes(0) | lanes(1)
        }
    }

    /// Whether every heap of the block outside `settled` is in `row`.
    #[inline(always)]
    fn is_served(&self, row: &Lanes, settled: u64) -> bool {
        let [a, b, c, last] = *row;
        let beyond = u64::MAX << (self.splits.block() - 192);
        a & b & c & (last | beyond) | settled == u64::MAX
    }

    /// Fills the rows with all that one of several shares of the rare heaps gives. Returns the loads that it took.
    #[inline(always)]
    pub(super) fn try_rare_heaps<S: Simd>(
        &self,
        simd: S,
        (share, shares): (usize, usize),
        rows: &mut [Lanes],
    ) -> usize {
        let mut places = [Place::default(); PARTS_PER_PASS];
        let mut loads = 0;
        let mut open: Vec<usize> = (0..rows.len())
            .filter(|&value| self.decided(value) != 0)
            .collect();
        for parts in self
            .rare
            .within
            .chunks(PARTS_PER_PASS)
            .skip(share)
            .step_by(shares)
        {
            let places = self.places(parts, &mut places);
            let mut groups: SmallVec<[&[Place]; 8]> = SmallVec::new();
            groups.extend(places.chunk_by(|a, b| a.bits == b.bits));
            loads += parts.len() * open.len();
            for some in open.chunks(ABREAST) {
                let values: [usize; ABREAST] =
                    std::array::from_fn(|place| some[place.min(some.len() - 1)]);
                for (value, found) in some.iter().zip(self.try_groups(simd, values, &groups)) {
                    self.add(simd, found, &mut rows[*value]);
                }
            }
            open.retain(|value| !self.is_served(&rows[*value], 0));
        }
        loads
    }

    /// Seeks a split for each heap and value that the rare heaps do not decide. Returns the loads that it took.
    #[inline(always)]
    pub(super) fn try_witnesses<S: Simd>(
        &self,
        simd: S,
        start: usize,
        rows: &mut [Lanes],
    ) -> usize {
        let mut places = [Place::default(); PARTS_PER_LOOK];
        let mut loads = 0;
        for ((value, row), witnesses) in (start..)
            .zip(rows)
            .zip(self.tactics.witnesses.iter().skip(start))
        {
            let decided = self.decided(value);
            for parts in witnesses.chunks(PARTS_PER_LOOK) {
                let found = self.try_splits(simd, value, self.places(parts, &mut places));
                self.add(simd, found, row);
                loads += parts.len();
                if self.is_served(row, decided) {
                    break;
                }
            }
        }
        loads
    }

    #[inline(always)]
    fn places<'p>(&self, parts: &[Part], places: &'p mut [Place]) -> &'p [Place] {
        let sum = self.first - self.splits.most_taken();
        for (place, &part) in places.iter_mut().zip(parts) {
            *place = self.history.place(part, sum);
        }
        &places[..parts.len()]
    }

    /// The partners at `place` that make a split of `value`.
    #[inline(always)]
    fn partners<S: Simd>(simd: S, bitmaps: &[u8], place: &Place, value: usize) -> u64x4<S> {
        let at = (place.byte ^ History::row_bits(value)) as usize;
        // This one comparison stands for both ends of the slice.
        assert!(
            at <= bitmaps
                .len()
                .checked_sub(32)
                .expect("a page is longer than a vector")
        );
        u8x32::from_slice(simd, &bitmaps[at..][..32]).bitcast()
    }

    /// The sums that have `value` as a split at one of `places`.
    #[inline(always)]
    fn try_splits<S: Simd>(&self, simd: S, value: usize, places: &[Place]) -> Lowered<S> {
        let (bitmaps, mut found) = (self.history.bytes(), Lowered::new(u64x4::splat(simd, 0)));
        for place in places {
            found.add(Self::partners(simd, bitmaps, place, value), place.bits);
        }
        found
    }

    /// The same for several values. The places of a group lie the same bits up, and are shifted once for all.
    #[inline(always)]
    fn try_groups<S: Simd>(
        &self,
        simd: S,
        values: [usize; ABREAST],
        groups: &[&[Place]],
    ) -> [Lowered<S>; ABREAST] {
        let (bitmaps, none) = (self.history.bytes(), u64x4::splat(simd, 0));
        let mut found = [Lowered::new(none); ABREAST];
        for group in groups {
            let mut unshifted = [none; ABREAST];
            for place in *group {
                for (partners, &value) in unshifted.iter_mut().zip(&values) {
                    *partners |= Self::partners(simd, bitmaps, place, value);
                }
            }
            for (found, partners) in found.iter_mut().zip(unshifted) {
                found.add(partners, group[0].bits);
            }
        }
        found
    }

    /// Adds to `row` the heaps that can leave one of `sums`.
    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, sums: Lowered<S>, row: &mut Lanes) {
        let (sums, takes) = (sums.union(), &self.splits.takes);
        let mut heaps = Lowered::new(sums | u64x4::from_slice(simd, row));
        for taken in &takes[..takes.len() - 1] {
            heaps.add(sums, (self.splits.most_taken() - taken) as u32);
        }
        heaps.union().store_slice(row);
    }

    /// Adds the splits with a rare heap beyond the bitmaps' window.
    pub(super) fn reach_distant(&self, values: &[u16], rows: &mut [Lanes]) {
        for &part in &self.rare.heaps[self.rare.within.len()..] {
            for (&taken, lane) in itertools::iproduct!(&self.splits.takes, 0..self.splits.block()) {
                let partner = (self.first + lane - taken).checked_sub(part);
                let partner = partner.filter(|&partner| {
                    0 < partner && partner < self.first && (partner != part || !self.splits.unequal)
                });
                if let Some(row) = partner
                    .and_then(|partner| rows.get_mut(usize::from(values[part] ^ values[partner])))
                {
                    row[lane / 64] |= 1 << (lane % 64);
                }
            }
        }
    }
}
