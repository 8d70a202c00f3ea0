//! The time limit, deadlines, and requests to stop.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::resources::Context;
use crate::{Error, ErrorKind, Result, Setting, message, words};

/// How long a stopped run has to end by itself.
/// It may be waiting for input that never comes, or freeing gigabytes.
pub const GRACE: Duration = Duration::from_millis(600);

/// Enough steps that reading the clock costs nothing beside them.
const STEPS_PER_POLL: u64 = 4096;

impl Context {
    /// The same run, for work that must end within `time` and by any earlier deadline.
    pub fn within(self, time: Duration) -> Self {
        let new = Instant::now() + time;
        let deadline = self.deadline.map_or(new, |old| old.min(new));
        Self {
            deadline: Some(deadline),
            ..self
        }
    }

    /// The same run, for work that the time limit must not cut off, such as saving results.
    pub fn with_time_lifted(&self) -> Self {
        Self {
            time_limit: None,
            ..self.clone()
        }
    }

    /// The time limit in seconds, unless it is lifted.
    pub fn allowed_seconds(&self) -> Option<f64> {
        if self.force {
            return None;
        }
        self.time_limit.map(|limit| limit.as_secs_f64())
    }

    /// The seconds that the run has worked, as of its last poll.
    #[inline]
    pub fn spent_seconds(&self) -> f64 {
        self.clock.seconds()
    }

    /// Fails once the run has been asked to stop, or its time is up.
    pub fn poll(&self) -> Result<()> {
        let is_set = |flag: &AtomicBool| flag.load(Ordering::Relaxed);
        if is_set(&self.stop) || self.called_off.as_deref().is_some_and(is_set) {
            return Err(Error::new(ErrorKind::Interrupted, "interrupted"));
        }
        let now = Instant::now();
        self.clock.tick(now);
        if let Some(limit) = self.allowed_seconds()
            && self.spent_seconds() > limit
        {
            let limit = words::duration(limit);
            return Err(Error::limit(message![
                "the time limit of {limit} is used up; ask for less, or add ",
                Setting::Force
            ]));
        }
        if self.deadline.is_some_and(|deadline| now > deadline) {
            return Err(Error::new(ErrorKind::OutOfTime, "out of time"));
        }
        Ok(())
    }

    /// Counts `steps` of work, and [polls](Self::poll) once enough have gathered.
    ///
    /// A step should take some 5 to 500 ns. Steps only decide how often the clock
    /// is read, so they need not be exact.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<()> {
        thread_local!(static UNPOLLED: Cell<u64> = const { Cell::new(0) });
        UNPOLLED.set(UNPOLLED.get().saturating_add(steps));
        if UNPOLLED.get() >= STEPS_PER_POLL {
            // A failure leaves the count high, so that a caller which drops
            // the error meets it again on its next step.
            self.poll()?;
            UNPOLLED.set(0);
        }
        Ok(())
    }

    /// Runs the user's own code. It cannot poll, and its time is counted however long it is.
    pub fn call_user<T>(&self, code: impl FnOnce() -> Result<T>) -> Result<T> {
        self.poll()?;
        let result = code();
        self.clock.tick_after_work(Instant::now());
        result
    }

    /// Takes up the run again after its caller has done other things. That time is not counted.
    pub fn resume(&self) {
        self.clock.skip_to(Instant::now());
    }

    /// Waits for another program, such as the reader of a pipe. That time is not counted.
    pub fn wait<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.clock.pause(wait)
    }
}
