//! A table on its side: a line of positions, and under it a line of their values.
//!
//! A long one may go on below, in more such blocks.

use grundy_core::{Result, message, reject};
use itertools::Itertools;

use crate::read::cells::Cells;
use crate::read::furniture::is_ellipsis;
use crate::read::grid::{Grid, detach_label};
use crate::read::header::Header;
use crate::read::lines::Line;
use crate::read::look::Look;
use crate::read::names::{is_known, names_a_position};
use crate::read::numbers::{is_value, outcome_named, whole_number};
use crate::read::reading::{Layout, Reading};
use crate::read::splitter::Splitter;
use crate::read::structure::{Reader, Structure};
use crate::schema::{GRUNDY, HEAP};

/// A label with fewer values after it is as likely to be a row that begins with text.
const FEWEST_VALUES: usize = 3;
/// Without labels, it takes this many heaps in order to tell their line from one of values.
const FEWEST_BARE_HEAPS: usize = 6;

/// A line, which is a column of the table.
struct Strip {
    line: u64,
    label: String,
    values: Vec<String>,
}

impl Strip {
    fn of<'a>(line: u64, cells: impl Iterator<Item = &'a str>) -> Self {
        let mut cells = cells.filter(|cell| !cell.is_empty()).collect_vec();
        detach_label(&mut cells);
        while cells.pop_if(|cell| is_ellipsis(cell)).is_some() {}
        // `N` is a label if it comes first.
        let is_data = |(place, cell): (usize, &&str)| {
            let is_word = outcome_named(cell).is_some();
            if is_word { place > 0 } else { is_value(cell) }
        };
        let words = cells
            .iter()
            .enumerate()
            .position(is_data)
            .unwrap_or(cells.len());
        let label = cells[..words].join(" ");
        Self {
            line,
            label: label.trim_end_matches([':', '=', ' ']).to_owned(),
            values: cells[words..].iter().map(|&cell| cell.to_owned()).collect(),
        }
    }

    fn counts_up(&self) -> bool {
        let numbers = self.values.iter().map(|cell| whole_number(cell));
        let mut steps = numbers.tuple_windows();
        steps.all(|(left, right)| left.is_some() && left.map(|left| left + 1) == right)
    }
}

pub(super) fn detect(grid: &Grid, reading: &Reading) -> Result<Option<Structure>> {
    let strips = grid.records.iter();
    let strips =
        strips.map(|record| Strip::of(record.line, record.cells.iter().map(String::as_str)));
    let strips = strips.collect_vec();
    let Some(first) = strips
        .iter()
        .position(|strip| strip.values.len() >= FEWEST_VALUES)
    else {
        return Ok(None);
    };
    // A frame that pandas has transposed has its old index on top.
    let is_index = |strip: &Strip| strip.label.is_empty() && strip.counts_up();
    let first = match &strips[first..] {
        [index, below, _, ..] if is_index(index) && names_a_position(&below.label) => first + 1,
        _ => first,
    };
    let strips = &strips[first..];
    let repeat = strips[1..]
        .iter()
        .position(|strip| strip.label == strips[0].label);
    let is_bare = strips[0].label.is_empty();
    let height = if is_bare {
        strips.len()
    } else {
        repeat.map_or(strips.len(), |others| others + 1)
    };
    let block = &strips[..height];
    let is_table = match is_bare {
        true => reading.layout.is_none() && reading.columns.is_none() && is_bare_table(grid, block),
        false => is_labelled_table(block),
    };
    if !is_table {
        return Ok(None);
    }

    let labels = block.iter().map(|strip| strip.label.clone()).collect_vec();
    let looks = block
        .iter()
        .map(|strip| Look::of(strip.values.iter().take(Look::CELLS)));
    let header = header(&labels, &looks.collect_vec(), reading)?;
    let mut warnings = grid.doubtful_titles(first);
    if is_bare {
        warnings.push(message![
            "has two lines without labels, so the first is taken as the heaps; ",
            Layout::Sequence.chosen(),
            " or ",
            Layout::Matrix.chosen(),
            " reads both as values"
        ]);
    }
    let separator = grid.separator;
    let start = move || Blocks {
        splitter: Splitter::new(separator),
        labels: labels.clone(),
        block: Vec::new(),
    };
    Ok(Some(
        Structure::new(header, block[0].line, start).warning(warnings),
    ))
}

fn is_bare_table(grid: &Grid, block: &[Strip]) -> bool {
    let [heaps, values] = block else {
        return false;
    };
    let goes_on = grid
        .sample
        .lines
        .iter()
        .any(|line| line.text.trim_end().ends_with(','));
    let is_long =
        heaps.values.len() >= FEWEST_BARE_HEAPS && heaps.values.len() == values.values.len();
    is_long && heaps.counts_up() && !goes_on
}

fn is_labelled_table(block: &[Strip]) -> bool {
    let [first, .., last] = block else {
        return false;
    };
    let has_labels = block
        .iter()
        .all(|strip| strip.label.contains(char::is_alphabetic) && !strip.values.is_empty());
    let is_position = names_a_position(&first.label) || block.len() == 2 && first.counts_up();
    has_labels && is_position && (block.len() == 2 || is_known(&last.label))
}

/// Of two lines, the first has the heaps and the second the values, whatever they are called.
fn header(labels: &[String], looks: &[Look], reading: &Reading) -> Result<Header> {
    let mut names = labels.iter().map(String::as_str).collect_vec();
    if let [first, second] = &mut names[..] {
        if !names_a_position(first) {
            *first = HEAP;
        }
        if !is_known(second) {
            *second = GRUNDY;
        }
    }
    Header::new(&names, looks, 0, reading.columns.as_deref())
}

struct Blocks {
    splitter: Splitter,
    /// Those of the lines of a block.
    labels: Vec<String>,
    /// The lines of the present block so far.
    block: Vec<Strip>,
}

impl Blocks {
    fn add(&mut self, strip: Strip, rows: &mut Cells) -> Result<()> {
        let label = &self.labels[self.block.len()];
        if strip.label != *label {
            reject!("expected a line that begins with `{label}`");
        }
        if let Some(above) = self
            .block
            .first()
            .filter(|above| above.values.len() != strip.values.len())
        {
            let (found, expected) = (strip.values.len(), above.values.len());
            reject!(
                "it has {found} cells after its label, but line {} has {expected}",
                above.line
            );
        }
        self.block.push(strip);
        if let Some(last) = self.block.get(self.labels.len() - 1) {
            for place in 0..last.values.len() {
                self.block
                    .iter()
                    .for_each(|strip| rows.push(&strip.values[place]));
                rows.end_row(last.line)?;
            }
            self.block.clear();
        }
        Ok(())
    }
}

impl Reader for Blocks {
    fn take(&mut self, line: &Line, rows: &mut Cells) -> Result<()> {
        if self.splitter.passes_over(line) || self.splitter.separator().is_ruled_by(line) {
            return Ok(());
        }
        let mut strips = Vec::new();
        self.splitter.split(line, |record| {
            strips.push(Strip::of(record.line, record.cells()));
            Ok(())
        })?;
        strips
            .into_iter()
            .try_for_each(|strip| self.add(strip, rows))
    }

    fn finish(&mut self, _rows: &mut Cells) -> Result<()> {
        if let Some(strip) = self.block.last() {
            reject!("line {} has no line of values under it", strip.line);
        }
        self.splitter.finish()
    }
}
