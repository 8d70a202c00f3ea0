//! Sweeps on this machine.

use std::path::PathBuf;
use std::time::Duration;

use grundy::{Totals, bindings};
use pyo3::{PyResult, Python, pyclass, pyfunction, pymethods};

use crate::call::{Answer, Call, answer};
use crate::errors::raise;
use crate::numbers::Space;

pyo3::import_exception!(grundy._errors, SweepError);

/// The answer of a sweep, or the exception that tells of its failed games.
pub fn answer_of(py: Python<'_>, totals: &Totals) -> PyResult<Answer> {
    match totals.failure_message() {
        Some(failure) => Err(SweepError::new_err(failure)),
        None => answer(py, totals),
    }
}

#[pyclass(frozen)]
pub struct Sweep(pub grundy::Sweep);

#[pymethods]
impl Sweep {
    #[new]
    #[pyo3(signature = (source, space, *, misere, outcomes, claims, seconds, shard))]
    fn new(
        source: String,
        space: &Space,
        misere: bool,
        outcomes: bool,
        claims: Vec<String>,
        seconds: Option<Duration>,
        shard: Option<(u64, u64)>,
    ) -> PyResult<Self> {
        let mut sweep = bindings::sweep_within(source, &space.space);
        if misere {
            sweep = sweep.misere();
        }
        if outcomes {
            sweep = sweep.outcomes();
        }
        for claim in claims {
            sweep = sweep.claim(&claim.parse().map_err(raise)?);
        }
        if let Some(time) = seconds {
            sweep = sweep.time_per_game(time);
        }
        if let Some((index, count)) = shard {
            sweep = sweep.shard(index, count);
        }
        Ok(Self(sweep))
    }

    /// The same, for periods along the rows that `space` fixes.
    fn along_rows(&self, space: &Space) -> Self {
        Self(self.0.clone().periods_along(&space.space))
    }

    fn quotients(&self) -> Self {
        Self(self.0.clone().quotients())
    }

    fn max_order(&self, elements: usize) -> Self {
        Self(self.0.clone().max_order(elements))
    }

    fn work_per_game(&self, work: Duration) -> Self {
        Self(self.0.clone().work_per_game(work))
    }

    /// A line for each game.
    fn dry_run(&self, py: Python<'_>, call: &Call) -> PyResult<Vec<String>> {
        let sweep = self.0.clone();
        call.run(py, move |settings| {
            Ok(sweep.dry_run(&settings)?.work().collect())
        })
    }

    fn run(&self, py: Python<'_>, call: &Call, folder: PathBuf) -> PyResult<Answer> {
        let sweep = self.0.clone();
        let totals = call.run(py, move |settings| sweep.run(folder, &settings))?;
        answer_of(py, &totals)
    }
}

#[pyfunction]
pub fn merge(
    py: Python<'_>,
    call: &Call,
    shards: Vec<PathBuf>,
    folder: PathBuf,
) -> PyResult<Answer> {
    let merge = move |settings| grundy::Sweep::merge(shards, folder, &settings);
    answer_of(py, &call.run(py, merge)?)
}

#[pyfunction]
pub fn report(py: Python<'_>, call: &Call, folder: PathBuf, page: PathBuf) -> PyResult<()> {
    let report = move |settings| grundy::Sweep::report(folder, page, &settings);
    call.run(py, report)
}
