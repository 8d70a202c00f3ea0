//! Keeping a pool's threads awake between short parallel steps.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How long a thread looks for work before it may sleep again. The bound also rules out a deadlock.
const PATIENCE: Duration = Duration::from_millis(2);

/// While this lives, the other threads of the current pool poll for work. Waking one takes longer than a step.
pub struct Awake(Arc<AtomicBool>);

impl Awake {
    pub fn start() -> Self {
        let (done, caller) = (
            Arc::new(AtomicBool::new(false)),
            rayon::current_thread_index(),
        );
        let guard = Self(done.clone());
        rayon::spawn_broadcast(move |thread| {
            let mut busy = Instant::now();
            while Some(thread.index()) != caller
                && !done.load(Ordering::Relaxed)
                && busy.elapsed() < PATIENCE
            {
                match rayon::yield_now() {
                    Some(rayon::Yield::Executed) => busy = Instant::now(),
                    _ => std::thread::yield_now(),
                }
            }
        });
        guard
    }
}

impl Drop for Awake {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
