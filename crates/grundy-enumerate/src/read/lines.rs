//! A text file as numbered lines, whatever its encoding and line ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use grundy_core::{Context, Error, Result, Setting, reject};

use crate::files::note_input;

/// The most that is read between looks at the budget.
const BUFFER: usize = 1 << 16;
/// A line is held several times over: as bytes, as text and as cells.
const COPIES_OF_A_LINE: u64 = 4;
/// What spreadsheets write in a cell whose formula has failed.
const FAILED_CELLS: [&str; 7] = [
    "#NAME?", "#VALUE!", "#N/A", "#REF!", "#NUM!", "#ERROR!", "#DIV/0!",
];

/// A file that can be read more than once. A pipe is kept in memory for that.
pub struct Input {
    name: String,
    path: PathBuf,
    piped: Option<Arc<[u8]>>,
}

impl Input {
    /// `-` is standard input.
    pub fn open(path: &Path, context: &Context) -> Result<Self> {
        let mut input = Self::once(path, context)?;
        if !input.is_file() {
            input.piped = Some(input.drain(context)?.into());
        }
        Ok(input)
    }

    fn drain(&self, context: &Context) -> Result<Vec<u8>> {
        let mut pipe = self.bytes()?;
        let mut bytes = Vec::new();
        loop {
            let read = context.wait(|| pipe.by_ref().take(BUFFER as u64).read_to_end(&mut bytes));
            if read.map_err(|cause| self.failed(&cause))? == 0 {
                return Ok(bytes);
            }
            context.poll()?;
            // The bytes are copied once more before they are kept.
            let needed = 2.0 * bytes.len() as f64;
            context.hold_memory(needed, "holding a table from a pipe (a file is not held)")?;
        }
    }

    /// For one reading only.
    pub fn once(path: &Path, context: &Context) -> Result<Self> {
        note_input(path, context)?;
        let name = if path == "-" {
            "standard input".to_owned()
        } else {
            path.display().to_string()
        };
        Ok(Self {
            name,
            path: path.to_owned(),
            piped: None,
        })
    }

    /// The same input, to be read again. A pipe has been drained, and `text` is all that it had.
    pub fn again(&self, text: String) -> Self {
        Self {
            name: self.name.clone(),
            path: self.path.clone(),
            piped: (!self.is_file()).then(|| text.into_bytes().into()),
        }
    }

    /// Whether opening it again gives the same lines.
    pub fn is_file(&self) -> bool {
        self.path != Path::new("-") && self.path.is_file()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// In bytes, if that can be told.
    pub fn size(&self) -> Option<u64> {
        if let Some(bytes) = &self.piped {
            return Some(bytes.len() as u64);
        }
        let file = self.path.metadata().ok()?;
        file.is_file().then_some(file.len())
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    fn failed(&self, cause: &io::Error) -> Error {
        Error::io(format!("read {}", self.name), cause)
    }

    fn bytes(&self) -> Result<Box<dyn Read + Send>> {
        Ok(match &self.piped {
            Some(bytes) => Box::new(io::Cursor::new(bytes.clone())),
            None if self.path == Path::new("-") => Box::new(io::stdin()),
            None => Box::new(File::open(&self.path).map_err(|cause| self.failed(&cause))?),
        })
    }

    /// Its lines, from the first.
    pub fn lines<'a>(&'a self, context: &'a Context) -> Result<Lines<'a>> {
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .strip_bom(true)
            .build(self.bytes()?);
        let reader = BufReader::with_capacity(BUFFER, Box::new(decoded) as Box<dyn Read + Send>);
        Ok(Lines {
            input: self,
            context,
            reader,
            bytes: Vec::new(),
            number: 0,
            consumed: 0,
            after_return: false,
        })
    }
}

/// A line of a file.
pub struct Line<'a> {
    /// From 1.
    pub number: u64,
    /// Without its end.
    pub text: &'a str,
}

impl Line<'_> {
    /// Whether it begins with `#`. A spreadsheet's failed cell does too, but must not vanish.
    pub fn is_comment(&self) -> bool {
        let text = self.text.trim_start();
        text.starts_with('#') && !FAILED_CELLS.iter().any(|failed| text.starts_with(failed))
    }

    /// Whether it has only empty cells, a Markdown fence, or the mark with which DOS ends a file.
    pub(super) fn is_blank(&self) -> bool {
        let is_filler =
            |symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '\u{1a}');
        self.text.starts_with("```") || self.text.chars().all(is_filler)
    }
}

/// One reading of an [`Input`].
pub struct Lines<'a> {
    input: &'a Input,
    context: &'a Context,
    reader: BufReader<Box<dyn Read + Send>>,
    bytes: Vec<u8>,
    number: u64,
    consumed: u64,
    /// Whether the last line ended in `\r`, so that a `\n` would belong to it.
    after_return: bool,
}

impl Lines<'_> {
    /// Adds a line to `bytes`; false at the end of the file.
    fn read(&mut self) -> Result<bool> {
        let before = self.bytes.len();
        loop {
            self.fill()?;
            let ahead = self.reader.buffer();
            if ahead.is_empty() {
                self.number += 1;
                return Ok(self.bytes.len() > before);
            }
            if std::mem::take(&mut self.after_return) && ahead[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr3(b'\n', b'\r', 0, ahead);
            if end.is_some_and(|end| ahead[end] == 0) {
                reject!(
                    "{} is not a text file; save it as CSV in UTF-8",
                    self.input.name
                );
            }
            self.admit_length()?;
            self.bytes
                .extend_from_slice(&ahead[..end.unwrap_or(ahead.len())]);
            self.after_return = end.is_some_and(|end| ahead[end] == b'\r');
            let used = end.map_or(ahead.len(), |end| end + 1);
            self.reader.consume(used);
            self.consumed += used as u64;
            if end.is_some() {
                self.number += 1;
                return Ok(true);
            }
        }
    }

    fn fill(&mut self) -> Result<()> {
        if !self.reader.buffer().is_empty() {
            return Ok(());
        }
        let filled = self.context.wait(|| self.reader.fill_buf().map(drop));
        filled.map_err(|cause| self.input.failed(&cause))?;
        self.context.poll()
    }

    fn admit_length(&self) -> Result<()> {
        if self.bytes.len() as u64 > self.context.memory / COPIES_OF_A_LINE {
            let line = self.number + 1;
            let file = &self.input.name;
            reject!([
                "line {line} of {file} is too long for the memory limit; raise ",
                Setting::Memory
            ]);
        }
        Ok(())
    }

    /// The bytes of text so far.
    pub fn consumed(&self) -> u64 {
        self.consumed
    }

    /// Whether the next line has yet to arrive.
    pub fn is_drained(&self) -> bool {
        self.reader.buffer().len() <= usize::from(self.after_return)
    }

    /// None at the end of the file.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        self.bytes.clear();
        if !self.read()? {
            return Ok(None);
        }
        Ok(Some(Line {
            number: self.number,
            text: str::from_utf8(&self.bytes).expect("the decoder gives UTF-8"),
        }))
    }
}

/// A file that may take a third of the memory, with plain line ends.
pub(crate) fn read_long_text(path: &Path, context: &Context) -> Result<String> {
    /// A text doubles its room as it grows, and something is then made of it.
    const COPIES: usize = 3;
    let input = Input::once(path, context)?;
    let mut lines = input.lines(context)?;
    let mut text = String::new();
    while let Some(line) = lines.next_line()? {
        text.extend([line.text, "\n"]);
        context.hold_memory(
            (COPIES * text.len()) as f64,
            format_args!("holding {}", input.name),
        )?;
    }
    Ok(text)
}

/// A short file that a person wrote, with plain line ends.
pub fn read_text(path: &Path, context: &Context) -> Result<String> {
    const MOST: usize = 16 << 20;
    let mut context = context.clone();
    context.memory = COPIES_OF_A_LINE * MOST as u64;
    let input = Input::once(path, &context)?;
    let mut lines = input.lines(&context)?;
    let mut text = String::new();
    while let Some(line) = lines.next_line()? {
        text.extend([line.text, "\n"]);
        if text.len() > MOST {
            reject!("{} is too long: the limit is 16 MiB", input.name);
        }
    }
    Ok(text)
}
