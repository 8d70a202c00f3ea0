//! The fast methods for whole spaces of a rule file: tables, counts and thin sets.

use std::sync::Arc;

use grundy_core::pace::{Pace, Trend};
use grundy_core::search::Search;
use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Error, Goal, Play, Result};
use grundy_engine::sparse::Sparse;
use grundy_engine::sweep::{Keep, Plan, Request, Sweep};
use grundy_engine::{Halt, Obstacle, Table};
use grundy_lang::Column;
use num_bigint::BigUint;

use super::choice::{self, Chosen, Objection};
use super::compiled::{signed, unsigned};
use super::engine::Engine;
use super::filling;
use super::positions::Positions;
use super::stream::{self, Stream};
use crate::heap_sums;
use crate::kinds::{Grid, grid_around, numbers_of};
use crate::position::Position;
use crate::solver::{Counter, Lister, Solver, Tabulator, Tally, ThinSet, Valuer, row_by_row};
use crate::space::Space;

/// A table of fewer positions is kept whole, so that all threads can fill it before it is written.
const FEWEST_STREAMED: f64 = 32e6;
/// The first rows at which a doubtful symmetry is checked, before any time is spent on values.
const SPOT_CHECKS: usize = 16;

pub(super) struct Spaces(pub Arc<Positions>);

/// A space whose rows are single positions of compiled rules.
pub(super) struct Job<'a> {
    pub grid: &'a Grid,
    pub engine: Arc<Engine>,
    /// The declared symmetry, if it is not proved.
    pub doubtful: Option<Symmetry>,
}

/// What a sweep is run for.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Rows,
    Counts,
}

impl Spaces {
    fn context(&self) -> &Context {
        self.0.context()
    }

    /// None for strings, for sums, and for rules that cannot be compiled.
    pub fn job<'a>(&self, space: &'a dyn Space) -> Result<Option<Job<'a>>> {
        let is_one_position = |grid: &&Grid| {
            self.0
                .compiled
                .rules
                .width()
                .is_none_or(|width| width == grid.width())
        };
        let Some(grid) = grid_around(space).filter(is_one_position) else {
            return Ok(None);
        };
        Ok(self.0.engine(grid.width())?.ok().map(|engine| Job {
            doubtful: self
                .0
                .compiled
                .doubtful_symmetry(grid.width(), &Ok(engine.moves.clone())),
            grid,
            engine,
        }))
    }

    /// The grid of a space whose rows are sums of several heaps, if their values add up.
    pub fn sums<'a>(&self, space: &'a dyn Space) -> Option<&'a Grid> {
        let has_sums =
            self.0.compiled.rules.width() == Some(1) && self.0.setup.play == Play::Normal;
        space
            .of_kind::<Grid>()
            .filter(|grid| has_sums && grid.width() > 1)
    }

    pub fn request(&self, job: &Job, goal: Goal, purpose: Purpose) -> Request {
        let mut request = choice::request(job.grid, goal);
        let is_large = choice::box_below(job.grid, &job.engine.moves).size() >= FEWEST_STREAMED;
        request.counts = matches!(purpose, Purpose::Counts);
        request.keep = match purpose {
            _ if job.doubtful.is_some() => Keep::All,
            Purpose::Counts => Keep::Slices(0),
            Purpose::Rows if is_large => {
                Keep::Slices(stream::slices_to_keep(job.grid, self.context()))
            }
            Purpose::Rows => Keep::All,
        };
        request
    }

    pub fn plan(&self, job: &Job, request: Request) -> Result<Chosen<Plan>> {
        choice::sweep(&job.engine.moves, job.grid, request, self.context())
    }

    pub fn sparse(&self, job: &Job, most: u64) -> Result<Chosen<Sparse>> {
        choice::sparse(&job.engine.moves, job.grid, most, self.context())
    }

    /// The result of a sweep or a part of one. None if another method must take over.
    fn settle<T>(
        &self,
        result: Result<T, Halt>,
        space: &grundy_engine::Space,
    ) -> Result<Option<T>> {
        match result {
            Ok(done) => Ok(Some(done)),
            Err(Halt::Failed(error)) => Err(error),
            // A fault elsewhere is no error unless some row leads to it.
            Err(Halt::Irregular(state)) if space.has(&signed(&state)) => self
                .0
                .compiled
                .find_fault(&state, self.context())
                .map(|()| None),
            Err(_) => Ok(None),
        }
    }

    /// A whole sweep, with its symmetry tested. None if another method must take over.
    fn swept(&self, job: &Job, plan: Plan) -> Result<Option<Sweep>> {
        let swept =
            Sweep::new(plan).and_then(|mut sweep| sweep.finish(self.context()).map(|()| sweep));
        let sweep = self.settle(swept, &job.grid.for_engine())?;
        if let (Some(sweep), Some(symmetry)) = (&sweep, job.doubtful) {
            self.0
                .compiled
                .check_table(sweep.table(), symmetry, self.context())?;
        }
        Ok(sweep)
    }

    /// A table that is filled on demand, with its symmetry tested. None if none will do.
    fn filled(&self, job: &Job) -> Result<Option<Arc<Table>>> {
        let Ok(on_demand) = job.engine.on_demand() else {
            return Ok(None);
        };
        let grid = job
            .doubtful
            .map_or_else(|| job.grid.clone(), |_| job.grid.in_every_order());
        let filled = filling::fill(&on_demand, &job.engine.moves, &grid, &self.0.setup);
        let table = job
            .engine
            .settle(filled, self.context())?
            .and_then(|()| on_demand.table());
        if let (Some(table), Some(symmetry)) = (&table, job.doubtful) {
            self.0
                .compiled
                .check_table(table, symmetry, self.context())?;
        }
        Ok(table)
    }

    fn streamed(&self, job: &Job, plan: Plan, request: Request) -> Result<Option<Valuer>> {
        let space = job.grid.for_engine();
        let Some(sweep) = self.settle(Sweep::new(plan), &space)? else {
            return Ok(None);
        };
        let stream = Stream::new(sweep, request, &job.engine.moves, job.grid, self.context());
        let one_by_one = self.row_by_row();
        let spaces = Self(self.0.clone());
        Ok(Some(Box::new(move |block, pace| {
            match spaces
                .settle(stream.values(&numbers_of(block)), &space)?
                .flatten()
            {
                Some(values) => Ok(values),
                None => one_by_one(block, pace),
            }
        })))
    }

    fn row_by_row(&self) -> Valuer {
        row_by_row(self.0.clone(), self.0.setup.rehearsal.shape.clone())
    }

    /// The same, but each row is also solved with its piles rearranged.
    fn row_by_row_in_doubt(&self, symmetry: Symmetry) -> Valuer {
        let one_by_one = self.row_by_row();
        let solver = self.0.clone();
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

    fn spot_check(&self, job: &Job, space: &dyn Space) -> Result<()> {
        let Some(cursor) = job.doubtful.and_then(|_| space.cursors().next()) else {
            return Ok(());
        };
        let block = space.columns(cursor);
        let columns = numbers_of(&block);
        let row = |row: usize| columns.iter().map(|column| column[row]).collect::<Vec<_>>();
        let rows = (0..block[0].len().min(SPOT_CHECKS)).map(row);
        let positions = rows.filter(|row| job.engine.moves.program().admits(row));
        let states: Vec<Vec<u64>> = positions.map(|row| unsigned(&row)).collect();
        self.0.compiled.spot_check(&states, self.context())
    }

    /// Refuses a space whose values fit neither in a search's memo nor in `table_bytes`.
    fn need_memory(&self, space: &dyn Space, table_bytes: f64) -> Result<()> {
        let search_bytes = Search::memory(self.0.ruleset.searchable().fewest_states(space));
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
        match self.plan(job, request.clone())? {
            Ok(plan) if plan.ring().is_some() => return self.streamed(job, plan, request),
            Ok(plan) => {
                if let Some(sweep) = self.swept(job, plan)? {
                    return Ok(Some(valuer_of(sweep.table().clone())));
                }
            }
            Err(Objection::Narrow) => return Ok(None),
            Err(Objection::Obstacle(Obstacle::Memory(bytes))) => {
                table_bytes = table_bytes.min(bytes)
            }
            Err(_) => {}
        }
        self.need_memory(space, table_bytes)?;
        Ok(self.filled(job)?.map(valuer_of))
    }

    /// The value of each heap that the sums of `grid` have, from the smallest on.
    fn heap_values(&self, grid: &Grid) -> Result<Option<Vec<u32>>> {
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

    fn listed(&self, sparse: &Sparse, most: u64) -> Result<Vec<Vec<i64>>> {
        sparse
            .list(most, self.context())
            .map_err(|halt| match halt {
                Halt::Failed(error) => error,
                _ => Error::input(
                    "the positions of small value cannot be listed apart from the others",
                ),
            })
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
        let Some(cells) = grid_around(space)
            .map(Grid::width)
            .filter(|_| self.0.compiled.rules.width() != Some(1))
        else {
            return Ok(None);
        };
        let compilation = self
            .0
            .compiled
            .moves(cells, self.0.setup.play, self.context())?;
        let doubtful = self.0.compiled.doubtful_symmetry(cells, &compilation);
        Ok(doubtful.map(|symmetry| self.row_by_row_in_doubt(symmetry)))
    }
}

impl Counter for Spaces {
    fn count(&self, space: &dyn Space, goal: Goal) -> Result<Option<Vec<Tally>>> {
        if let Some(grid) = self.sums(space).filter(|grid| heap_sums::can_count(grid))
            && let Some(values) = self.heap_values(grid)?
        {
            let value = |heap: u64| values[(heap - grid.low[0]) as usize].into();
            return heap_sums::tallies(grid, goal, value, self.context()).map(Some);
        }
        let Some(job) = self.job(space)? else {
            return Ok(None);
        };
        if goal == Goal::Outcomes
            && space.is_exact()
            && let Ok(sparse) = self.sparse(&job, 0)?
        {
            let losing = BigUint::from(self.listed(&sparse, 0)?[0].len());
            let winning = space.count() - &losing;
            return Ok(Some(Tally::of_each_value([losing, winning])));
        }
        space.admit(self.context())?;
        self.spot_check(&job, space)?;
        let Ok(plan) = self.plan(&job, self.request(&job, goal, Purpose::Counts))? else {
            return Ok(None);
        };
        let Some(mut counts) = self.swept(&job, plan)?.map(|mut sweep| sweep.counts()) else {
            return Ok(None);
        };
        if goal == Goal::Outcomes {
            let wins = counts.drain(1..).sum();
            counts.push(wins);
        }
        Ok(Some(Tally::of_each_value(counts)))
    }
}

impl Lister for Spaces {
    fn offers(&self, space: &dyn Space, set: ThinSet) -> Result<bool> {
        match (set, self.job(space)?) {
            (ThinSet::UpTo(most), Some(job)) => Ok(self.sparse(&job, most)?.is_ok()),
            _ => Ok(false),
        }
    }

    fn list(&self, space: &dyn Space, set: ThinSet) -> Result<Vec<Vec<i64>>> {
        if let (ThinSet::UpTo(most), Some(job)) = (set, self.job(space)?)
            && let Ok(sparse) = self.sparse(&job, most)?
        {
            return self.listed(&sparse, most);
        }
        Err(Error::input(
            "this set cannot be listed apart from the other positions",
        ))
    }
}
