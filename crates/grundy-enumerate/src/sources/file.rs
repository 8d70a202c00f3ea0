//! Rows that are read from a file.

use std::ops::Range;
use std::path::Path;
use std::sync::Once;

use grundy_core::{Context, Error, Mention, Message, Result, message, words};
use grundy_games::space::{BLOCK_ROWS, ramp};
use grundy_lang::Column;
use itertools::izip;

use crate::block::Block;
use crate::label::Label;
use crate::read::{
    Cells, Input, Lines, Meaning, Origin, Reader, Reading, Structure, detect_structure,
};
use crate::schema::Schema;
use crate::side;
use crate::source::{Demand, Source, Supply, Take, trend_along};

/// Enough that handing a batch over costs little.
const ROWS_PER_BATCH: usize = 2 * BLOCK_ROWS;

/// A table in a file, whose layout is known.
pub struct TableFile {
    input: Input,
    settings: Vec<Mention>,
    structure: Structure,
    meaning: Meaning,
    label: Option<Label>,
    comment_warning: Once,
}

/// Rows whose cells are not yet values. That part of the work is parallel.
struct Batch {
    /// The number of rows before it.
    start: u64,
    /// About how many rows the file has, by its size and the rows so far.
    expected: u64,
    cells: Cells,
}

/// One reading of the file, from its first line to its last.
struct Pass<'a> {
    file: &'a TableFile,
    lines: Lines<'a>,
    /// None once the file has ended.
    reader: Option<Box<dyn Reader>>,
    rows: u64,
    memory: u64,
}

impl TableFile {
    /// Finds the file's layout and its side file. `-` is standard input.
    pub fn open(path: &Path, reading: &Reading, context: &Context) -> Result<Self> {
        Self::of(Input::open(path, context)?, reading, context)
    }

    /// The same, for an input that can be read more than once.
    pub fn of(input: Input, reading: &Reading, context: &Context) -> Result<Self> {
        let name = input.name();
        let structure = detect_structure(&input, reading, context);
        let structure = structure.map_err(|error| error.at(name))?;
        for warning in &structure.warnings {
            context.warn(message![name, " ", warning.clone()]);
        }
        let label = side::label_of(input.path(), context)?;
        let left_to_do = Reading {
            offset: reading.offset.filter(|_| structure.first_index.is_none()),
            ..reading.clone()
        };
        let mut meaning = Meaning::new(
            name,
            &structure.header,
            &left_to_do,
            label.as_ref(),
            context,
        )?;
        meaning.schema.first_index = structure.first_index.or(meaning.schema.first_index);
        Ok(Self {
            settings: reading.settings(),
            input,
            structure,
            meaning,
            label,
            comment_warning: Once::new(),
        })
    }

    /// Whether the file itself says which columns hold its positions.
    pub fn names_its_positions(&self) -> bool {
        self.structure.header.origin == Origin::Stated && self.meaning.schema.first_index.is_none()
    }

    fn parse(&self, batch: &Batch, rows: Range<usize>, context: &Context) -> Result<Block> {
        let headings = &self.structure.header.columns;
        let empty = |_| Column::Ints(Vec::with_capacity(rows.len()));
        let mut columns: Vec<Column> = headings.iter().map(empty).collect();
        let lines = &batch.cells.lines()[rows.clone()];
        let mut places = rows.start * headings.len()..;
        for &line in lines {
            for (column, role, heading, place) in
                izip!(&mut columns, &self.meaning.roles, headings, &mut places)
            {
                let value = role.read(batch.cells.get(place)).map_err(|error| {
                    let file = self.input.name();
                    error.at(format!("{file}, line {line}, column {}", heading.name))
                })?;
                if role.is_gap(&value) {
                    self.meaning
                        .warn_of_gap(format_args!("line {line}"), context);
                }
                column.push(value);
            }
        }
        let start = batch.start + rows.start as u64;
        self.meaning.number_rows(&mut columns, start);
        Ok(Block {
            columns,
            rows: rows.len(),
            lines: lines.to_vec(),
            ahead: batch.expected.saturating_sub(start),
            left_out: 0,
        })
    }

    fn warn_of_comment(&self, line: u64, context: &Context) {
        self.comment_warning.call_once(|| {
            context.warn(format!(
                "{} has text on line {line}, which is taken for a comment and not read; \
                 a cell that begins with # needs quotes",
                self.input.name()
            ));
        });
    }
}

impl Pass<'_> {
    /// None at the end of the file.
    fn next_batch(&mut self) -> Result<Option<Batch>> {
        let input = &self.file.input;
        let mut cells = Cells::within(self.memory);
        let wanted = ramp(self.rows, ROWS_PER_BATCH);
        while let Some(reader) = self
            .reader
            .as_mut()
            .filter(|_| cells.lines().len() < wanted)
        {
            let Some(line) = self.lines.next_line()? else {
                reader
                    .finish(&mut cells)
                    .map_err(|error| error.at(input.name()))?;
                self.reader = None;
                break;
            };
            let at_line = |error: Error| {
                let text = words::shortened(line.text);
                error.at(format!("{}, line {} (`{text}`)", input.name(), line.number))
            };
            if line.number >= self.file.structure.first_line {
                reader.take(&line, &mut cells).map_err(at_line)?;
            }
        }
        let start = self.rows;
        self.rows += cells.lines().len() as u64;
        let share_read = self.lines.consumed().max(1) as f64 / input.size().unwrap_or(0) as f64;
        let has_news = self.rows > start || cells.doubtful_line.is_some();
        Ok(has_news.then(|| Batch {
            start,
            expected: (self.rows as f64 / share_read) as u64,
            cells,
        }))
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

    fn file_settings(&self) -> Option<&[Mention]> {
        self.input.is_file().then_some(&self.settings)
    }

    fn admit(&self, _demand: Demand) -> Result<Option<u64>> {
        Ok(None)
    }

    fn supply<'a>(&'a self, demand: Demand<'a>) -> Result<Supply<'a>> {
        let context = demand.context;
        let mut pass = Pass {
            file: self,
            lines: self.input.lines(context)?,
            reader: Some(self.structure.reader()),
            rows: 0,
            memory: context.memory,
        };
        let batches = std::iter::from_fn(move || pass.next_batch().transpose());
        let blocks_of = move |batch: Result<Batch>, take: Take| {
            let batch = batch?;
            if let Some(line) = batch.cells.doubtful_line {
                self.warn_of_comment(line, context);
            }
            // One line may hold a whole table.
            let rows = batch.cells.lines().len();
            for first in (0..rows).step_by(ROWS_PER_BATCH) {
                take(self.parse(&batch, first..rows.min(first + ROWS_PER_BATCH), context)?)?;
            }
            Ok(())
        };
        let pace = demand.pace(trend_along(&self.meaning.schema));
        Ok(Supply::new(batches, blocks_of, pace))
    }
}
