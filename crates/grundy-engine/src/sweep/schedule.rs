//! Handing out the tiles of some slices to threads, each when its options have their values.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::time::{Duration, Instant};

use super::tiling::{Dependence, Tiling};

/// A tile usually comes sooner than a sleeping thread could be woken.
const SPIN: Duration = Duration::from_millis(2);
const NAP: Duration = Duration::from_micros(200);

/// The least and the greatest value of the first axis, and then of the second.
pub(super) type Tile = [i64; 4];

/// It has a line of the cache to itself.
#[derive(Default)]
#[repr(align(128))]
struct Counter(AtomicI64);

pub(super) struct Schedule {
    tiling: Tiling,
    slices: Range<i64>,
    /// The chunks or tiles that have been handed out.
    taken: Counter,
    /// For a chunk, at its number modulo their number: the tiles up to its latest finished one,
    /// with all of earlier chunks. For shared slices, the first has all finished tiles.
    ///
    /// Chunks end in order, so no more are under way than there are threads. With one counter more,
    /// none is taken over while the next chunk may still wait on it.
    finished: Vec<Counter>,
    is_called_off: AtomicBool,
}

impl Schedule {
    pub fn new(tiling: Tiling, slices: Range<i64>) -> Self {
        Self {
            finished: (0..=tiling.threads).map(|_| Counter::default()).collect(),
            tiling,
            slices,
            taken: Counter::default(),
            is_called_off: AtomicBool::new(false),
        }
    }

    /// Does one thread's share of the tiles. If that fails, the other threads stop too.
    pub fn work<Failure>(
        &self,
        mut run: impl FnMut(Tile) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut alarm = Alarm(Some(&self.is_called_off));
        match self.tiling.dependence {
            Dependence::Diagonal => self.follow_chunks(&mut run)?,
            Dependence::Slices => self.share_slices(&mut run)?,
        }
        alarm.0 = None;
        Ok(())
    }

    /// The first slice of a chunk. The first chunks of threads are short, so that they all start
    /// early, and share the first slices even if those are far slower than the rest.
    fn start_of(&self, chunk: i64) -> i64 {
        let longest = self.tiling.chunk;
        let short = if self.tiling.threads > 1 {
            chunk.min(longest)
        } else {
            0
        };
        self.slices.start + short * (short + 1) / 2 + (chunk - short) * longest
    }

    /// None if the chunk is past the last slice.
    fn tile(&self, chunk: i64, band: i64) -> Option<Tile> {
        let first = self.start_of(chunk);
        let last = self.slices.end.min(self.start_of(chunk + 1)) - 1;
        let [low, high] = self.tiling.band(band);
        (first <= last).then_some([first, last, low, high])
    }

    fn follow_chunks<Failure>(
        &self,
        run: &mut impl FnMut(Tile) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let bands = self.tiling.bands;
        let counter =
            |chunk: i64| &self.finished[chunk.rem_euclid(self.finished.len() as i64) as usize].0;
        loop {
            let chunk = self.taken.0.fetch_add(1, Relaxed);
            for band in 0..bands {
                let tiles = chunk * bands + band + 1;
                match self.tile(chunk, band) {
                    Some(tile) if self.wait_for(counter(chunk - 1), tiles - bands) => run(tile)?,
                    _ => return Ok(()),
                }
                counter(chunk).store(tiles, Release);
            }
        }
    }

    fn share_slices<Failure>(
        &self,
        run: &mut impl FnMut(Tile) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let bands = self.tiling.bands;
        let finished = &self.finished[0].0;
        loop {
            let number = self.taken.0.fetch_add(1, Relaxed);
            let slice = number / bands;
            match self.tile(slice, number % bands) {
                Some(tile) if self.wait_for(finished, slice * bands) => run(tile)?,
                _ => return Ok(()),
            }
            finished.fetch_add(1, Release);
        }
    }

    /// Says false if the work is called off first.
    fn wait_for(&self, counter: &AtomicI64, least: i64) -> bool {
        let mut since = None;
        while !self.is_called_off.load(Relaxed) {
            if counter.load(Acquire) >= least {
                return true;
            }
            if since.get_or_insert_with(Instant::now).elapsed() < SPIN {
                std::thread::yield_now();
            } else {
                std::thread::sleep(NAP);
            }
        }
        false
    }
}

/// Calls the work off if a thread ends by a failure or a panic.
struct Alarm<'a>(Option<&'a AtomicBool>);

impl Drop for Alarm<'_> {
    fn drop(&mut self) {
        if let Some(is_called_off) = self.0 {
            is_called_off.store(true, Relaxed);
        }
    }
}
