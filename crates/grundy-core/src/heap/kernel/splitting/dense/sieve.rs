//! The set of the values of one sum's splits.
//!
//! The first splits are marked one by one, which finds most values. The set of those still
//! missing is small enough for a few vector registers, so byte shuffles can look up a whole
//! vector of splits in it. Only the *hits* are marked. After each stretch of splits the set is
//! made anew, and the next stretch is twice as long, since hits have become scarcer.

use fearless_simd::prelude::{Simd, SimdBase, SimdMask};
use fearless_simd::{Level, u8x16, u8x64};
use smallvec::SmallVec;

use super::columns::{Aligned, BAND};

/// The vectors of splits that are sifted together, so that each table is loaded once for them.
const ABREAST: usize = 4;
/// The marks that are made for a word of hits, before asking whether it has more.
const MARKS_AT_A_TIME: usize = 4;
/// The bit of a byte that each of the numbers up to 8 stands for.
const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

/// The greatest limit on the values at which sifting is quicker than marking every split.
pub(in super::super) fn sifting_limit<S: Simd>(simd: S) -> usize {
    let most_tables = match S::u8s::LEN {
        _ if !has_byte_shuffle(simd.level()) => 0,
        // AVX-512 has one instruction for a shuffle across the whole vector.
        64 => 24,
        _ => 11,
    };
    most_tables * 8 * S::u8s::LEN
}

fn has_byte_shuffle(level: Level) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return level.as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return cfg!(target_arch = "aarch64") && !level.is_fallback();
}

/// One thread's working space. It shares no pair of cache lines with another's.
#[repr(align(128))]
pub(super) struct Sieve {
    /// A flag for every 16-bit value, so that setting one needs no bounds check.
    flags: Box<[u8; 1 << 16]>,
    /// A bit for each split of a stretch.
    hits: Vec<u64>,
    /// The words of those that have any.
    busy: Vec<usize>,
}

/// One vector of the set of a band's missing values.
#[derive(Clone, Copy)]
struct Table<S: Simd> {
    missing: S::u8s,
    /// The place of its first byte in that set, in every lane.
    first_place: S::u8s,
}

impl Sieve {
    pub(super) fn new() -> Self {
        Self {
            flags: Box::new([0; _]),
            hits: Vec::new(),
            busy: Vec::new(),
        }
    }

    /// Fills `set` with the values of `splits`, as far as it has room for them.
    #[inline(always)]
    pub(super) fn collect<S: Simd>(&mut self, simd: S, splits: Aligned, set: &mut [u64]) {
        let limit = 64 * set.len();
        self.flags[..limit].fill(0);
        let sifted = match limit <= sifting_limit(simd) {
            true => splits.len().saturating_sub(limit),
            false => 0,
        };
        let step = ABREAST * S::u8s::LEN;
        let mut done = splits.len() - sifted / step * step;
        self.mark_all(splits.slice(0..done));
        self.pack(simd, set);
        while done < splits.len() {
            let length = done.next_multiple_of(step);
            let stretch = splits.slice(done..splits.len().min(done + length));
            for (band, found) in set.chunks(BAND / 64).enumerate() {
                let tables = tables(simd, found);
                if !tables.is_empty() {
                    self.sift(simd, stretch, band, &tables);
                    self.mark_hits(stretch);
                }
            }
            self.pack(simd, set);
            done += stretch.len();
        }
    }

    #[inline(always)]
    fn mark_all(&mut self, splits: Aligned) {
        // Each split needs a store of its own, but four can share their loads and their xor.
        let (part_fours, part_rest) = splits.parts.values.as_chunks::<4>();
        let (partner_fours, partner_rest) = splits.partners.values.as_chunks::<4>();
        for (&parts, &partners) in part_fours.iter().zip(partner_fours) {
            let four = bytemuck::cast::<_, u64>(parts) ^ bytemuck::cast::<_, u64>(partners);
            for shift in [0, 16, 32, 48] {
                self.flags[usize::from((four >> shift) as u16)] = 1;
            }
        }
        for (part, partner) in part_rest.iter().zip(partner_rest) {
            self.flags[usize::from(part ^ partner)] = 1;
        }
    }

    #[inline(always)]
    fn pack<S: Simd>(&self, simd: S, set: &mut [u64]) {
        for (word, flags) in set.iter_mut().zip(self.flags.as_chunks().0) {
            *word = u8x64::load_array_ref(simd, flags).simd_eq(1).to_bitmask();
        }
    }

    /// Finds the hits: the `splits` whose value is in one of a band's `tables`.
    #[inline(always)]
    fn sift<S: Simd>(&mut self, simd: S, splits: Aligned, band: usize, tables: &[Table<S>]) {
        let width = S::u8s::LEN;
        let bits = S::u8s::block_splat(u8x16::load_array(simd, BITS));
        let eight = S::u8s::splat(simd, 8);
        let none = S::u8s::splat(simd, 0);
        let own_band = S::u8s::splat(simd, 8 * band as u8);
        let step = ABREAST * width;
        self.hits.resize(splits.len() / 64, 0);
        for (steps, hits) in self.hits.chunks_exact_mut(step / 64).enumerate() {
            let first = steps * step;
            let places = xors(simd, splits.parts.places, splits.partners.places, first);
            let mut bytes = [none; ABREAST];
            for table in tables {
                for (bytes, &places) in bytes.iter_mut().zip(&places) {
                    *bytes |= (table.missing).swizzle_dyn_precise(places ^ table.first_place);
                }
            }
            let rests = xors(simd, splits.parts.rests, splits.partners.rests, first);
            hits.fill(0);
            for vector in 0..ABREAST {
                // A value of another band gets no bit.
                let bit = bits.swizzle_dyn_within_blocks((rests[vector] ^ own_band).min(eight));
                let lanes = (bytes[vector] & bit).simd_ne(none).to_bitmask();
                hits[vector * width / 64] |= lanes << (vector * width % 64);
            }
        }
    }

    /// Hits come at random, so this spends marks to spare branches. A needless mark does no harm.
    #[inline(always)]
    fn mark_hits(&mut self, splits: Aligned) {
        self.busy.resize(self.hits.len() + 1, 0);
        let (busy, flags) = (&mut self.busy[..], &mut *self.flags);
        let mut listed = 0;
        for (word, &hits) in self.hits.iter().enumerate() {
            busy[listed] = word;
            listed += usize::from(hits != 0);
        }
        let parts = splits.parts.values.as_chunks::<64>().0;
        let partners = splits.partners.values.as_chunks::<64>().0;
        for &word in &busy[..listed] {
            let (parts, partners) = (&parts[word], &partners[word]);
            let mut hits = self.hits[word];
            while hits != 0 {
                for _ in 0..MARKS_AT_A_TIME {
                    let split = hits.trailing_zeros() as usize % 64;
                    flags[usize::from(parts[split] ^ partners[split])] = 1;
                    hits &= hits.wrapping_sub(1);
                }
            }
        }
    }
}

/// The tables of a band whose values are `found`, but for those in which none is missing.
#[inline(always)]
fn tables<S: Simd>(simd: S, found: &[u64]) -> SmallVec<[Table<S>; 16]> {
    let mut missing = [0u64; BAND / 64];
    for (missing, found) in missing.iter_mut().zip(found) {
        *missing = (!found).to_le();
    }
    let bytes: &[u8] = bytemuck::cast_slice(&missing);
    let mut tables = SmallVec::new();
    for first_place in (0..8 * found.len()).step_by(S::u8s::LEN) {
        let missing = S::u8s::from_slice(simd, &bytes[first_place..][..S::u8s::LEN]);
        if missing.simd_eq(S::u8s::splat(simd, 0)).any_false() {
            let first_place = S::u8s::splat(simd, first_place as u8);
            tables.push(Table {
                missing,
                first_place,
            });
        }
    }
    tables
}

/// The xors of two columns, from the place `first` on.
#[inline(always)]
fn xors<S: Simd>(simd: S, one: &[u8], other: &[u8], first: usize) -> [S::u8s; ABREAST] {
    let width = S::u8s::LEN;
    let one = &one[first..first + ABREAST * width];
    let other = &other[first..first + ABREAST * width];
    let mut xors = [S::u8s::splat(simd, 0); ABREAST];
    for (vector, xor) in xors.iter_mut().enumerate() {
        *xor = S::u8s::from_slice(simd, &one[vector * width..][..width])
            ^ S::u8s::from_slice(simd, &other[vector * width..][..width]);
    }
    xors
}
