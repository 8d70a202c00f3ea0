//! Work without the GIL, while Python's thread listens for Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use grundy::Stop;
use grundy::bindings::STACK;
use pyo3::exceptions::PyRuntimeError;
use pyo3::{PyResult, Python};

const TICK: Duration = Duration::from_millis(50);

/// Runs `work` on a thread of its own, and meanwhile calls `tick` now and then.
///
/// Ctrl-C, or an exception from `tick`, requests `stop`. The work then has `grace` to end, before
/// the exception is raised without it.
pub fn watch<T: Send + 'static>(
    py: Python<'_>,
    stop: &Stop,
    grace: Duration,
    work: impl FnOnce() -> T + Send + 'static,
    mut tick: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    let receiver = Mutex::new(receiver);
    let wait = |time: Duration| py.detach(|| lock(&receiver).recv_timeout(time));
    std::thread::Builder::new()
        .stack_size(STACK)
        .spawn(move || drop(sender.send(work())))?;
    loop {
        match wait(TICK) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                let message = "grundy has met a fault of its own; please report it";
                return Err(PyRuntimeError::new_err(message));
            }
        }
        if let Err(raised) = py.check_signals().and_then(|()| tick()) {
            stop.request();
            drop(wait(grace));
            return Err(raised);
        }
    }
}

/// No lock here guards anything that a panic could leave half done.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
