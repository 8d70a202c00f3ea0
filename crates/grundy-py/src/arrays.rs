//! A table's columns, gathered in the form that NumPy takes over without a copy.

use grundy::cli::embed::{Column, Sink, Value, json_value};
use numpy::IntoPyArray;
use pyo3::prelude::{Py, PyAny, PyAnyMethods, PyResult, Python};

enum Array {
    Ints(Vec<i64>),
    Bools(Vec<bool>),
    /// NumPy's strings: a fixed number of code points each, padded with zeros.
    Texts {
        width: usize,
        points: Vec<u32>,
    },
    /// Anything else, as JSON.
    Objects(Vec<String>),
}

/// A vector with room for a whole column, in huge pages where there are any: faults cost more than the values do.
fn reserved<T>(capacity: usize) -> Vec<T> {
    let mut cells: Vec<T> = Vec::new();
    // If this much cannot be had, the memory limit stops the table as it grows.
    let _ = cells.try_reserve_exact(capacity.min((1 << 32) / size_of::<T>()));
    #[cfg(target_os = "linux")]
    if let Some(length) = (cells.capacity() * size_of::<T>()).checked_sub(1 << 22) {
        let start = cells
            .as_mut_ptr()
            .map_addr(|address| address.next_multiple_of(1 << 21));
        // SAFETY: the range lies within the vector's allocation, and this advice changes no contents.
        #[allow(unsafe_code)]
        unsafe {
            libc::madvise(start.cast(), length, libc::MADV_HUGEPAGE);
        }
    }
    cells
}

impl Array {
    fn like(column: &Column, rows: usize) -> Self {
        match column {
            Column::Ints(_) => Self::Ints(reserved(rows)),
            Column::Bools(_) => Self::Bools(reserved(rows)),
            Column::Outcomes(_) => Self::Texts {
                width: 1,
                points: reserved(rows),
            },
            Column::Strings { length, .. } => Self::Texts {
                width: 1.max(*length as usize),
                points: reserved(rows * *length as usize),
            },
            Column::Values(_) => Self::Objects(Vec::new()),
        }
    }

    fn extend(&mut self, column: &Column) {
        match (&mut *self, column) {
            (Self::Ints(all), Column::Ints(cells)) => all.extend_from_slice(cells),
            (Self::Bools(all), Column::Bools(cells)) => {
                all.extend(cells.iter().map(|&cell| cell != 0))
            }
            (Self::Texts { points, .. }, Column::Outcomes(cells)) => points.extend(
                cells
                    .iter()
                    .map(|&cell| u32::from(if cell == 0 { 'P' } else { 'N' })),
            ),
            (
                Self::Texts { width, points },
                Column::Strings {
                    alphabet,
                    length,
                    codes,
                },
            ) => {
                let (length, symbols) = (*length as usize, alphabet.symbols());
                if length > *width {
                    *points = points
                        .chunks(*width)
                        .flat_map(|text| {
                            text.iter()
                                .copied()
                                .chain(std::iter::repeat(0))
                                .take(length)
                        })
                        .collect();
                    *width = length;
                }
                for &code in codes {
                    match *symbols {
                        [zero, one] => {
                            points.extend((0..length).rev().map(|bit| {
                                u32::from(if code >> bit & 1 == 0 { zero } else { one })
                            }))
                        }
                        _ => points
                            .extend(alphabet.spell(length as u32, code).bytes().map(u32::from)),
                    }
                    points.resize(points.len() + *width - length, 0);
                }
            }
            (Self::Objects(all), _) => {
                all.extend((0..column.len()).map(|row| json_value(&column.get(row)).to_string()))
            }
            (Self::Ints(all), _) => {
                *self = Self::objects(all.iter().map(|&cell| Value::Int(cell.into())), column)
            }
            (Self::Bools(all), _) => {
                *self = Self::objects(all.iter().map(|&cell| Value::Bool(cell)), column)
            }
            (Self::Texts { width, points }, _) => {
                let text = |points: &[u32]| {
                    Value::text(
                        &points
                            .iter()
                            .filter_map(|&point| char::from_u32(point).filter(|_| point > 0))
                            .collect::<String>(),
                    )
                };
                *self = Self::objects(points.chunks(*width).map(text), column);
            }
        }
    }

    fn objects(earlier: impl Iterator<Item = Value>, column: &Column) -> Self {
        Self::Objects(
            earlier
                .chain((0..column.len()).map(|row| column.get(row)))
                .map(|value| json_value(&value).to_string())
                .collect(),
        )
    }

    fn bytes_each(&self) -> usize {
        match self {
            Self::Ints(_) => 8,
            Self::Bools(_) => 1,
            Self::Texts { width, .. } => 4 * width,
            Self::Objects(all) => 128 + 8 * all.last().map_or(0, String::len),
        }
    }
}

#[derive(Default)]
pub(crate) struct Arrays {
    names: Vec<String>,
    expected: usize,
    rows: usize,
    arrays: Vec<Array>,
}

impl Sink for Arrays {
    fn begin(&mut self, names: &[String], rows: Option<u64>, _: grundy::cli::embed::Label) {
        (self.names, self.expected) = (names.to_vec(), rows.unwrap_or(0) as usize);
    }

    fn extend(&mut self, columns: &[Column]) -> f64 {
        if self.rows == 0 {
            self.arrays = columns
                .iter()
                .map(|column| Array::like(column, self.expected))
                .collect();
        }
        if !columns[0].is_empty() {
            self.arrays
                .iter_mut()
                .zip(columns)
                .for_each(|(array, column)| array.extend(column));
        }
        self.rows += columns[0].len();
        self.rows.max(self.expected) as f64
            * self.arrays.iter().map(Array::bytes_each).sum::<usize>() as f64
    }
}

impl Arrays {
    /// Each column as a NumPy array, or else as a JSON array.
    pub(crate) fn into_python(mut self, py: Python<'_>) -> PyResult<Vec<(String, Py<PyAny>)>> {
        self.arrays
            .resize_with(self.names.len(), || Array::Ints(Vec::new()));
        let convert = |(name, array)| {
            let object = match array {
                Array::Ints(cells) => cells.into_pyarray(py).into_any(),
                Array::Bools(cells) => cells.into_pyarray(py).into_any(),
                Array::Texts { width, points } => points
                    .into_pyarray(py)
                    .call_method1("view", (format!("U{width}"),))?,
                Array::Objects(cells) => {
                    pyo3::types::PyString::new(py, &format!("[{}]", cells.join(","))).into_any()
                }
            };
            Ok((name, object.unbind()))
        };
        self.names
            .into_iter()
            .zip(self.arrays)
            .map(convert)
            .collect()
    }
}
