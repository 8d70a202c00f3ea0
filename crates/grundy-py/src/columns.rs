//! Python's arrays and lists as the columns of a table.

use grundy::Cell;
use grundy::bindings::{self, Column};
use numpy::PyReadonlyArray1;
use pyo3::prelude::{Bound, PyAny, PyAnyMethods, PyResult, pyclass};
use pyo3::types::{PyBool, PyList, PyString};

/// How a table's arrays were made. It names their game in a chart's title.
#[pyclass(frozen)]
pub struct Label(pub bindings::Label);

/// `cells` is an array of `int64` or of `bool`, or a list of plain cells.
pub fn column_of(cells: &Bound<'_, PyAny>) -> PyResult<Column> {
    if let Ok(numbers) = cells.extract::<PyReadonlyArray1<i64>>() {
        return Ok(Column::Ints(numbers.as_array().to_vec()));
    }
    if let Ok(truths) = cells.extract::<PyReadonlyArray1<bool>>() {
        let truths = truths.as_array();
        return Ok(Column::Bools(
            truths.iter().copied().map(i64::from).collect(),
        ));
    }
    let mut column = Column::Ints(Vec::new());
    for cell in cells.try_iter()? {
        cells.py().check_signals()?;
        column.push(cell_of(&cell?)?.to_value());
    }
    Ok(column)
}

fn cell_of(cell: &Bound<'_, PyAny>) -> PyResult<Cell> {
    Ok(if cell.is_none() {
        Cell::Empty
    } else if cell.is_instance_of::<PyBool>() {
        Cell::Bool(cell.extract()?)
    } else if cell.is_instance_of::<PyString>() {
        Cell::Text(cell.extract()?)
    } else if cell.is_instance_of::<PyList>() {
        let items = cell.try_iter()?.map(|item| cell_of(&item?));
        Cell::List(items.collect::<PyResult<_>>()?)
    } else {
        Cell::Number(cell.extract()?)
    })
}
