//! The far splits of a whole block, on the bitmaps: one load tries one part for every heap.
//!
//! The result has a *row* for each value, with a bit for each heap that has a split of that
//! value. A heap whose bit is set is *served*, and a full row needs no more loads.

use fearless_simd::prelude::{Bytes, Simd, SimdBase};
use fearless_simd::{u8x32, u64x4};
use itertools::iproduct;
use smallvec::SmallVec;

use super::history::{History, Part, Place};
use super::lanes::{LANES, Lanes};
use super::rare_heaps::{PARTS_PER_PASS, RareHeaps};
use super::splits::Splits;
use super::tactics::Tactics;

/// The witnesses that are tried between two looks at whether every heap is served.
const PARTS_PER_LOOK: usize = 32;
/// The values that are tried together, so that they share the work of reading a place.
const ABREAST: usize = 4;
/// The bytes in one load.
const VECTOR_BYTES: usize = LANES / 8;
/// The even lanes of one word.
const EVEN_LANES: u64 = 0x5555_5555_5555_5555;

/// One thread's share of the rare heaps: every `count`-th pass, from the pass `index` on.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub index: usize,
    pub count: usize,
}

impl Share {
    pub(super) const WHOLE: Self = Self { index: 0, count: 1 };
}

/// A union of 256-bit vectors that are each shifted down by a few bits.
///
/// Vector instructions shift each word on its own. The bits that cross into the word below
/// are gathered apart, so that they are moved there only once.
#[derive(Clone, Copy)]
struct ShiftedUnion<S: Simd> {
    within: u64x4<S>,
    carried: u64x4<S>,
}

impl<S: Simd> ShiftedUnion<S> {
    #[inline(always)]
    fn new(unshifted: u64x4<S>) -> Self {
        Self {
            within: unshifted,
            carried: u64x4::splat(unshifted.simd, 0),
        }
    }

    /// `bits` must be from 1 to 63.
    #[inline(always)]
    fn add(&mut self, vector: u64x4<S>, bits: u32) {
        self.within |= vector >> bits;
        self.carried |= vector << (64 - bits);
    }

    #[inline(always)]
    fn finish(self) -> u64x4<S> {
        self.within | self.carried.shift_elements_left::<1>(0)
    }
}

/// The far splits of one block.
pub(super) struct Far<'a> {
    splits: &'a Splits,
    history: &'a History,
    rare: &'a RareHeaps,
    witnesses: &'a [Vec<Part>],
    /// The block's first heap.
    first: usize,
}

impl<'a> Far<'a> {
    /// `None` if the tactics are not to use the bitmaps.
    pub(super) fn new(
        splits: &'a Splits,
        history: &'a History,
        tactics: &'a Tactics,
        first: usize,
    ) -> Option<Self> {
        Some(Self {
            splits,
            history,
            rare: tactics.rare()?,
            witnesses: tactics.witnesses(),
            first,
        })
    }

    /// How many rare heaps are tried on the bitmaps.
    pub(super) fn rare_parts(&self) -> usize {
        self.rare.parts.len()
    }

    /// Adds to the rows of the common values all that a share of the rare heaps gives.
    /// Returns the loads that it took.
    #[inline(always)]
    pub(super) fn try_rare_heaps<S: Simd>(
        &self,
        simd: S,
        share: Share,
        rows: &mut [Lanes],
    ) -> usize {
        let mut places = [Place::default(); PARTS_PER_PASS];
        let mut loads = 0;
        let is_common = |&value: &usize| self.decided_lanes(value) != 0;
        let mut open: Vec<usize> = (0..rows.len()).filter(is_common).collect();
        let passes = self.rare.parts.chunks(PARTS_PER_PASS);
        for parts in passes.skip(share.index).step_by(share.count) {
            let places = self.places(parts, &mut places);
            let mut groups: SmallVec<[&[Place]; 8]> = SmallVec::new();
            groups.extend(places.chunk_by(|a, b| a.bits == b.bits));
            loads += parts.len() * open.len();
            for values in open.chunks(ABREAST) {
                // A short last chunk is filled up with its last value.
                let padded = std::array::from_fn(|place| values[place.min(values.len() - 1)]);
                for (&value, sums) in values.iter().zip(self.try_groups(simd, padded, &groups)) {
                    self.serve(simd, sums, &mut rows[value]);
                }
            }
            open.retain(|&value| !self.is_full(&rows[value], 0));
        }
        loads
    }

    /// Seeks a split for each heap and value that the rare heaps do not decide. `rows` are
    /// those of the values from `first_value` on. Returns the loads that it took.
    #[inline(always)]
    pub(super) fn try_witnesses<S: Simd>(
        &self,
        simd: S,
        first_value: usize,
        rows: &mut [Lanes],
    ) -> usize {
        let mut places = [Place::default(); PARTS_PER_LOOK];
        let mut loads = 0;
        let witnesses = self.witnesses.iter().enumerate().skip(first_value);
        for (row, (value, witnesses)) in rows.iter_mut().zip(witnesses) {
            let decided = self.decided_lanes(value);
            for parts in witnesses.chunks(PARTS_PER_LOOK) {
                let sums = self.try_places(simd, value, self.places(parts, &mut places));
                self.serve(simd, sums, row);
                loads += parts.len();
                if self.is_full(row, decided) {
                    break;
                }
            }
        }
        loads
    }

    /// Adds the splits with a rare heap beyond the bitmaps' window, one by one.
    pub(super) fn try_distant_heaps(&self, values: &[u16], rows: &mut [Lanes]) {
        for &part in self.rare.distant() {
            for (&taken, lane) in iproduct!(&self.splits.takes, 0..self.splits.block()) {
                let partner = (self.first + lane - taken).saturating_sub(part);
                let is_far = 0 < partner && partner < self.first;
                let is_move = partner != part || !self.splits.unequal;
                if is_far
                    && is_move
                    && let Some(row) = rows.get_mut(usize::from(values[part] ^ values[partner]))
                {
                    row[lane / 64] |= 1 << (lane % 64);
                }
            }
        }
    }

    /// The least sum that a heap of the block can leave. It has the first bit of a load.
    #[inline(always)]
    fn first_sum(&self) -> usize {
        self.first - self.splits.most_taken()
    }

    /// The lanes of each word for which the rare heaps decide `value`: all, none, or every
    /// second one.
    #[inline(always)]
    fn decided_lanes(&self, value: usize) -> u64 {
        if self.splits.has_false_hits(value) {
            return 0;
        }
        let mut lanes = 0;
        for parity in 0..2 {
            if self.rare.decides(value, self.first_sum() + parity) {
                lanes |= EVEN_LANES << parity;
            }
        }
        lanes
    }

    /// Whether `row` has every heap of the block, but for the `ignored` lanes of each word.
    #[inline(always)]
    fn is_full(&self, row: &Lanes, ignored: u64) -> bool {
        let [first, second, third, last] = *row;
        let past_block = u64::MAX << (self.splits.block() - (LANES - 64));
        let in_every_word = first & second & third & (last | past_block);
        in_every_word | ignored == u64::MAX
    }

    /// The places of the partners of `parts`, written into `buffer`.
    #[inline(always)]
    fn places<'p>(&self, parts: &[Part], buffer: &'p mut [Place]) -> &'p [Place] {
        let sum = self.first_sum();
        for (place, &part) in buffer.iter_mut().zip(parts) {
            *place = self.history.place(part, sum);
        }
        &buffer[..parts.len()]
    }

    /// The sums that have a split of `value` with one of the parts at `places`.
    #[inline(always)]
    fn try_places<S: Simd>(&self, simd: S, value: usize, places: &[Place]) -> ShiftedUnion<S> {
        let bitmaps = self.history.bytes();
        let mut sums = ShiftedUnion::new(u64x4::splat(simd, 0));
        for place in places {
            sums.add(load_partners(simd, bitmaps, place, value), place.bits);
        }
        sums
    }

    /// Like [`Self::try_places`], for several values. The places of a group all need the
    /// same shift, so it is done once for them all.
    #[inline(always)]
    fn try_groups<S: Simd>(
        &self,
        simd: S,
        values: [usize; ABREAST],
        groups: &[&[Place]],
    ) -> [ShiftedUnion<S>; ABREAST] {
        let bitmaps = self.history.bytes();
        let none = u64x4::splat(simd, 0);
        let mut sums = [ShiftedUnion::new(none); ABREAST];
        for group in groups {
            let mut unshifted = [none; ABREAST];
            for place in *group {
                for (partners, &value) in unshifted.iter_mut().zip(&values) {
                    *partners |= load_partners(simd, bitmaps, place, value);
                }
            }
            for (sums, partners) in sums.iter_mut().zip(unshifted) {
                sums.add(partners, group[0].bits);
            }
        }
        sums
    }

    /// Adds to `row` the heaps that can leave one of `sums`.
    #[inline(always)]
    fn serve<S: Simd>(&self, simd: S, sums: ShiftedUnion<S>, row: &mut Lanes) {
        let sums = sums.finish();
        // The sums are in line with the heaps for the move that takes the most.
        let mut heaps = ShiftedUnion::new(sums | u64x4::from_slice(simd, row));
        let takes = &self.splits.takes;
        for taken in &takes[..takes.len() - 1] {
            heaps.add(sums, (self.splits.most_taken() - taken) as u32);
        }
        heaps.finish().store_slice(row);
    }
}

/// The partners that make a split of `value` with the part at `place`, not yet shifted.
#[inline(always)]
fn load_partners<S: Simd>(simd: S, bitmaps: &[u8], place: &Place, value: usize) -> u64x4<S> {
    let start = place.byte_for(value);
    // After this one comparison, the compiler drops the checks on both ends of the slice.
    let last_start = bitmaps.len().checked_sub(VECTOR_BYTES);
    assert!(start <= last_start.expect("a page is longer than a vector"));
    u8x32::from_slice(simd, &bitmaps[start..][..VECTOR_BYTES]).bitcast()
}
