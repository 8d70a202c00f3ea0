//! What a program prints: `sg[3] = 1`, `3: 1`, `n=3, sg=1` or `{(1, 2): 0}`, any number to a line.
//!
//! Each number has a label, which is the text before it. The labels repeat from row to row, but
//! the very first may have more words in front, such as the name of a dict.

mod fields;

use grundy_core::{Result, reject, words};
use itertools::Itertools;

use self::fields::{Field, MARK, fields};
use crate::read::cells::Cells;
use crate::read::furniture::{Ending, is_ellipsis};
use crate::read::grid::Grid;
use crate::read::header::Header;
use crate::read::lines::Line;
use crate::read::look::Look;
use crate::read::names::{is_known, names_a_position, outcome_if_true};
use crate::read::numbers::is_datum;
use crate::read::reading::Reading;
use crate::read::sample::SampledLine;
use crate::read::separator::Separator;
use crate::read::structure::{Reader, Structure};
use crate::schema::{GRUNDY, HEAP};

const MOST_TITLES: usize = 8;
const MOST_FIELDS: usize = 16;
/// So many rows must have the same labels, unless the file has fewer.
const ROWS_TO_AGREE: usize = 3;

pub(super) fn detect(grid: &Grid, reading: &Reading) -> Result<Option<Structure>> {
    let lines = &grid.sample.lines;
    for first in 0..lines.len().min(MOST_TITLES) {
        let (titles, rows) = lines.split_at(first);
        if titles.last().is_some_and(belongs_to_columns) {
            break;
        }
        let all = rows.iter().flat_map(|line| fields(&line.text));
        let all = all.filter(|field| !is_ellipsis(field.cell));
        let all = all.take(MOST_FIELDS * Look::CELLS).collect_vec();
        // Any fields at all would pass for one long row.
        let widest = if lines.len() == 1 {
            all.len()
        } else {
            all.len() / 2
        };
        let Some(model) = (2..=widest.min(MOST_FIELDS)).find_map(|width| model_row(&all, width))
        else {
            continue;
        };
        refuse_rows_among(titles, model)?;

        let cells_at = |place: usize| {
            all.iter()
                .skip(place)
                .step_by(model.len())
                .map(|field| field.cell)
        };
        let looks = (0..model.len())
            .map(|place| Look::of(cells_at(place)))
            .collect_vec();
        let header = Header::new(&names(model), &looks, 0, reading.columns.as_deref())?;
        let owned = |field: &Field| field.label.iter().map(|&word| word.to_owned()).collect();
        let entries = Entries {
            labels: model.iter().map(owned).collect(),
            ..Entries::default()
        };
        let doubtful = titles
            .iter()
            .filter(|title| fields(&title.text).next().is_some());
        let structure = Structure::new(header, rows[0].number, move || entries.clone());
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

/// A row with the labels of all, if the fields are rows of `width` with a mark before each value.
fn model_row<'a, 'b>(fields: &'a [Field<'b>], width: usize) -> Option<&'a [Field<'b>]> {
    let model = fields.get(width..2 * width).or(fields.get(..width))?;
    let agrees = |(place, field): (usize, &Field)| match place {
        0 => field.follows(&model[0].label),
        _ => field.has_label(&model[place % width].label),
    };
    let all_agree = fields
        .iter()
        .take(ROWS_TO_AGREE * width)
        .enumerate()
        .all(agrees);
    let is_whole = fields.len() >= ROWS_TO_AGREE * width || fields.len().is_multiple_of(width);
    (all_agree && is_whole && is_entry(model)).then_some(model)
}

/// Whether these fields are a position, and then what is said of it.
fn is_entry(row: &[Field]) -> bool {
    let [first, between @ .., last] = row else {
        return false;
    };
    // In `0 0 a=1` the last cell is a note.
    let is_noted_row =
        first.label.is_empty() && !between.is_empty() && last.label.first() != Some(&MARK);
    // In `g(1) = g(4) = 1` and `g(1) = mex{0} = 1` the second number is no pile.
    let is_working = between
        .iter()
        .any(|field| field.label.first() == Some(&MARK) && !field.follows(&[MARK]));
    let has_bare_value_within = between.iter().any(|field| field.has_label(&[MARK]));
    let is_one_name = row.iter().map(|field| &field.label).all_equal();
    last.follows(&[MARK]) && !(is_noted_row || is_working || has_bare_value_within || is_one_name)
}

/// Fails if one of the `titles` has an entry like `model`, which would be lost.
fn refuse_rows_among(titles: &[SampledLine], model: &[Field]) -> Result<()> {
    let is_like_model = |row: &[Field]| {
        row.iter()
            .zip(model)
            .all(|(own, its)| own.follows(&its.label))
    };
    let has_entry = |title: &&SampledLine| {
        let fields = fields(&title.text).collect_vec();
        fields.windows(model.len()).any(is_like_model)
    };
    if let Some(title) = titles.iter().find(has_entry) {
        let text = words::shortened(&title.text);
        reject!(
            "line {} (`{text}`) has a value, but not the form of the lines below it",
            title.number
        );
    }
    Ok(())
}

/// In `n=3, sg=1` each field has a name. In `sg[3] = 1` the first word is that of the value.
fn names(row: &[Field]) -> Vec<String> {
    let name_of = |field: &Field| {
        let words = field.label.strip_suffix(&[MARK])?;
        let words = words.rsplit(|word| *word == MARK).next()?;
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

#[derive(Clone, Default)]
struct Entries {
    /// The words of those of one row.
    labels: Vec<Vec<String>>,
    /// The cells of a row that is not yet whole.
    waiting: Vec<String>,
    /// That of the last field, or 0 before the first.
    last_line: u64,
    ending: Ending,
}

impl Reader for Entries {
    fn take(&mut self, line: &Line, rows: &mut Cells) -> Result<()> {
        if line.is_comment() {
            return Ok(());
        }
        for field in fields(line.text) {
            if is_ellipsis(field.cell) {
                self.ending.trail_off();
                continue;
            }
            self.ending.admit_more()?;
            let label = &self.labels[self.waiting.len()];
            // Only where each field has a name can a row go on over lines, as in JSON.
            let is_unnamed = label.iter().all(|word| word == MARK);
            if is_unnamed && !self.waiting.is_empty() && self.last_line != line.number {
                return self.finish(rows);
            }
            if self.last_line > 0 && !field.has_label(label) {
                reject!(
                    "`{}` does not follow the same words as in the first rows",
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
