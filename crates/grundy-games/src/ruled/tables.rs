//! The values of all rows of a space of a rule file.

use std::sync::Arc;

use grundy_core::pace::{Pace, Trend};
use grundy_core::search::Search;
use grundy_core::symmetry::Symmetry;
use grundy_core::{Goal, Result};
use grundy_engine::sweep::{Plan, Request, Sweep};
use grundy_engine::{Obstacle, Table};
use grundy_lang::Column;

use super::choice::Objection;
use super::filling;
use super::spaces::{Job, Purpose, Spaces};
use super::stream::Stream;
use crate::heap_sums;
use crate::kinds::{ByTotal, Grid, grid_around, numbers_of, signed};
use crate::position::Position;
use crate::solver::{Solver, Tabulator, Valuer, row_by_row};
use crate::space::Space;

/// The positions of d piles up to a total are about one part in d! of the box around them. From
/// this many piles on, that outweighs the speed of a sweep.
const FEWEST_THIN_PILES: usize = 5;

impl Spaces {
    /// A table that is filled on demand, with its symmetry tested. None if none will do.
    fn filled(&self, job: &Job) -> Result<Option<Arc<Table>>> {
        let Ok(on_demand) = job.engine.on_demand() else {
            return Ok(None);
        };
        let grid = job.solved_grid();
        let filled = filling::fill(&on_demand, &job.engine.moves, &grid, &self.positions.setup);
        let table = job
            .engine
            .or_give_up(filled, self.context())?
            .and_then(|()| on_demand.table());
        if let Some(table) = &table {
            self.check_table(job, table)?;
        }
        Ok(table)
    }

    fn streamed(&self, job: &Job, plan: Plan, request: Request) -> Result<Option<Valuer>> {
        let space = job.grid.for_engine();
        let Ok(sweep) = self.or_hand_over(Sweep::new(plan), &space)? else {
            return Ok(None);
        };
        let stream = Stream::new(sweep, request, &job.engine.moves, job.grid, self.context());
        let one_by_one = self.row_by_row();
        let spaces = self.clone();
        Ok(Some(Box::new(move |block, pace| {
            match spaces.or_hand_over(stream.values(&numbers_of(block)), &space)? {
                Ok(Some(values)) => Ok(values),
                _ => one_by_one(block, pace),
            }
        })))
    }

    fn row_by_row(&self) -> Valuer {
        row_by_row(
            self.positions.clone(),
            self.positions.setup.rehearsal.shape.clone(),
        )
    }

    /// The same, but each row is also solved with its piles rearranged.
    fn row_by_row_in_doubt(&self, symmetry: Symmetry) -> Valuer {
        let one_by_one = self.row_by_row();
        let solver = self.positions.clone();
        Box::new(move |block, pace| {
            let values = one_by_one(block, pace)?;
            let columns = numbers_of(block);
            for (row, &value) in values.iter().enumerate() {
                let state: Vec<u64> = columns.iter().map(|column| column[row] as u64).collect();
                if !solver
                    .compiled
                    .has_images_in_domain(&state, solver.context())?
                {
                    continue;
                }
                for image in symmetry.generators(&state) {
                    if solver.value(&Position::Piles(image))? != value as u64 {
                        return Err(solver.compiled.asymmetry(&state, solver.context()));
                    }
                }
            }
            Ok(values)
        })
    }

    /// Refuses a space whose values fit neither in a search's memo nor in `table_bytes`.
    fn need_memory(&self, space: &dyn Space, table_bytes: f64) -> Result<()> {
        let search_bytes = Search::memory(self.positions.ruleset.searchable().fewest_states(space));
        self.context().need_memory(
            search_bytes.min(table_bytes),
            "holding the values of this space",
        )
    }

    fn tabulate_job(&self, job: &Job, space: &dyn Space, goal: Goal) -> Result<Option<Valuer>> {
        self.spot_check(job, space)?;
        let request = self.request(job, goal, Purpose::Rows);
        let mut table_bytes = match job.engine.on_demand() {
            Ok(on_demand) => on_demand.memory(&signed(&job.grid.high)),
            Err(_) => f64::INFINITY,
        };
        let swept = match self.plan(job, request.clone())? {
            Ok(plan) if plan.ring().is_some() => return self.streamed(job, plan, request),
            Ok(plan) => self.swept(job, plan)?,
            Err(objection) => Err(objection),
        };
        match swept {
            Ok(sweep) => return Ok(Some(valuer_of(sweep.table().clone()))),
            Err(Objection::Narrow) => return Ok(None),
            Err(Objection::Obstacle(Obstacle::Memory(bytes))) => {
                table_bytes = table_bytes.min(bytes)
            }
            Err(_) => {}
        }
        self.need_memory(space, table_bytes)?;
        Ok(self.filled(job)?.map(valuer_of))
    }

    fn expect_by_total(&self, space: &dyn Space) -> Result<()> {
        let by_total = space.of_kind::<ByTotal>();
        let width = by_total.and_then(|space| space.width_with(FEWEST_THIN_PILES));
        let is_one_position = |&width: &usize| {
            let own = self.positions.compiled.rules.width();
            own.is_none_or(|own| own == width)
        };
        if let Some(width) = width.filter(is_one_position)
            && let Ok(engine) = self.positions.engine(width)?
        {
            engine.forgo_sweeps();
        }
        Ok(())
    }

    /// The value of each heap that the sums of `grid` have, from the smallest on.
    pub fn heap_values(&self, grid: &Grid) -> Result<Option<Vec<u32>>> {
        /// The heaps that are valued at a time.
        const BLOCK: usize = 1 << 12;
        let heaps = grid.of_one_column();
        let Some(valuer) = self.tabulate(&heaps, Goal::Values)? else {
            return Ok(None);
        };
        let sizes = heaps.low[0] as i64..heaps.high[0] as i64 + 1;
        self.context().need_memory(
            4.0 * (sizes.end - sizes.start) as f64,
            "holding the values of these heaps",
        )?;
        let mut pace = Pace::new(self.context(), &"valuing these heaps", 0, Trend::Steady);
        let mut values = Vec::new();
        for first in sizes.clone().step_by(BLOCK) {
            self.context().poll()?;
            let block = [Column::Ints((first..sizes.end).take(BLOCK).collect())];
            values.extend(
                valuer(&block, &mut pace)?
                    .into_iter()
                    .map(|value| value as u32),
            );
        }
        Ok(Some(values))
    }
}

fn valuer_of(table: Arc<Table>) -> Valuer {
    Box::new(move |block, _pace| Ok(table.values(&numbers_of(block))))
}

impl Tabulator for Spaces {
    fn tabulate(&self, space: &dyn Space, goal: Goal) -> Result<Option<Valuer>> {
        if let Some(grid) = self.sums(space) {
            let smallest = grid.low[0];
            let values = self.heap_values(grid)?;
            return Ok(values.map(|values| {
                heap_sums::valuer(move |heap| values[(heap - smallest) as usize].into())
            }));
        }
        match self.job(space)? {
            Some(job) if let Some(valuer) = self.tabulate_job(&job, space, goal)? => {
                return Ok(Some(valuer));
            }
            Some(_) => {}
            None => self.need_memory(space, f64::INFINITY)?,
        }
        self.expect_by_total(space)?;
        let Some(cells) = grid_around(space)
            .map(Grid::width)
            .filter(|_| self.positions.compiled.rules.width() != Some(1))
        else {
            return Ok(None);
        };
        let compilation =
            self.positions
                .compiled
                .moves(cells, self.positions.setup.play, self.context())?;
        let doubtful = self
            .positions
            .compiled
            .doubtful_symmetry(cells, &compilation);
        Ok(doubtful.map(|symmetry| self.row_by_row_in_doubt(symmetry)))
    }
}
