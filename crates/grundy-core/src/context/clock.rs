//! The time that a run has worked.

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

/// Working threads tick far more often than this, so a longer gap means that the
/// process was suspended.
const LONGEST_GAP: Duration = Duration::from_secs(1);
/// A shorter gap is left for the next tick, so that threads seldom write to the clock.
const SHORTEST_GAP: Duration = Duration::from_micros(100);

/// A stopwatch that all threads of a run share.
///
/// It adds up the gaps between ticks, and leaves out those in which the run was
/// suspended or waited for another program.
pub(super) struct Clock {
    started: Instant,
    /// In nanoseconds since `started`.
    last_tick: AtomicU64,
    /// In nanoseconds.
    worked: AtomicU64,
    /// How many threads are within [`Self::pause`].
    paused: AtomicUsize,
}

impl Clock {
    pub(super) fn new() -> Self {
        Self {
            started: Instant::now(),
            last_tick: 0.into(),
            worked: 0.into(),
            paused: 0.into(),
        }
    }

    /// Counts the time since the last tick, if it was work.
    pub(super) fn tick(&self, now: Instant) {
        self.count_gap(now, SHORTEST_GAP..=LONGEST_GAP);
    }

    /// Counts the time since the last tick, if its length is within `counted`.
    /// A shorter gap is left for later, and a longer one is dropped.
    fn count_gap(&self, now: Instant, counted: RangeInclusive<Duration>) {
        let now = now.duration_since(self.started).as_nanos() as u64;
        let last = self.last_tick.load(Relaxed);
        let gap = Duration::from_nanos(now.saturating_sub(last));
        if gap < *counted.start() {
            return;
        }
        // Several threads may see one gap. Only the one that moves `last_tick` counts it.
        let moved = self.last_tick.compare_exchange(last, now, Relaxed, Relaxed);
        if moved.is_ok() && gap <= *counted.end() && self.paused.load(Relaxed) == 0 {
            self.worked.fetch_add(now - last, Relaxed);
        }
    }

    /// Counts the time since the last tick as work, however long it is.
    pub(super) fn tick_after_work(&self, now: Instant) {
        self.count_gap(now, SHORTEST_GAP..=Duration::MAX);
    }

    /// Drops the time since the last tick.
    pub(super) fn skip_to(&self, now: Instant) {
        let now = now.duration_since(self.started).as_nanos() as u64;
        self.last_tick.fetch_max(now, Relaxed);
    }

    /// The seconds worked, as of the last tick.
    #[inline]
    pub(super) fn seconds(&self) -> f64 {
        self.worked.load(Relaxed) as f64 * 1e-9
    }

    /// Stands still while `wait` runs.
    pub(super) fn pause<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.tick(Instant::now());
        self.paused.fetch_add(1, Relaxed);
        let result = wait();
        self.tick(Instant::now());
        self.paused.fetch_sub(1, Relaxed);
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suspension_and_waiting_are_not_work() {
        let clock = Clock::new();
        let tick_at = |millis| clock.tick(clock.started + Duration::from_millis(millis));
        clock.pause(|| ());
        tick_at(1_000_000);
        let before = clock.seconds();
        for millis in [1_000_500, 1_001_000, 2_000_000, 2_000_250] {
            tick_at(millis);
        }
        clock.pause(|| tick_at(2_001_000));
        assert!((clock.seconds() - before - 1.25).abs() < 1e-6);
    }

    #[test]
    fn slow_work_counts_and_idle_time_does_not() {
        let clock = Clock::new();
        let at = |millis| clock.started + Duration::from_millis(millis);
        clock.tick_after_work(at(5000));
        clock.skip_to(at(5900));
        clock.tick(at(6000));
        assert!((clock.seconds() - 5.1).abs() < 1e-6);
    }
}
