//! `grundy._native`: commands as calls. The package in `python/` gives them their public form.

mod arrays;
mod watched;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use grundy::cli::embed::cluster::{self, Attachment, Coordinator, Delivery};
use grundy::cli::embed::{self, Error, ErrorKind, GRACE, Reply};
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::{
    Bound, Py, PyAny, PyAnyMethods, PyErr, PyModule, PyModuleMethods, PyResult, Python, pyclass,
    pyfunction, pymethods, pymodule,
};
use pyo3::{import_exception, wrap_pyfunction};

use self::arrays::Arrays;
use self::watched::{Request, watch};

import_exception!(grundy._errors, InputError);
import_exception!(grundy._errors, LimitError);
import_exception!(grundy._errors, FileError);

fn raise(error: Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::Limit | ErrorKind::Memory | ErrorKind::OutOfTime => LimitError::new_err(message),
        ErrorKind::Io | ErrorKind::ClosedPipe => FileError::new_err(message),
        ErrorKind::Interrupted => PyKeyboardInterrupt::new_err(()),
        _ => InputError::new_err(message),
    }
}

/// The text, the JSON, and what failed.
type Answer = (String, String, Option<String>);

fn answer(reply: Reply) -> Answer {
    (reply.text, reply.json, reply.failure)
}

#[pyfunction]
fn call(request: Request<'_>) -> PyResult<Answer> {
    request.run(|call| call.reply()).map(answer)
}

#[pyfunction]
fn table(py: Python<'_>, request: Request<'_>) -> PyResult<Vec<(String, Py<PyAny>)>> {
    let gather = |call: embed::Call| {
        let mut arrays = Arrays::default();
        call.table(&mut arrays).map(|()| arrays)
    };
    request.run(gather)?.into_python(py)
}

/// Runs work that can be stopped, until it ends, Ctrl-C comes or `tick` fails.
fn stoppable<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> embed::Result<T> + Send + 'static,
    tick: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    let stop = Arc::new(AtomicBool::new(false));
    let own = stop.clone();
    watch(py, &stop, GRACE, || work(own), tick)?.map_err(raise)
}

/// The path and the bytes of each file, as plain data that Dask can send.
type Files = Vec<(String, Vec<u8>)>;

/// `tick` is called now and then, and raises an exception to end the tasks.
#[pyfunction]
fn perform(
    brief: String,
    tasks: String,
    scratch: PathBuf,
    memory: Option<u64>,
    tick: Bound<'_, PyAny>,
) -> PyResult<(String, Files)> {
    let work = move |stop| cluster::perform(&brief, &tasks, &scratch, memory, stop);
    let Delivery { records, files } = stoppable(tick.py(), work, || tick.call0().map(drop))?;
    let files = files.into_iter().map(|file| (file.path, file.bytes));
    Ok((records, files.collect()))
}

#[pyfunction]
fn main(py: Python<'_>, words: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| grundy::cli::main(words.into_iter()))
}

/// A sweep's folder, locked until it is finished or closed.
#[pyclass(frozen)]
struct Sweep(Mutex<Option<Coordinator>>);

impl Sweep {
    fn with<T>(&self, work: impl FnOnce(&mut Coordinator) -> embed::Result<T>) -> PyResult<T> {
        let mut open = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        work(open.as_mut().ok_or_else(closed)?).map_err(raise)
    }

    fn release(&self) -> Option<Coordinator> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

fn closed() -> PyErr {
    PyValueError::new_err("the sweep is closed")
}

#[pymethods]
impl Sweep {
    #[new]
    fn new(request: Request<'_>) -> PyResult<Self> {
        request
            .run(|call| call.sweep())
            .map(|open| Self(Mutex::new(Some(open))))
    }

    fn brief(&self) -> PyResult<String> {
        self.with(|open| open.orders())
    }

    /// The tasks waiting, the depth of the next, and the work done and foreseen.
    fn state(&self) -> PyResult<(usize, u64, (u64, u64))> {
        let now = self.with(|open| Ok(open.standing()))?;
        Ok((now.waiting, now.depth, (now.done, now.foreseen)))
    }

    fn take(&self, most: usize) -> PyResult<(String, usize)> {
        let batch = self.with(|open| open.take(most))?;
        Ok((batch.tasks, batch.count))
    }

    fn accept(&self, records: String, files: Files) -> PyResult<()> {
        let attach = |(path, bytes)| Attachment { path, bytes };
        let files = files.into_iter().map(attach).collect();
        self.with(|open| open.accept(&Delivery { records, files }))
    }

    fn fail(&self, tasks: &str, cause: &str) -> PyResult<()> {
        self.with(|open| open.fail(tasks, cause))
    }

    /// Now and then, refuses the sweep if this many threads would take too long over it.
    fn review(&self, py: Python<'_>, threads: usize) -> PyResult<()> {
        if self.with(|open| Ok(open.review_is_due()))? {
            let mut open = self.release().ok_or_else(closed)?;
            let open = stoppable(
                py,
                move |stop| open.review(threads, stop).map(|()| open),
                || Ok(()),
            )?;
            *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(open);
        }
        Ok(())
    }

    fn finish(&self, py: Python<'_>) -> PyResult<Answer> {
        let open = self.release().ok_or_else(closed)?;
        let finish = |stop| open.finish(stop).and_then(Reply::of_sweep);
        stoppable(py, finish, || Ok(())).map(answer)
    }

    fn close(&self) {
        self.release();
    }
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Sweep>()?;
    module.add_function(wrap_pyfunction!(call, module)?)?;
    module.add_function(wrap_pyfunction!(table, module)?)?;
    module.add_function(wrap_pyfunction!(perform, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
