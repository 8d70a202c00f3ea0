//! A table's columns, gathered in the form that NumPy takes over without a copy.

use grundy::Cell;
use grundy::bindings::{Alphabet, Column, Label, Sink};
use numpy::IntoPyArray;
use pyo3::prelude::{Bound, PyAny, PyAnyMethods, PyResult, Python};
use pythonize::pythonize;

/// No more is reserved at once. A larger column grows, under the eye of the memory limit.
const MOST_RESERVED_BYTES: usize = 1 << 32;
/// A cell that is an object is held as a `Cell`, as a Python object, and in a list and an array.
const COPIES_OF_AN_OBJECT: usize = 4;

/// A vector with room for `capacity` cells, if that can be had.
fn reserved<T>(capacity: usize) -> Vec<T> {
    let mut cells = Vec::new();
    let _ = cells.try_reserve_exact(capacity.min(MOST_RESERVED_BYTES / size_of::<T>()));
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(&mut cells);
    cells
}

/// With small pages, the faults cost more than computing the values does.
#[cfg(target_os = "linux")]
#[allow(
    unsafe_code,
    reason = "no safe library gives advice on a vector's pages"
)]
fn ask_for_huge_pages<T>(cells: &mut Vec<T>) {
    const HUGE_PAGE: usize = 1 << 21;
    // Up to a page at either end is shared with other allocations.
    let Some(length) = (cells.capacity() * size_of::<T>()).checked_sub(2 * HUGE_PAGE) else {
        return;
    };
    let start = cells.as_mut_ptr();
    let start = start.map_addr(|address| address.next_multiple_of(HUGE_PAGE));
    // SAFETY: the range lies within the vector's allocation, and this advice changes no contents.
    unsafe {
        libc::madvise(start.cast(), length, libc::MADV_HUGEPAGE);
    }
}

/// NumPy's strings: `width` code points each, padded with zeros.
struct Texts {
    width: usize,
    points: Vec<u32>,
}

impl Texts {
    fn with_room(rows: usize, width: usize) -> Self {
        Self {
            width: width.max(1),
            points: reserved(rows * width),
        }
    }

    fn push_outcomes(&mut self, values: &[i64]) {
        let letter = |&value: &i64| u32::from(if value == 0 { 'P' } else { 'N' });
        self.points.extend(values.iter().map(letter));
    }

    fn push_strings(&mut self, alphabet: &Alphabet, length: u32, codes: &[u64]) {
        self.widen(length as usize);
        for &code in codes {
            let end = self.points.len() + self.width;
            // Two symbols are by far the commonest, and need no division.
            if let [zero, one] = *alphabet.symbols() {
                let symbol = |bit| u32::from(if code >> bit & 1 == 0 { zero } else { one });
                self.points.extend((0..length).rev().map(symbol));
            } else {
                let text = alphabet.spell(length, code);
                self.points.extend(text.bytes().map(u32::from));
            }
            self.points.resize(end, 0);
        }
    }

    fn widen(&mut self, width: usize) {
        if width <= self.width {
            return;
        }
        let mut points = Vec::new();
        for text in self.points.chunks(self.width) {
            points.extend_from_slice(text);
            points.resize(points.len() + width - self.width, 0);
        }
        *self = Self { width, points };
    }

    fn cells(&self) -> Vec<Cell> {
        let cell = |points: &[u32]| {
            let unpadded = points.iter().take_while(|&&point| point > 0);
            Cell::Text(
                unpadded
                    .filter_map(|&point| char::from_u32(point))
                    .collect(),
            )
        };
        self.points.chunks(self.width).map(cell).collect()
    }
}

enum Array {
    Ints(Vec<i64>),
    Bools(Vec<bool>),
    Texts(Texts),
    /// Anything else, and the size of one such cell.
    Objects {
        cells: Vec<Cell>,
        bytes_each: usize,
    },
}

impl Array {
    fn like(column: &Column, rows: usize) -> Self {
        match column {
            Column::Ints(_) => Self::Ints(reserved(rows)),
            Column::Bools(_) => Self::Bools(reserved(rows)),
            Column::Outcomes(_) => Self::Texts(Texts::with_room(rows, 1)),
            Column::Strings { length, .. } => Self::Texts(Texts::with_room(rows, *length as usize)),
            Column::Values(_) => Self::Ints(Vec::new()),
        }
    }

    /// Adds a column that has at least one row.
    fn extend(&mut self, column: &Column) {
        match (&mut *self, column) {
            (Self::Ints(all), Column::Ints(cells)) => all.extend_from_slice(cells),
            (Self::Bools(all), Column::Bools(cells)) => {
                all.extend(cells.iter().map(|&cell| cell != 0));
            }
            (Self::Texts(all), Column::Outcomes(values)) => all.push_outcomes(values),
            (
                Self::Texts(all),
                Column::Strings {
                    alphabet,
                    length,
                    codes,
                },
            ) => all.push_strings(alphabet, *length, codes),
            _ => {
                let mut cells = self.take_cells();
                cells.extend((0..column.len()).map(|row| Cell::of(&column.get(row))));
                let bytes_each = COPIES_OF_AN_OBJECT * column.get(column.len() - 1).bytes();
                *self = Self::Objects { cells, bytes_each };
            }
        }
    }

    fn take_cells(&mut self) -> Vec<Cell> {
        match self {
            Self::Ints(numbers) => numbers.drain(..).map(Cell::from).collect(),
            Self::Bools(truths) => truths.drain(..).map(Cell::from).collect(),
            Self::Texts(texts) => texts.cells(),
            Self::Objects { cells, .. } => std::mem::take(cells),
        }
    }

    fn bytes_each(&self) -> usize {
        match self {
            Self::Ints(_) => size_of::<i64>(),
            Self::Bools(_) => size_of::<bool>(),
            Self::Texts(texts) => texts.width * size_of::<u32>(),
            Self::Objects { bytes_each, .. } => *bytes_each,
        }
    }

    /// A NumPy array, or else a list.
    fn into_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        match self {
            Self::Ints(cells) => Ok(cells.into_pyarray(py).into_any()),
            Self::Bools(cells) => Ok(cells.into_pyarray(py).into_any()),
            Self::Texts(Texts { width, points }) => {
                let points = points.into_pyarray(py);
                points.call_method1("view", (format!("U{width}"),))
            }
            Self::Objects { cells, .. } => Ok(pythonize(py, &cells)?),
        }
    }
}

/// Each column's name, and its cells.
pub type NamedColumns<'py> = Vec<(String, Bound<'py, PyAny>)>;

#[derive(Default)]
pub struct Arrays {
    pub label: Label,
    names: Vec<String>,
    expected_rows: usize,
    rows: usize,
    arrays: Vec<Array>,
}

impl Sink for Arrays {
    fn begin(&mut self, names: &[String], rows: Option<u64>, label: Label) {
        self.label = label;
        self.names = names.to_vec();
        self.expected_rows = rows.unwrap_or(0) as usize;
    }

    fn extend(&mut self, columns: &[Column]) -> f64 {
        if self.rows == 0 {
            let empty = |column| Array::like(column, self.expected_rows);
            self.arrays = columns.iter().map(empty).collect();
        }
        if !columns[0].is_empty() {
            for (array, column) in self.arrays.iter_mut().zip(columns) {
                array.extend(column);
            }
        }
        self.rows += columns[0].len();
        let row_bytes: usize = self.arrays.iter().map(Array::bytes_each).sum();
        self.rows.max(self.expected_rows) as f64 * row_bytes as f64
    }
}

impl Arrays {
    pub fn into_python(mut self, py: Python<'_>) -> PyResult<NamedColumns<'_>> {
        // A table without a single block has columns all the same.
        let empty = || Array::Ints(Vec::new());
        self.arrays.resize_with(self.names.len(), empty);
        let convert = |(name, array): (String, Array)| Ok((name, array.into_python(py)?));
        self.names
            .into_iter()
            .zip(self.arrays)
            .map(convert)
            .collect()
    }
}
