//! A rule file's game, solved in a dense table where one fits, and else by the general solver.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use grundy_core::dense::{Dense, Scratch, Stuck};
use grundy_core::pace::{Lookout, Pace, Trend};
use grundy_core::search::{Options, Search};
use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Error, ErrorKind, Result, words};
use grundy_lang::rules::Program;
use num_traits::ToPrimitive;

use super::filling;
use super::plain::first_winning;
use super::ruled::{Ruled, Stepper};
use super::{Family, Game, Move, Solver, Tabulator, int_columns};
use crate::{Position, Space};

/// With more exchangeable piles, a box is nearly all images, and the memo is smaller.
const MOST_EXCHANGED: usize = 6;
/// The memory limit that a cell calls for. It has 4 bytes, but a table must leave room for a larger one and for a search.
const MEMORY_PER_CELL: f64 = 16.0;

pub(super) struct Boxed {
    ruled: Ruled,
    /// The same, with its kind of play.
    game: Game,
    search: Search,
    /// By the number of cells. None once a table has failed.
    tables: Mutex<HashMap<usize, Option<Arc<Dense>>>>,
    context: Context,
}

impl Boxed {
    pub(super) fn new(game: &Ruled, misere: bool, context: &Context) -> Self {
        let search = Search::new(
            Arc::new(Stepper {
                compiled: game.compiled.clone(),
                plain: false,
            }),
            if misere {
                grundy_core::Play::Misere
            } else {
                grundy_core::Play::Normal
            },
            context,
        );
        let whole = Game::of(game.clone(), misere);
        Self {
            ruled: game.clone(),
            game: whole,
            search,
            tables: Mutex::default(),
            context: context.clone(),
        }
    }

    /// The symmetry that a table would use, if the game can have one.
    fn symmetry(&self, program: &Program) -> Option<Symmetry> {
        let sums_are_searched = self.game.misere && self.ruled.splits();
        program
            .proved_symmetry
            .filter(|symmetry| symmetry.piles() <= MOST_EXCHANGED && !sums_are_searched)
    }

    /// The memory limit under which a table up to `corner` fits, if the game can have one.
    fn table_memory(&self, program: &Program, corner: &[u64]) -> Option<f64> {
        let sides = corner.iter().map(|cell| cell + 1).collect();
        Some(memory_for(&exchangeable(sides, self.symmetry(program)?)))
    }

    /// A table that holds `corner`, if one is possible.
    fn table(&self, program: &Program, corner: &[u64]) -> Result<Option<Arc<Dense>>> {
        let Some(symmetry) = self.symmetry(program) else {
            return Ok(None);
        };
        let mut tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        let old = match tables.get(&corner.len()) {
            Some(None) => return Ok(None),
            Some(Some(table))
                if table
                    .sides()
                    .iter()
                    .zip(corner)
                    .all(|(side, cell)| cell < side) =>
            {
                return Ok(Some(table.clone()));
            }
            Some(Some(table)) => table.sides().to_vec(),
            None => vec![0; corner.len()],
        };
        // A table that was too small once is likely to be again.
        let side = |(&old, &cell): (&u64, &u64)| match old {
            _ if cell < old => old,
            0 => cell.saturating_add(1),
            _ => cell.saturating_add(1 + cell / corner.len() as u64),
        };
        let sides = exchangeable(old.iter().zip(corner).map(side).collect(), symmetry);
        let fits = memory_for(&sides) <= self.context.memory as f64;
        let table = fits.then(|| {
            Arc::new(Dense::new(
                sides,
                symmetry,
                if self.game.misere {
                    grundy_core::Play::Misere
                } else {
                    grundy_core::Play::Normal
                },
            ))
        });
        if let (Some(Some(smaller)), Some(table)) =
            (tables.insert(corner.len(), table.clone()), &table)
        {
            table.inherit(&smaller, &self.context)?;
        }
        Ok(table)
    }

    /// Runs `work` on a table that holds `corner`, enlarged as often as moves leave it. None if no table will do.
    fn with_table<T>(
        &self,
        program: &Program,
        corner: &[u64],
        mut work: impl FnMut(&Arc<Dense>) -> std::result::Result<T, Stuck>,
    ) -> Result<Option<T>> {
        let mut corner = corner.to_vec();
        while let Some(table) = self.table(program, &corner)? {
            match work(&table) {
                Ok(done) => return Ok(Some(done)),
                Err(Stuck::Outside(cell, size)) => corner[cell] = size,
                Err(Stuck::Stopped(error)) => return Err(error),
                Err(Stuck::Odd(state)) => {
                    self.ruled
                        .rules()
                        .options(&state, &mut Options::new(&self.context))?;
                    self.tables
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .insert(corner.len(), None);
                }
            }
        }
        Ok(None)
    }

    pub(super) fn tabulator(self, space: &Space) -> Result<Option<Tabulator>> {
        let context = &self.context;
        let is_tabled = |program: &Arc<Program>| {
            self.symmetry(program).is_some()
                && self
                    .ruled
                    .states(&Position::Piles(space.ceiling().to_vec()))
                    .len()
                    == 1
        };
        let program = self
            .ruled
            .compiled
            .program(space.ceiling().len(), context)?
            .filter(is_tabled);
        let by_table = program
            .as_ref()
            .and_then(|program| self.table_memory(program, space.ceiling()));
        let by_search = Search::memory(self.ruled.searched_states(space));
        context.need_memory(
            by_search.min(by_table.unwrap_or(f64::INFINITY)),
            "holding the values of this space",
        )?;
        let (Some(program), Space::Numbers { grid, .. }) = (program, space) else {
            return Ok(None);
        };

        let largest = space.ceiling().iter().copied().max().unwrap_or(0);
        let rows = space.count().to_u64().unwrap_or(u64::MAX);
        let mut pace = Pace::new(
            context,
            &"going through every move of this space",
            rows,
            Trend::Rising,
        );
        let filled = self.with_table(&program, space.ceiling(), |table| {
            let value = |index: usize, scratch: &mut Scratch| {
                let smaller = |factor: f64, context: &Context| {
                    let position =
                        Position::Piles(table.state(index).map(|cell| cell as u64).collect());
                    self.game.solve_scaled(&position, factor, context)
                };
                let mut lookout = Lookout::new(context, largest, &smaller);
                table
                    .value(&*program, index, scratch, &mut lookout, context)
                    .map(drop)
            };
            filling::fill(table, grid, &value, &mut pace, rows).map(|()| table.clone())
        })?;
        Ok(filled.map(|table| -> Tabulator {
            Box::new(move |block| {
                let columns = int_columns(block);
                let value = |row: usize| {
                    table
                        .get(table.index(columns.iter().map(|column| column[row])))
                        .expect("the space was filled")
                };
                Ok((0..block.rows).map(|row| value(row) as i64).collect())
            })
        }))
    }
}

/// Piles that can be exchanged get the longest of their sides.
fn exchangeable(mut sides: Vec<u64>, symmetry: Symmetry) -> Vec<u64> {
    let longest = sides[..symmetry.piles()].iter().copied().max().unwrap_or(0);
    sides[..symmetry.piles()].fill(longest);
    sides
}

fn memory_for(sides: &[u64]) -> f64 {
    sides.iter().map(|&side| side as f64).product::<f64>() * MEMORY_PER_CELL
}

impl Boxed {
    /// The value of a position that is no sum.
    fn state_value(&self, state: Vec<u64>, lookout: &mut Lookout) -> Result<u64> {
        thread_local!(static SCRATCH: Cell<Scratch> = Cell::default());
        let Some(program) = self.ruled.compiled.program(state.len(), &self.context)? else {
            return self.search.value(&[state], lookout);
        };
        // It is taken out and not borrowed, since a lookout solves other positions on this thread.
        let mut scratch = SCRATCH.take();
        let tabled = self.with_table(&program, &state, |table| {
            let index = table.index(state.iter().map(|&cell| cell as i64));
            table.value(&*program, index, &mut scratch, lookout, &self.context)
        });
        SCRATCH.set(scratch);
        if let Some(value) = tabled? {
            return Ok(value);
        }
        let searched = self.search.value(std::slice::from_ref(&state), lookout);
        searched.map_err(|error| self.with_way_out(error, &program, &state))
    }

    /// Adds what a table would need to the error of a search that was only made because none fits.
    fn with_way_out(&self, error: Error, program: &Program, state: &[u64]) -> Error {
        let needed = self
            .table_memory(program, state)
            .filter(|&bytes| bytes > self.context.memory as f64);
        match needed.filter(|_| error.kind() == ErrorKind::Memory) {
            Some(bytes) => {
                let needed = words::bytes(bytes);
                error.reworded(|cause| {
                    cause.then(format!(
                        ". A table of all positions up to this one needs {needed}"
                    ))
                })
            }
            None => error,
        }
    }
}

impl Solver for Boxed {
    fn value(&self, position: &Position) -> Result<u64> {
        let states = self.ruled.states(position);
        self.game.watch_search(position, &self.context, |lookout| {
            if self.game.misere && states.len() != 1 {
                return self.search.value(&states, lookout);
            }
            states
                .into_iter()
                .try_fold(0, |sum, state| Ok(sum ^ self.state_value(state, lookout)?))
        })
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Move>> {
        first_winning(self, self.game.moves(position, usize::MAX, &self.context)?)
    }

    fn expect(&self, largest: &Position) -> Result<()> {
        let program = self
            .ruled
            .compiled
            .program(largest.piles().len(), &self.context)?;
        program.map_or(Ok(()), |program| {
            self.table(&program, largest.piles()).map(drop)
        })
    }
}
