//! Cutting a region into tiles, for threads and for the cache.
//!
//! A *slice* has one value of the first axis, and a *chunk* is a few slices. A *band* is a range
//! of the second axis. A *tile* is the part of a chunk that lies in a band.

use super::method::Method;
use super::request::Tuning;
use crate::algebra::Extent;
use crate::region::Region;

/// Less work than this is not worth waking a thread for, in turns of loops.
const LEAST_SHARED_WORK: f64 = 2e6;
/// Nor is a slice worth sharing if it has less, since all threads wait for its end.
const LEAST_SHARED_SLICE: f64 = 5e4;
/// A tile should have this much, so that starting it costs little.
const TILE_WORK: f64 = 2e5;
/// Each thread gets about this many chunks, and this many bands, so that few wait at the ends.
const PARTS_PER_THREAD: i64 = 8;
/// The bytes of running sets that a tile should have along either axis, to stay in a core's cache.
const CACHE: f64 = 256.0 * 1024.0;
/// With this many slices to a chunk, a set that is brought into the cache is well used.
const SLICES_FOR_CACHE: i64 = 16;

/// What a tile must wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dependence {
    /// The tiles of earlier chunks in the same band or an earlier one, and the earlier tiles of its
    /// own chunk. So each thread takes a chunk, and follows the thread before it.
    Diagonal,
    /// All earlier slices, and nothing in its own. So threads share each slice.
    Slices,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tiling {
    pub dependence: Dependence,
    pub threads: usize,
    /// The values of the first axis.
    pub slices: Extent,
    /// The slices of a chunk. It is a power of two.
    pub chunk: i64,
    /// The values of the second axis.
    pub across: Extent,
    pub bands: i64,
}

/// How large a sweep is.
pub(super) struct Load {
    /// The turns of loops in all.
    pub work: f64,
    /// The bytes of the running sets whose lines cross the slices.
    pub shared_bytes: f64,
    /// The bytes of those whose lines run along the second axis, for one slice.
    pub bytes_per_slice: f64,
}

impl Tiling {
    pub fn new(
        region: &Region,
        method: &Method,
        load: &Load,
        threads: usize,
        tuning: Tuning,
    ) -> Self {
        let is_eager = tuning == Tuning::Eager;
        let mut tiling = Self {
            dependence: Dependence::Diagonal,
            threads: if is_eager || load.work >= LEAST_SHARED_WORK {
                threads
            } else {
                1
            },
            slices: region.extent_of_axis(0),
            chunk: 1,
            across: region.extent_of_axis(1),
            bands: 1,
        };
        let slices = length(tiling.slices);
        let slice_work = load.work / slices as f64;
        let steps: Vec<Vec<i64>> = method
            .sets
            .iter()
            .map(|set| region.along_axes(&set.step))
            .collect();
        let has_second_axis = region.width() > 1;
        let for_threads = if tiling.threads > 1 {
            PARTS_PER_THREAD * tiling.threads as i64
        } else {
            1
        };

        if has_second_axis && region.lowers_axis(1, 0) && steps.iter().all(|step| step[1] >= 0) {
            let for_cache = (load.shared_bytes / CACHE) as i64;
            tiling.bands = for_threads.max(for_cache).min(length(tiling.across));
        } else if has_second_axis
            && tiling.threads > 1
            && (is_eager || slice_work >= LEAST_SHARED_SLICE)
            && region.lowers_axis(0, 1)
            && steps.iter().all(|step| step[0] > 0)
        {
            tiling.dependence = Dependence::Slices;
            tiling.bands = for_threads.min(length(tiling.across));
            return tiling;
        }
        if tiling.bands < 2 * tiling.threads as i64 {
            tiling.threads = 1;
        }

        let mut chunk = (TILE_WORK * tiling.bands as f64 / slice_work) as i64;
        if tiling.bands > 1 {
            let for_cache = if load.shared_bytes > 0.0 {
                SLICES_FOR_CACHE
            } else {
                1
            };
            let with_room = (2.0 * CACHE / load.bytes_per_slice) as i64;
            chunk = chunk
                .max(for_cache)
                .min(with_room)
                .min(slices / for_threads);
        }
        tiling.chunk = if is_eager {
            2
        } else {
            1 << chunk.clamp(1, slices).ilog2()
        };
        tiling
    }

    /// The slices whose lines along the second axis one thread has under way at a time.
    pub fn open_slices(&self) -> i64 {
        if self.bands > 1 { self.chunk } else { 1 }
    }

    /// The most slices that are being worked on at a time.
    pub fn slices_under_way(&self) -> i64 {
        self.open_slices() * self.threads as i64
    }

    /// The least and the greatest value of the second axis in a band.
    pub fn band(&self, band: i64) -> [i64; 2] {
        let width = i128::from(length(self.across));
        let start = |band: i64| {
            self.across.low + (width * i128::from(band) / i128::from(self.bands)) as i64
        };
        [start(band), start(band + 1) - 1]
    }
}

fn length(extent: Extent) -> i64 {
    extent.high - extent.low + 1
}
