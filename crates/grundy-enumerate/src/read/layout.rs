//! Where a file's header and rows are, and how a row splits into cells.

use std::borrow::Cow;

use grundy_core::{Result, reject};

use super::header::Header;
use super::lines::Line;

/// The cells of one line. Most are pieces of it.
pub(super) type Cells<'a> = Vec<Cow<'a, str>>;

/// Splits the rows of one file.
pub(super) trait Splitter: Send + Sync {
    /// Adds the cells of `line` to `cells`.
    fn split<'a>(&self, line: &'a str, cells: &mut Cells<'a>) -> Result<()>;
}

/// All that must be known of a file to read its rows.
pub(crate) struct Layout {
    pub(super) splitter: Box<dyn Splitter>,
    /// The number of the line where the rows begin.
    pub(super) first_line: u64,
    /// The header as it stands in the file. Files that were joined repeat it.
    pub(super) header_line: Option<String>,
    pub header: Header,
}

impl Layout {
    pub fn is_row(&self, line: &Line) -> bool {
        let repeats = |header: &str| letters(header).eq(letters(line.text));
        line.number >= self.first_line
            && !line.is_blank()
            && !line.is_comment()
            && !self.header_line.as_deref().is_some_and(repeats)
    }

    /// Fills `cells` with those of a row, one for each name.
    pub fn cells<'a>(&self, line: &'a str, cells: &mut Cells<'a>) -> Result<()> {
        cells.clear();
        self.splitter.split(without_comment(line), cells)?;
        let Header { skipped, names, .. } = &self.header;
        let width = skipped + names.len();
        if cells.len() < width || cells[width..].iter().any(|cell| !cell.is_empty()) {
            reject!(
                "expected {width} cells ({}), found {}",
                names.join(", "),
                cells.len()
            );
        }
        cells.drain(..skipped);
        Ok(())
    }
}

/// A row without the remark after it. Within quotes, `#` may be text.
pub(super) fn without_comment(line: &str) -> &str {
    match line.split_once(" #") {
        Some((row, _)) if !line.contains('"') => row,
        _ => line,
    }
}

/// A line without what one program quotes and separates differently from another.
fn letters(line: &str) -> impl Iterator<Item = char> {
    line.chars()
        .filter(|symbol| !matches!(symbol, '"' | ',' | ';' | ' '))
}
