//! A table on its way to a stream or a file.

use std::io::Write;
use std::path::Path;

use grundy_core::{Error, Result, Setting, given, reject, words};
use grundy_lang::Column;

use super::encoder::Encoder;
use super::matrix::Gathered;
use super::selection::{Selection, Sink};
use super::text::Text;
use crate::block::{Block, numbering};
use crate::files::AtomicFile;
use crate::format::Format;
use crate::label::Label;
use crate::rows::Rows;
use crate::side::{self, Side};

/// The fewest characters that a cell takes: a digit and a separator.
const LEAST_CELL: f64 = 2.0;

/// What to write of some rows, and how.
#[derive(Clone, Debug, Default)]
pub struct ExportOptions {
    /// Formulas that are to be the columns.
    pub select: Option<String>,
    /// The format.
    pub format: Format,
    /// The first index of a b-file that numbers its rows.
    pub offset: Option<i64>,
    /// The values on a line of a matrix of one heap.
    pub period: Option<u64>,
}

/// What each line begins with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lead {
    /// The first of the selected columns.
    Columns,
    /// In a b-file of one heap, that heap.
    Heap,
    /// In any other b-file, the number of the row.
    Index,
    /// In a matrix, a label. The lines wait until all rows are there.
    Label,
}

/// What a thread has made of its blocks, while it waits for its turn.
#[derive(Default)]
struct Chunk {
    text: Text,
    rows: u64,
    /// A b-file's terms wait here for their indices, which only their turn tells.
    terms: Vec<Column>,
    gathered: Gathered,
    /// The columns for the sink, if there is one.
    copies: Vec<Vec<Column>>,
}

struct Written {
    rows: u64,
    checksum: u32,
}

/// A table about to be written. Whatever can be refused in advance is refused by `new`.
pub struct Export<'a> {
    rows: &'a Rows,
    options: &'a ExportOptions,
    selection: Selection<'a>,
    encoder: Encoder,
    lead: Lead,
}

impl<'a> Export<'a> {
    /// Fails if the options make no sense for these rows, or the rows are too many.
    pub fn new(rows: &'a Rows, options: &'a ExportOptions) -> Result<Self> {
        let selection = Selection::new(rows, options.select.as_deref())?;
        let schema = rows.schema();
        let has_every_heap =
            schema.is_one_heap() && schema.names.len() == 2 && rows.filter().is_none();
        let lead = match options.format {
            Format::Bfile if has_every_heap => Lead::Heap,
            Format::Bfile => Lead::Index,
            format if format.is_matrix() => Lead::Label,
            _ => Lead::Columns,
        };
        if options.period.is_some() && lead != Lead::Label {
            reject!([
                Setting::Period,
                " folds one heap into a matrix; add ",
                given(Setting::Format, Format::Matrix)
            ]);
        }
        if lead == Lead::Label {
            Gathered::admit(rows, selection.formulas().len())?;
        }
        if options.offset.is_some() && lead != Lead::Index {
            reject!([
                Setting::Offset,
                " numbers the rows of a b-file; the b-file of one heap is numbered by n, which ",
                Setting::Min,
                " sets"
            ]);
        }
        rows.admit()?;
        let encoder = Encoder::new(options.format, &selection.names);
        Ok(Self {
            rows,
            options,
            selection,
            encoder,
            lead,
        })
    }

    /// Writes to a stream, which errors call `name`. Returns the number of rows.
    pub fn write(&self, out: &mut (dyn Write + Send), name: &str) -> Result<u64> {
        Ok(self.stream(out, name, None)?.rows)
    }

    /// Writes a file whole or not at all, with its side file. Returns the number of rows.
    ///
    /// `sink` gets the columns too, so that they need not be computed again.
    pub fn save(&self, path: &Path, sink: Option<&mut dyn Sink>) -> Result<u64> {
        let context = self.rows.context();
        let name = path.display().to_string();
        let mut file = AtomicFile::create(path, context)?;
        if !file.is_regular() {
            return Ok(self.stream(file.writer(), &name, sink)?.rows);
        }
        let mut side_files = Vec::new();
        for side_path in side::paths_for(path, file.path()) {
            side_files.push(AtomicFile::create(&side_path, context)?);
        }
        self.admit_size(&file, &name)?;

        let Written { rows, checksum } = self.stream(file.writer(), &name, sink)?;
        let ExportOptions {
            format,
            offset,
            period,
            ..
        } = *self.options;
        let label = Label {
            format,
            offset,
            period,
            ..self.selection.label()
        };
        let side = Side::new(label, rows, checksum).text()?;
        for side_file in &mut side_files {
            side_file.write(side.as_bytes())?;
        }
        file.commit_with(side_files)?;
        Ok(rows)
    }

    fn stream(
        &self,
        out: &mut (dyn Write + Send),
        name: &str,
        mut sink: Option<&mut dyn Sink>,
    ) -> Result<Written> {
        let failed = |cause| Error::io(format!("write {name}"), &cause);
        if let Some(sink) = &mut sink {
            self.selection.announce(*sink)?;
        }
        let has_sink = sink.is_some();
        let fold = |chunk: &mut Chunk, block: &Block| {
            let columns = self.selection.columns(block)?;
            self.encode(block, &columns, chunk)?;
            if has_sink {
                chunk.copies.push(columns.into_owned());
            }
            Ok(())
        };

        // The head waits for the first rows, so that a run that fails to start prints nothing.
        let mut head = self.encoder.head.as_bytes();
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(head);
        let mut rows = 0;
        let mut gathered = Gathered::default();
        self.rows.scan(self.selection.formulas(), fold, |chunk| {
            if let Some(sink) = &mut sink {
                self.selection.hand_over(&mut chunk.copies, *sink)?;
            }
            self.number_terms(chunk, rows)?;
            gathered.append(&mut chunk.gathered, self.rows)?;
            rows += std::mem::take(&mut chunk.rows);
            let text = chunk.text.drain(&mut checksum);
            let write = || {
                out.write_all(std::mem::take(&mut head))
                    .and_then(|()| out.write_all(text))
            };
            self.rows.context().wait(write).map_err(failed)
        })?;

        let foot = self.foot(&gathered)?;
        checksum.update(foot.as_bytes());
        let write = || {
            out.write_all(head)
                .and_then(|()| out.write_all(foot.as_bytes()))
        };
        self.rows.context().wait(write).map_err(failed)?;
        out.flush().map_err(failed)?;
        Ok(Written {
            rows,
            checksum: checksum.finalize(),
        })
    }

    /// What follows the last row. For a matrix, that is all of it.
    fn foot(&self, gathered: &Gathered) -> Result<String> {
        if self.lead != Lead::Label {
            return Ok(self.encoder.foot.to_owned());
        }
        let ExportOptions { format, period, .. } = *self.options;
        let sheet = gathered.sheet(self.rows, self.selection.formulas(), format, period)?;
        sheet.text(format, self.rows.context())
    }

    fn encode(&self, block: &Block, selected: &[Column], chunk: &mut Chunk) -> Result<()> {
        chunk.rows += block.rows as u64;
        let terms = || selected[selected.len() - 1].clone();
        match self.lead {
            Lead::Columns => self.encoder.rows(selected, &mut chunk.text)?,
            Lead::Heap => {
                let heaps = block.columns[self.rows.schema().piles[0]].clone();
                self.encoder.rows(&[heaps, terms()], &mut chunk.text)?;
            }
            Lead::Index => chunk.terms.push(terms()),
            Lead::Label => {
                let schema = self.rows.schema();
                let value = schema
                    .grundy
                    .or(schema.outcome)
                    .filter(|_| self.options.select.is_none());
                let cells = &selected[value.unwrap_or(selected.len() - 1)];
                chunk.gathered.add(self.rows, block, cells)?;
            }
        }
        Ok(())
    }

    /// Encodes the terms that wait in `chunk`, now that `earlier` rows are known to precede them.
    fn number_terms(&self, chunk: &mut Chunk, earlier: u64) -> Result<()> {
        // All graphs of a family are numbered by their size.
        let whole = self.rows.recipe().filter(|_| self.rows.filter().is_none());
        let first_size = whole
            .and_then(|recipe| recipe.bounds.first_size())
            .map(i128::from);
        let first = self
            .options
            .offset
            .map(i128::from)
            .or(first_size)
            .unwrap_or(1);
        let mut index = first + i128::from(earlier);
        for terms in chunk.terms.drain(..) {
            let indices = numbering(index, terms.len());
            index += terms.len() as i128;
            self.encoder.rows(&[indices, terms], &mut chunk.text)?;
        }
        Ok(())
    }

    fn admit_size(&self, file: &AtomicFile, name: &str) -> Result<()> {
        let Some((free, needed)) = file.free_space().zip(self.least_bytes()) else {
            return Ok(());
        };
        if needed <= free as f64 {
            return Ok(());
        }
        let needed = words::bytes(needed);
        let free = words::bytes(free as f64);
        Err(Error::limit(format!(
            "{name} would take at least {needed}, and its disk has {free} free; \
             ask for less, or use `count` or `check`, which write no table"
        )))
    }

    /// A low estimate of the file's size. None if the number of rows is not known.
    fn least_bytes(&self) -> Option<f64> {
        let recipe = self.rows.recipe()?;
        if recipe.exceptions || self.rows.filter().is_some() {
            return None;
        }
        let rows = recipe.space.approximate_count();
        let row = if self.lead == Lead::Label {
            LEAST_CELL
        } else if self.lead != Lead::Columns {
            // Most indices are at least a quarter of the last.
            let more_digits = (rows / 4.0).max(1.0).log10().floor();
            more_digits + 2.0 * LEAST_CELL
        } else if self.options.select.is_some() {
            LEAST_CELL * self.selection.names.len() as f64
        } else {
            recipe.space.least_characters() + LEAST_CELL
        };
        Some(rows * row)
    }
}
