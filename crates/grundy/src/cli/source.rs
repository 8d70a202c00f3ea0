//! The flags that say where a command's rows come from.

use std::path::{Path, PathBuf};

use clap::Args;
use grundy_core::words::parse_size;
use grundy_core::{Goal, Setting};
use grundy_enumerate::as_flag;
use grundy_games::{Bounds, ColumnRange, Span};

use super::flags::Call;
use crate::{Claim, Error, Game, Layout, Play, ReadOptions, Result, Space, Table};

#[derive(Args, Clone)]
#[command(next_help_heading = "Space")]
pub struct SpaceArgs {
    /// The number of piles
    #[arg(long, value_name = "K", value_parser = parse_size, allow_negative_numbers = true)]
    piles: Option<u64>,
    /// The smallest pile [default: 0]
    #[arg(long, value_name = "A", value_parser = parse_size, allow_negative_numbers = true)]
    min: Option<u64>,
    /// The largest pile or heap
    #[arg(long, value_name = "M", value_parser = parse_size, allow_negative_numbers = true)]
    max: Option<u64>,
    /// The length of the strings: L, or A..B with both ends
    #[arg(long, value_name = "L", allow_negative_numbers = true)]
    length: Option<Span>,
    /// The total of the piles: N, or A..B; with any number of piles, all partitions
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    sum: Option<Span>,
    /// A family such as grid:3x1..12, or a file with a graph on each line; - is standard input
    #[arg(long, value_name = "SPEC")]
    graphs: Option<String>,
    /// Narrow one column, as in p1=10 or p2=0..1e6; repeatable
    #[arg(long, value_name = "COLUMN=A..B")]
    range: Vec<ColumnRange>,
}

impl SpaceArgs {
    pub fn space(&self) -> Space {
        let bounds = Bounds {
            piles: self.piles,
            min: self.min,
            max: self.max,
            length: self.length,
            ranges: self.range.clone(),
            sum: self.sum,
            graphs: self.graphs.clone(),
        };
        Space { bounds }
    }

    /// The values or the outcomes of `game` on this space.
    pub fn table(&self, game: &Game, call: &Call) -> Result<Table> {
        match call.goal {
            Goal::Values => game.table(&self.space(), &call.settings),
            Goal::Outcomes => game.outcomes(&self.space(), &call.settings),
        }
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Rows")]
pub struct RowArgs {
    /// Keep only the rows of which this is true
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Names for a file's columns, as in n,grundy
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Option<Vec<String>>,
    /// How a file's values are arranged: columns, sequence, matrix, antidiagonals or triangle
    /// [default: as the file shows]
    #[arg(long)]
    layout: Option<Layout>,
    /// The first index: of values that are read without positions [default: 0], or of a b-file that
    /// is written [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub offset: Option<i64>,
}

impl RowArgs {
    pub fn is_used(&self) -> bool {
        self.filter.is_some() || self.describes_a_file()
    }

    fn describes_a_file(&self) -> bool {
        self.columns.is_some() || self.layout.is_some() || self.offset.is_some()
    }

    /// The rows of a file.
    pub fn read(&self, path: &Path, call: &Call) -> Result<Table> {
        let mut options = ReadOptions::new();
        if let Some(names) = &self.columns {
            options = options.columns(names);
        }
        if let Some(layout) = self.layout {
            options = options.layout(layout);
        }
        if let Some(offset) = self.offset {
            options = options.offset(offset);
        }
        if call.goal == Goal::Outcomes {
            options = options.outcomes();
        }
        self.filtered(Table::load(path, &options, &call.settings)?)
    }

    fn filtered(&self, table: Table) -> Result<Table> {
        match &self.filter {
            Some(text) => Ok(table.filter(&claim_of(Setting::Filter, text)?)),
            None => Ok(table),
        }
    }
}

/// Reads a claim that is the value of a flag.
pub fn claim_of(flag: Setting, text: &str) -> Result<Claim> {
    text.parse().map_err(|error: Error| error.0.at(flag).into())
}

/// Rows that are computed or read.
#[derive(Args, Clone)]
pub struct SourceArgs {
    /// Read the rows from a file instead of computing them; - is standard input
    #[arg(long, value_name = "FILE")]
    pub table: Option<PathBuf>,
    /// Only MatchNim's positions whose value is not their sum
    #[arg(long, conflicts_with = "table")]
    exceptions: bool,
    #[command(flatten)]
    space: SpaceArgs,
    #[command(flatten)]
    pub rows: RowArgs,
}

impl SourceArgs {
    /// The rows of the game of this name, or else those of `--table`.
    pub fn open(&self, game: Option<&str>, call: &Call) -> Result<Table> {
        match (game, &self.table) {
            (Some(name), None) => self.compute(&call.game(name)?, call),
            (None, Some(path)) => self.read(path, call),
            (Some(_), Some(_)) => Err(Error::input(
                "give a game or --table, not both; `grundy compare` tests a file against a game",
            )),
            (None, None) => Err(Error::input("give a game and a space, or --table FILE")),
        }
    }

    /// The rows of `game` on the space of the flags.
    pub fn compute(&self, game: &Game, call: &Call) -> Result<Table> {
        if self.rows.describes_a_file() {
            return Err(Error::input(
                "--columns, --layout and --offset describe a file, but these rows are computed",
            ));
        }
        let mut table = self.space.table(game, call)?;
        if self.exceptions {
            table = table.exceptions(&call.settings)?;
        }
        self.rows.filtered(table)
    }

    fn read(&self, path: &Path, call: &Call) -> Result<Table> {
        if call.play == Play::Misere {
            return Err(Error::input(
                "--misere is about a game, but these rows are read from a file",
            ));
        }
        let space = self.space.space();
        if space != Space::new() {
            let flags = space.bounds.message().worded(as_flag);
            return Err(Error::input(format!(
                "`{flags}` describes a computed space; pick rows of a file with --where"
            )));
        }
        self.rows.read(path, call)
    }
}
