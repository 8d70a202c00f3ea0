//! A sample, split into cells.

use itertools::Itertools;

use super::furniture::is_rule;
use super::look::Look;
use super::numbers::{are_data, is_datum, is_value, whole_number};
use super::records::SampledRecord;
use super::sample::{Sample, SampledLine, later_half};
use super::separator::Separator;

/// The records of a sample, without the rules among them.
pub(super) struct Grid<'a> {
    pub sample: &'a Sample,
    pub separator: Separator,
    pub records: Vec<SampledRecord>,
    /// The commonest number of cells in a row.
    pub width: usize,
    /// The leading cells that are empty in every row.
    pub margin: usize,
}

impl<'a> Grid<'a> {
    pub fn new(sample: &'a Sample) -> Self {
        // In a column of strings, every row looks like a rule.
        let has_values = |line: &SampledLine| {
            let mut words = line.text.split(|symbol: char| !symbol.is_alphanumeric());
            words.any(is_value)
        };
        let may_have_rules = sample.lines.iter().any(has_values);
        let is_ruled = |line: &SampledLine| may_have_rules && is_rule(&line.text);
        let lines = sample.lines.iter().filter(|line| !is_ruled(line));
        let lines = lines.merge_by(&sample.later_comments, |a, b| a.number < b.number);
        let lines = lines.collect_vec();

        let separator = Separator::of(&lines, sample.lines.iter().any(is_ruled));
        let records = separator.records(&lines);
        let rows = later_half(&records);
        let widths = rows.iter().map(|row| row.cells.len()).counts();
        let commonest = widths
            .into_iter()
            .max_by_key(|&(width, times)| (times, width));
        let margins = rows
            .iter()
            .map(|row| row.cells.iter().take_while(|cell| cell.is_empty()).count());
        let width = commonest.map_or(1, |(width, _)| width.max(1));
        Self {
            sample,
            separator,
            width,
            margin: margins.min().unwrap_or(0).min(width - 1),
            records,
        }
    }

    pub fn cells(&self, record: usize) -> &[String] {
        &self.records[record].cells
    }

    /// The line that a record begins on.
    pub fn line(&self, record: usize) -> &SampledLine {
        let lines = &self.sample.lines;
        &lines[lines.partition_point(|line| line.number < self.records[record].line)]
    }

    /// Whether a rule is drawn right under a record.
    pub fn is_underlined(&self, record: usize) -> bool {
        let mut lines = self.sample.lines.iter();
        let below = lines.find(|line| line.number > self.records[record].line);
        below.is_some_and(|line| is_rule(&line.text))
    }

    /// The first record that could only be a row.
    pub fn first_of_data(&self) -> Option<usize> {
        self.records
            .iter()
            .position(|record| are_data(&record.cells))
    }

    /// How each of the first `width` columns looks, from the record `first` on.
    pub fn looks(&self, first: usize, width: usize) -> Vec<Look> {
        let rows = self.records.get(first..).unwrap_or_default();
        let cells_at = |place: usize| rows.iter().filter_map(move |row| row.cells.get(place));
        (0..width).map(|place| Look::of(cells_at(place))).collect()
    }

    /// Warns of each record above `first` that has a number, as a row would.
    pub fn doubtful_titles(&self, first: usize) -> Vec<grundy_core::Message> {
        let has_datum = |&record: &usize| {
            self.cells(record)
                .iter()
                .flat_map(|cell| cell.split(' '))
                .any(is_datum)
        };
        let titles = (0..first).filter(has_datum);
        titles
            .map(|title| self.line(title).taken_for_a_title())
            .collect()
    }
}

/// Whether these rows are positions in order, each with a value after it.
///
/// The lines of a matrix often ascend too, but its first column seldom repeats as they do.
pub(super) fn list_positions<'a>(rows: impl Iterator<Item = &'a [String]>) -> bool {
    let position = |cells: &[String]| -> Option<Vec<i128>> {
        let (_, piles) = cells.split_last()?;
        let piles = piles.iter().filter(|cell| !cell.is_empty());
        piles.map(|cell| whole_number(cell)).collect()
    };
    let positions = rows.filter_map(position).collect_vec();
    let ascend_by_first = |positions: &[Vec<i128>]| {
        let mut pairs = positions.iter().tuple_windows();
        let repeats_first = pairs.any(|(a, b)| a.first() == b.first());
        let is_one_heap = positions.iter().all(|piles| piles.len() == 1);
        positions.is_sorted_by(|a, b| a < b) && (repeats_first || is_one_heap)
    };
    let reversed = |piles: &Vec<i128>| piles.iter().rev().copied().collect_vec();
    let has_equal_widths = positions.iter().map(Vec::len).all_equal();
    has_equal_widths
        && (ascend_by_first(&positions)
            || ascend_by_first(&positions.iter().map(reversed).collect_vec()))
}

/// Parts a label from the value that shares its cell, as where `2: 2, 0, 1` is split at commas.
pub(super) fn detach_label(cells: &mut Vec<&str>) {
    if let Some(first) = cells.first()
        && let Some(colon) = first.find([':', '='])
        && colon + 1 < first.len()
    {
        let (label, value) = first.split_at(colon + 1);
        cells.splice(..1, [label, value.trim()]);
    }
}
