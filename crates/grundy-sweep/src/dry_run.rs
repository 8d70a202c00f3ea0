//! The work of a sweep, listed but not done.

use std::fmt::{self, Debug, Display};
use std::sync::Arc;

use grundy_core::{Context, Result, words};
use itertools::Itertools;
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use serde::{Serialize, Serializer};

use crate::command;
use crate::job::Budget;
use crate::plan::Plan;
use crate::request::Request;
use crate::shard::Shard;
use crate::sought::Sought;
use crate::unit::Unit;

/// The lines that are made at a time: enough to share among threads, yet the first come at once.
const BATCH: usize = 4096;

/// Lists the work of a request, and does none of it. Fails if the sweep could not start.
pub fn dry_run(request: &Request, context: &Context) -> Result<DryRun> {
    let mut plan = request.plan(context)?;
    // The lines are made later, and one that ran out of time would say that its game will fail.
    plan.context = context.with_time_lifted();
    let work = Listing {
        plan: Arc::new(plan),
        shard: request.shard,
    };
    Ok(DryRun { work })
}

/// The work that a sweep would do.
///
/// It displays as the lines of its [`work`](Self::work), and serialises as `{"work": [line, …]}`.
#[derive(Clone, Debug, Serialize)]
pub struct DryRun {
    work: Listing,
}

impl DryRun {
    /// The number of games, and so of lines. A game counts once for each of its spaces.
    pub fn games(&self) -> u64 {
        self.work.units().count() as u64
    }

    /// A line for each game in the order of the summary, such as
    /// `octal:0.77: period, up to heap 10,000`.
    ///
    /// The lines can be millions, so they are made as they are asked for. They are meant for
    /// people, and their wording may change.
    pub fn work(&self) -> impl Iterator<Item = String> {
        self.work.lines()
    }
}

impl Display for DryRun {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.work().format("\n"))
    }
}

#[derive(Clone)]
struct Listing {
    plan: Arc<Plan>,
    shard: Option<Shard>,
}

impl Listing {
    fn units(&self) -> impl Iterator<Item = usize> {
        self.plan.units_of_shard(self.shard)
    }

    fn lines(&self) -> impl Iterator<Item = String> {
        let batches = self.units().batching(|units| {
            let batch = units.take(BATCH).collect_vec();
            (!batch.is_empty()).then_some(batch)
        });
        batches.flat_map(|batch| self.lines_of(batch))
    }

    fn lines_of(&self, units: Vec<usize>) -> Vec<String> {
        let line = |unit| self.line(unit);
        match self.plan.context.pool() {
            Ok(pool) => pool.install(|| units.into_par_iter().map(line).collect()),
            // If no thread can be started, this one will do.
            Err(_) => units.into_iter().map(line).collect(),
        }
    }

    fn line(&self, number: usize) -> String {
        let unit = self.plan.unit(number);
        let mut line = describe(&unit).unwrap_or_else(|error| {
            let cause = error.worded(unit.context.wording);
            format!("{}: will fail: {cause}", unit.name())
        });
        if let Some(same_as) = self.plan.classes.same_as(number) {
            let leader = self.plan.unit(same_as.leader).name();
            line += &format!(", from {leader} shifted by {}", same_as.shift);
        }
        line
    }
}

/// What would be done for a unit. Fails if it could not start.
fn describe(unit: &Unit) -> Result<String> {
    let game = unit.game()?;
    if let Some(space) = unit.space {
        let rows = words::grouped(game.read_space(space, unit.rules, unit.context)?.count());
        let subject = command::subject(&game.to_string(), Some(space));
        return Ok(format!("{subject}: {rows} rows"));
    }
    let row = unit.row_of(&game)?;
    let Budget { max, work, .. } = unit.job.budget;
    if work.is_some() {
        row.admit_work(unit.context)?;
    }
    let game = command::subject(&game.to_string(), unit.row);
    let last_heap = words::grouped(unit.job.last_heap());
    let sought = match unit.job.sought {
        Sought::Periods => "period",
        Sought::Quotients => "quotient",
    };
    let extent = match (max, work) {
        (_, None) => format!("up to heap {last_heap}"),
        (None, Some(work)) => format!("for {work} s of work"),
        (Some(_), Some(work)) => format!("up to heap {last_heap} or for {work} s of work"),
    };
    Ok(format!("{game}: {sought}, {extent}"))
}

impl Serialize for Listing {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        out.collect_seq(self.lines())
    }
}

impl Debug for Listing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Listing")
            .field("source", &self.plan.study.source)
            .field("shard", &self.shard)
            .finish_non_exhaustive()
    }
}
