//! Writing tables.

mod cells;
mod format;
mod quick;
pub mod side;

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use grundy_core::{Error, Result, reject, words};
use grundy_lang::{Column, Formula};
use num_traits::ToPrimitive;

pub use cells::{csv_cell, csv_header, csv_text};
pub use format::Format;
use format::{Encoder, Text};
use side::Side;

use crate::files::AtomicFile;
use crate::{Block, Rows, Space};

#[derive(Clone, Debug, Default)]
pub struct TableOptions {
    pub select: Option<String>,
    pub format: Format,
    /// The first index of a b-file that numbers its rows.
    pub offset: Option<i64>,
}

/// The columns that `--select` asks for, or else all.
pub struct Selection<'a> {
    rows: &'a Rows,
    pub names: Vec<String>,
    formulas: Option<Vec<Formula>>,
}

impl<'a> Selection<'a> {
    pub fn new(rows: &'a Rows, select: Option<&str>) -> Result<Self> {
        let Some(text) = select else {
            return Ok(Self {
                rows,
                names: rows.schema().names.clone(),
                formulas: None,
            });
        };
        let (names, formulas): (Vec<String>, _) = Formula::parse_list(text, rows.scope())
            .map_err(|error| error.at("--select"))?
            .into_iter()
            .unzip();
        if let Some(twice) = itertools::Itertools::duplicates(names.iter()).next() {
            reject!("--select names the column `{twice}` twice");
        }
        Ok(Self {
            rows,
            names,
            formulas: Some(formulas),
        })
    }

    pub fn formulas(&self) -> &[Formula] {
        self.formulas.as_deref().unwrap_or_default()
    }

    pub fn columns<'b>(&self, block: &'b Block) -> Result<Cow<'b, [Column]>> {
        match &self.formulas {
            None => Ok(Cow::Borrowed(&block.columns)),
            Some(formulas) => formulas
                .iter()
                .map(|formula| self.rows.evaluate(formula, block))
                .collect(),
        }
    }
}

#[derive(Default)]
struct Chunk {
    text: Text,
    rows: u64,
    /// A b-file's terms wait here for their numbers, which only their turn tells.
    terms: Vec<Column>,
}

/// A table about to be written. Everything that can be refused in advance is refused by `new`.
pub struct Table<'a> {
    rows: &'a Rows,
    selection: Selection<'a>,
    encoder: Encoder,
    options: &'a TableOptions,
}

impl<'a> Table<'a> {
    pub fn new(rows: &'a Rows, options: &'a TableOptions) -> Result<Self> {
        let selection = Selection::new(rows, options.select.as_deref())?;
        let table = Self {
            rows,
            encoder: Encoder::new(options.format, &selection.names),
            selection,
            options,
        };
        if options.offset.is_some() && !table.numbers_rows() {
            reject!(
                "--offset numbers the rows of a b-file; the b-file of one heap is numbered by n, which --min sets"
            );
        }
        rows.admit()?;
        Ok(table)
    }

    fn numbers_rows(&self) -> bool {
        let schema = self.rows.schema();
        self.options.format == Format::Bfile
            && !(schema.is_one_heap() && schema.names.len() == 2 && self.rows.filter().is_none())
    }

    /// Writes to a stream, and returns the number of rows and the checksum.
    pub fn write(&self, out: &mut (dyn Write + Send), name: &str) -> Result<(u64, u32)> {
        let failed = |cause| Error::io(format!("write {name}"), &cause);
        let mut checksum = crc32fast::Hasher::new();
        // The header waits for the first rows, so that a run that fails to start prints nothing.
        let mut head = self.encoder.head().into_bytes();
        checksum.update(&head);
        let mut written = 0;
        let fold = |chunk: &mut Chunk, block: &Block| {
            let columns = self.selection.columns(block)?;
            chunk.rows += block.rows as u64;
            let last = &columns[columns.len() - 1];
            match self.options.format {
                _ if self.numbers_rows() => chunk.terms.push(last.clone()),
                Format::Bfile => self.encoder.rows(
                    &[
                        block.columns[self.rows.schema().piles[0]].clone(),
                        last.clone(),
                    ],
                    &mut chunk.text,
                )?,
                _ => self.encoder.rows(&columns, &mut chunk.text)?,
            }
            Ok(())
        };
        self.rows.scan(self.selection.formulas(), fold, |chunk| {
            let mut index = i128::from(self.options.offset.unwrap_or(1)) + i128::from(written);
            for terms in chunk.terms.drain(..) {
                let mut numbers = Column::Ints(Vec::new());
                (index..)
                    .take(terms.len())
                    .for_each(|number| numbers.push(grundy_lang::Value::Int(number)));
                index += terms.len() as i128;
                self.encoder.rows(&[numbers, terms], &mut chunk.text)?;
            }
            written += std::mem::take(&mut chunk.rows);
            let (bytes, part) = chunk.text.drain();
            checksum.combine(&part);
            let write = || {
                out.write_all(&std::mem::take(&mut head))
                    .and_then(|()| out.write_all(bytes))
            };
            self.rows.context().wait(write).map_err(failed)
        })?;
        let foot = self.encoder.foot().as_bytes();
        checksum.update(foot);
        out.write_all(&[&head, foot].concat())
            .and_then(|()| out.flush())
            .map_err(failed)?;
        Ok((written, checksum.finalize()))
    }

    /// Writes a file whole or not at all, with its side file, and returns the number of rows.
    pub fn save(&self, path: &Path) -> Result<u64> {
        let context = self.rows.context();
        let mut file = AtomicFile::create(path, context)?;
        let side_paths = if file.is_regular() {
            side::paths_for(path, file.path())
        } else {
            Vec::new()
        };
        let mut side_files: Vec<_> = side_paths
            .iter()
            .map(|path| AtomicFile::create(path, context))
            .collect::<Result<_>>()?;
        if let (Some(free), Some(needed)) = (file.free_space(), self.estimated_bytes())
            && needed > free as f64
        {
            let (needed, free) = (words::bytes(needed), words::bytes(free as f64));
            return Err(Error::limit(format!(
                "{} would take at least {needed}, and its disk has {free} free; ask for less, or use `count` or `check`, which write no table",
                path.display()
            )));
        }
        let (rows, checksum) = self.write(file.writer(), &path.display().to_string())?;
        if file.is_regular() {
            let side = Side::describe(
                self.rows,
                self.options,
                &self.selection.names,
                rows,
                checksum,
            )
            .text()?;
            side_files
                .iter_mut()
                .try_for_each(|side_file| side_file.write(side.as_bytes()))?;
            file.commit_with(side_files)?;
        }
        Ok(rows)
    }

    /// A low estimate, where no filter makes the size unknown.
    fn estimated_bytes(&self) -> Option<f64> {
        let (_, _, space) = self
            .rows
            .recipe()
            .filter(|_| self.rows.filter().is_none() && !self.rows.is_exceptions())?;
        let digits = |number: u64| f64::from(number.checked_ilog10().unwrap_or(0) + 2);
        let row = match space {
            _ if self.options.format == Format::Bfile => digits(space.count().to_u64()? / 4) + 2.0,
            _ if self.options.select.is_some() => 2.0 * self.selection.names.len() as f64,
            Space::Numbers { grid, .. } => {
                grid.low
                    .iter()
                    .zip(&grid.high)
                    .map(|(&low, &high)| digits(low.max(high / 4)))
                    .sum::<f64>()
                    + 2.0
            }
            Space::Strings { lengths, .. } => f64::from(*lengths.end()) + 4.0,
        };
        Some(space.count().to_f64()? * row)
    }
}
