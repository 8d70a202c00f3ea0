//! One call of the package: its settings, its progress, and its answer.

use std::fmt::Display;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use grundy::bindings::{self, GRACE};
use grundy::{ErrorKind, Progress, Settings, Stop, Watcher};
use pyo3::{Py, PyAny, PyErr, PyResult, Python, pyclass, pymethods};
use pythonize::pythonize;
use serde::Serialize;

use crate::errors::{as_keyword, raise};
use crate::watch::{lock, watch};

/// A result as its text, and as a dictionary with the keys of its JSON.
pub type Answer = (String, Py<PyAny>);

pub fn answer(py: Python<'_>, result: &(impl Display + Serialize)) -> PyResult<Answer> {
    Ok((result.to_string(), pythonize(py, result)?.unbind()))
}

/// The last exception of the user's own code, on its way back through the library.
pub type Raised = Arc<Mutex<Option<PyErr>>>;

/// The steps of one call share its limits, and its display.
#[pyclass(frozen)]
pub struct Call {
    settings: Settings,
    stop: Stop,
    board: Board,
    display: Py<PyAny>,
    pub raised: Raised,
}

#[pymethods]
impl Call {
    #[new]
    #[pyo3(signature = (display, *, rules, threads, memory, time_limit, force, method))]
    fn new(
        display: Py<PyAny>,
        rules: Vec<(String, String)>,
        threads: Option<usize>,
        memory: Option<u64>,
        time_limit: Option<Duration>,
        force: bool,
        method: &str,
    ) -> PyResult<Self> {
        let stop = Stop::new();
        let board = Board::default();
        let mut settings = bindings::for_one_command(Settings::new())
            .wording(as_keyword)
            .watcher(board.clone())
            .stop(&stop)
            .method(method.parse().map_err(raise)?);
        for (path, text) in &rules {
            settings = settings.rule_file(path, text);
        }
        if let Some(threads) = threads {
            settings = settings.threads(threads);
        }
        if let Some(bytes) = memory {
            settings = settings.memory(bytes);
        }
        if let Some(limit) = time_limit {
            settings = settings.time_limit(limit);
        }
        if force {
            settings = settings.force();
        }
        Ok(Self {
            settings,
            stop,
            board,
            display,
            raised: Raised::default(),
        })
    }
}

impl Call {
    /// Runs one step without the GIL, and shows its progress and its warnings.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        step: impl FnOnce(Settings) -> grundy::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        self.run_with_grace(py, GRACE, step)
    }

    /// The same, for a step that may take `grace` to end after Ctrl-C.
    pub fn run_with_grace<T: Send + 'static>(
        &self,
        py: Python<'_>,
        grace: Duration,
        step: impl FnOnce(Settings) -> grundy::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let settings = self.settings.clone();
        let work = || step(settings);
        let result = watch(py, &self.stop, grace, work, || self.show_progress(py))?;
        let warnings = std::mem::take(&mut lock(&self.board.0).warnings);
        for warning in warnings {
            self.display.call_method1(py, "warn", (warning,))?;
        }
        result.map_err(|error| match lock(&self.raised).take() {
            Some(raised) if error.kind() == ErrorKind::Input => raised,
            _ => raise(error),
        })
    }

    fn show_progress(&self, py: Python<'_>) -> PyResult<()> {
        let progress = lock(&self.board.0).progress.take();
        if let Some(Reached { unit, done, total }) = progress {
            self.display.call_method1(py, "show", (unit, done, total))?;
        }
        Ok(())
    }
}

/// Where the working threads leave news for Python's thread, so that they never wait for the GIL.
#[derive(Clone, Default)]
struct Board(Arc<Mutex<News>>);

#[derive(Default)]
struct News {
    progress: Option<Reached>,
    warnings: Vec<String>,
}

struct Reached {
    unit: &'static str,
    done: u64,
    total: Option<u64>,
}

impl Watcher for Board {
    fn stage(&self, unit: &'static str, total: Option<u64>) -> Box<dyn Progress> {
        let board = self.clone();
        Box::new(Stage { board, unit, total })
    }

    fn warn(&self, message: &str) {
        lock(&self.0).warnings.push(message.to_owned());
    }
}

struct Stage {
    board: Board,
    unit: &'static str,
    total: Option<u64>,
}

impl Progress for Stage {
    fn reach(&self, done: u64) {
        let Self { unit, total, .. } = *self;
        lock(&self.board.0).progress = Some(Reached { unit, done, total });
    }
}
