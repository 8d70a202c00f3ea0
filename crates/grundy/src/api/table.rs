//! Tables, and their rows.

use std::fmt::{self, Debug};
use std::sync::Arc;

use grundy_core::{Context, Goal, Setting, message};
use grundy_enumerate::{Block, Cell, Recipe, Rows, Source};
use grundy_lang::Value;

use super::claim::Claim;
use super::error::Result;
use super::game::Game;
use super::settings::{Inputs, Settings};
use super::space::Space;

impl Game {
    /// The table of the Grundy value of every position in `space`.
    ///
    /// Its columns are those of a position, and then `grundy`.
    pub fn table(&self, space: &Space, settings: &Settings) -> Result<Table> {
        self.tabulate(space, Goal::Values, settings)
    }

    /// The table of who wins every position in `space`, which can be far quicker to find.
    ///
    /// Its columns are those of a position, and then `outcome`.
    pub fn outcomes(&self, space: &Space, settings: &Settings) -> Result<Table> {
        self.tabulate(space, Goal::Outcomes, settings)
    }

    fn tabulate(&self, space: &Space, goal: Goal, settings: &Settings) -> Result<Table> {
        let context = self.start(settings)?;
        let recipe = Recipe::new(
            &self.inner,
            space.admitted()?,
            goal,
            &settings.rules,
            &context,
        )?;
        Ok(Table::new(recipe, &context))
    }
}

/// Rows with named columns: the positions of a game with their values, a file, or your own data.
///
/// A table does not hold its rows. Each call computes or reads them anew, in parallel and a block
/// at a time, so a table can be far larger than the memory. Some calls need no rows at all:
/// [`count`](Self::count) knows formulas, and a [`filter`](Self::filter) for the losing positions
/// may list only those. To compute the rows just once, [`hold`](Self::hold) them.
///
/// ```
/// use grundy::{Cell, Game, Settings, Space};
///
/// let settings = Settings::new();
/// let wythoff: Game = "wythoff".parse()?;
/// let table = wythoff.table(&Space::up_to(5), &settings)?;
/// assert_eq!(table.columns(), ["p1", "p2", "grundy"]);
///
/// let losing = table.filter(&"lose".parse()?).rows(&settings)?;
/// assert_eq!(losing, [[0, 0, 0], [1, 2, 0], [3, 5, 0]].map(|row| row.map(Cell::from)));
///
/// let verdict = table.check(&"g <= p2".parse()?, &settings)?;
/// assert_eq!(verdict.counterexamples()[0].get("grundy"), Some(Cell::from(2)));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone)]
pub struct Table {
    source: Arc<dyn Source>,
    filters: Vec<Claim>,
    inputs: Inputs,
}

impl Table {
    /// `context` is that of the call that has made `source`.
    pub(crate) fn new(source: impl Source + 'static, context: &Context) -> Self {
        Self {
            source: Arc::new(source),
            filters: Vec::new(),
            inputs: context.inputs(),
        }
    }

    /// The names of its columns.
    pub fn columns(&self) -> Vec<String> {
        self.source.schema().names
    }

    /// Only the rows of which `claim` is true.
    #[must_use]
    pub fn filter(&self, claim: &Claim) -> Self {
        let mut table = self.clone();
        table.filters.push(claim.clone());
        table
    }

    /// Only the rows of a table of MatchNim whose value is not the sum of their piles.
    ///
    /// They are listed without visiting the other rows, so the space can be vast.
    pub fn exceptions(&self, settings: &Settings) -> Result<Self> {
        let Some(recipe) = self.source.recipe() else {
            let message = message![Setting::Exceptions, " needs rows that are to be computed"];
            return Err(grundy_core::Error::input(message).into());
        };
        let recipe = recipe.clone().only_exceptions(&settings.start())?;
        Ok(Self {
            source: Arc::new(recipe),
            ..self.clone()
        })
    }

    /// The same table, with its rows in memory.
    pub fn hold(&self, settings: &Settings) -> Result<Self> {
        let rows = self.open(settings)?;
        Ok(Self::new(rows.hold()?, rows.context()))
    }

    /// Its rows, each with a cell for each column. They must fit in memory.
    pub fn rows(&self, settings: &Settings) -> Result<Vec<Vec<Cell>>> {
        let rows = self.open(settings)?;
        let mut all = Converted::default();
        rows.scan(&[], Converted::add, |part| {
            all.rows.append(&mut part.rows);
            all.bytes += std::mem::take(&mut part.bytes);
            let context = rows.context();
            context.hold_memory(all.bytes as f64, "holding this table")
        })?;
        Ok(all.rows)
    }

    /// Gives each row to `visit`, in order. However many they are, they take little memory.
    ///
    /// An error from `visit` ends the call, and is returned.
    pub fn for_each_row(
        &self,
        settings: &Settings,
        mut visit: impl FnMut(&[Cell]) -> Result<()> + Send,
    ) -> Result<()> {
        let rows = self.open(settings)?;
        let visit_all = |part: &mut Converted| {
            for row in part.rows.drain(..) {
                visit(&row).map_err(|error| error.0)?;
            }
            Ok(())
        };
        Ok(rows.scan(&[], Converted::add, visit_all)?)
    }

    /// Starts a call on its rows.
    pub(crate) fn open(&self, settings: &Settings) -> Result<Rows> {
        Ok(self.open_in(settings, &settings.start_from(&self.inputs))?)
    }

    /// Its rows, within a call that has been started.
    pub(crate) fn open_in(
        &self,
        settings: &Settings,
        context: &Context,
    ) -> grundy_core::Result<Rows> {
        let mut rows = Rows::new(self.source.clone(), &settings.rules, context);
        for filter in &self.filters {
            rows = rows.filtered(Some(&filter.text))?;
        }
        Ok(rows)
    }
}

impl Debug for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Table")
            .field("columns", &self.columns())
            .field("filters", &self.filters)
            .finish_non_exhaustive()
    }
}

/// Rows as cells, and about how much memory they take.
#[derive(Default)]
struct Converted {
    rows: Vec<Vec<Cell>>,
    bytes: usize,
}

impl Converted {
    fn add(&mut self, block: &Block) -> grundy_core::Result<()> {
        for row in 0..block.rows {
            self.push(&block.row(row));
        }
        Ok(())
    }

    fn push(&mut self, row: &[Value]) {
        // The list of rows may have twice the room that it uses.
        let place = 2 * size_of::<Vec<Cell>>() + Value::ALLOCATION;
        self.bytes += place + row.iter().map(Value::bytes).sum::<usize>();
        self.rows.push(row.iter().map(Cell::of).collect());
    }
}
