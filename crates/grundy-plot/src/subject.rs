//! What every kind of chart starts from.

use grundy_core::{Goal, Result, Setting, reject};
use grundy_enumerate::{COUNT, Rows, Schema};
use grundy_games::Game;

use crate::axis::Dimension;
use crate::draw;
use crate::figure::Key;
use crate::options::PlotOptions;
use crate::panels::Cells;
use crate::provenance;
use crate::quantity::Quantity;

/// The columns in which a sweep's summary gives each game's period.
const PERIOD: &str = "period";
pub(crate) const PREPERIOD: &str = "preperiod";

/// Some rows, and what is to be shown of them.
pub(crate) struct Subject<'a> {
    pub rows: &'a Rows,
    pub options: &'a PlotOptions,
    /// What is charted, as height or as colour.
    pub y: Quantity,
    /// 1 in a losing row. It is 0 in the others, and if the table does not tell.
    pub loses: Quantity,
    /// The game whose values the rows are said to be.
    pub game: Option<Game>,
    /// If the rows are graphs of a family, the names of its sizes.
    pub family_sizes: Vec<&'static str>,
}

impl<'a> Subject<'a> {
    pub fn new(rows: &'a Rows, options: &'a PlotOptions) -> Result<Self> {
        let y = match &options.y {
            Some(text) => Quantity::new(rows, text).map_err(|error| error.at(Setting::Y))?,
            None => default_y(rows)?,
        };
        Ok(Self {
            rows,
            options,
            y,
            loses: loses(rows)?,
            game: provenance::game(rows),
            family_sizes: rows.family_sizes()?,
        })
    }

    pub fn schema(&self) -> &Schema {
        self.rows.schema()
    }

    /// The numbers of a position.
    pub fn coordinates(&self) -> Result<Vec<Quantity>> {
        if !self.family_sizes.is_empty() {
            let sizes = self.family_sizes.iter();
            return sizes.map(|size| Quantity::new(self.rows, size)).collect();
        }
        let columns = self.schema().coordinates.iter();
        columns
            .map(|&column| Quantity::column(self.rows, column))
            .collect()
    }

    /// As many cells over `x` and `y` as there is room for, in one of so many panels.
    pub fn cells(&self, x: Dimension, y: Dimension, panels: usize) -> Result<Cells> {
        let in_memory = self.rows.context().memory as f64 / (panels * Cells::BYTES_EACH) as f64;
        let room = draw::room_for_board(self.options.size, panels);
        Cells::new(x, y, room.map(|side| side.min(in_memory.sqrt() as usize)))
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.schema().place(name).is_some()
    }

    /// The most that the table tells of who wins, if it tells anything.
    pub fn goal(&self) -> Option<Goal> {
        let schema = self.schema();
        match (schema.grundy, schema.outcome) {
            (Some(_), _) => Some(Goal::Values),
            (None, Some(_)) => Some(Goal::Outcomes),
            (None, None) => None,
        }
    }

    /// Whether the chart is of the positions' own values or outcomes, so that 0 loses.
    pub fn shows_own_values(&self) -> bool {
        let has_formula = self.options.x.is_some() || self.options.y.is_some();
        self.goal().is_some() && !has_formula && !self.has_column(COUNT)
    }

    /// Whether it is of their outcomes, and no more.
    pub fn shows_outcomes(&self) -> bool {
        self.shows_own_values() && self.goal() == Some(Goal::Outcomes)
    }

    /// The keys for winning and losing, if the table tells them apart.
    pub fn outcome_legend(&self) -> Vec<Key> {
        match self.goal() {
            Some(_) => vec![Key::winning(), Key::losing()],
            None => Vec::new(),
        }
    }
}

/// The column that a table is about.
fn default_y(rows: &Rows) -> Result<Quantity> {
    let schema = rows.schema();
    if schema.place(COUNT).is_some() {
        Quantity::new(rows, COUNT)
    } else if schema.grundy.is_some() {
        Quantity::grundy_value(rows)
    } else if schema.place(PERIOD).is_some() {
        Quantity::new(rows, PERIOD)
    } else if schema.outcome.is_some() {
        Quantity::outcome(rows)
    } else if let Some(last) = schema.names.last() {
        Quantity::new(rows, last)
    } else {
        reject!("{} has no columns to chart", rows.describe())
    }
}

fn loses(rows: &Rows) -> Result<Quantity> {
    let schema = rows.schema();
    let formula = match (schema.outcome, schema.grundy) {
        (Some(_), _) => "lose",
        // Unlike `lose`, this does not fail on an empty cell.
        (None, Some(_)) => "grundy == 0",
        (None, None) => "0",
    };
    Quantity::new(rows, formula)
}
