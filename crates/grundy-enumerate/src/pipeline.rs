//! Parallel work on a stream, with results delivered in order and in bounded memory.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use grundy_core::{Context, Result};

/// A turn usually comes sooner than a sleeping thread could be woken.
const SPIN: Duration = Duration::from_micros(500);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lets the other workers go when one leaves early, even by a panic.
struct Leaving<'a>(&'a AtomicBool);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(true, Ordering::Release);
        }
    }
}

/// Each thread takes an item, lets `work` fill its own buffer, and on its turn lets `deliver` drain it.
///
/// So data is written by the core that made it, and the error returned is the first in order.
pub(crate) fn run<Item, Buffer: Default>(
    context: &Context,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item, &mut Buffer) -> Result<()> + Sync,
    deliver: impl FnMut(&mut Buffer) -> Result<()> + Send,
) -> Result<()> {
    let items = Mutex::new(items.fuse().enumerate());
    let outlet = Mutex::new((deliver, Ok(())));
    let (turn, failed, turned) = (AtomicUsize::new(0), AtomicBool::new(false), Condvar::new());
    let worker = || {
        let _leaving = Leaving(&failed);
        let mut buffer = Buffer::default();
        loop {
            let Some((number, item)) = lock(&items).next() else {
                return;
            };
            let worked = context.poll().and_then(|()| work(item, &mut buffer));
            let waiting =
                || turn.load(Ordering::Acquire) != number && !failed.load(Ordering::Acquire);
            let since = Instant::now();
            while waiting() && since.elapsed() < SPIN {
                std::thread::yield_now();
            }
            let mut guard = lock(&outlet);
            while waiting() {
                guard = turned
                    .wait_timeout(guard, Duration::from_millis(100))
                    .unwrap_or_else(PoisonError::into_inner)
                    .0;
            }
            if failed.load(Ordering::Acquire) {
                return;
            }
            let (deliver, result) = &mut *guard;
            *result = worked.and_then(|()| deliver(&mut buffer));
            failed.store(result.is_err(), Ordering::Release);
            turn.store(number + 1, Ordering::Release);
            turned.notify_all();
        }
    };
    if context.threads() == 1 {
        worker();
    } else {
        context.pool()?.broadcast(|_| worker());
    }
    outlet
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .1
}
