//! An entry of the OEIS: its page as text, its internal format, its JSON, or its line of data.

use grundy_core::{Result, Setting, given, message, reject};
use itertools::Itertools;

use super::sequence::terms;
use crate::read::cells::Cells;
use crate::read::furniture::{Ending, is_ellipsis};
use crate::read::grid::Grid;
use crate::read::header::Header;
use crate::read::lines::Line;
use crate::read::look::Look;
use crate::read::reading::{Layout, Reading};
use crate::read::sample::SampledLine;
use crate::read::structure::{Reader, Structure};
use crate::schema::{GRUNDY, HEAP};

/// What begins a line of terms, and the line with the first index, in each of the forms.
const DATA_MARKS: [&str; 5] = ["%S", "%T", "%U", "DATA", "\"data\":"];
const OFFSET_MARKS: [&str; 3] = ["%O", "OFFSET", "\"offset\":"];
/// The digits in the number of a sequence, such as A002186.
const DIGITS: usize = 6;

pub(super) fn detect(grid: &Grid, reading: &Reading) -> Result<Option<Structure>> {
    let lines = &grid.sample.lines;
    let has_data = |line: &SampledLine| opens_data(&line.text);
    let Some(first) = lines.iter().position(has_data) else {
        return Ok(None);
    };
    let offset = offset(lines);
    let has_number = lines[first].text.split_whitespace().take(2).any(is_number);
    if !has_number && offset.is_none() {
        return Ok(None);
    }
    let numbers = lines.iter().filter(|line| has_data(line));
    let numbers =
        numbers.filter_map(|line| line.text.split_whitespace().find(|word| is_number(word)));
    if numbers.unique().count() > 1 {
        reject!("it has several sequences of the OEIS; keep one of them");
    }
    if reading.layout.is_none() && lines.iter().any(is_keyword_of_array) {
        reject!([
            "the OEIS marks this sequence as an array; its name tells whether to give ",
            Layout::Antidiagonals.chosen(),
            " or ",
            Layout::Triangle.chosen()
        ]);
    }

    let first_index = reading.offset.or(offset);
    let entry = Entry {
        has_ended: false,
        ending: Ending::default(),
        index: first_index.unwrap_or(0).into(),
    };
    let looks = [Look::Rising, Look::Numbers];
    let header = Header::inferred(&[HEAP, GRUNDY], &looks, reading.columns.as_deref())?;
    let warning = first_index.is_none().then(|| {
        message![
            "does not give the sequence's offset, so the first value is taken as n = 0; ",
            given(Setting::Offset, 1),
            " changes that"
        ]
    });
    let mut structure =
        Structure::new(header, lines[first].number, move || entry.clone()).warning(warning);
    structure.first_index = Some(first_index.unwrap_or(0));
    Ok(Some(structure))
}

fn is_number(word: &str) -> bool {
    let digits = word.trim_end_matches([':', ',']).strip_prefix('A');
    digits.is_some_and(|digits| digits.len() == DIGITS && digits.parse::<u32>().is_ok())
}

/// What follows one of `marks`, if the line begins with one.
fn after_mark<'a>(line: &'a str, marks: &[&str]) -> Option<&'a str> {
    marks
        .iter()
        .find_map(|mark| line.trim_start().strip_prefix(mark))
}

fn after_number(text: &str) -> &str {
    match text.trim().split_once([' ', '\t']) {
        Some((first, rest)) if is_number(first) => rest,
        _ => text,
    }
}

/// The terms of a line that has nothing else.
fn data_in(line: &str) -> Option<&str> {
    let text = after_number(after_mark(line, &DATA_MARKS).unwrap_or(line));
    let text = text.split_once("(list").map_or(text, |(data, _)| data);
    let is_data = |symbol: char| symbol.is_ascii_digit() || " \t,-\".…".contains(symbol);
    (terms(text).next().is_some() && text.chars().all(is_data)).then_some(text)
}

/// Whether a line has terms, and too many to be an offset.
fn opens_data(line: &str) -> bool {
    let is_marked = after_mark(line, &DATA_MARKS).is_some();
    data_in(line).is_some_and(|data| is_marked || data.matches(',').count() > 1)
}

/// The index of the first term. A page that is copied has it on the line under its mark.
fn offset(lines: &[SampledLine]) -> Option<i64> {
    let (place, rest) = lines
        .iter()
        .enumerate()
        .find_map(|(place, line)| Some((place, after_mark(&line.text, &OFFSET_MARKS)?)))?;
    let below = lines.get(place + 1).map_or("", |line| &line.text);
    terms(after_number(rest))
        .chain(terms(below))
        .next()?
        .parse()
        .ok()
}

fn is_keyword_of_array(line: &SampledLine) -> bool {
    let is_keywords = line.text.contains("nonn") || line.text.contains("sign");
    is_keywords && terms(&line.text).contains(&"tabl")
}

#[derive(Clone)]
struct Entry {
    /// That of the next term.
    index: i128,
    /// Whether the lines of terms are over.
    has_ended: bool,
    ending: Ending,
}

impl Reader for Entry {
    fn take(&mut self, line: &Line, rows: &mut Cells) -> Result<()> {
        if self.has_ended || line.is_blank() || line.is_comment() {
            return Ok(());
        }
        let Some(data) = data_in(line.text) else {
            self.has_ended = true;
            if line
                .text
                .trim_start()
                .starts_with(|first: char| first.is_ascii_digit())
            {
                reject!("expected only terms, with commas between them");
            }
            return Ok(());
        };
        for term in terms(data) {
            if is_ellipsis(term) {
                self.ending.trail_off();
                continue;
            }
            self.ending.admit_more()?;
            rows.push_number(self.index);
            rows.push(term);
            rows.end_row(line.number)?;
            self.index += 1;
        }
        Ok(())
    }
}
