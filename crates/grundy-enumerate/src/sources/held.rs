//! Rows that are held in memory.

use std::ops::Range;

use grundy_core::{Context, Message, Result, Setting, reject, words};
use grundy_games::space::{BLOCK_ROWS, ramp};
use grundy_lang::Column;
use itertools::{Itertools, izip};

use crate::block::Block;
use crate::cell::Cell;
use crate::label::Label;
use crate::read::{Header, Look, Meaning, Reading, Role};
use crate::schema::Schema;
use crate::source::{Demand, Source, Supply, Take, trend_along};

/// What messages call columns that come from nowhere.
const NAME: &str = "the table";

/// A whole table in memory.
pub struct Held {
    name: Message,
    schema: Schema,
    label: Option<Label>,
    /// Columns of any length, which are cut into blocks as they are scanned.
    pieces: Vec<Block>,
}

impl Held {
    /// Blocks that another source has made.
    pub(crate) fn of_blocks(
        name: Message,
        schema: Schema,
        label: Option<Label>,
        pieces: Vec<Block>,
    ) -> Self {
        Self {
            name,
            schema,
            label,
            pieces,
        }
    }

    /// The user's own columns. Their names and cells mean what they would in a file.
    pub fn of_columns(
        named: Vec<(String, Column)>,
        reading: &Reading,
        label: Option<Label>,
        context: &Context,
    ) -> Result<Self> {
        admit_lengths(&named)?;
        let (spellings, columns): (Vec<String>, Vec<Column>) = named.into_iter().unzip();
        if reading.layout.is_some() {
            reject!([
                Setting::Layout,
                " describes a file, but {NAME} is in memory"
            ]);
        }
        let looks = columns.iter().map(look_of).collect_vec();
        let header = Header::new(&spellings, &looks, 0, reading.columns.as_deref());
        let header = header.map_err(|error| error.at(NAME))?;
        let meaning = Meaning::new(NAME, &header, reading, label.as_ref(), context)?;

        let columns = columns.into_iter().skip(header.skipped);
        let mut columns: Vec<Column> = izip!(columns, &meaning.roles, header.names())
            .map(|(column, &role, name)| read_column(column, role, name, &meaning, context))
            .try_collect()?;
        meaning.number_rows(&mut columns, 0);
        Ok(Self::of_blocks(
            NAME.into(),
            meaning.schema,
            label,
            vec![Block::new(columns, 0)],
        ))
    }

    fn rows(&self) -> u64 {
        self.pieces.iter().map(|piece| piece.rows as u64).sum()
    }
}

fn look_of(column: &Column) -> Look {
    let rows = 0..column.len().min(Look::CELLS);
    Look::of(rows.map(|row| Cell::of(&column.get(row)).to_string()))
}

fn admit_lengths(named: &[(String, Column)]) -> Result<()> {
    let Some((first_name, first)) = named.first() else {
        reject!("{NAME} has no columns");
    };
    if let Some((name, column)) = named.iter().find(|(_, column)| column.len() != first.len()) {
        reject!(
            "the column `{first_name}` has {}, but `{name}` has {}",
            words::counted(first.len() as u64, "row"),
            words::grouped(column.len())
        );
    }
    Ok(())
}

fn read_column(
    column: Column,
    role: Role,
    name: &str,
    meaning: &Meaning,
    context: &Context,
) -> Result<Column> {
    match (role, column) {
        (Role::Pile | Role::Grundy, column @ Column::Ints(_)) | (Role::Other, column) => Ok(column),
        (Role::GrundyAsOutcome, Column::Ints(values)) => Ok(Column::Outcomes(values)),
        (_, column) => {
            let mut read = Column::Ints(Vec::new());
            for row in 0..column.len() {
                context.spend(1)?;
                let place = || format!("{NAME}, row {row} (from 0), column {name}");
                let value = role
                    .take(column.get(row))
                    .map_err(|error| error.at(place()))?;
                if role.is_gap(&value) {
                    meaning.warn_of_gap(format_args!("row {row} (from 0)"), context);
                }
                read.push(value);
            }
            Ok(read)
        }
    }
}

/// Some rows of a piece, which will be one block.
struct Cut<'a> {
    piece: &'a Block,
    rows: Range<usize>,
    ahead: u64,
}

impl Source for Held {
    fn name(&self) -> Message {
        self.name.clone()
    }

    fn schema(&self) -> Schema {
        self.schema.clone()
    }

    fn label(&self) -> Option<Label> {
        self.label.clone()
    }

    fn admit(&self, _demand: Demand) -> Result<Option<u64>> {
        Ok(Some(self.rows()))
    }

    fn supply<'a>(&'a self, demand: Demand<'a>) -> Result<Supply<'a>> {
        let total = self.rows();
        let mut pieces = self.pieces.iter().filter(|piece| piece.rows > 0).peekable();
        let mut start = 0;
        let mut done = 0;
        let cuts = std::iter::from_fn(move || {
            let piece = *pieces.peek()?;
            let rows = start..piece.rows.min(start + ramp(done, BLOCK_ROWS));
            let ahead = total - done;
            done += rows.len() as u64;
            start = rows.end;
            if start == piece.rows {
                pieces.next();
                start = 0;
            }
            Some(Cut { piece, rows, ahead })
        });
        let block_of = |Cut { piece, rows, ahead }: Cut, take: Take| {
            take(Block {
                ahead,
                ..piece.pick(&rows.collect_vec())
            })
        };
        Ok(Supply::new(
            cuts,
            block_of,
            demand.pace(trend_along(&self.schema)),
        ))
    }
}
