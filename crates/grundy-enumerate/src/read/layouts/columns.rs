//! One row on each line, as in CSV, Markdown or a b-file, perhaps under a title and a header.

mod heading;

use grundy_core::{Result, reject};
use itertools::Itertools;

use super::sequence::{is_term, terms};
use crate::read::cells::Cells;
use crate::read::furniture::{Ending, is_bar, is_description, is_ellipsis};
use crate::read::grid::Grid;
use crate::read::lines::Line;
use crate::read::names::is_known;
use crate::read::numbers::is_datum;
use crate::read::reading::Reading;
use crate::read::records::drop_remark;
use crate::read::role::Role;
use crate::read::separator::Separator;
use crate::read::splitter::{Record, Splitter};
use crate::read::structure::{Reader, Structure};

/// The first words of a file can be a title with a comma in it, but hardly with two.
const FEWEST_UNKNOWN_NAMES: usize = 3;

/// CSV that opens with its header. Its cells may hold text that looks like any other layout.
pub(super) fn detect_csv(grid: &Grid, reading: &Reading) -> Result<Option<Structure>> {
    let (Separator::Character(_), Some(first)) = (grid.separator, grid.records.first()) else {
        return Ok(None);
    };
    let names = &first.cells;
    let is_name = |cell: &String| !is_datum(cell) && !cell.contains(['=', ':', '{']);
    let are_names = names.iter().all(is_name) && !terms(grid.sample.opening()).all(is_term);
    let is_telling = names.len() >= FEWEST_UNKNOWN_NAMES || names.iter().any(|name| is_known(name));
    let lines = grid.sample.lines.iter().collect_vec();
    let widths = grid.separator.widths(&lines);
    let has_even_width = widths.iter().all_equal() && names.len() > 1;
    if !(are_names && is_telling && has_even_width) {
        return Ok(None);
    }
    detect(grid, reading)
}

pub(super) fn detect(grid: &Grid, reading: &Reading) -> Result<Option<Structure>> {
    let Some(top) = heading::find(grid, reading)? else {
        return Ok(None);
    };
    let header = top.header;
    let has_strings = header
        .columns
        .iter()
        .any(|column| column.role == Role::String);
    let shape = RowShape {
        separator: grid.separator,
        skipped: header.skipped,
        names: header.names().map(str::to_owned).collect(),
        header_line: top.header_line,
        first_line: top.first_line,
        may_be_ruled: !has_strings || grid.separator == Separator::Bars,
    };
    let start = move || Rows {
        splitter: Splitter::new(shape.separator),
        shape: shape.clone(),
        ending: Ending::default(),
    };
    let structure = Structure::new(header, top.first_line, start);
    Ok(Some(structure.warning(top.warnings)))
}

/// What the rows of one file are like.
#[derive(Clone)]
struct RowShape {
    separator: Separator,
    /// The leading cells that are not read.
    skipped: usize,
    names: Vec<String>,
    /// The header as it stands in the file. Files that were joined repeat it.
    header_line: Option<String>,
    first_line: u64,
    /// Whether a line such as `---` is a rule, and not a string without its value.
    may_be_ruled: bool,
}

impl RowShape {
    fn width(&self) -> usize {
        self.skipped + self.names.len()
    }

    fn is_furniture(&self, line: &Line) -> bool {
        let repeats = |header: &str| letters(header).eq(letters(line.text));
        let is_ruled = self.may_be_ruled || line.number == self.first_line;
        let is_printed = matches!(self.separator, Separator::Bars | Separator::Spaces);
        self.header_line.as_deref().is_some_and(repeats)
            || is_ruled && self.separator.is_ruled_by(line)
            || is_printed && is_description(line.text)
    }

    /// Whether a line is some of the text that goes on under a table of Markdown.
    fn is_prose(&self, line: &str) -> bool {
        self.separator == Separator::Bars
            && line.starts_with(char::is_alphabetic)
            && !line.contains(is_bar)
    }

    /// Whether a comment could as well be a row whose first cell begins with `#`.
    fn could_be_row(&self, comment: &str) -> bool {
        let Separator::Character(separator) = self.separator else {
            return false;
        };
        let cells = comment.split(char::from(separator)).collect_vec();
        let begins_with_text = self.skipped == 0 && Role::of(&self.names[0]) == Role::Other;
        begins_with_text && cells.len() == self.width() && cells.iter().any(|cell| is_datum(cell))
    }

    fn add(&self, record: Record, ending: &mut Ending, rows: &mut Cells) -> Result<()> {
        let width = self.width();
        let is_plain = |byte: u8| byte.is_ascii_graphic() && byte != b'.';
        if self.skipped == 0 && record.ends.len() == width && record.text.bytes().all(is_plain) {
            ending.admit_more()?;
            rows.push_all(record.text, record.ends);
            return rows.end_row(record.line);
        }

        let mut cells = record.cells().collect_vec();
        if cells
            .iter()
            .all(|cell| cell.is_empty() || is_ellipsis(cell))
            && !record.text.trim().is_empty()
        {
            ending.trail_off();
            return Ok(());
        }
        ending.admit_more()?;
        drop_remark(&mut cells, width - 1);
        if cells.len() < width || cells[width..].iter().any(|cell| !cell.is_empty()) {
            let names = self.names.join(", ");
            let found = cells.len().saturating_sub(self.skipped);
            reject!(
                "expected {} cells ({names}), found {found}",
                self.names.len()
            );
        }
        for cell in &cells[self.skipped..width] {
            rows.push(cell);
        }
        rows.end_row(record.line)
    }
}

/// A line without what one program quotes and separates differently from another.
fn letters(line: &str) -> impl Iterator<Item = char> {
    line.chars()
        .filter(|symbol| !matches!(symbol, '"' | ',' | ';' | ' '))
}

struct Rows {
    shape: RowShape,
    splitter: Splitter,
    ending: Ending,
}

impl Reader for Rows {
    fn take(&mut self, line: &Line, rows: &mut Cells) -> Result<()> {
        if self.splitter.passes_over(line) {
            if line.is_comment() && self.shape.could_be_row(line.text) {
                rows.doubtful_line.get_or_insert(line.number);
            }
            return Ok(());
        }
        if self.splitter.is_between_records() && self.shape.is_furniture(line) {
            return Ok(());
        }
        if self.shape.is_prose(line.text) {
            rows.doubtful_line.get_or_insert(line.number);
            return Ok(());
        }
        self.splitter.split(line, |record| {
            self.shape.add(record, &mut self.ending, rows)
        })
    }

    fn finish(&mut self, _rows: &mut Cells) -> Result<()> {
        self.splitter.finish()
    }
}
