//! What a program prints: `sg[3] = 1`, `3: 1`, `n=3, sg=1` or `{(1, 2): 0}`, any number to a line.
//!
//! Each number has a label, which is the text before it. The labels repeat from row to row.

use grundy_core::{Result, reject};
use itertools::Itertools;

use crate::read::cells::Cells;
use crate::read::furniture::{is_ellipsis, refuse_ellipsis};
use crate::read::grid::Grid;
use crate::read::header::Header;
use crate::read::lines::Line;
use crate::read::look::Look;
use crate::read::names::{is_known, names_a_position, outcome_if_true};
use crate::read::numbers::{is_datum, outcome_named, truth_named};
use crate::read::reading::Reading;
use crate::read::sample::SampledLine;
use crate::read::separator::Separator;
use crate::read::structure::{Reader, Structure};
use crate::schema::{GRUNDY, HEAP};

/// What stands between a position and its value. Each is kept in a label as `=`.
const MARKS: [&str; 7] = ["->", "=>", "==", "=", ":", "→", "↦"];
const MOST_TITLES: usize = 8;
const MOST_FIELDS: usize = 16;
/// So many rows must have the same labels, unless the file has fewer.
const ROWS_TO_AGREE: usize = 3;

/// A number or an outcome, and what leads up to it.
struct Field<'a> {
    /// Its words and marks, without other punctuation.
    label: Vec<&'a str>,
    cell: &'a str,
}

/// The pieces of a line: marks, numbers and words.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let is_inner = |symbol: char| symbol.is_alphanumeric() || "_.*-…".contains(symbol);
    let mut rest = line.split_once(" # ").map_or(line, |(before, _)| before);
    std::iter::from_fn(move || {
        loop {
            if let Some(after) = MARKS.iter().find_map(|mark| rest.strip_prefix(mark)) {
                rest = after;
                return Some("=");
            }
            let word = &rest[..rest.find(|symbol| !is_inner(symbol)).unwrap_or(rest.len())];
            let word = word
                .strip_suffix('-')
                .filter(|_| rest[word.len()..].starts_with('>'))
                .unwrap_or(word);
            rest = &rest[word.len().max(rest.chars().next()?.len_utf8())..];
            match word {
                "" => {}
                "is" => return Some("="),
                _ if is_ellipsis(word) => return Some(word),
                _ => return Some(word.trim_end_matches('.')),
            }
        }
    })
}

/// The fields of a line. Words after the last are a remark.
fn fields(line: &str) -> impl Iterator<Item = Field<'_>> {
    let mut tokens = tokens(line).peekable();
    std::iter::from_fn(move || {
        let mut label = Vec::new();
        loop {
            let cell = tokens.next()?;
            let is_number = cell
                .trim_start_matches(['*', '-'])
                .starts_with(|first: char| first.is_ascii_digit());
            let is_assigned = label.last() == Some(&"=") && tokens.peek() != Some(&"=");
            let is_word_value =
                || cell == "*" || outcome_named(cell).is_some() || truth_named(cell).is_some();
            if is_number || is_ellipsis(cell) || is_assigned && is_word_value() {
                return Some(Field { label, cell });
            }
            // "is a P-position"
            if !(is_assigned && matches!(cell, "a" | "an")) {
                label.push(cell);
            }
        }
    })
}

pub(super) fn detect(grid: &Grid, reading: &Reading) -> Result<Option<Structure>> {
    let lines = &grid.sample.lines;
    for first in 0..lines.len().min(MOST_TITLES) {
        let (titles, rows) = lines.split_at(first);
        if titles.last().is_some_and(belongs_to_columns) {
            break;
        }
        let all = rows.iter().flat_map(|line| fields(&line.text));
        let all = all.take(MOST_FIELDS * Look::CELLS).collect_vec();
        // Any fields at all would pass for one long row.
        let widest = if lines.len() == 1 {
            all.len()
        } else {
            all.len() / 2
        };
        let Some(width) = (2..=widest.min(MOST_FIELDS)).find(|&width| repeats(&all, width)) else {
            continue;
        };
        let cells_at = |place: usize| {
            all.iter()
                .skip(place)
                .step_by(width)
                .map(|field| field.cell)
        };
        let looks = (0..width)
            .map(|place| Look::of(cells_at(place)))
            .collect_vec();
        let header = Header::new(&names(&all[..width]), &looks, 0, reading.columns.as_deref())?;
        let labels = all[..width]
            .iter()
            .map(|field| field.label.join(" "))
            .collect_vec();
        let start = move || Entries {
            labels: labels.clone(),
            waiting: Vec::new(),
            last_line: 0,
        };
        let doubtful = titles
            .iter()
            .filter(|title| fields(&title.text).next().is_some());
        let structure = Structure::new(header, rows[0].number, start);
        return Ok(Some(
            structure.warning(doubtful.map(SampledLine::taken_for_a_title)),
        ));
    }
    Ok(None)
}

/// Whether a line is the header or a row of a table of columns, whose cells may hold any text.
fn belongs_to_columns(line: &SampledLine) -> bool {
    let separator = Separator::first_in(&line.text);
    let cells = separator.cells_of(&line.text);
    let is_header = separator != Separator::Spaces && cells.iter().any(|cell| is_known(cell));
    is_header || cells.first().is_some_and(|cell| is_datum(cell))
}

/// Whether the fields are rows of `width`, each a position with a mark before its value.
fn repeats(fields: &[Field], width: usize) -> bool {
    let Some(row) = fields.get(..width) else {
        return false;
    };
    let has_mark = row[width - 1].label.last() == Some(&"=");
    // In `0 0 a=1` the last cell is a note.
    let mut labels = row.iter().filter(|field| !field.label.is_empty());
    let begins_well =
        !row[0].label.is_empty() || labels.next().is_some_and(|field| field.label[0] == "=");
    let rows = fields.chunks(width).take(ROWS_TO_AGREE);
    let agrees = |other: &[Field]| other.iter().zip(row).all(|(a, b)| a.label == b.label);
    let is_one_name = row.iter().map(|field| &field.label).all_equal();
    let is_whole = fields.len() >= ROWS_TO_AGREE * width || fields.len().is_multiple_of(width);
    has_mark && begins_well && !is_one_name && is_whole && rows.into_iter().all(agrees)
}

/// In `n=3, sg=1` each field has a name. In `sg[3] = 1` the first word is that of the value.
fn names(row: &[Field]) -> Vec<String> {
    let name_of = |field: &Field| {
        let words = field.label.strip_suffix(&["="])?;
        let words = words.rsplit(|word| *word == "=").next()?;
        let whole = words.join(" ");
        let last = words.last()?.to_string();
        Some(if is_known(&whole) || !is_known(&last) {
            whole
        } else {
            last
        })
    };
    let mut names = row.iter().map(name_of).collect_vec();
    let has_value = names[1..]
        .iter()
        .flatten()
        .any(|name| is_known(name) && !names_a_position(name));
    if !has_value {
        let mut words = row.iter().flat_map(|field| &field.label);
        let truth = words.find(|word| outcome_if_true(word).is_some());
        names[row.len() - 1] = Some(truth.unwrap_or(&GRUNDY).to_string());
    }
    let is_value = |name: &Option<String>| {
        name.as_ref()
            .is_some_and(|name| is_known(name) && !names_a_position(name))
    };
    let piles = 1 + names[1..].iter().position(is_value).unwrap_or(0);
    let are_named = names[..piles]
        .iter()
        .all(|name| name.is_some() && !is_value(name));
    let named = |(place, name): (usize, Option<String>)| match name {
        Some(name) if place >= piles || are_named && (piles > 1 || names_a_position(&name)) => name,
        _ if place >= piles => String::new(),
        _ if piles == 1 => HEAP.to_owned(),
        _ => format!("p{}", place + 1),
    };
    names.into_iter().enumerate().map(named).collect()
}

struct Entries {
    /// Those of one row.
    labels: Vec<String>,
    /// The cells of a row that is not yet whole.
    waiting: Vec<String>,
    last_line: u64,
}

impl Reader for Entries {
    fn take(&mut self, line: &Line, rows: &mut Cells) -> Result<()> {
        if line.is_comment() {
            return Ok(());
        }
        for field in fields(line.text) {
            if is_ellipsis(field.cell) {
                return refuse_ellipsis();
            }
            let label = &self.labels[self.waiting.len()];
            // Only where each field has a name can a row go on over lines, as in JSON.
            let is_unnamed = label.is_empty() || label == "=";
            if is_unnamed && !self.waiting.is_empty() && self.last_line != line.number {
                return self.finish(rows);
            }
            if field.label.join(" ") != *label {
                reject!(
                    "`{}` does not follow the same words as in the first row",
                    field.cell
                );
            }
            self.waiting.push(field.cell.to_owned());
            self.last_line = line.number;
            if self.waiting.len() == self.labels.len() {
                self.waiting.drain(..).for_each(|cell| rows.push(&cell));
                rows.end_row(line.number)?;
            }
        }
        Ok(())
    }

    fn finish(&mut self, _rows: &mut Cells) -> Result<()> {
        if !self.waiting.is_empty() {
            reject!("the row on line {} has no value", self.last_line);
        }
        Ok(())
    }
}
