//! Rows that are computed, read or given, and what can be asked of them.

use std::path::PathBuf;
use std::time::Duration;

use grundy::bindings;
use grundy::{Cell, Count, GuessOptions, PlotOptions, ReadOptions, Settings, WriteOptions};
use pyo3::prelude::{
    Bound, FromPyObject, IntoPyObject, PyAny, PyAnyMethods, PyListMethods, PyResult, Python,
    pyclass, pymethods,
};
use pyo3::types::{PyBytes, PyInt, PyList};
use pythonize::pythonize;

use crate::arrays::{Arrays, NamedColumns};
use crate::call::{Answer, Call, answer};
use crate::columns::{Label, column_of};
use crate::errors::raise;
use crate::game::{Game, ProveArguments};
use crate::numbers::Space;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct GuessArguments {
    value: Option<u64>,
    seconds: Option<Duration>,
    prove: Option<ProveArguments>,
}

impl GuessArguments {
    fn options(self) -> grundy::Result<GuessOptions> {
        let mut options = GuessOptions::new();
        if let Some(value) = self.value {
            options = options.value(value);
        }
        if let Some(time) = self.seconds {
            options = options.time(time);
        }
        if let Some(proving) = self.prove {
            options = options.prove(proving.options()?);
        }
        Ok(options)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct ReadArguments {
    columns: Option<Vec<String>>,
    layout: Option<String>,
    offset: Option<i64>,
    outcomes: bool,
}

impl ReadArguments {
    fn options(self) -> PyResult<ReadOptions> {
        let mut options = ReadOptions::new();
        if let Some(names) = self.columns {
            options = options.columns(names);
        }
        if let Some(offset) = self.offset {
            options = options.offset(offset);
        }
        if let Some(layout) = self.layout {
            options = options.layout(layout.parse().map_err(raise)?);
        }
        if self.outcomes {
            options = options.outcomes();
        }
        Ok(options)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct WriteArguments {
    select: Option<String>,
    format: Option<String>,
    offset: Option<i64>,
    period: Option<u64>,
}

impl WriteArguments {
    fn options(self) -> PyResult<WriteOptions> {
        let mut options = WriteOptions::new();
        if let Some(formulas) = self.select {
            options = options.select(formulas);
        }
        if let Some(format) = self.format {
            options = options.format(format.parse().map_err(raise)?);
        }
        if let Some(offset) = self.offset {
            options = options.offset(offset);
        }
        if let Some(period) = self.period {
            options = options.period(period);
        }
        Ok(options)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct PlotArguments {
    x: Option<String>,
    y: Option<String>,
    kind: String,
    period: Option<u64>,
    title: Option<String>,
    x_label: Option<String>,
    y_label: Option<String>,
    colours: Option<String>,
    size: Option<(u32, u32)>,
}

impl PlotArguments {
    fn options(self) -> PyResult<PlotOptions> {
        let mut options = PlotOptions::new().kind(self.kind.parse().map_err(raise)?);
        if let Some(x) = self.x {
            options = options.x(x);
        }
        if let Some(y) = self.y {
            options = options.y(y);
        }
        if let Some(period) = self.period {
            options = options.period(period);
        }
        if let Some(title) = self.title {
            options = options.title(title);
        }
        if let Some(label) = self.x_label {
            options = options.x_label(label);
        }
        if let Some(label) = self.y_label {
            options = options.y_label(label);
        }
        if let Some(colours) = self.colours {
            options = options.colours(colours);
        }
        if let Some((width, height)) = self.size {
            options = options.size(width, height);
        }
        Ok(options)
    }
}

#[pyclass(frozen)]
pub struct Table(grundy::Table);

impl Table {
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        call: &Call,
        step: impl FnOnce(grundy::Table, Settings) -> grundy::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let table = self.0.clone();
        call.run(py, move |settings| step(table, settings))
    }
}

#[pymethods]
impl Table {
    #[staticmethod]
    fn of_values(py: Python<'_>, call: &Call, game: &Game, space: &Space) -> PyResult<Self> {
        let game = game.game.clone();
        let space = space.space.clone();
        let tabulate = move |settings| game.table(&space, &settings);
        call.run(py, tabulate).map(Self)
    }

    #[staticmethod]
    fn of_outcomes(py: Python<'_>, call: &Call, game: &Game, space: &Space) -> PyResult<Self> {
        let game = game.game.clone();
        let space = space.space.clone();
        let tabulate = move |settings| game.outcomes(&space, &settings);
        call.run(py, tabulate).map(Self)
    }

    #[staticmethod]
    fn load(py: Python<'_>, call: &Call, path: PathBuf, reading: ReadArguments) -> PyResult<Self> {
        let options = reading.options()?;
        let load = move |settings| grundy::Table::load(path, &options, &settings);
        call.run(py, load).map(Self)
    }

    #[staticmethod]
    fn of_columns(
        py: Python<'_>,
        call: &Call,
        named: NamedColumns<'_>,
        label: Option<&Label>,
        reading: ReadArguments,
    ) -> PyResult<Self> {
        let mut columns = Vec::new();
        for (name, cells) in named {
            columns.push((name, column_of(&cells)?));
        }
        let label = label.map(|label| label.0.clone());
        let options = reading.options()?;
        let hold = move |settings| bindings::table_of(columns, label, &options, &settings);
        call.run(py, hold).map(Self)
    }

    fn filter(&self, py: Python<'_>, call: &Call, claim: String) -> PyResult<Self> {
        let filter = move |table: grundy::Table, _| Ok(table.filter(&claim.parse()?));
        self.run(py, call, filter).map(Self)
    }

    fn exceptions(&self, py: Python<'_>, call: &Call) -> PyResult<Self> {
        let table = self.run(py, call, |table, settings| table.exceptions(&settings))?;
        Ok(Self(table))
    }

    /// Its columns. If there is a `file`, they are saved there in the same pass.
    fn arrays<'py>(
        &self,
        py: Python<'py>,
        call: &Call,
        file: Option<PathBuf>,
        writing: WriteArguments,
    ) -> PyResult<(NamedColumns<'py>, Label)> {
        let options = writing.options()?;
        let arrays = self.run(py, call, move |table, settings| {
            let mut arrays = Arrays::default();
            bindings::gather(&table, &mut arrays, file.as_deref(), &options, &settings)?;
            Ok(arrays)
        })?;
        let label = Label(arrays.label.clone());
        Ok((arrays.into_python(py)?, label))
    }

    /// The columns of the groups, and then `count`.
    fn count<'py>(
        &self,
        py: Python<'py>,
        call: &Call,
        by: Option<String>,
        file: Option<PathBuf>,
    ) -> PyResult<NamedColumns<'py>> {
        let counts = self.run(py, call, move |table, settings| match (file, by) {
            (Some(file), by) => bindings::count_into(&table, by.as_deref(), &file, &settings),
            (None, Some(formulas)) => table.count_by(&formulas, &settings),
            (None, None) => table.count(&settings),
        })?;
        let mut groups: Vec<Vec<Cell>> = vec![Vec::new(); counts.columns().len()];
        let sizes = PyList::empty(py);
        for (group, count) in counts.iter() {
            py.check_signals()?;
            for (column, cell) in groups.iter_mut().zip(group) {
                column.push(cell);
            }
            sizes.append(exact(py, &count)?)?;
        }
        let mut named = NamedColumns::new();
        for (name, cells) in counts.columns().iter().zip(&groups) {
            named.push((name.clone(), pythonize(py, cells)?));
        }
        named.push(("count".to_owned(), sizes.into_any()));
        Ok(named)
    }

    fn check(&self, py: Python<'_>, call: &Call, claim: String, show: usize) -> PyResult<Answer> {
        let verdict = self.run(py, call, move |table, settings| {
            table.check(&claim.parse()?, &settings.counterexamples(show))
        })?;
        answer(py, &verdict)
    }

    fn compare(&self, py: Python<'_>, call: &Call, game: &Game, show: usize) -> PyResult<Answer> {
        let game = game.game.clone();
        let verdict = self.run(py, call, move |table, settings| {
            table.compare(&game, &settings.counterexamples(show))
        })?;
        answer(py, &verdict)
    }

    fn guess(&self, py: Python<'_>, call: &Call, arguments: GuessArguments) -> PyResult<Answer> {
        let guesses = self.run(py, call, move |table, settings| {
            table.guess_with(&arguments.options()?, &settings)
        })?;
        answer(py, &guesses)
    }

    fn classify(&self, py: Python<'_>, call: &Call) -> PyResult<Answer> {
        let classification =
            self.run(py, call, move |table, settings| table.classify(&settings))?;
        answer(py, &classification)
    }

    fn explain(&self, py: Python<'_>, call: &Call) -> PyResult<Answer> {
        let explanation = self.run(py, call, move |table, settings| table.explain(&settings))?;
        answer(py, &explanation)
    }

    fn families(&self, py: Python<'_>, call: &Call, fit: u64) -> PyResult<Answer> {
        let families = self.run(py, call, move |table, settings| {
            table.families(fit, &settings)
        })?;
        answer(py, &families)
    }

    fn svg(&self, py: Python<'_>, call: &Call, arguments: PlotArguments) -> PyResult<String> {
        let options = arguments.options()?;
        self.run(py, call, move |table, settings| {
            table.chart(&options, &settings)?.svg()
        })
    }

    fn plot(
        &self,
        py: Python<'_>,
        call: &Call,
        path: PathBuf,
        arguments: PlotArguments,
    ) -> PyResult<()> {
        let options = arguments.options()?;
        self.run(py, call, move |table, settings| {
            table.plot(path, &options, &settings)
        })
    }

    fn report(&self, py: Python<'_>, call: &Call, path: PathBuf) -> PyResult<()> {
        self.run(py, call, |table, settings| table.report(path, &settings))
    }
}

/// A count as Python's `int`. Its digits would not do: `int` refuses more than 4,300.
fn exact<'py>(py: Python<'py>, count: &Count) -> PyResult<Bound<'py, PyAny>> {
    if let Some(small) = count.to_u128() {
        return Ok(small.into_pyobject(py)?.into_any());
    }
    let bytes = PyBytes::new(py, &bindings::bytes_of(count));
    let int = py.get_type::<PyInt>();
    int.call_method1("from_bytes", (bytes, "little"))
}
