//! Who does the work: which instructions, and how many threads.

use fearless_simd::Level;
use rayon::ThreadPool;

use crate::awake::Awake;

#[derive(Clone, Copy)]
pub(super) struct Workers {
    pub level: Level,
    pub threads: Threads,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Threads {
    One,
    /// The pool that the caller runs in.
    Pool,
}

impl Threads {
    /// How many times as fast they are as one, on a batch or a block. That is too short for many.
    pub(super) fn gain(self) -> f64 {
        match self {
            Self::One => 1.0,
            Self::Pool => 1.8,
        }
    }
}

/// Does `work` in `pool`, whose threads stay awake for its short parallel steps.
pub(super) fn in_pool<T: Send>(pool: &ThreadPool, work: impl FnOnce() -> T + Send) -> T {
    pool.install(|| {
        let _awake = Awake::start();
        work()
    })
}
