//! The time that a run has worked.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// Working threads tick far more often than this, so a longer gap means that the process was suspended.
const LONGEST_GAP: Duration = Duration::from_secs(1);
/// A shorter gap is left for the next tick, so that threads seldom write to the clock.
const SHORTEST_GAP: Duration = Duration::from_micros(100);

/// A stopwatch that all threads of a run share. It stands still while the run is suspended or waits for another program.
pub(crate) struct Clock {
    started: Instant,
    /// In nanoseconds since `started`.
    last_tick: AtomicU64,
    /// In nanoseconds.
    worked: AtomicU64,
    /// The threads that are within [`Self::pause`].
    paused: AtomicUsize,
}

impl Clock {
    pub(crate) fn new() -> Self {
        Self {
            started: Instant::now(),
            last_tick: 0.into(),
            worked: 0.into(),
            paused: 0.into(),
        }
    }

    pub(crate) fn tick(&self, now: Instant) {
        let now = now.duration_since(self.started).as_nanos() as u64;
        let last = self.last_tick.load(Ordering::Relaxed);
        let gap = Duration::from_nanos(now.saturating_sub(last));
        // Of the threads that see one gap, only the one that moves the last tick counts it.
        let is_ours = gap >= SHORTEST_GAP
            && self
                .last_tick
                .compare_exchange(last, now, Ordering::Relaxed, Ordering::Relaxed)
                .is_ok();
        if is_ours && gap <= LONGEST_GAP && self.paused.load(Ordering::Relaxed) == 0 {
            self.worked.fetch_add(now - last, Ordering::Relaxed);
        }
    }

    /// As of the last tick.
    #[inline]
    pub(crate) fn seconds(&self) -> f64 {
        self.worked.load(Ordering::Relaxed) as f64 * 1e-9
    }

    pub(crate) fn pause<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.tick(Instant::now());
        self.paused.fetch_add(1, Ordering::Relaxed);
        let result = wait();
        self.tick(Instant::now());
        self.paused.fetch_sub(1, Ordering::Relaxed);
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suspension_and_waiting_are_not_work() {
        let clock = Clock::new();
        let tick_at =
            |milliseconds| clock.tick(clock.started + Duration::from_millis(milliseconds));
        clock.pause(|| ());
        tick_at(1_000_000);
        let before = clock.seconds();
        [1_000_500, 1_001_000, 2_000_000, 2_000_250]
            .into_iter()
            .for_each(tick_at);
        clock.pause(|| tick_at(2_001_000));
        assert!((clock.seconds() - before - 1.25).abs() < 1e-6);
    }
}
