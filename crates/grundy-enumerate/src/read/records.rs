//! The records of a sample, and which separator gives them.

use grundy_games::PARTITION;
use itertools::Itertools;

use super::furniture::{before_remark, is_bar, opens_remark};
use super::lists::{OPENING, list_in};
use super::numbers::{are_data, is_datum, is_value};
use super::sample::{SampledLine, later_half};
use super::separator::{CHARACTERS, Separator};
use super::splitter::{Record, Splitter};

/// So many values between two bars are cells of their own, as in `2 | 2 0 1`.
const VALUES_AFTER_A_LABEL: usize = 3;

/// A record of a sample.
#[derive(Clone)]
pub(super) struct SampledRecord {
    /// The line that it begins on.
    pub line: u64,
    /// Without a remark, and without the empty ones that spreadsheets add at the end.
    pub cells: Vec<String>,
}

impl SampledRecord {
    fn of(record: Record) -> Self {
        let mut cells = record.cells().collect_vec();
        drop_remark(&mut cells, 0);
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Self {
            line: record.line,
            cells: cells.into_iter().map(str::to_owned).collect(),
        }
    }
}

/// Cuts a remark off the end of a row. It follows the cell at `first_place`, or a later one.
pub(super) fn drop_remark(cells: &mut Vec<&str>, first_place: usize) {
    for place in first_place..cells.len() {
        let is_last_datum = || is_datum(cells[place]) || is_value(cells[place]);
        if let Some(cell) = before_remark(cells[place]) {
            cells[place] = cell;
        } else if !(cells.get(place + 1).is_some_and(|next| opens_remark(next)) && is_last_datum())
        {
            continue;
        }
        cells.truncate(place + 1);
        return;
    }
}

impl Separator {
    /// The separator of a sample's `lines`. `has_rules` says that rules were drawn among them.
    pub fn of(lines: &[&SampledLine], has_rules: bool) -> Self {
        if Self::are_lists(lines) {
            return Self::Brackets;
        }
        let rows = later_half(lines);
        // R labels the lines of a matrix as in `[1,]`.
        if rows.iter().any(|row| row.text.contains(",] ")) {
            return Self::Spaces;
        }
        if rows.iter().any(|row| row.text.contains(is_bar)) {
            let is_drawn = has_rules || rows.iter().any(|row| !row.text.is_ascii());
            let has_bar_after_label = |cells: &[String]| {
                let last = cells.last().map_or("", String::as_str);
                let values = last.split_whitespace().filter(|word| is_value(word));
                values.count() >= VALUES_AFTER_A_LABEL
            };
            if Self::Bars.mostly(rows, has_bar_after_label) {
                return Self::Spaces;
            }
            if is_drawn && Self::Bars.mostly(rows, |cells| !cells.is_empty()) {
                return Self::Bars;
            }
        }
        Self::between_cells(lines)
    }

    /// The first separator that splits most of the rows.
    fn between_cells(lines: &[&SampledLine]) -> Self {
        let rows = later_half(lines);
        // A tab beside spaces only pads a b-file, unless the spaces part the rows of partitions.
        let tab = Self::Character(b'\t');
        let has_partitions = || {
            let mut cells = lines.iter().flat_map(|line| line.text.split('\t'));
            cells.any(|cell| cell.trim().eq_ignore_ascii_case(PARTITION))
        };
        let tabs_only_pad = || {
            Self::Spaces.mostly(rows, are_data) && !tab.mostly(rows, are_data) && !has_partitions()
        };
        let occurs = |&&character: &&u8| {
            rows.iter()
                .any(|row| row.text.contains(char::from(character)))
        };
        let characters = CHARACTERS.iter().filter(occurs);
        let mut candidates = characters
            .map(|&character| Self::Character(character))
            .filter(|&separator| !(separator == tab && tabs_only_pad()))
            .collect_vec();

        // A separator that the header has too is less likely to be part of some cell's text.
        candidates.sort_by_cached_key(|separator| separator.widths(lines).contains(&1));
        candidates.push(Self::Spaces);
        let splits_rows = |separator: &Self| {
            let widths = separator.widths(lines);
            let widths = later_half(&widths);
            2 * widths.iter().filter(|&&width| width > 1).count() > widths.len()
        };
        // The last lines of a small triangle have only one cell.
        let splits_into_data = |separator: &Self| {
            let records = separator.records(lines);
            records
                .iter()
                .any(|record| record.cells.len() > 2 && are_data(&record.cells))
        };
        let found = candidates.iter().copied().find(splits_rows);
        let found = found.or_else(|| candidates.into_iter().find(splits_into_data));
        found.unwrap_or(Self::Character(b','))
    }

    /// Whether the later `lines` are two or more lists of numbers in brackets, and nothing else.
    fn are_lists(lines: &[&SampledLine]) -> bool {
        let opens = |line: &&SampledLine| list_in(&line.text).starts_with(OPENING);
        let Some(first) = lines.iter().position(opens) else {
            return false;
        };
        let mut splitter = Splitter::new(Self::Brackets);
        let mut lists = 0;
        for line in &lines[first..] {
            let count = |record: Record| {
                lists += usize::from(record.ends.len() > 1);
                Ok(())
            };
            if splitter.split(&line.as_line(), count).is_err() {
                return false;
            }
        }
        let has_words = |line: &&SampledLine| list_in(&line.text).contains(char::is_lowercase);
        lists > 1 && first <= lists && !lines[first..].iter().any(has_words)
    }

    fn mostly(self, rows: &[&SampledLine], test: impl Fn(&[String]) -> bool) -> bool {
        let records = self.records(rows);
        2 * records.iter().filter(|record| test(&record.cells)).count() > records.len()
    }

    /// How many cells it finds in each record, be they empty.
    pub fn widths(self, lines: &[&SampledLine]) -> Vec<usize> {
        self.map_records(lines, |record| {
            let mut cells = record.cells().collect_vec();
            drop_remark(&mut cells, 0);
            cells.len()
        })
    }

    pub fn records(self, lines: &[&SampledLine]) -> Vec<SampledRecord> {
        self.map_records(lines, SampledRecord::of)
    }

    fn map_records<T>(self, lines: &[&SampledLine], convert: impl Fn(Record) -> T) -> Vec<T> {
        let mut splitter = Splitter::new(self);
        let mut converted = Vec::new();
        for line in lines {
            if splitter.passes_over(&line.as_line()) {
                continue;
            }
            // What cannot be split is reported when the rows are read.
            let _ = splitter.split(&line.as_line(), |record| {
                converted.push(convert(record));
                Ok(())
            });
        }
        converted
    }

    /// The cells of a lone line.
    pub fn cells_of(self, text: &str) -> Vec<String> {
        let line = SampledLine {
            number: 0,
            text: text.to_owned(),
        };
        let record = self.records(&[&line]).pop();
        record.map(|record| record.cells).unwrap_or_default()
    }
}
