//! Reading tables as researchers keep them. `docs/tables.md` lists what is accepted.

mod cells;
mod layout;
mod lines;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use grundy_core::{Context, Error, Result, Watcher, reject, words};
use grundy_lang::{Column, Value};

pub use lines::{Input, Line, read_text};

use self::cells::Role;
use self::layout::Layout;
use crate::space::{BLOCK_ROWS, ramp};
use crate::write::side::Side;
use crate::{Block, Schema};

#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// `-` is standard input.
    pub path: PathBuf,
    /// Names for the columns, in place of the file's own.
    pub columns: Option<Vec<String>>,
    /// The `n` of the first value in a bare column.
    pub offset: Option<i64>,
    /// Read values as outcomes.
    pub outcomes: bool,
}

/// Lines not yet split into cells: that part of the work is parallel.
pub(crate) struct Batch {
    /// The number of rows before it.
    start: u64,
    /// About how many rows the file has, by its size and the rows so far.
    pub expected: u64,
    text: String,
    /// Each line's number, and where it ends in `text`.
    ends: Vec<(u64, usize)>,
}

pub struct TableFile {
    input: Input,
    layout: Layout,
    schema: Schema,
    roles: Vec<Role>,
    /// The first `n`, if the file is a bare column.
    numbered_from: Option<i64>,
    side: Option<Side>,
    watcher: Arc<dyn Watcher>,
    warned_of_gaps: AtomicBool,
}

impl TableFile {
    pub(crate) fn open(options: &ReadOptions, context: &Context) -> Result<Self> {
        let input = Input::open(&options.path, context)?;
        let layout = Layout::detect(&input, options.columns.as_deref())
            .map_err(|error| error.at(input.name()))?;
        let mut names = layout.names.clone();
        let bare = names == ["grundy"] || names == ["outcome"];
        let side = Side::load(&options.path, context)?;
        let numbered_from = bare.then(|| options.offset.unwrap_or(0));
        if bare {
            names.insert(0, "n".to_owned());
            if options.offset.is_none() {
                context.watcher.warn(&format!(
                    "{} has only values, so the first is taken as n = 0; --offset 1 changes that",
                    input.name()
                ));
            }
        } else if options.offset.is_some() {
            reject!(
                "--offset numbers a bare column of values, but {} has the columns {}",
                input.name(),
                names.join(", ")
            );
        }
        let mut roles: Vec<Role> = layout.names.iter().map(|name| Role::of(name)).collect();
        let mut spellings = layout.spellings.clone();
        if let Some(place) = roles
            .iter()
            .position(|&role| role == Role::Grundy)
            .filter(|_| options.outcomes && !roles.contains(&Role::Outcome))
        {
            (
                roles[place],
                names[place + usize::from(bare)],
                spellings[place],
            ) = (Role::GrundyAsOutcome, "outcome".to_owned(), String::new());
        }
        let mut schema = Schema::new(names);
        schema.aliases = spellings
            .into_iter()
            .zip(usize::from(bare)..)
            .filter(|(name, _)| !name.is_empty())
            .collect();
        // A selection of some of the piles is not a position.
        let piles = side.as_ref().and_then(|side| side.space.as_ref()?.piles);
        if piles.is_some_and(|piles| piles > schema.piles.len() as u64) && !schema.is_one_heap() {
            schema.piles.clear();
        }
        Ok(Self {
            input,
            layout,
            schema,
            roles,
            numbered_from,
            side,
            watcher: context.watcher.clone(),
            warned_of_gaps: AtomicBool::new(false),
        })
    }

    pub fn name(&self) -> &str {
        self.input.name()
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    pub fn side(&self) -> Option<&Side> {
        self.side.as_ref()
    }

    pub(crate) fn batches(&self) -> Result<impl Iterator<Item = Result<Batch>> + Send> {
        let mut lines = self.input.lines()?;
        let size = self.input.size().unwrap_or(0);
        let mut rows = 0;
        let mut next = move || {
            let mut batch = Batch {
                start: rows,
                expected: 0,
                text: String::new(),
                ends: Vec::new(),
            };
            while batch.ends.len() < ramp(rows, 2 * BLOCK_ROWS) {
                let Some(line) = lines.next_record()? else {
                    break;
                };
                if self.layout.is_row(&line) {
                    batch.text.push_str(line.text);
                    batch.ends.push((line.number, batch.text.len()));
                }
            }
            rows += batch.ends.len() as u64;
            batch.expected = (rows as f64 * size as f64 / lines.consumed().max(1) as f64) as u64;
            Ok((!batch.ends.is_empty()).then_some(batch))
        };
        Ok(std::iter::from_fn(move || next().transpose()))
    }

    pub(crate) fn parse(&self, batch: &Batch) -> Result<Block> {
        let rows = batch.ends.len();
        let mut columns: Vec<Column> = self
            .roles
            .iter()
            .map(|_| Column::Ints(Vec::with_capacity(rows)))
            .collect();
        let mut cells = Vec::new();
        let mut start = 0;
        for &(line, end) in &batch.ends {
            let text = &batch.text[std::mem::replace(&mut start, end)..end];
            let place = |error: Error| {
                error.at(format!(
                    "{}, line {line} (`{}`)",
                    self.name(),
                    words::shortened(text)
                ))
            };
            self.layout.cells(text, &mut cells).map_err(place)?;
            for (((column, role), cell), name) in columns
                .iter_mut()
                .zip(&self.roles)
                .zip(&cells)
                .zip(&self.layout.names)
            {
                let value = role
                    .read(cell)
                    .map_err(|error| place(error.at(format!("column {name}"))))?;
                if *role == Role::Grundy
                    && matches!(value, Value::None)
                    && !self.warned_of_gaps.swap(true, Ordering::Relaxed)
                {
                    self.watcher.warn(&format!("{} has rows without a value, as on line {line}; claims see None there, and charts leave them out", self.name()));
                }
                column.push(value);
            }
        }
        if let Some(first) = self.numbered_from {
            let mut numbers = Column::Ints(Vec::new());
            (i128::from(first) + i128::from(batch.start)..)
                .take(rows)
                .for_each(|n| numbers.push(Value::Int(n)));
            columns.insert(0, numbers);
        }
        Ok(Block {
            columns,
            rows,
            lines: batch.ends.iter().map(|(line, _)| *line).collect(),
            ahead: batch.expected.saturating_sub(batch.start),
        })
    }
}
