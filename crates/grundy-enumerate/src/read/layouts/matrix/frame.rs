//! Telling the labels of a matrix from its values.

use std::ops::Range;

use grundy_core::{Result, Setting, reject};
use itertools::Itertools;

use crate::read::furniture::is_ellipsis;
use crate::read::grid::{Grid, detach_label, list_positions};
use crate::read::names::identifier;
use crate::read::numbers::{is_value, outcome_named, whole_number};
use crate::read::reading::{Layout, Reading};
use crate::read::separator::Separator;

/// A list of shorter lists is one of heaps with their values.
const NARROWEST_BARE: usize = 3;
const MOST_WORDS_IN_A_CORNER: usize = 3;

/// Which columns the values of a line are in, if there are too few of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alignment {
    /// There must be enough, since spaces do not show which is missing.
    Full,
    Left,
    Right,
}

/// The labels of a matrix, and where its values are.
#[derive(Clone)]
pub(super) struct Frame {
    /// The first record that is no title, and those with values.
    pub top: usize,
    pub body: Range<usize>,
    pub column_labels: Option<Vec<i128>>,
    /// If those stand under the matrix, as on a chart, their line.
    pub line_of_labels_below: Option<u64>,
    pub has_row_labels: bool,
    /// The names of the two piles, if the corner has them.
    pub names: Option<[String; 2]>,
    pub is_folded: bool,
    /// The values on a full line.
    pub width: usize,
    pub alignment: Alignment,
}

/// The number in a label such as `3`, `3:`, `12+`, `y=3`, or R's `[3,]`, which counts from 1.
pub(super) fn label(cell: &str) -> Option<i128> {
    let in_brackets = cell
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    if let Some(place) = in_brackets.filter(|place| place.contains(',')) {
        return whole_number(place.trim_matches(',')).map(|place| place - 1);
    }
    let number = cell.rsplit('=').next()?.trim_end_matches([':', '+']);
    // A sum of two labels must not overflow.
    whole_number(number.trim()).filter(|&number| i64::try_from(number).is_ok())
}

/// The difference between each label and the next, if it is always the same.
fn step(labels: &[i128]) -> Option<i128> {
    let steps = labels
        .iter()
        .tuple_windows()
        .map(|(left, right)| right - left);
    steps.dedup().exactly_one().ok()
}

/// The records of a grid, without its margin.
struct Lines<'a>(Vec<Vec<&'a str>>);

impl Lines<'_> {
    /// The labels of the columns, if `record` has them, over or under `body`.
    fn column_labels(&self, record: usize, body: &Range<usize>, grid: &Grid) -> Option<Vec<i128>> {
        let cells = &self.0[record];
        let corner = cells
            .iter()
            .take_while(|cell| label(cell).is_none())
            .count();
        let labels: Vec<i128> = cells[corner..]
            .iter()
            .map(|cell| label(cell))
            .collect::<Option<_>>()?;
        let widest = self.0[body.clone()].iter().map(Vec::len).max()?;
        // The first line of Nim's own values counts up too.
        let has_room_for_corner = widest == labels.len() + 1
            || widest <= labels.len()
                && (!grid.sample.is_whole && grid.line(record).text.starts_with(' '));
        let is_marked = corner > 0 || has_room_for_corner || grid.is_underlined(record);
        let fits =
            widest <= labels.len() + 1 && (corner < 2 || grid.separator == Separator::Spaces);
        (is_marked && fits && step(&labels).is_some_and(|step| step.abs() == 1)).then_some(labels)
    }

    /// The difference from the label of one line of `body` to the next, if they have labels.
    ///
    /// Half of them are enough, since a damaged one is reported when its line is read.
    fn row_step(&self, body: &Range<usize>) -> Option<i128> {
        let labels = self.0[body.clone()]
            .iter()
            .map(|cells| label(cells.first()?));
        let labels = labels.collect_vec();
        if let [only] = labels[..] {
            return only.map(|_| 1);
        }
        let steps = labels
            .iter()
            .tuple_windows()
            .filter_map(|(upper, lower)| Some((*lower)? - (*upper)?));
        let steps = steps.collect_vec();
        let step = steps.iter().copied().all_equal_value().ok()?;
        (step != 0 && 2 * (steps.len() + 1) >= labels.len()).then_some(step)
    }

    /// Whether a record is some of the matrix, and no title.
    fn has_values(&self, record: usize) -> bool {
        let cells = &self.0[record];
        let belongs =
            |cell: &&&str| is_value(cell) || outcome_named(cell).is_some() || label(cell).is_some();
        let values = cells.iter().filter(belongs).count();
        let words = cells
            .iter()
            .filter(|cell| !belongs(cell) && cell.contains(char::is_alphabetic));
        let is_all_values = values > 0 && values == cells.len();
        is_all_values || values > 0 && cells.len() > 2 && words.count() <= MOST_WORDS_IN_A_CORNER
    }
}

impl Frame {
    /// None unless the grid is evidently a matrix, or the user says that it is one.
    pub fn find(grid: &Grid, reading: &Reading) -> Result<Option<Self>> {
        let cells_of = |record: usize| {
            let cells = grid.cells(record).iter().skip(grid.margin);
            let mut cells = cells.map(String::as_str).collect_vec();
            while cells.pop_if(|cell| is_ellipsis(cell)).is_some() {}
            if cells.first().is_some_and(|first| label(first).is_none()) {
                detach_label(&mut cells);
            }
            cells
        };
        let mut lines = Lines((0..grid.records.len()).map(cells_of).collect());
        while lines.0.pop_if(|cells| cells.is_empty()).is_some() {}
        let Some(top) = (0..lines.0.len()).find(|&record| lines.has_values(record)) else {
            return Ok(None);
        };
        let mut frame =
            Self::with_column_labels(&lines, top, grid).unwrap_or_else(|| Self::bare(&lines, top));
        frame.measure(&lines, grid);
        let is_wanted = match reading.layout {
            Some(Layout::Matrix) => true,
            Some(_) => frame.is_folded,
            None => frame.is_evident(grid, reading)?,
        };
        Ok(is_wanted.then_some(frame))
    }

    fn bare(lines: &Lines, top: usize) -> Self {
        let body = top..lines.0.len();
        let is_marked = |cells: &Vec<&str>| {
            cells
                .first()
                .is_some_and(|first| !is_value(first) && label(first).is_some())
        };
        let step = lines.row_step(&body);
        // No game's values rise down a column by just the length of a line.
        let values = lines.0[top].len().saturating_sub(1);
        let is_folded = body.len() > 2 && values > NARROWEST_BARE && step == Some(values as i128);
        Self {
            top,
            has_row_labels: is_folded || is_marked(&lines.0[top]) && step.is_some(),
            body,
            column_labels: None,
            line_of_labels_below: None,
            names: None,
            is_folded: false,
            width: 0,
            alignment: Alignment::Left,
        }
    }

    fn with_column_labels(lines: &Lines, top: usize, grid: &Grid) -> Option<Self> {
        let last = lines.0.len() - 1;
        // pandas prints the name of the rows on a line of its own.
        let name_below = match lines.0.get(top + 1)?[..] {
            [name] if label(name).is_none() && !is_value(name) => Some(name),
            _ => None,
        };
        let below = top + 1 + usize::from(name_below.is_some())..last + 1;
        let labelled = |record: usize, body: Range<usize>| {
            let labels = lines.column_labels(record, &body, grid)?;
            let corner = lines.0[record][..lines.0[record].len() - labels.len()].join("");
            let widest = lines.0[body.clone()].iter().map(Vec::len).max()?;
            let has_no_corner = widest == labels.len() && lines.0[record].len() == widest;
            if !has_no_corner {
                lines.row_step(&body)?;
            }
            Some(Self {
                names: names(&corner, name_below),
                has_row_labels: !has_no_corner,
                column_labels: Some(labels),
                line_of_labels_below: (record == last).then(|| grid.records[last].line),
                body,
                ..Self::bare(lines, top)
            })
        };
        let under_rows = || {
            labelled(last, top..last).filter(|frame| grid.sample.is_whole && frame.has_row_labels)
        };
        labelled(top, below).or_else(under_rows)
    }

    /// Finds the width, and how the values of the short lines are placed.
    fn measure(&mut self, lines: &Lines, grid: &Grid) {
        let values = |cells: &Vec<&str>| cells.len().saturating_sub(self.has_row_labels.into());
        let widths = lines.0[self.body.clone()].iter().map(values).collect_vec();
        let widest = widths.iter().copied().max().unwrap_or(0);
        self.width = self.column_labels.as_ref().map_or(widest, Vec::len);
        let step = lines.row_step(&self.body).filter(|_| self.has_row_labels);
        self.is_folded = self.width > 1 && step == Some(self.width as i128);

        let steps = widths
            .iter()
            .tuple_windows()
            .map(|(upper, lower)| upper.abs_diff(*lower));
        let is_triangle =
            widths.len() > 1 && steps.filter(|&step| step == 1).count() * 2 >= widths.len();
        let ends = self
            .body
            .clone()
            .map(|record| grid.line(record).text.trim_end().chars().count());
        let is_flush_right = ends
            .minmax()
            .into_option()
            .is_some_and(|(least, most)| most - least <= 1);
        self.alignment = match grid.separator {
            Separator::Spaces if is_triangle && is_flush_right => Alignment::Right,
            Separator::Spaces | Separator::Brackets if !is_triangle && !self.is_folded => {
                Alignment::Full
            }
            _ => Alignment::Left,
        };
    }

    /// Whether the first line counts up, above a square of values. So it is where pandas has
    /// numbered the columns and left out the index.
    pub fn may_have_numbered_columns(&self, grid: &Grid) -> bool {
        let labels = grid.cells(self.top).iter().map(|cell| label(cell));
        let counts_up = labels.eq((0..self.width as i128).map(Some));
        counts_up && self.column_labels.is_none() && self.body.len() == self.width + 1
    }

    fn is_evident(&self, grid: &Grid, reading: &Reading) -> Result<bool> {
        let first_value = grid.margin + usize::from(self.has_row_labels);
        let body = grid.records[self.body.clone()].iter();
        let values = body.map(|row| row.cells.get(first_value..).unwrap_or_default());
        let could_be_columns = self.body.len() > self.width && list_positions(values);
        if self.column_labels.is_none() {
            let is_list = grid.separator == Separator::Brackets && self.width >= NARROWEST_BARE;
            let is_square = self.body.len() <= 2 * self.width && reading.columns.is_none();
            let is_labelled = self.has_row_labels && self.width >= NARROWEST_BARE;
            return Ok(self.is_folded || !could_be_columns && (is_labelled || is_list && is_square));
        }
        if could_be_columns && self.names.is_none() && !self.is_folded {
            reject!([
                "it could be a matrix, or rows of positions under numbered columns; give ",
                Layout::Matrix.chosen(),
                ", or else ",
                Layout::Columns.chosen(),
                " and names with ",
                Setting::Columns
            ]);
        }
        Ok(true)
    }
}

/// The piles that a corner such as `x\y` names. pandas has that of the lines below the other.
fn names(corner: &str, below: Option<&str>) -> Option<[String; 2]> {
    let (rows, columns) = match below {
        Some(rows) => (rows, corner),
        None => corner.split_once(['\\', '/'])?,
    };
    let names = [rows, columns].map(identifier);
    names
        .iter()
        .all(|name| name.starts_with(char::is_alphabetic))
        .then_some(names)
}
