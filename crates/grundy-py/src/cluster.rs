//! Sweeps on a cluster. Python does the scheduling, so all that it handles is plain data.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use grundy::bindings::cluster::{self, Attachment, Delivery};
use grundy::bindings::{self, GRACE};
use grundy::{Error, Stop};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::{
    Bound, PyAny, PyAnyMethods, PyErr, PyResult, Python, pyclass, pyfunction, pymethods,
};

use crate::call::{Answer, Call};
use crate::errors::raise;
use crate::sweep::{Sweep, answer_of};
use crate::watch::{lock, watch};

/// The path and the bytes of each file.
type Files = Vec<(String, Vec<u8>)>;

/// Runs work that can be stopped, until it ends, Ctrl-C comes or `tick` raises an exception.
fn stoppable<T: Send + 'static, E: Into<Error> + Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> Result<T, E> + Send + 'static,
    tick: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    let stop = Stop::new();
    let flag = bindings::flag_of(&stop);
    watch(py, &stop, GRACE, || work(flag), tick)?.map_err(raise)
}

/// Does some tasks on a worker. `tick` is called now and then, and raises an exception to end them.
#[pyfunction]
pub fn perform(
    orders: String,
    tasks: String,
    scratch: PathBuf,
    memory: Option<u64>,
    tick: Bound<'_, PyAny>,
) -> PyResult<(String, Files)> {
    let work = move |stop| cluster::perform(&orders, &tasks, &scratch, memory, stop);
    let Delivery { records, files } = stoppable(tick.py(), work, || tick.call0().map(drop))?;
    let files = files.into_iter().map(|file| (file.path, file.bytes));
    Ok((records, files.collect()))
}

/// A sweep's folder, locked until it is finished or closed.
#[pyclass(frozen)]
pub struct Coordinator(Mutex<Option<cluster::Coordinator>>);

impl Coordinator {
    fn with<T>(&self, work: impl FnOnce(&mut cluster::Coordinator) -> T) -> PyResult<T> {
        lock(&self.0).as_mut().map(work).ok_or_else(closed)
    }

    /// Takes it out, for work on another thread.
    fn release(&self) -> PyResult<cluster::Coordinator> {
        lock(&self.0).take().ok_or_else(closed)
    }
}

fn closed() -> PyErr {
    PyValueError::new_err("the sweep is closed")
}

#[pymethods]
impl Coordinator {
    #[new]
    fn new(py: Python<'_>, call: &Call, sweep: &Sweep, folder: PathBuf) -> PyResult<Self> {
        let sweep = sweep.0.clone();
        let open = move |settings| bindings::coordinate(&sweep, &folder, &settings);
        Ok(Self(Mutex::new(Some(call.run(py, open)?))))
    }

    fn orders(&self) -> PyResult<String> {
        self.with(|open| open.orders())?.map_err(raise)
    }

    /// The number of tasks that wait, and the depth of the next.
    fn waiting(&self) -> PyResult<(usize, u64)> {
        let now = self.with(|open| open.standing())?;
        Ok((now.waiting, now.depth))
    }

    /// The work that is done, and all that is foreseen.
    fn progress(&self) -> PyResult<(u64, u64)> {
        let now = self.with(|open| open.standing())?;
        Ok((now.done, now.foreseen))
    }

    fn take(&self, most: usize) -> PyResult<(String, usize)> {
        let batch = self.with(|open| open.take(most))?.map_err(raise)?;
        Ok((batch.tasks, batch.count))
    }

    fn accept(&self, records: String, files: Files) -> PyResult<()> {
        let attach = |(path, bytes)| Attachment { path, bytes };
        let files = files.into_iter().map(attach).collect();
        let delivery = Delivery { records, files };
        self.with(|open| open.accept(&delivery))?.map_err(raise)
    }

    fn fail(&self, tasks: &str, cause: &str) -> PyResult<()> {
        self.with(|open| open.fail(tasks, cause))?.map_err(raise)
    }

    /// Now and then, refuses the sweep if this many threads would take too long over it.
    fn review(&self, py: Python<'_>, threads: usize) -> PyResult<()> {
        if !self.with(|open| open.review_is_due())? {
            return Ok(());
        }
        let mut open = self.release()?;
        let review = move |stop| open.review(threads, stop).map(|()| open);
        let open = stoppable(py, review, || Ok(()))?;
        *lock(&self.0) = Some(open);
        Ok(())
    }

    fn finish(&self, py: Python<'_>) -> PyResult<Answer> {
        let open = self.release()?;
        let totals = stoppable(py, |stop| open.finish(stop), || Ok(()))?;
        answer_of(py, &totals)
    }

    fn close(&self) {
        lock(&self.0).take();
    }
}
