//! A grid of values: a line for each size of the first pile, and a column for each of the second.
//!
//! It may be a triangle. If the labels of its lines rise by its width, it is one heap, folded.

mod frame;

use grundy_core::{Result, message, reject};
use itertools::Itertools;

use self::frame::{Alignment, Frame, label};
use super::doubt;
use crate::read::cells::Cells;
use crate::read::furniture::{Ending, is_description, is_ellipsis};
use crate::read::grid::{Grid, detach_label};
use crate::read::header::Header;
use crate::read::lines::Line;
use crate::read::look::Look;
use crate::read::numbers::is_missing;
use crate::read::reading::Reading;
use crate::read::records::drop_remark;
use crate::read::splitter::{Record, Splitter};
use crate::read::structure::{Reader, Structure};
use crate::schema::{GRUNDY, HEAP};

/// What people put in the cells that a triangle leaves out.
const FILLERS: [&str; 6] = [".", "·", "-", "–", "—", "_"];

pub(super) fn detect(grid: &Grid, reading: &Reading) -> Result<Option<Structure>> {
    let Some(frame) = Frame::find(grid, reading)? else {
        return Ok(None);
    };
    let body = &grid.records[frame.body.clone()];
    let labels = grid.margin + usize::from(frame.has_row_labels);
    let values = || body.iter().flat_map(|row| row.cells.iter().skip(labels));
    let look = Look::of(values().filter(|cell| !is_blank(cell)).take(Look::CELLS));
    let given = reading.columns.as_deref();
    let header = match (&frame.names, frame.is_folded) {
        (_, true) => Header::inferred(&[HEAP, GRUNDY], &[Look::Rising, look], given)?,
        (names, false) => {
            let [rows, columns] = names
                .as_ref()
                .map_or(["p1", "p2"], |names| names.each_ref().map(String::as_str));
            Header::inferred(
                &[rows, columns, GRUNDY],
                &[Look::Numbers, Look::Numbers, look],
                given,
            )?
        }
    };

    let mut warnings = grid.doubtful_titles(frame.top);
    let is_numbered_here =
        !frame.is_folded && (!frame.has_row_labels || frame.column_labels.is_none());
    if is_numbered_here {
        warnings.extend(doubt::about_start(reading));
    }
    if let Some(filler) = values().find(|cell| is_blank(cell) && !cell.is_empty()) {
        warnings.push(message![
            "has cells that hold only `{filler}`, which are left out"
        ]);
    }
    if frame.may_have_numbered_columns(grid) {
        let line = body[0].line;
        warnings.push(message![
            "has 0, 1, 2, … on line {line}, which is read as values; delete it if it labels the columns"
        ]);
    }
    let first_index = reading.offset.unwrap_or(0);
    let first_line = body[0].line;
    let separator = grid.separator;
    let margin = grid.margin;
    let start = move || Matrix {
        splitter: Splitter::new(separator),
        lines: MatrixLines {
            frame: frame.clone(),
            margin,
            first_index: first_index.into(),
            read: 0,
            ending: Ending::default(),
        },
    };
    let mut structure = Structure::new(header, first_line, start).warning(warnings);
    structure.first_index = is_numbered_here.then_some(first_index);
    Ok(Some(structure))
}

fn is_blank(cell: &str) -> bool {
    is_missing(cell) || FILLERS.contains(&cell)
}

struct Matrix {
    splitter: Splitter,
    lines: MatrixLines,
}

struct MatrixLines {
    frame: Frame,
    margin: usize,
    /// The size of a pile on a first line or in a first column that has no label.
    first_index: i128,
    /// The lines so far.
    read: i128,
    ending: Ending,
}

impl MatrixLines {
    fn add(&mut self, record: Record, rows: &mut Cells) -> Result<()> {
        let mut cells = record.cells().skip(self.margin).collect_vec();
        detach_label(&mut cells);
        drop_remark(&mut cells, 0);
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if cells.iter().all(|cell| is_ellipsis(cell)) {
            self.ending.trail_off();
            return Ok(());
        }
        // Each line of an array that has no end may trail off.
        cells.pop_if(|cell| is_ellipsis(cell));
        if cells.iter().any(|cell| is_ellipsis(cell)) {
            self.ending.trail_off();
        }
        self.ending.admit_more()?;
        let (row, values) = match cells.split_first() {
            Some((first, values)) if self.frame.has_row_labels => match label(first) {
                Some(row) => (row, values),
                None => reject!("`{first}` is not the label of a line of the matrix"),
            },
            _ => (self.first_index + self.read, &cells[..]),
        };
        let first_column = self.first_column(values.len())?;
        self.read += 1;

        for (place, value) in (first_column..)
            .zip(values)
            .filter(|(_, value)| !is_blank(value))
        {
            let column = match &self.frame.column_labels {
                Some(labels) => labels[place],
                None if self.frame.is_folded => place as i128,
                None => self.first_index + place as i128,
            };
            if self.frame.is_folded {
                rows.push_number(row + column);
            } else {
                rows.push_number(row);
                rows.push_number(column);
            }
            rows.push(value);
            rows.end_row(record.line)?;
        }
        Ok(())
    }

    /// The place of the first of so many values on a line.
    fn first_column(&self, values: usize) -> Result<usize> {
        let width = self.frame.width;
        let is_bounded =
            self.frame.column_labels.is_some() || self.frame.alignment != Alignment::Left;
        if is_bounded && values > width || self.frame.alignment == Alignment::Full && values < width
        {
            reject!("expected {width} values, found {values}");
        }
        Ok(match self.frame.alignment {
            Alignment::Right => width - values,
            Alignment::Left | Alignment::Full => 0,
        })
    }
}

impl Reader for Matrix {
    fn take(&mut self, line: &Line, rows: &mut Cells) -> Result<()> {
        let is_furniture = self.splitter.separator().is_ruled_by(line) || is_description(line.text);
        let is_labels = Some(line.number) == self.lines.frame.line_of_labels_below;
        if self.splitter.passes_over(line) || is_furniture || is_labels {
            return Ok(());
        }
        self.splitter
            .split(line, |record| self.lines.add(record, rows))
    }

    fn finish(&mut self, _rows: &mut Cells) -> Result<()> {
        self.splitter.finish()
    }
}
