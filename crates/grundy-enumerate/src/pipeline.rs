//! Parallel work on a stream, with results delivered in order and in bounded memory.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use grundy_core::{Context, Result};

/// A turn usually comes sooner than a sleeping thread could be woken.
const SPIN: Duration = Duration::from_micros(500);
/// A thread that panics wakes nobody, so a sleeper looks around this often.
const NAP: Duration = Duration::from_millis(100);

/// Each thread takes an item, lets `work` fill its own buffer, and on its turn
/// lets `deliver` drain it.
///
/// So data is written by the core that made it, and the error returned is the first in order.
pub(crate) fn run<Item, Buffer: Default>(
    context: &Context,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item, &mut Buffer) -> Result<()> + Sync,
    deliver: impl FnMut(&mut Buffer) -> Result<()> + Send,
) -> Result<()> {
    let items = Mutex::new(items.fuse().enumerate());
    let outlet = Mutex::new(Outlet {
        deliver,
        result: Ok(()),
    });
    let queue = Queue::default();
    let worker = || {
        let _leaving = Leaving(&queue);
        let mut buffer = Buffer::default();
        loop {
            let Some((number, item)) = lock(&items).next() else {
                return;
            };
            let worked = context.poll().and_then(|()| work(item, &mut buffer));
            let Some(mut outlet) = queue.wait_for(number, &outlet) else {
                return;
            };
            outlet.result = worked.and_then(|()| (outlet.deliver)(&mut buffer));
            queue.end_turn(number, &outlet.result);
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
        .result
}

/// What only the thread whose turn it is may touch.
struct Outlet<Deliver> {
    deliver: Deliver,
    result: Result<()>,
}

/// Whose turn it is to deliver.
#[derive(Default)]
struct Queue {
    turn: AtomicUsize,
    has_failed: AtomicBool,
    turned: Condvar,
}

impl Queue {
    /// Gives the outlet on the turn of item `number`. None if the run has failed before that.
    fn wait_for<'a, T>(&self, number: usize, outlet: &'a Mutex<T>) -> Option<MutexGuard<'a, T>> {
        let has_failed = || self.has_failed.load(Ordering::Acquire);
        let must_wait = || self.turn.load(Ordering::Acquire) != number && !has_failed();
        let since = Instant::now();
        while must_wait() && since.elapsed() < SPIN {
            std::thread::yield_now();
        }
        let mut guard = lock(outlet);
        while must_wait() {
            let woken = self.turned.wait_timeout(guard, NAP);
            guard = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        (!has_failed()).then_some(guard)
    }

    fn end_turn(&self, number: usize, result: &Result<()>) {
        self.has_failed.store(result.is_err(), Ordering::Release);
        self.turn.store(number + 1, Ordering::Release);
        self.turned.notify_all();
    }
}

/// Lets the other threads go when one panics.
struct Leaving<'a>(&'a Queue);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.has_failed.store(true, Ordering::Release);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
