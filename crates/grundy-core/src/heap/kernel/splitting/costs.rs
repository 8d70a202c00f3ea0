//! What the next heap costs by either method, in nanoseconds.
//!
//! The constants were fitted to the games of `scripts/bench heaps`, with AVX2 on a processor of about 3.3 GHz.

use fearless_simd::prelude::{Simd, SimdBase};
use fearless_simd::{Level, dispatch};

use super::census::Census;
use super::splits::Splits;
use super::{dense, sparse};

/// The cost of one vector operation.
const OPERATION: f64 = 0.08;
/// The cost of marking the value of one split.
const MARK: f64 = 0.5;
/// The cost of a heap in the dense method, beside its splits.
const DENSE_HEAP: f64 = 80.0;
/// The marks that the hits of sifting cost as much as, for each value that is kept track of.
const MARKS_PER_VALUE: f64 = 9.0;
/// The operations that sift one vector of splits, beside those for its tables.
const SIFT_OPERATIONS: f64 = 20.0;
const TABLE_OPERATIONS: f64 = 8.0;
/// The cost of a heap in the sparse method, beside its parts.
const SPARSE_HEAP: f64 = 8.0;
/// The witnesses that are needed, for each plane.
const WITNESSES_PER_PLANE: f64 = 30.0;
/// The heaps whose work is lost when a heap turns out to be rare.
const HEAPS_LOST: f64 = 100.0;
/// The cost of starting again after that, for each rare heap.
const RESTART: f64 = 10.0;
/// The operations that scan one vector of splits for a witness.
const SCAN_OPERATIONS: f64 = 12.0;

/// The vectors that the costs are reckoned for.
#[derive(Clone, Copy)]
pub(super) struct Vectors {
    bytes: usize,
    sifting_limit: usize,
}

impl Vectors {
    /// Work is counted for these, which are AVX2's, so that it is the same on any processor.
    pub(super) const TYPICAL: Self = Self {
        bytes: 32,
        sifting_limit: 2816,
    };

    pub(super) fn of(level: Level) -> Self {
        fn of<S: Simd>(simd: S) -> Vectors {
            Vectors {
                bytes: S::u8s::LEN,
                sifting_limit: dense::sifting_limit(simd),
            }
        }
        dispatch!(level, simd => of(simd))
    }

    /// The cost of some operations on one vector, for each of its bytes.
    fn per_byte(self, operations: f64) -> f64 {
        OPERATION * operations / self.bytes as f64
    }
}

pub(super) fn dense(census: &Census, vectors: Vectors) -> f64 {
    let splits = census.heaps as f64 / 2.0;
    let limit = dense::limit_for(census.largest);
    let marked = match limit <= vectors.sifting_limit {
        true => splits.min(MARKS_PER_VALUE * limit as f64),
        false => splits,
    };
    let tables = limit.div_ceil(8 * vectors.bytes) as f64;
    let sifting = vectors.per_byte(SIFT_OPERATIONS + TABLE_OPERATIONS * tables);
    DENSE_HEAP + MARK * marked + sifting * (splits - marked)
}

/// It is infinite if the method cannot be used.
pub(super) fn sparse(census: &Census, splits: &Splits, vectors: Vectors) -> f64 {
    let Some(planes) = census.planes() else {
        return f64::INFINITY;
    };
    let rare_heaps = census.rare_heaps.len() as f64;
    let parts = rare_heaps + WITNESSES_PER_PLANE * planes as f64;
    let each_part = vectors.per_byte(sparse::operations_per_part(planes) as f64);
    let common_heap = SPARSE_HEAP + each_part * parts;

    // To show that a heap is rare, all its splits are scanned.
    let all_splits = (splits.takes.len() * census.heaps) as f64 / 2.0;
    let restart = RESTART * rare_heaps * (1 + splits.spread()) as f64;
    let rare_heap =
        HEAPS_LOST * common_heap + restart + vectors.per_byte(SCAN_OPERATIONS) * all_splits;
    common_heap + rare_heap / census.expected_gap() as f64
}
