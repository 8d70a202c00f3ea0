//! Carrying out a plan.

use std::sync::{Arc, Mutex, PoisonError};

use grundy_core::pace::{Pace, Trend};
use grundy_core::{Context, Progress, Result};

use super::plan::Plan;
use super::position_code::{Results, Writer};
use super::schedule::Schedule;
use crate::machine::{Exit, Kernel, Report, TurnLimit, Workspace};
use crate::setback::Halt;
use crate::table::{Filled, Table};

/// A plan with its code and its memory, and as many of its slices done as were asked for.
pub struct Sweep {
    plan: Plan,
    table: Arc<Table>,
    kernel: Kernel,
    results: Results,
    /// One for each thread.
    workspaces: Vec<Mutex<Workspace>>,
    /// The first slice that is not done.
    next_slice: i64,
}

/// Why a thread stopped.
enum Stop {
    /// The value of this position does not fit a cell.
    Crowded(Vec<i64>),
    Halted(Halt),
}

/// Follows the work of all threads.
struct Meter<'a> {
    pace: Pace<'a>,
    progress: Box<dyn Progress>,
    turns: u64,
    positions: u64,
    /// The estimate of all positions, which the progress must not pass.
    most_positions: u64,
}

impl Sweep {
    /// Compiles the plan, and sets its memory aside.
    pub fn new(plan: Plan) -> Result<Self, Halt> {
        let space = &plan.task.region.space;
        let width = plan.record.cell_width();
        let mut table = Table::new(
            plan.layout.clone(),
            space.high.clone(),
            space.ascending,
            width,
            Filled::InOrder,
        );
        table.corner.clone_from(&plan.task.request.space.high);
        let table = Arc::new(table);
        let tiling = plan.tiling;
        let tile = vec![tiling.slices, tiling.slices, tiling.across, tiling.across];
        let (kernel, results) = Kernel::new(tile, |code| Writer::write(&plan, &table, code))?;
        Ok(Self {
            workspaces: (0..tiling.threads)
                .map(|_| kernel.workspace().into())
                .collect(),
            next_slice: tiling.slices.low,
            plan,
            table,
            kernel,
            results,
        })
    }

    /// The plan that it follows now.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The values so far.
    pub fn table(&self) -> &Arc<Table> {
        &self.table
    }

    /// The values of the first cell whose positions the table has now.
    pub fn slices_at_hand(&self) -> std::ops::Range<i64> {
        match self.plan.ring {
            Some(slices) => self.next_slice - slices..self.next_slice,
            None if self.next_slice > self.plan.tiling.slices.high => 0..i64::MAX,
            None => 0..0,
        }
    }

    /// How many of the positions that were asked for have each value, if they were to be counted.
    pub fn counts(&mut self) -> Vec<u64> {
        let mut counts = vec![0; self.plan.record.values() as usize];
        for workspace in &mut self.workspaces {
            let workspace = workspace.get_mut().unwrap_or_else(PoisonError::into_inner);
            for (count, own) in counts.iter_mut().zip(workspace.at(self.results.counts)) {
                *count += *own as u64;
            }
        }
        counts
    }

    /// Values every position. It is refused once it shows that it would take too long.
    pub fn finish(&mut self, context: &Context) -> Result<(), Halt> {
        self.advance(i64::MAX, context)
    }

    /// Values the slices before `end`. After a failure, it must not be used again.
    pub fn advance(&mut self, end: i64, context: &Context) -> Result<(), Halt> {
        let end = end.min(self.plan.tiling.slices.high + 1);
        while self.next_slice < end {
            match self.run(end, context) {
                Ok(()) => self.next_slice = end,
                Err(Stop::Halted(halt)) => return Err(halt),
                Err(Stop::Crowded(position)) => {
                    let wider = self
                        .plan
                        .wider(context)
                        .ok_or_else(|| Halt::irregular(&position));
                    *self = Self::new(wider??)?;
                }
            }
        }
        Ok(())
    }

    fn run(&self, end: i64, context: &Context) -> Result<(), Stop> {
        let Plan {
            tiling, work, task, ..
        } = &self.plan;
        let is_whole = self.next_slice == tiling.slices.low && end > tiling.slices.high;
        let quiet = context.unwatched().without_foresight();
        let watched = if is_whole { context } else { &quiet };
        let meter = Mutex::new(Meter {
            pace: Pace::new(
                watched,
                &"going through every move of this space",
                *work as u64,
                Trend::Rising,
            ),
            progress: watched
                .watcher
                .stage("positions", Some(task.positions as u64)),
            turns: 0,
            positions: 0,
            most_positions: task.positions as u64,
        });
        let schedule = Schedule::new(*tiling, self.next_slice..end);
        let work = |thread: usize| match self.workspaces.get(thread) {
            Some(workspace) => {
                let mut workspace = workspace.lock().unwrap_or_else(PoisonError::into_inner);
                self.work(&schedule, &mut workspace, &meter, context)
            }
            None => Ok(()),
        };
        // A thread of the pool cannot have the whole pool to itself.
        if tiling.threads == 1 || rayon::current_thread_index().is_some() {
            return work(0);
        }
        let pool = context.pool().map_err(|error| Stop::Halted(error.into()))?;
        pool.broadcast(|thread| work(thread.index()))
            .into_iter()
            .collect()
    }

    fn work(
        &self,
        schedule: &Schedule,
        workspace: &mut Workspace,
        meter: &Mutex<Meter>,
        context: &Context,
    ) -> Result<(), Stop> {
        let mut limit = TurnLimit::default();
        let mut visited = workspace.visited();
        schedule.work(|tile| {
            let mut listen = |report: Report| {
                context.poll()?;
                let positions = report.visited - std::mem::replace(&mut visited, report.visited);
                meter
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .add(report.turns, positions)?;
                limit.hear(report, context)
            };
            let exit = self.kernel.run(&tile, workspace, &mut listen);
            let position = &workspace.at(self.results.position)[..self.plan.task.region.width()];
            match exit {
                Ok(Exit::Done) => Ok(()),
                Ok(Exit::Crowded) => Err(Stop::Crowded(position.to_vec())),
                Ok(Exit::Irregular) => Err(Stop::Halted(Halt::irregular(position))),
                Err(error) => Err(Stop::Halted(limit.explain(error, position).into())),
            }
        })
    }
}

impl Meter<'_> {
    fn add(&mut self, turns: u64, positions: u64) -> Result<()> {
        self.turns += turns;
        self.positions += positions;
        self.progress.reach(self.positions.min(self.most_positions));
        self.pace.reach(self.turns)
    }
}
