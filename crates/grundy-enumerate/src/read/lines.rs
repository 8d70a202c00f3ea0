//! A text file as numbered lines, whatever its encoding and line ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use grundy_core::{Context, Error, Result, reject};

use crate::files::note_input;

/// The most that is read between looks at the budget.
const BUFFER: usize = 1 << 16;

/// A file that can be read more than once. A pipe is kept in memory for that.
pub struct Input {
    name: String,
    path: PathBuf,
    piped: Option<Arc<[u8]>>,
    context: Context,
}

impl Input {
    pub fn open(path: &Path, context: &Context) -> Result<Self> {
        let mut input = Self::once(path, context)?;
        if path == "-" || !path.is_file() {
            let mut pipe = input.bytes()?;
            let mut bytes = Vec::new();
            loop {
                let read =
                    context.wait(|| pipe.by_ref().take(BUFFER as u64).read_to_end(&mut bytes));
                if read.map_err(|cause| input.failed(&cause))? == 0 {
                    break;
                }
                context.poll()?;
                context.hold_memory(
                    2.0 * bytes.len() as f64,
                    "holding a table from a pipe (a file is not held)",
                )?;
            }
            input.piped = Some(bytes.into());
        }
        Ok(input)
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
            context: context.clone(),
        })
    }

    /// In bytes, if that can be told.
    pub fn size(&self) -> Option<u64> {
        let on_disk = || {
            self.path
                .metadata()
                .ok()
                .filter(|file| file.is_file())
                .map(|file| file.len())
        };
        self.piped
            .as_ref()
            .map(|bytes| bytes.len() as u64)
            .or_else(on_disk)
    }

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

    pub fn lines(&self) -> Result<Lines<'_>> {
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(self.bytes()?);
        let reader = BufReader::with_capacity(BUFFER, Box::new(decoded) as Box<dyn Read + Send>);
        Ok(Lines {
            input: self,
            reader,
            bytes: Vec::new(),
            repaired: String::new(),
            number: 0,
            consumed: 0,
            after_return: false,
        })
    }
}

pub struct Line<'a> {
    /// From 1.
    pub number: u64,
    pub text: &'a str,
}

impl Line<'_> {
    /// Spreadsheets write failed cells with a `#` too, and those must not vanish as comments.
    pub fn is_comment(&self) -> bool {
        let failures = [
            "#NAME?", "#VALUE!", "#N/A", "#REF!", "#NUM!", "#ERROR!", "#DIV/0!",
        ];
        let text = self.text.trim_start();
        text.starts_with('#') && !failures.iter().any(|failure| text.starts_with(failure))
    }
}

pub struct Lines<'a> {
    input: &'a Input,
    reader: BufReader<Box<dyn Read + Send>>,
    bytes: Vec<u8>,
    repaired: String,
    number: u64,
    consumed: u64,
    after_return: bool,
}

impl Lines<'_> {
    /// Adds a line to `bytes`; false at the end of the file.
    fn read(&mut self) -> Result<bool> {
        let before = self.bytes.len();
        loop {
            if self.reader.buffer().is_empty() {
                let context = &self.input.context;
                context
                    .wait(|| self.reader.fill_buf().map(drop))
                    .map_err(|cause| self.input.failed(&cause))?;
                context.poll()?;
            }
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
            if self.bytes.len() as u64 > self.input.context.memory / 4 {
                reject!(
                    "line {} of {} is too long for the memory limit; raise --memory",
                    self.number + 1,
                    self.input.name
                );
            }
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

    fn line(&mut self, number: u64) -> Line<'_> {
        let text = str::from_utf8(&self.bytes).unwrap_or_else(|_| {
            // What is not UTF-8 is most often a title saved on Windows.
            self.repaired = self.bytes.iter().map(|&byte| char::from(byte)).collect();
            &self.repaired
        });
        Line { number, text }
    }

    /// The bytes of text so far.
    pub fn consumed(&self) -> u64 {
        self.consumed
    }

    /// Whether the next line has yet to arrive.
    pub fn is_drained(&self) -> bool {
        self.reader.buffer().len() <= usize::from(self.after_return)
    }

    pub fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        self.bytes.clear();
        Ok(if self.read()? {
            Some(self.line(self.number))
        } else {
            None
        })
    }

    /// A line, with those that follow while a quoted cell is open.
    pub(super) fn next_record(&mut self) -> Result<Option<Line<'_>>> {
        self.bytes.clear();
        if !self.read()? {
            return Ok(None);
        }
        let first = self.number;
        while self.in_quotes() {
            self.bytes.push(b'\n');
            if self.number > first + 100 || !self.read()? {
                reject!(
                    "line {first} of {} opens a quote that is never closed",
                    self.input.name
                );
            }
        }
        Ok(Some(self.line(first)))
    }

    fn in_quotes(&self) -> bool {
        let Some(first) = memchr::memchr(b'"', &self.bytes) else {
            return false;
        };
        let opens_cell = first == 0 || b",;\t".contains(&self.bytes[first - 1]);
        opens_cell
            && !self.bytes.starts_with(b"#")
            && !self.bytes.starts_with(b"{")
            && memchr::memchr_iter(b'"', &self.bytes).count() % 2 == 1
    }
}

/// A short file that a person wrote, with plain line ends.
pub fn read_text(path: &Path, context: &Context) -> Result<String> {
    const MOST: usize = 16 << 20;
    let mut context = context.clone();
    context.memory = 4 * MOST as u64;
    let input = Input::once(path, &context)?;
    let (mut lines, mut text) = (input.lines()?, String::new());
    while let Some(line) = lines.next_line()? {
        text.extend([line.text, "\n"]);
        if text.len() > MOST {
            reject!("{} is too long: the limit is 16 MiB", input.name);
        }
    }
    Ok(text)
}
