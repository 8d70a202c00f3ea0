//! Running a command without the GIL, while Python's thread shows progress and listens for Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use grundy::cli::embed::{self, Call, GRACE, Progress, STACK, Watcher};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::{Bound, FromPyObject, PyAny, PyAnyMethods, PyResult, Python};

const TICK: Duration = Duration::from_millis(50);

#[derive(Default)]
struct News {
    /// A unit, the work done and its total.
    stage: Option<(&'static str, u64, Option<u64>)>,
    warnings: Vec<String>,
}

#[derive(Clone, Default)]
struct Board(Arc<Mutex<News>>);

impl Board {
    fn news(&self) -> MutexGuard<'_, News> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Stage(Board, &'static str, Option<u64>);

impl Progress for Stage {
    fn reach(&self, done: u64) {
        self.0.news().stage = Some((self.1, done, self.2));
    }
}

impl Watcher for Board {
    fn stage(&self, unit: &'static str, total: Option<u64>) -> Box<dyn Progress> {
        Box::new(Stage(self.clone(), unit, total))
    }

    fn warn(&self, message: &str) {
        self.news().warnings.push(message.to_owned());
    }
}

/// The Python class of the same name.
#[derive(FromPyObject)]
pub(crate) struct Request<'py> {
    words: Vec<String>,
    rules: Vec<(String, String)>,
    display: Bound<'py, PyAny>,
}

/// Runs `work` on a thread of its own. Meanwhile Python's thread calls `tick`, whose failure sets `stop`, as Ctrl-C does.
pub(crate) fn watch<T: Send + 'static>(
    py: Python<'_>,
    stop: &AtomicBool,
    grace: Duration,
    work: impl FnOnce() -> T + Send + 'static,
    mut tick: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    let receiver = Mutex::new(receiver);
    let wait = |time: Duration| {
        py.detach(|| {
            receiver
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .recv_timeout(time)
        })
    };
    std::thread::Builder::new()
        .stack_size(STACK)
        .spawn(move || drop(sender.send(work())))?;
    loop {
        match wait(TICK) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err(
                    "grundy has met a fault of its own; please report it",
                ));
            }
        }
        if let Err(raised) = py.check_signals().and_then(|()| tick()) {
            stop.store(true, Ordering::Relaxed);
            drop(wait(grace));
            return Err(raised);
        }
    }
}

impl Request<'_> {
    pub(crate) fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(Call) -> embed::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let board = Board::default();
        let stop = Arc::new(AtomicBool::new(false));
        let call = Call::new(
            &self.words,
            &self.rules,
            Arc::new(board.clone()),
            stop.clone(),
        )
        .map_err(crate::raise)?;
        let show = || {
            let stage = board.news().stage.take();
            stage.map_or(Ok(()), |stage| {
                self.display.call_method1("show", stage).map(drop)
            })
        };
        let patience = if call.saves_on_interrupt() {
            Duration::MAX
        } else {
            GRACE
        };
        let result = watch(self.display.py(), &stop, patience, || work(call), show)?;
        let warnings = std::mem::take(&mut board.news().warnings);
        warnings
            .iter()
            .try_for_each(|warning| self.display.call_method1("warn", (warning,)).map(drop))?;
        result.map_err(crate::raise)
    }
}
