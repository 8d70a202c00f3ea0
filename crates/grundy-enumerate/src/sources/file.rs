//! Rows that are read from a file.

use std::path::Path;

use grundy_core::{Context, Error, Message, Result, words};
use grundy_games::space::{BLOCK_ROWS, ramp};
use grundy_lang::Column;
use itertools::izip;

use crate::block::Block;
use crate::label::Label;
use crate::read::{Input, Layout, Lines, Meaning, Reading, detect_layout};
use crate::schema::Schema;
use crate::side;
use crate::source::{Demand, Source, Supply, Take, trend_along};

/// A table in a file, whose layout is known.
pub struct TableFile {
    input: Input,
    layout: Layout,
    meaning: Meaning,
    label: Option<Label>,
}

/// Lines that are not yet split into cells. That part of the work is parallel.
struct Batch {
    /// The number of rows before it.
    start: u64,
    /// About how many rows the file has, by its size and the rows so far.
    expected: u64,
    text: String,
    lines: Vec<u64>,
    /// Where each line ends in `text`.
    ends: Vec<usize>,
}

impl TableFile {
    /// Finds the file's layout and its side file. `-` is standard input.
    pub fn open(path: &Path, reading: &Reading, context: &Context) -> Result<Self> {
        let input = Input::open(path, context)?;
        let layout = detect_layout(&input, reading.columns.as_deref(), context);
        let layout = layout.map_err(|error| error.at(input.name()))?;
        let label = side::label_of(path, context)?;
        let meaning = Meaning::new(
            input.name(),
            &layout.header,
            reading,
            label.as_ref(),
            context,
        )?;
        Ok(Self {
            input,
            layout,
            meaning,
            label,
        })
    }

    /// The lines after the first `start` rows. None at the end of the file.
    fn next_batch(&self, lines: &mut Lines, start: u64) -> Result<Option<Batch>> {
        let mut batch = Batch {
            start,
            expected: 0,
            text: String::new(),
            lines: Vec::new(),
            ends: Vec::new(),
        };
        while batch.lines.len() < ramp(start, 2 * BLOCK_ROWS)
            && let Some(line) = lines.next_record()?
        {
            if self.layout.is_row(&line) {
                batch.text.push_str(line.text);
                batch.lines.push(line.number);
                batch.ends.push(batch.text.len());
            }
        }
        let rows = start + batch.lines.len() as u64;
        let share_read = lines.consumed().max(1) as f64 / self.input.size().unwrap_or(0) as f64;
        batch.expected = (rows as f64 / share_read) as u64;
        Ok((!batch.lines.is_empty()).then_some(batch))
    }

    fn parse(&self, batch: Batch, context: &Context) -> Result<Block> {
        let rows = batch.lines.len();
        let names = &self.layout.header.names;
        let empty = |_| Column::Ints(Vec::with_capacity(rows));
        let mut columns: Vec<Column> = names.iter().map(empty).collect();
        let mut cells = Vec::new();
        let mut start = 0;
        for (&line, &end) in batch.lines.iter().zip(&batch.ends) {
            let text = &batch.text[start..end];
            start = end;
            let at_line = |error: Error| {
                let file = self.input.name();
                error.at(format!(
                    "{file}, line {line} (`{}`)",
                    words::shortened(text)
                ))
            };
            self.layout.cells(text, &mut cells).map_err(at_line)?;
            for (column, role, cell, name) in
                izip!(&mut columns, &self.meaning.roles, &cells, names)
            {
                let value = role
                    .read(cell)
                    .map_err(|error| at_line(error.at(format!("column {name}"))))?;
                if role.is_gap(&value) {
                    self.meaning
                        .warn_of_gap(format_args!("line {line}"), context);
                }
                column.push(value);
            }
        }
        self.meaning.number_rows(&mut columns, batch.start);
        Ok(Block {
            columns,
            rows,
            lines: batch.lines,
            ahead: batch.expected.saturating_sub(batch.start),
            left_out: 0,
        })
    }
}

impl Source for TableFile {
    fn name(&self) -> Message {
        self.input.name().into()
    }

    fn schema(&self) -> Schema {
        self.meaning.schema.clone()
    }

    fn label(&self) -> Option<Label> {
        self.label.clone()
    }

    fn admit(&self, _demand: Demand) -> Result<Option<u64>> {
        Ok(None)
    }

    fn supply<'a>(&'a self, demand: Demand<'a>) -> Result<Supply<'a>> {
        let mut lines = self.input.lines(demand.context)?;
        let mut rows = 0;
        let batches = std::iter::from_fn(move || {
            let batch = self.next_batch(&mut lines, rows).transpose()?;
            Some(batch.inspect(|batch| rows += batch.lines.len() as u64))
        });
        let block_of =
            move |batch: Result<Batch>, take: Take| take(self.parse(batch?, demand.context)?);
        let pace = demand.pace(trend_along(&self.meaning.schema));
        Ok(Supply::new(batches, block_of, pace))
    }
}
