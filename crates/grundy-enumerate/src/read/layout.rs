//! Where a file's header and rows are, and what separates their cells.

use std::borrow::Cow;

use grundy_core::{Error, Result, reject};
use itertools::Itertools;

use super::cells::{identifier, is_signs, standard_name, whole_number};
use super::lines::{Input, Line};

/// The lines that the layout is told from.
const SAMPLE: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Separator {
    Byte(u8),
    Spaces,
    /// JSON Lines, with the keys of the first object.
    Json(Vec<String>),
}

impl Separator {
    fn split<'a>(&self, text: &'a str, cells: &mut Vec<Cow<'a, str>>) -> Result<()> {
        cells.clear();
        let text = text
            .split_once(" #")
            .filter(|_| !text.contains('"'))
            .map_or(text, |(row, _)| row);
        match self {
            Self::Spaces => cells.extend(
                text.split_whitespace()
                    .map(|cell| Cow::Borrowed(cell.trim_matches('"'))),
            ),
            Self::Byte(byte) if !text.contains('"') => {
                let mut start = 0;
                for end in text
                    .bytes()
                    .positions(|symbol| symbol == *byte)
                    .chain([text.len()])
                {
                    cells.push(
                        text[std::mem::replace(&mut start, end + 1)..end]
                            .trim()
                            .into(),
                    );
                }
            }
            Self::Byte(byte) => {
                let mut reader = csv::ReaderBuilder::new()
                    .delimiter(*byte)
                    .has_headers(false)
                    .buffer_capacity(256)
                    .from_reader(text.as_bytes());
                let record = reader
                    .records()
                    .next()
                    .transpose()
                    .map_err(Error::input)?
                    .unwrap_or_default();
                cells.extend(
                    record
                        .iter()
                        .map(|cell| Cow::Owned(cell.trim().trim_matches('"').to_owned())),
                );
            }
            Self::Json(keys) => {
                let object = json_object(text)?;
                for key in keys {
                    cells.push(match object.get(key) {
                        None => reject!("the key `{key}` is missing"),
                        Some(serde_json::Value::String(text)) if key == "string" => {
                            format!("[{text}]").into()
                        }
                        Some(serde_json::Value::String(text)) => text.clone().into(),
                        Some(other) => other.to_string().into(),
                    });
                }
            }
        }
        Ok(())
    }

    /// The cells, without the empty ones that spreadsheets add at the end.
    fn trimmed(&self, text: &str) -> Vec<String> {
        let mut cells = Vec::new();
        // A line that cannot be split is reported when it is read as a row.
        let _ = self.split(text, &mut cells);
        cells.truncate(
            cells
                .iter()
                .rposition(|cell| !cell.is_empty())
                .map_or(0, |last| last + 1),
        );
        cells.into_iter().map(Cow::into_owned).collect()
    }
}

fn json_object(text: &str) -> Result<serde_json::Map<String, serde_json::Value>> {
    serde_json::from_str(text)
        .map_err(|cause| Error::input(format!("expected one JSON object on each line ({cause})")))
}

fn is_blank(text: &str) -> bool {
    text.starts_with("```")
        || text
            .chars()
            .all(|symbol| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '\u{1a}'))
}

fn is_datum(cell: &str) -> bool {
    whole_number(cell).is_some()
        || is_signs(cell)
        || cell.starts_with(|first: char| first.is_ascii_digit()) && cell.parse::<f64>().is_ok()
}

/// Whether a line could only be a row.
fn all_data(cells: &[String]) -> bool {
    let outcome = |cell: &String| cell == "P" || cell == "N";
    cells
        .iter()
        .all(|cell| cell.is_empty() || is_datum(cell) || outcome(cell))
        && (cells.iter().any(|cell| is_datum(cell)) || cells.len() == 1)
}

pub(super) struct Layout {
    separator: Separator,
    /// The line of the first row.
    first_line: u64,
    /// Files that were joined repeat it.
    header_text: Option<String>,
    /// Leading cells to pass over: an index, or a margin.
    skipped: usize,
    pub names: Vec<String>,
    /// The same, as the file spells them.
    pub spellings: Vec<String>,
}

/// The first lines of a file.
struct Sample {
    lines: Vec<(u64, String)>,
    /// The last comment before them, where NumPy puts the header.
    comment: Option<String>,
}

impl Sample {
    fn take(input: &Input) -> Result<Self> {
        let mut sample = Self {
            lines: Vec::new(),
            comment: None,
        };
        let mut reader = input.lines()?;
        while let Some(line) = reader
            .next_record()?
            .filter(|_| sample.lines.len() < SAMPLE)
        {
            if line.is_comment() && sample.lines.is_empty() {
                sample.comment = Some(line.text.trim_start_matches(['#', ' ']).to_owned());
            } else if !line.is_comment() && !is_blank(line.text) && !line.text.starts_with("sep=") {
                sample.lines.push((line.number, line.text.to_owned()));
            }
        }
        Ok(sample)
    }

    /// The first separator that splits most of the later lines, which are rows and not titles.
    fn separator(&self) -> Separator {
        let later = &self.lines[self.lines.len() / 2..];
        let most = |test: &dyn Fn(&str) -> bool| {
            2 * later.iter().filter(|(_, text)| test(text)).count() > later.len()
        };
        let splits = |separator: &Separator| {
            most(&|text| {
                let mut cells = Vec::new();
                separator
                    .split(text.trim_end_matches(' '), &mut cells)
                    .is_ok()
                    && cells.len() > 1
            })
        };
        // A tab beside spaces only pads a b-file.
        let padded = most(&|text| all_data(&Separator::Spaces.trimmed(text)))
            && !most(&|text| all_data(&Separator::Byte(b'\t').trimmed(text)));
        let bytes = b"\t;,|"
            .iter()
            .filter(|&&byte| byte != b'\t' || !padded)
            .map(|&byte| Separator::Byte(byte));
        let unquoted = most(&|text| {
            !(text.starts_with('"') && text.ends_with('"')) || text.matches('"').count() > 2
        });
        // One that is on every line, the header too, is surer than one that text in the rows may hold.
        let everywhere = |separator: &Separator| {
            self.lines
                .iter()
                .all(|(_, text)| separator.trimmed(text).len() > 1)
        };
        let mut candidates = bytes
            .clone()
            .filter(everywhere)
            .chain(bytes)
            .chain(unquoted.then_some(Separator::Spaces));
        candidates.find(splits).unwrap_or(Separator::Byte(b','))
    }
}

impl Layout {
    pub(super) fn detect(input: &Input, given: Option<&[String]>) -> Result<Self> {
        let sample = Sample::take(input)?;
        let Some((_, opening)) = sample.lines.first() else {
            reject!("the file has no header and no rows")
        };
        if opening.starts_with("\\begin{") {
            reject!("LaTeX is written for print and not read back; use the table as CSV");
        }
        if opening.trim_start().starts_with('{') && opening.contains("\":") {
            let keys = json_object(opening)?.keys().cloned().collect_vec();
            return Self::named(Separator::Json(keys.clone()), 0, None, 0, &keys, given);
        }
        let separator = sample.separator();
        let lines = sample
            .lines
            .iter()
            .map(|(_, text)| separator.trimmed(text))
            .collect_vec();
        let width = lines[lines.len() / 2..]
            .iter()
            .map(Vec::len)
            .counts()
            .into_iter()
            .max_by_key(|&(width, times)| (times, width))
            .map_or(1, |(width, _)| width);
        let margin = lines[lines.len() / 2..]
            .iter()
            .map(|cells| cells.iter().take_while(|cell| cell.is_empty()).count())
            .min()
            .unwrap_or(0);
        // A header has no numbers, and is the last such line before the rows. R leaves out the name of its index.
        let words_only = |cells: &[String]| {
            !(cells.iter().any(|cell| is_datum(cell)) || width == 1 && all_data(cells))
        };
        let known = |cells: &[String]| {
            cells
                .iter()
                .filter(|cell| standard_name(cell).is_some() || *cell == "game")
                .count()
        };
        let fits = |cells: &[String]| {
            words_only(cells)
                && (cells.len() == width
                    || (cells.len() + 1 >= width && 2 * known(cells) >= cells.len())
                    || (cells.len() > width && separator != Separator::Spaces))
        };
        let first_row = lines.iter().position(|cells| {
            all_data(cells)
                || (cells.len() + 1 >= width
                    && width > 2
                    && !words_only(cells)
                    && lines.iter().all(|cells| !all_data(cells)))
        });
        let above = &lines[..first_row.unwrap_or(lines.len())];
        let header = match first_row {
            Some(_) => (0..above.len())
                .filter(|&line| fits(&above[line]))
                .max_by_key(|&line| (known(&above[line]), line)),
            None => above.iter().position(|cells| fits(cells)),
        };
        if let Some(header) = header {
            let mut cells = lines[header].clone();
            // R quotes the names of its rows. Unquoted, a cell too many is more likely a comma inside a number.
            let quoted = sample.lines[header + 1..]
                .iter()
                .all(|(_, text)| text.starts_with('"') && !text.starts_with("\"0"));
            if cells.len() + 1 == width && quoted {
                cells.insert(0, String::new());
            }
            let (number, text) = &sample.lines[header];
            return Self::named(
                separator,
                number + 1,
                Some(text.clone()),
                margin,
                &cells,
                given,
            );
        }
        let Some(first_row) = first_row else {
            reject!("no header or row of numbers was found in the first {SAMPLE} lines")
        };
        // A damaged first row must not pass for a title.
        let damaged = |cells: &[String]| {
            cells.len() == width && width > 1 && cells.iter().any(|cell| is_datum(cell))
        };
        let first_row = lines[..first_row]
            .iter()
            .position(|cells| damaged(cells))
            .unwrap_or(first_row);
        let commented = sample
            .comment
            .map(|text| separator.trimmed(&text))
            .filter(|cells| cells.len() == width && known(cells) == width);
        let cells = match (commented, given) {
            (Some(cells), _) => cells,
            (None, Some(_)) => vec!["column".to_owned(); width],
            (None, None) => [
                vec![String::new(); margin],
                guess_names(&lines[first_row..], margin, width)?,
            ]
            .concat(),
        };
        Self::named(
            separator,
            sample.lines[first_row].0,
            None,
            margin,
            &cells,
            given,
        )
    }

    fn named(
        separator: Separator,
        first_line: u64,
        header_text: Option<String>,
        margin: usize,
        header: &[String],
        given: Option<&[String]>,
    ) -> Result<Self> {
        let is_index = |name: &String| {
            name.is_empty()
                || name.to_lowercase().starts_with("unnamed: ")
                || name.eq_ignore_ascii_case("index")
        };
        let mut skipped = header
            .iter()
            .take_while(|name| is_index(name))
            .count()
            .max(margin)
            .min(header.len() - 1);
        let mut spellings = header[skipped..].to_vec();
        if let Some(given) = given {
            if given.len() != spellings.len() && given.len() != header.len() {
                reject!(
                    "--columns gives {} names, but the file has {} columns",
                    given.len(),
                    spellings.len()
                );
            }
            (skipped, spellings) = (header.len() - given.len(), given.to_vec());
        } else if spellings.len() == 1
            && skipped > margin
            && standard_name(&spellings[0]).is_some_and(|name| name == "grundy")
        {
            // The index of a lone column of values is the heap.
            skipped -= 1;
            spellings.insert(0, "n".to_owned());
        }
        let own = spellings
            .iter()
            .map(|name| identifier(name).to_lowercase())
            .collect_vec();
        let standard = spellings
            .iter()
            .map(|name| standard_name(name))
            .collect_vec();
        // A synonym gives way to the standard name itself: `grundy` beside `value`.
        let exact = |name: &String| {
            own.iter()
                .zip(&standard)
                .any(|(own, standard)| own == name && standard.is_some())
        };
        let name = |column: usize| match &standard[column] {
            Some(name) if *name == own[column] || !exact(name) => name.clone(),
            None if standard_name(&own[column]).is_some()
                || own[column].is_empty()
                || own[column].starts_with(char::is_numeric) =>
            {
                format!("column{}", column + 1)
            }
            _ => own[column].clone(),
        };
        let mut names = (0..own.len()).map(name).collect_vec();
        if let Some(twice) = names.iter().duplicates().next() {
            reject!("two columns would both be `{twice}`; name the columns with --columns");
        }
        let mut spellings = spellings
            .iter()
            .zip(&names)
            .map(|(own, name)| {
                if name.starts_with("column") {
                    String::new()
                } else {
                    identifier(own)
                }
            })
            .collect_vec();
        if names.len() == 1 && standard[0].is_none() {
            spellings[0] = std::mem::replace(&mut names[0], "grundy".to_owned());
        }
        Ok(Self {
            separator,
            first_line,
            header_text,
            skipped,
            names,
            spellings,
        })
    }

    pub(super) fn is_row(&self, line: &Line) -> bool {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars()
                .filter(|symbol| !matches!(symbol, '"' | ',' | ';' | ' '))
        }
        line.number >= self.first_line
            && !is_blank(line.text)
            && !line.is_comment()
            && !self
                .header_text
                .as_deref()
                .is_some_and(|header| letters(header).eq(letters(line.text)))
    }

    /// The cells of a row, one for each name.
    pub(super) fn cells<'a>(&self, text: &'a str, cells: &mut Vec<Cow<'a, str>>) -> Result<()> {
        self.separator.split(text, cells)?;
        let width = self.skipped + self.names.len();
        if cells.len() < width || cells[width..].iter().any(|cell| !cell.is_empty()) {
            reject!(
                "expected {width} cells ({}), found {}",
                self.names.join(", "),
                cells.len()
            );
        }
        cells.drain(..self.skipped);
        Ok(())
    }
}

/// Names for rows without a header, where their shape leaves no doubt.
fn guess_names(rows: &[Vec<String>], margin: usize, width: usize) -> Result<Vec<String>> {
    let column = |place: usize| rows.iter().filter_map(move |cells| cells.get(place));
    let last = if column(width - 1).all(|cell| cell == "P" || cell == "N") {
        "outcome"
    } else {
        "grundy"
    };
    let rising = column(margin)
        .filter_map(|cell| whole_number(cell))
        .tuple_windows()
        .all(|(a, b)| a < b);
    let names = match width - margin {
        1 => vec![last],
        2 if column(margin).any(|cell| is_signs(cell)) => vec!["string", last],
        2 if rising => vec!["n", last],
        count => {
            let piles = if count == 2 {
                "n".to_owned()
            } else {
                (1..count.min(12)).map(|pile| format!("p{pile}")).join(",")
            };
            reject!(
                "its {count} columns have no header, so their meaning is unknown; name them, as in --columns {piles},{last}"
            )
        }
    };
    Ok(names.into_iter().map(str::to_owned).collect())
}
