//! Work that does not grow with a position, such as compiling its moves.
//!
//! It is left out of the time of a rehearsal. With it, small positions would all take alike, and
//! seem to show that a large one does too.

use std::cell::Cell;
use std::time::{Duration, Instant};

thread_local! {
    static OVERHEAD: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Does `work`, whose time says nothing about the size of a search.
pub fn as_overhead<T>(work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    OVERHEAD.set(OVERHEAD.get() + started.elapsed());
    result
}

/// All that this thread has spent on overhead.
pub(super) fn so_far() -> Duration {
    OVERHEAD.get()
}
