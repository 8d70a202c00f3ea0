//! Rows whose cells are still text. This is what every layout yields.

use grundy_core::{Result, Setting, reject};

/// A cell is held as text here, and then as a value in a column.
const BYTES_PER_CELL: u64 = 64;

/// The cells of some rows, one after another.
pub(crate) struct Cells {
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<usize>,
    /// The line of each finished row.
    lines: Vec<u64>,
    /// One line may hold any number of rows.
    most_cells: usize,
    /// A line that was passed over, though it may be a row.
    pub doubtful_line: Option<u64>,
}

impl Cells {
    /// No cells yet, with room for as many as fit in `memory` bytes.
    pub fn within(memory: u64) -> Self {
        Self {
            text: String::new(),
            ends: Vec::new(),
            lines: Vec::new(),
            most_cells: usize::try_from(memory / BYTES_PER_CELL).unwrap_or(usize::MAX),
            doubtful_line: None,
        }
    }

    /// The same room, with no cells.
    pub fn emptied(&self) -> Self {
        Self {
            most_cells: self.most_cells,
            ..Self::within(0)
        }
    }

    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len());
    }

    pub fn push_number(&mut self, number: i128) {
        self.push(itoa::Buffer::new().format(number));
    }

    /// Adds the cells that end at these places of `text`.
    pub fn push_all(&mut self, text: &str, ends: &[usize]) {
        let start = self.text.len();
        self.text.push_str(text);
        self.ends.extend(ends.iter().map(|end| start + end));
    }

    /// Makes a row of the cells since the last one.
    pub fn end_row(&mut self, line: u64) -> Result<()> {
        if self.ends.len() > self.most_cells {
            reject!([
                "it has too many values for the memory limit; raise ",
                Setting::Memory
            ]);
        }
        self.lines.push(line);
        Ok(())
    }

    /// The line of each row.
    pub fn lines(&self) -> &[u64] {
        &self.lines
    }

    /// The cell at `place`, counting through all rows.
    #[inline]
    pub fn get(&self, place: usize) -> &str {
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[place]]
    }
}
