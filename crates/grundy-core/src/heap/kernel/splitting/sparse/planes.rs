//! The ranks that some parts give to a row of sums.
//!
//! A *plane* is a vector with a byte for each sum, which holds eight ranks of that sum's set.
//! Eight planes make one *word* of the sets.
//!
//! To xor a partner's rank with a part's is to change its plane, and its bit in the plane. The
//! first is one operation. The second moves bits within bytes, which takes several. So the parts
//! are grouped by how they move the bits, and that is done once for a whole group.

use fearless_simd::prelude::{Bytes, Select, Simd, SimdBase};

use super::space::Space;
use super::tape::{ROW, Tape};
use crate::heap::Values;

pub(super) const PLANES_PER_WORD: usize = 8;

/// One word of the set of each sum of a row.
pub(super) type Words = [u64; ROW];

/// The groups, by the last three bits of their ranks. Neighbours differ in one bit, and the last
/// is 0. So flipping that bit after each group moves every group's bits as it needs.
const GROUPS: [(usize, Flip); 8] = [
    (4, Flip::of(1)),
    (5, Flip::of(2)),
    (7, Flip::of(1)),
    (6, Flip::of(4)),
    (2, Flip::of(1)),
    (3, Flip::of(2)),
    (1, Flip::of(1)),
    (0, Flip::NONE),
];

/// The vector operations that one part takes, for this many planes.
pub(in super::super) fn operations_per_part(planes: usize) -> usize {
    3 * planes + 7 * planes.div_ceil(PLANES_PER_WORD)
}

/// Heaps to be tried as parts.
#[derive(Default)]
pub(super) struct Parts {
    groups: [Vec<Part>; 8],
}

#[derive(Clone, Copy)]
struct Part {
    heap: usize,
    /// In each byte, since a vector is filled with a word more quickly than with a byte.
    plane: u32,
}

impl Parts {
    pub(super) fn new(heaps: &[usize], values: &Values, space: Space) -> Self {
        let mut parts = Self {
            groups: std::array::from_fn(|_| Vec::with_capacity(heaps.len() / 4)),
        };
        for &heap in heaps {
            parts.push(heap, space.rank(values.get(heap) as u16));
        }
        parts
    }

    pub(super) fn push(&mut self, heap: usize, rank: u16) {
        let plane = u32::from_ne_bytes([(rank / 8) as u8; 4]);
        self.groups[usize::from(rank % 8)].push(Part { heap, plane });
    }

    /// Removes the earliest part in the group of `rank`.
    pub(super) fn remove_first(&mut self, rank: u16) {
        self.groups[usize::from(rank % 8)].remove(0);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.groups.iter().all(Vec::is_empty)
    }

    pub(super) fn len(&self) -> usize {
        self.groups.iter().map(Vec::len).sum()
    }
}

/// One word of the sets, of which the first `planes` planes are computed.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub index: usize,
    pub planes: usize,
}

impl Word {
    /// The words that `planes` planes lie in.
    pub(super) fn all(planes: usize) -> impl Iterator<Item = Self> {
        (0..planes.div_ceil(PLANES_PER_WORD)).map(move |index| Self {
            index,
            planes: PLANES_PER_WORD.min(planes - PLANES_PER_WORD * index),
        })
    }
}

/// The splits of a row of sums, each into one of `parts` and a common partner.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub tape: &'a Tape,
    pub parts: &'a Parts,
    pub first_sum: usize,
}

impl Row<'_> {
    /// Adds the ranks of the splits to one word of their sums' sets.
    #[inline(never)]
    pub(super) fn add_to<S: Simd>(self, simd: S, word: Word, sets: &mut Words) {
        if self.parts.is_empty() {
            return;
        }
        // With a constant number of planes, they stay in registers.
        simd.vectorize(
            #[inline(always)]
            || match word.planes {
                ..=2 => self.add_planes::<S, 2, 2>(simd, word.index, sets),
                3 => self.add_planes::<S, 3, 2>(simd, word.index, sets),
                4 => self.add_planes::<S, 4, 2>(simd, word.index, sets),
                5..=6 => self.add_planes::<S, 6, 1>(simd, word.index, sets),
                _ => self.add_planes::<S, 8, 1>(simd, word.index, sets),
            },
        );
    }

    /// Up to `ABREAST` vectors of sums share the work of fetching each part.
    #[inline(always)]
    fn add_planes<S: Simd, const PLANES: usize, const ABREAST: usize>(
        self,
        simd: S,
        word: usize,
        sets: &mut Words,
    ) {
        let width = S::u8s::LEN;
        let abreast = ABREAST.min(ROW / width);
        let none = S::u8s::splat(simd, 0);
        let first_plane = S::u8s::splat(simd, (PLANES_PER_WORD * word) as u8);
        for (step, sets) in sets.chunks_exact_mut(abreast * width).enumerate() {
            let first_sum = self.first_sum + step * abreast * width;
            let earlier = self.tape.up_to(first_sum + abreast * width);
            let mut vectors = [[none; PLANES_PER_WORD]; ABREAST];
            for (group, flip) in GROUPS {
                for part in &self.parts.groups[group] {
                    let partners = earlier.of(part.heap, abreast * width);
                    let change = S::u32s::splat(simd, part.plane).bitcast::<S::u8s>() ^ first_plane;
                    for (vector, planes) in vectors[..abreast].iter_mut().enumerate() {
                        let lanes = vector * width..(vector + 1) * width;
                        let bits = S::u8s::from_slice(simd, &partners.bits[lanes.clone()]);
                        let targets = S::u8s::from_slice(simd, &partners.planes[lanes]) ^ change;
                        for (target, plane) in planes[..PLANES].iter_mut().enumerate() {
                            let is_target = targets.simd_eq(S::u8s::splat(simd, target as u8));
                            *plane |= is_target.select(bits, none);
                        }
                    }
                }
                for planes in &mut vectors[..abreast] {
                    for plane in &mut planes[..PLANES] {
                        *plane = flip.apply(simd, *plane);
                    }
                }
            }
            for (planes, sets) in vectors.into_iter().zip(sets.chunks_exact_mut(width)) {
                add_transposed(simd, planes, sets);
            }
        }
    }
}

/// Xoring each rank of a plane with 0, 1, 2 or 4.
#[derive(Clone, Copy)]
struct Flip {
    bit: u32,
    /// The places of the ranks without that bit.
    lower_ranks: u16,
}

impl Flip {
    const NONE: Self = Self {
        bit: 0,
        lower_ranks: u16::MAX,
    };

    const fn of(bit: u32) -> Self {
        Self {
            bit,
            lower_ranks: u16::MAX / ((1 << bit) + 1),
        }
    }

    #[inline(always)]
    fn apply<S: Simd>(self, simd: S, plane: S::u8s) -> S::u8s {
        let lower_ranks = S::u16s::splat(simd, self.lower_ranks);
        let plane: S::u16s = plane.bitcast();
        ((plane & lower_ranks) << self.bit | (plane >> self.bit) & lower_ranks).bitcast()
    }
}

/// Adds to each sum's word its byte of each plane, the first as the least.
#[inline(always)]
fn add_transposed<S: Simd>(simd: S, mut planes: [S::u8s; PLANES_PER_WORD], sets: &mut [u64]) {
    // Three perfect shuffles of all bytes move the plane's number from the top of a byte's
    // address to its bottom.
    for _ in 0..3 {
        let before = planes;
        for pair in 0..4 {
            (planes[2 * pair], planes[2 * pair + 1]) = before[pair].interleave(before[pair + 4]);
        }
    }
    for (sets, bytes) in sets.chunks_exact_mut(S::u64s::LEN).zip(planes) {
        let mut words: S::u64s = bytes.bitcast();
        if cfg!(target_endian = "big") {
            words = S::u64s::from_fn(simd, |lane| words[lane].swap_bytes());
        }
        (S::u64s::from_slice(simd, sets) | words).store_slice(sets);
    }
}
