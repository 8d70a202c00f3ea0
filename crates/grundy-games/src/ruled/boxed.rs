//! The fast solver for a rule file: a dense table where one fits, and else a search.

use std::cell::Cell;
use std::sync::Arc;

use grundy_core::dense::{Dense, Scratch, Stuck};
use grundy_core::pace::{Lookout, Pace, Trend};
use grundy_core::search::{Options, Search};
use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Error, ErrorKind, Goal, Play, Result, message, words};
use grundy_lang::rules::Program;

use super::compiled::Compiled;
use super::filling;
use super::stepper::{Engine, Stepper};
use super::tables::Tables;
use crate::kinds::{Grid, numbers_of};
use crate::position::{Move, Position};
use crate::ruleset::{Ruleset, Setup, distinct_moves};
use crate::solver::{Solver, Tabulator, Valuer, first_winning};
use crate::space::Space;

/// With more exchangeable piles, nearly all of a table is rearrangements, and a memo is smaller.
const MOST_EXCHANGEABLE_PILES: usize = 6;

pub(super) struct Boxed {
    compiled: Arc<Compiled>,
    ruleset: Arc<dyn Ruleset>,
    search: Search,
    tables: Tables,
    setup: Setup,
}

/// The compiled moves for one number of cells, where they can run on a table.
struct Tabled {
    program: Arc<Program>,
    symmetry: Symmetry,
}

impl Boxed {
    pub fn new(compiled: Arc<Compiled>, ruleset: Arc<dyn Ruleset>, setup: Setup) -> Self {
        let stepper = Stepper {
            compiled: compiled.clone(),
            engine: Engine::Program,
        };
        Self {
            compiled,
            ruleset,
            search: Search::new(Arc::new(stepper), setup.play, &setup.context),
            tables: Tables::new(setup.play),
            setup,
        }
    }

    fn context(&self) -> &Context {
        &self.setup.context
    }

    /// None if positions of this many cells cannot have a table, whatever their size.
    fn tabled(&self, cells: usize) -> Result<Option<Tabled>> {
        let Some(program) = self.compiled.program(cells, self.context())? else {
            return Ok(None);
        };
        // Misère values do not xor, so a table of single positions says nothing of their sums.
        if self.setup.play == Play::Misere && self.compiled.rules.splits() {
            return Ok(None);
        }
        let symmetry = program
            .proved_symmetry
            .filter(|symmetry| symmetry.piles() <= MOST_EXCHANGEABLE_PILES);
        Ok(symmetry.map(|symmetry| Tabled { program, symmetry }))
    }

    /// Runs `work` on a table that holds `corner`, enlarged as often as moves leave it.
    /// None if no table will do.
    fn with_table<T>(
        &self,
        tabled: &Tabled,
        corner: &[u64],
        mut work: impl FnMut(&Arc<Dense>) -> std::result::Result<T, Stuck>,
    ) -> Result<Option<T>> {
        let mut corner = corner.to_vec();
        while let Some(table) = self
            .tables
            .holding(&corner, tabled.symmetry, self.context())?
        {
            match work(&table) {
                Ok(done) => return Ok(Some(done)),
                Err(Stuck::Outside(cell, size)) => corner[cell] = size,
                Err(Stuck::Stopped(error)) => return Err(error),
                Err(Stuck::Odd(state)) => {
                    // If the rules are at fault there, the interpreter says how.
                    self.ruleset
                        .searchable()
                        .options(&state, &mut Options::new(self.context()))?;
                    self.tables.give_up(corner.len());
                }
            }
        }
        Ok(None)
    }

    /// The value of a position that is no sum.
    fn state_value(&self, state: Vec<u64>, lookout: &mut Lookout) -> Result<u64> {
        thread_local!(static SCRATCH: Cell<Scratch> = Cell::default());
        let Some(tabled) = self.tabled(state.len())? else {
            return self.search.value(&[state], lookout);
        };
        // It is taken out and not borrowed, since a lookout solves other positions on this thread.
        let mut scratch = SCRATCH.take();
        let value = self.with_table(&tabled, &state, |table| {
            let index = table.index(state.iter().map(|&cell| cell as i64));
            table.value(
                &*tabled.program,
                index,
                &mut scratch,
                lookout,
                self.context(),
            )
        });
        SCRATCH.set(scratch);
        if let Some(value) = value? {
            return Ok(value);
        }
        let table_memory = Tables::memory(&state, tabled.symmetry);
        let searched = self.search.value(&[state], lookout);
        searched.map_err(|error| self.with_way_out(error, table_memory))
    }

    /// Where a search was made only because no table fits, says what one would need.
    fn with_way_out(&self, error: Error, table_memory: f64) -> Error {
        if error.kind() != ErrorKind::Memory || table_memory <= self.context().memory as f64 {
            return error;
        }
        let needed = words::bytes(table_memory);
        error.reworded(|cause| {
            message![
                cause,
                ". A table of all positions up to this one needs {needed}"
            ]
        })
    }

    /// A table with the value of every row of `grid`, if one will do.
    fn filled_table(&self, tabled: &Tabled, grid: &Grid) -> Result<Option<Arc<Dense>>> {
        let context = self.context();
        let rows = (grid as &dyn Space).approximate_count() as u64;
        let largest = grid.largest();
        let mut pace = Pace::new(
            context,
            &"going through every move of this space",
            rows,
            Trend::Rising,
        );
        self.with_table(tabled, &grid.high, |table| {
            let value = |index: usize, scratch: &mut Scratch| {
                let smaller = |factor: f64, context: &Context| {
                    let position =
                        Position::Piles(table.state(index).map(|cell| cell as u64).collect());
                    self.setup
                        .rehearsal
                        .solve_scaled(&position, factor, context)
                };
                let mut lookout = Lookout::new(context, largest, &smaller);
                table
                    .value(&*tabled.program, index, scratch, &mut lookout, context)
                    .map(drop)
            };
            filling::fill(table, grid, &value, &mut pace, rows)?;
            Ok(table.clone())
        })
    }

    /// Refuses a space whose values fit neither in a search's memo nor in `table_memory`.
    fn need_memory(&self, space: &dyn Space, table_memory: f64) -> Result<()> {
        let search_memory = Search::memory(self.ruleset.searchable().fewest_states(space));
        self.context().need_memory(
            search_memory.min(table_memory),
            "holding the values of this space",
        )
    }
}

impl Tabulator for Boxed {
    fn tabulate(&self, space: &dyn Space, _goal: Goal) -> Result<Option<Valuer>> {
        let is_one_position = |grid: &&Grid| {
            self.compiled
                .width()
                .is_none_or(|width| width == grid.width())
        };
        let grid = space.of_kind::<Grid>().filter(is_one_position);
        let tabled = grid
            .map(|grid| self.tabled(grid.width()))
            .transpose()?
            .flatten();
        let Some((grid, tabled)) = grid.zip(tabled) else {
            return self.need_memory(space, f64::INFINITY).map(|()| None);
        };
        self.need_memory(space, Tables::memory(&grid.high, tabled.symmetry))?;
        let Some(table) = self.filled_table(&tabled, grid)? else {
            return Ok(None);
        };
        Ok(Some(Box::new(move |block, _pace| {
            let columns = numbers_of(block);
            let value = |row: usize| {
                let index = table.index(columns.iter().map(|column| column[row]));
                table.get(index).expect("the space was filled") as i64
            };
            Ok((0..block[0].len()).map(value).collect())
        })))
    }
}

impl Solver for Boxed {
    fn value(&self, position: &Position) -> Result<u64> {
        let states = self.compiled.states(position);
        self.setup
            .rehearsal
            .watch(position, self.context(), |lookout| {
                if self.setup.play == Play::Misere && states.len() != 1 {
                    return self.search.value(&states, lookout);
                }
                let mut sum = 0;
                for state in states {
                    sum ^= self.state_value(state, lookout)?;
                }
                Ok(sum)
            })
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Move>> {
        let moves = distinct_moves(&*self.ruleset, position, usize::MAX, self.context())?;
        first_winning(self, moves)
    }

    fn expect(&self, largest: &Position) -> Result<()> {
        let corner = largest.cells();
        if let Some(tabled) = self.tabled(corner.len())? {
            self.tables
                .holding(corner, tabled.symmetry, self.context())?;
        }
        Ok(())
    }
}
