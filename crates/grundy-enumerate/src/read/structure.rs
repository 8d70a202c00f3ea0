//! All that must be known of a file to read its rows.

use grundy_core::{Message, Result};

use super::cells::Cells;
use super::header::Header;
use super::lines::Line;

/// Turns the lines of one file into rows, with a cell for each name of its header.
pub(crate) trait Reader: Send {
    /// Adds the rows that `line` completes. It gets every line from the structure's first.
    fn take(&mut self, line: &Line, rows: &mut Cells) -> Result<()>;

    /// Adds the rows that still wait at the end of the file, or fails if one is incomplete.
    fn finish(&mut self, _rows: &mut Cells) -> Result<()> {
        Ok(())
    }
}

/// What a layout has found out about a file.
pub(crate) struct Structure {
    pub header: Header,
    /// The number of the line where the rows begin.
    pub first_line: u64,
    /// The first position, if the file has only values and the reader numbers them.
    pub first_index: Option<i64>,
    /// What the user should know of how the file is read. Each follows the file's name.
    pub warnings: Vec<Message>,
    start: Box<dyn Fn() -> Box<dyn Reader> + Send + Sync>,
}

impl Structure {
    /// `start` makes a reader for each pass through the file.
    pub(super) fn new<R: Reader + 'static>(
        header: Header,
        first_line: u64,
        start: impl Fn() -> R + Send + Sync + 'static,
    ) -> Self {
        Self {
            header,
            first_line,
            first_index: None,
            warnings: Vec::new(),
            start: Box::new(move || Box::new(start())),
        }
    }

    pub(super) fn warning(mut self, warnings: impl IntoIterator<Item = Message>) -> Self {
        self.warnings.extend(warnings);
        self
    }

    pub fn reader(&self) -> Box<dyn Reader> {
        (self.start)()
    }
}
