//! What stands between the cells of a row.

use std::borrow::Cow;

use grundy_core::{Error, Result};
use itertools::Itertools;

use crate::read::layout::{Cells, Splitter, without_comment};
use crate::read::numbers::are_data;
use crate::read::sample::{Sample, later_half};

/// The separators that are one character, from the least likely to be part of a cell.
const CHARACTERS: &[u8] = b"\t;,|";
/// A reader is made for each line that has quotes, so its buffer is kept small.
const QUOTED_LINE_BUFFER: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Character(u8),
    Spaces,
}

impl Separator {
    /// The first separator that splits most of the sample's rows.
    pub fn of(sample: &Sample) -> Self {
        let rows = later_half(&sample.lines);
        let is_mostly = |test: &dyn Fn(&str) -> bool| {
            2 * rows.iter().filter(|row| test(&row.text)).count() > rows.len()
        };
        let gives_data = |separator: Self| is_mostly(&|row| are_data(&separator.cells_of(row)));

        // A tab beside spaces only pads a b-file.
        let tab = Self::Character(b'\t');
        let tabs_only_pad = gives_data(Self::Spaces) && !gives_data(tab);
        let characters = CHARACTERS
            .iter()
            .map(|&character| Self::Character(character));
        let characters = characters.filter(|&separator| !(separator == tab && tabs_only_pad));

        // A separator that the header has too is less likely to be part of some cell's text.
        let is_everywhere = |separator: &Self| {
            sample
                .lines
                .iter()
                .all(|line| separator.cells_of(&line.text).len() > 1)
        };
        let mut candidates = characters
            .clone()
            .filter(is_everywhere)
            .chain(characters)
            .collect_vec();
        if is_mostly(&|row| !is_one_quoted_cell(row)) {
            candidates.push(Self::Spaces);
        }
        let mut fitting = candidates
            .into_iter()
            .filter(|separator| is_mostly(&|row| separator.parts(row)));
        fitting.next().unwrap_or(Self::Character(b','))
    }

    /// Whether it finds more than one cell in `line`, be they empty.
    fn parts(self, line: &str) -> bool {
        let mut cells = Vec::new();
        let row = without_comment(line.trim_end_matches(' '));
        self.split(row, &mut cells).is_ok() && cells.len() > 1
    }

    /// The cells of a line, without the empty ones that spreadsheets add at the end.
    pub fn cells_of(self, line: &str) -> Vec<String> {
        let mut cells = Vec::new();
        // A line that cannot be split is reported when it is read as a row.
        let _ = self.split(without_comment(line), &mut cells);
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        cells.into_iter().map(Cow::into_owned).collect()
    }
}

impl Splitter for Separator {
    fn split<'a>(&self, line: &'a str, cells: &mut Cells<'a>) -> Result<()> {
        match *self {
            Self::Spaces => cells.extend(
                line.split_whitespace()
                    .map(|cell| cell.trim_matches('"').into()),
            ),
            Self::Character(separator) if line.contains('"') => {
                split_quoted(line, separator, cells)?
            }
            Self::Character(separator) => {
                // `str::split` takes longer to set out than these short lines take to walk.
                let ends = line.bytes().positions(|byte| byte == separator);
                let mut start = 0;
                for end in ends.chain([line.len()]) {
                    cells.push(line[start..end].trim().into());
                    start = end + 1;
                }
            }
        }
        Ok(())
    }
}

fn split_quoted(line: &str, separator: u8, cells: &mut Cells) -> Result<()> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .buffer_capacity(QUOTED_LINE_BUFFER)
        .from_reader(line.as_bytes());
    let mut record = csv::StringRecord::new();
    reader.read_record(&mut record).map_err(Error::input)?;
    cells.extend(
        record
            .iter()
            .map(|cell| cell.trim().trim_matches('"').to_owned().into()),
    );
    Ok(())
}

fn is_one_quoted_cell(line: &str) -> bool {
    line.starts_with('"') && line.ends_with('"') && line.matches('"').count() <= 2
}
