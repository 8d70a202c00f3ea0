//! The recent heaps, as partners in splits.

use fearless_simd::prelude::{Select, Simd, SimdBase, SimdNarrow};

use super::space::Space;
use crate::heap::Values;
use crate::heap::values::with_values;

/// The heaps or sums in a row.
pub(super) const ROW: usize = 64;

/// For each heap of a range, the rank of its value as two bytes.
///
/// Only common heaps count as partners. The others are *blank*, and so are heap 0 and
/// the numbers before it, which a large part can call for.
#[derive(Clone, Default)]
pub(super) struct Tape {
    first: isize,
    /// The rank divided by 8.
    planes: Vec<u8>,
    /// The bit that the rank has in that plane. It is 0 for a blank.
    bits: Vec<u8>,
}

/// A tape, as seen from the sums before `end`.
#[derive(Clone, Copy)]
pub(super) struct Earlier<'a> {
    planes: &'a [u8],
    bits: &'a [u8],
    end: usize,
}

impl<'a> Earlier<'a> {
    /// The partners that `part` has in the last `sums` sums.
    #[inline(always)]
    pub(super) fn of(self, part: usize, sums: usize) -> Partners<'a> {
        let start = self.end - sums - part;
        // This one check spares the four of the slices.
        assert!(start < self.bits.len().saturating_sub(sums - 1));
        Partners {
            planes: &self.planes[start..][..sums],
            bits: &self.bits[start..][..sums],
        }
    }
}

/// The bytes of some consecutive heaps.
#[derive(Clone, Copy)]
pub(super) struct Partners<'a> {
    pub planes: &'a [u8],
    pub bits: &'a [u8],
}

impl Tape {
    /// The most bytes for each heap that it must reach back: two, kept for twice as long.
    pub(super) const BYTES_PER_HEAP: usize = 4;

    /// Makes it end where `values` do, and reach back for at least `reach` heaps.
    ///
    /// What it has of the heaps before that end must be right.
    #[inline(always)]
    pub(super) fn cover(&mut self, values: &Values, reach: usize, space: Space) {
        let end = values.len() as isize;
        let first = end - reach as isize;
        if first < self.first || first > self.end() || self.bits.is_empty() {
            // Once it reaches heap 0, it has blanks to spare for the next rare heap.
            let blanks = if first > 0 {
                0
            } else {
                reach / 8 + first.unsigned_abs() + 1
            };
            self.first = if first > 0 {
                first
            } else {
                1 - blanks as isize
            };
            self.planes = vec![0; blanks];
            self.bits = vec![0; blanks];
        }
        self.truncate(values.len());
        let new = self.end() as usize..values.len();
        with_values!(values, values => self.push_values(&values[new], space));
    }

    #[inline(always)]
    fn push_values<T: Copy + Into<u32>>(&mut self, values: &[T], space: Space) {
        // Only a heap's parity counts, and a short counter is vectorised better.
        let mut heap = self.end() as u16;
        let start = self.bits.len();
        self.planes.resize(start + values.len(), 0);
        self.bits.resize(start + values.len(), 0);
        let places = self.planes[start..].iter_mut().zip(&mut self.bits[start..]);
        for ((plane, bit), &value) in places.zip(values) {
            let value = value.into() as u16;
            let rank = space.rank(value);
            *plane = (rank / 8) as u8;
            *bit = u8::from(!space.is_rare(heap.into(), value)) << (rank % 8);
            heap = heap.wrapping_add(1);
        }
    }

    /// Appends a row of common heaps.
    #[inline(always)]
    pub(super) fn push_row<S: Simd>(&mut self, simd: S, ranks: &[u16; ROW]) {
        let width = S::u8s::LEN;
        let mut planes = [0; ROW];
        let mut bits = [0; ROW];
        for first in (0..ROW).step_by(width) {
            let (low, high) = ranks[first..][..width].split_at(width / 2);
            let low = S::u16s::from_slice(simd, low);
            let high = S::u16s::from_slice(simd, high);
            let own_planes = (low >> 3).relaxed_narrow(high >> 3);
            own_planes.store_slice(&mut planes[first..][..width]);
            let places = (low & 7).relaxed_narrow(high & 7);
            bits_at(simd, places).store_slice(&mut bits[first..][..width]);
        }
        self.planes.extend_from_slice(&planes);
        self.bits.extend_from_slice(&bits);
    }

    /// Drops the heaps from `end` on.
    pub(super) fn truncate(&mut self, end: usize) {
        let len = (end as isize - self.first) as usize;
        self.planes.truncate(len);
        self.bits.truncate(len);
    }

    /// May drop all but the last `reach` heaps. It waits until that is worth the move.
    pub(super) fn shorten(&mut self, reach: usize) {
        if self.bits.len() > 2 * reach {
            let dropped = self.bits.len() - reach;
            self.planes.drain(..dropped);
            self.bits.drain(..dropped);
            self.first += dropped as isize;
        }
    }

    /// Lowers the number of each heap `by` so much.
    pub(super) fn renumber(&mut self, by: usize) {
        self.first -= by as isize;
    }

    /// A copy of its last `reach` heaps.
    pub(super) fn tail(&self, reach: usize) -> Self {
        let start = self.bits.len() - reach;
        Self {
            first: self.first + start as isize,
            planes: self.planes[start..].to_vec(),
            bits: self.bits[start..].to_vec(),
        }
    }

    /// Itself, as seen from the sums before `end`.
    #[inline(always)]
    pub(super) fn up_to(&self, end: usize) -> Earlier<'_> {
        Earlier {
            planes: &self.planes[..self.bits.len()],
            bits: &self.bits,
            end: (end as isize - self.first) as usize,
        }
    }

    fn end(&self) -> isize {
        self.first + self.bits.len() as isize
    }
}

/// `1 << place`. Few processors can shift each byte of a vector by its own amount.
#[inline(always)]
fn bits_at<S: Simd>(simd: S, places: S::u8s) -> S::u8s {
    let zero = S::u8s::splat(simd, 0);
    let bits = (places & 1) + 1;
    let bits = (places & 2).simd_eq(zero).select(bits, bits << 2);
    (places & 4).simd_eq(zero).select(bits, bits << 4)
}
