//! Lines as records, which are lists of cells.

use std::borrow::Cow;

use csv_core::{ReadRecordResult, ReaderBuilder};
use grundy_core::{Result, reject};
use itertools::Itertools;

use super::furniture::is_bar;
use super::lines::Line;
use super::lists::{CLOSING, OPENING, label_before, list_in};
use super::separator::Separator;

/// A quote that stays open for longer is taken for a slip.
const MOST_LINES_IN_A_CELL: u64 = 100;
/// What Markdown puts on both sides of a cell that is bold, code or a formula.
const EMPHASES: [&str; 3] = ["**", "`", "$"];

/// The cells of one record.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    /// The line that it begins on.
    pub line: u64,
    pub text: &'a str,
    /// Where each cell ends in `text`.
    pub ends: &'a [usize],
}

impl<'a> Record<'a> {
    /// Its cells, without the spaces around them.
    pub fn cells(self) -> impl Iterator<Item = &'a str> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        let spans = starts.zip(self.ends);
        spans.map(move |(start, &end)| unpadded(&self.text[start..end]))
    }
}

/// In `"1", "2"` a space comes first, so to CSV the second pair of quotes is text.
fn unpadded(cell: &str) -> &str {
    let trimmed = cell.trim();
    let quoted = trimmed
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    quoted.filter(|_| cell.starts_with(' ')).unwrap_or(trimmed)
}

/// Splits the lines of one pass through a file. A record may go on over several of them.
pub(super) struct Splitter {
    separator: Separator,
    csv: csv_core::Reader,
    /// The record so far, as the first `filled` bytes and the first `cells` ends.
    bytes: Vec<u8>,
    filled: usize,
    ends: Vec<usize>,
    cells: usize,
    /// The line where a record began that has not ended.
    open_since: Option<u64>,
    /// With brackets: the text since the last opening one, if none has closed since.
    group: Option<String>,
}

impl Splitter {
    pub fn new(separator: Separator) -> Self {
        let delimiter = match separator {
            Separator::Character(delimiter) => delimiter,
            Separator::Spaces | Separator::Bars | Separator::Brackets => b' ',
        };
        Self {
            separator,
            csv: ReaderBuilder::new().delimiter(delimiter).build(),
            bytes: Vec::new(),
            filled: 0,
            ends: Vec::new(),
            cells: 0,
            open_since: None,
            group: None,
        }
    }

    pub fn separator(&self) -> Separator {
        self.separator
    }

    /// Whether the last line has ended its record, so that the next is not inside a quoted cell.
    pub fn is_between_records(&self) -> bool {
        self.open_since.is_none() || self.separator == Separator::Brackets
    }

    /// Whether `line` is blank or a comment, and not the inside of a cell.
    pub fn passes_over(&self, line: &Line) -> bool {
        self.is_between_records() && (line.is_blank() || line.is_comment())
    }

    /// Gives `visit` each record that ends on `line`.
    pub fn split(
        &mut self,
        line: &Line,
        mut visit: impl FnMut(Record) -> Result<()>,
    ) -> Result<()> {
        let began = *self.open_since.get_or_insert(line.number);
        match self.separator {
            Separator::Character(_) => self.read_csv(line.text, &mut visit)?,
            Separator::Spaces => self.read_csv(&single_spaced(line.text, is_bar), &mut visit)?,
            Separator::Bars => {
                self.read_bars(line.text);
                self.deliver(&mut visit)?;
            }
            Separator::Brackets => return self.read_groups(line, &mut visit),
        }
        if line.number > began + MOST_LINES_IN_A_CELL {
            self.finish()?;
        }
        Ok(())
    }

    /// Fails if the file has ended within a record.
    pub fn finish(&self) -> Result<()> {
        match (self.open_since, self.separator) {
            (Some(line), Separator::Brackets) if self.group.is_some() => {
                reject!("line {line} opens a bracket that is never closed")
            }
            (None, _) | (_, Separator::Brackets) => Ok(()),
            (Some(line), _) => reject!("line {line} opens a quote that is never closed"),
        }
    }

    fn read_csv(&mut self, text: &str, visit: &mut impl FnMut(Record) -> Result<()>) -> Result<()> {
        if text.is_empty() && self.filled + self.cells == 0 {
            self.open_since = None;
            return Ok(());
        }
        self.make_room(text.len() + 1);
        if !text.is_empty() {
            self.feed(text.as_bytes());
        }
        match self.feed(b"\n") {
            ReadRecordResult::Record => self.deliver(visit),
            _ => Ok(()),
        }
    }

    /// Each byte of input gives at most one byte and one end.
    fn make_room(&mut self, input: usize) {
        if self.bytes.len() <= self.filled + input {
            self.bytes.resize(self.filled + input + 1, 0);
        }
        if self.ends.len() <= self.cells + input {
            self.ends.resize(self.cells + input + 1, 0);
        }
    }

    fn feed(&mut self, input: &[u8]) -> ReadRecordResult {
        let room = &mut self.bytes[self.filled..];
        let (result, _, bytes, ends) =
            self.csv
                .read_record(input, room, &mut self.ends[self.cells..]);
        self.filled += bytes;
        self.cells += ends;
        result
    }

    fn deliver(&mut self, visit: &mut impl FnMut(Record) -> Result<()>) -> Result<()> {
        let bytes = &self.bytes[..std::mem::take(&mut self.filled)];
        visit(Record {
            line: self.open_since.take().unwrap_or_default(),
            text: str::from_utf8(bytes).expect("only ASCII has been taken out of a text"),
            ends: &self.ends[..std::mem::take(&mut self.cells)],
        })
    }

    /// A row of Markdown, or of a table that is drawn. A backslash protects a mark.
    fn read_bars(&mut self, text: &str) {
        self.make_room(text.len() + 1);
        let mut is_escaped = false;
        let ends_cell = |symbol: char| {
            let ends = is_bar(symbol) && !is_escaped;
            is_escaped = symbol == '\\' && !is_escaped;
            ends
        };
        let text = text.trim();
        for cell in text.strip_prefix(is_bar).unwrap_or(text).split(ends_cell) {
            let cell = unescaped(without_emphasis(cell.trim()));
            self.bytes[self.filled..][..cell.len()].copy_from_slice(cell.as_bytes());
            self.filled += cell.len();
            self.ends[self.cells] = self.filled;
            self.cells += 1;
        }
    }

    /// Each innermost pair of brackets is a record, as in `[[0, 1], [1, 2]]`.
    fn read_groups(
        &mut self,
        line: &Line,
        visit: &mut impl FnMut(Record) -> Result<()>,
    ) -> Result<()> {
        let list = list_in(line.text);
        let mut is_stray = false;
        for symbol in list.chars().chain([' ']) {
            if OPENING.contains(&symbol) {
                let label = label_before(line.text, list).map(|label| format!("{label}: "));
                let outer = self
                    .group
                    .replace(label.unwrap_or_default())
                    .unwrap_or_default();
                is_stray |= outer.contains(|symbol: char| symbol.is_ascii_digit());
                self.open_since = Some(line.number);
            } else if let Some(group) = self
                .group
                .take_if(|_| CLOSING.contains(&symbol) || symbol == ';')
            {
                let is_comma = |symbol: char| symbol == ',';
                self.read_csv(&single_spaced(&group.replace('\'', "\""), is_comma), visit)?;
                // PARI and MATLAB part the lines of a matrix by semicolons.
                if symbol == ';' {
                    self.group = Some(String::new());
                    self.open_since = Some(line.number);
                }
            } else if let Some(group) = &mut self.group {
                group.push(symbol);
            } else {
                is_stray |= symbol.is_ascii_digit() || symbol == '.';
            }
        }
        if is_stray {
            reject!("something stands between the lists in brackets");
        }
        Ok(())
    }
}

/// The words of `text`, which spaces and the `also` characters part, with one space between them.
fn single_spaced(text: &str, also: impl Fn(char) -> bool) -> Cow<'_, str> {
    let is_word = |word: &[u8]| {
        let is_letter = |&byte: &u8| byte.is_ascii_graphic() && !also(byte.into());
        !word.is_empty() && word.iter().all(is_letter)
    };
    // A b-file is so already, and is read twice as fast for not being copied.
    if text.as_bytes().split(|&byte| byte == b' ').all(is_word) {
        return text.into();
    }
    let words = text.split(|symbol: char| symbol.is_whitespace() || also(symbol));
    words.filter(|word| !word.is_empty()).join(" ").into()
}

fn without_emphasis(cell: &str) -> &str {
    let inside = |mark: &&str| cell.strip_prefix(mark)?.strip_suffix(mark);
    EMPHASES.iter().find_map(inside).unwrap_or(cell)
}

fn unescaped(cell: &str) -> String {
    let mut symbols = cell.chars().peekable();
    let mut text = String::new();
    while let Some(symbol) = symbols.next() {
        let protected = symbols.next_if(|next| symbol == '\\' && next.is_ascii_punctuation());
        text.push(protected.unwrap_or(symbol));
    }
    text
}

/// A line of CSV with its quotes undone, and with commas between its cells.
pub fn without_quotes(line: &Line) -> Result<String> {
    let mut text = String::new();
    let mut splitter = Splitter::new(Separator::first_in(line.text));
    splitter.split(line, |record| {
        text = record.cells().join(",");
        Ok(())
    })?;
    splitter.finish()?;
    Ok(text)
}
