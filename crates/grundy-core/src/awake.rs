//! Keeping a pool's threads awake between short parallel steps.
//!
//! Rayon puts an idle thread to sleep. Some solvers alternate short parallel steps
//! with serial ones, and waking a thread takes longer than such a step.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How long a thread looks for work before it may sleep again.
/// The bound also rules out a deadlock.
const PATIENCE: Duration = Duration::from_millis(2);

/// While this lives, the other threads of the current pool keep looking for work.
pub struct Awake {
    done: Arc<AtomicBool>,
}

impl Awake {
    /// Wakes the other threads of the pool that the caller runs in.
    pub fn start() -> Self {
        let done = Arc::new(AtomicBool::new(false));
        let guard = Self { done: done.clone() };
        let caller = rayon::current_thread_index();
        rayon::spawn_broadcast(move |thread| {
            if Some(thread.index()) != caller {
                look_for_work(&done);
            }
        });
        guard
    }
}

impl Drop for Awake {
    fn drop(&mut self) {
        self.done.store(true, Ordering::Relaxed);
    }
}

fn look_for_work(done: &AtomicBool) {
    let mut last_work = Instant::now();
    while !done.load(Ordering::Relaxed) && last_work.elapsed() < PATIENCE {
        match rayon::yield_now() {
            Some(rayon::Yield::Executed) => last_work = Instant::now(),
            _ => std::thread::yield_now(),
        }
    }
}
