//! The moves that the guess tries without planes, since their partners are so recent.

use fearless_simd::prelude::{Simd, SimdBase, SimdWiden};
use fearless_simd::{u16x16, u64x4};

/// The heaps in a strip.
pub(super) const STRIP: usize = 16;
const LANES: usize = 4;

/// It gives a heap the rank of the heap some distance before it, xored with a fixed number.
///
/// It reads *codes*. That of a heap is its rank, and for a rare heap also the first bit past all ranks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Source {
    pub distance: usize,
    /// What the earlier heap's code is xored with. If that leaves a rank, it is an option.
    pub change: u64,
}

/// One word of the set of each heap or sum of a strip, in vector registers.
#[derive(Clone, Copy)]
pub(super) struct Strip<S: Simd> {
    simd: S,
    vectors: [u64x4<S>; STRIP / LANES],
}

impl<S: Simd> Strip<S> {
    /// With the first of these `sets`.
    #[inline(always)]
    pub(super) fn new(simd: S, sets: &[u64]) -> Self {
        let vectors = [u64x4::splat(simd, 0); _];
        let mut strip = Self { simd, vectors };
        strip.unite(sets);
        strip
    }

    /// With the codes of common heaps in the place of sets.
    #[inline(always)]
    pub(super) fn of_codes(simd: S, ranks: u16x16<S>) -> Self {
        let (low, high) = ranks.widen();
        let ((first, second), (third, fourth)) = (low.widen(), high.widen());
        let vectors = [first, second, third, fourth];
        Self { simd, vectors }
    }

    /// Adds the first of these `sets` to its own.
    #[inline(always)]
    pub(super) fn unite(&mut self, sets: &[u64]) {
        let sets = sets[..STRIP].as_chunks::<LANES>().0;
        for (vector, sets) in self.vectors.iter_mut().zip(sets) {
            *vector |= u64x4::load_array_ref(self.simd, sets);
        }
    }

    /// Adds the options of `source` that lie in this `word`. The `codes` end where the strip does.
    #[inline(always)]
    pub(super) fn add(&mut self, source: Source, word: usize, codes: &[u64]) {
        let earlier = &codes[..codes.len() - source.distance];
        let earlier: &[u64; STRIP] = earlier.last_chunk().expect("the codes reach back to it");
        let change = u64x4::splat(self.simd, source.change ^ (64 * word as u64));
        for (vector, codes) in self.vectors.iter_mut().zip(earlier.as_chunks().0) {
            let bits = u64x4::load_array_ref(self.simd, codes) ^ change;
            // A vector's own shift is not defined past 63. With AVX2 this is one instruction too.
            *vector |= u64x4::from_fn(
                self.simd,
                #[inline(always)]
                |lane| if bits[lane] < 64 { 1 << bits[lane] } else { 0 },
            );
        }
    }

    /// Overwrites the first of these `sets`.
    #[inline(always)]
    pub(super) fn store(self, sets: &mut [u64]) {
        let sets = sets[..STRIP].as_chunks_mut::<LANES>().0;
        for (vector, sets) in self.vectors.into_iter().zip(sets) {
            vector.store_array(sets);
        }
    }
}
