//! How long the rest of a sweep will take.
//!
//! The rounds so far do not tell, since most games end early and the others grow dearer. So a few
//! of the open games are each taken toward their last heap, and timed.

use std::time::{Duration, Instant};

use grundy_core::{Context, Estimate, Result, words};

use crate::job::Budget;
use crate::perform::rehearse;
use crate::plan::Plan;
use crate::queue::Queue;
use crate::task::{Brief, Task, Work};

/// The most games that stand for all. Each can take over a second to time.
const SAMPLE_SIZE: usize = 8;
/// The seconds for which a game is timed, in turn. Any can clear it, but only the last condemns it.
const TIMINGS: [f64; 4] = [0.015, 0.06, 0.25, LONGEST_TIMING];
const LONGEST_TIMING: f64 = 1.0;
/// A sweep that ends sooner is never sampled.
const FIRST_REVIEW: Duration = Duration::from_secs(1);

/// When a sweep is to be sampled: whenever its time has doubled, so that samples cost little.
pub(crate) struct Reviews {
    due: Instant,
    /// The sweep's time by then, without its samples.
    worked: Duration,
}

impl Reviews {
    pub(crate) fn start() -> Self {
        Self {
            due: Instant::now() + FIRST_REVIEW,
            worked: FIRST_REVIEW,
        }
    }

    pub(crate) fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Sets the time of the next review, when one has ended.
    pub(crate) fn postpone(&mut self) {
        self.due = Instant::now() + self.worked;
        self.worked *= 2;
    }
}

/// Some of the open games of a sweep, each as a task that goes to its end.
pub(crate) struct Sample {
    tasks: Vec<Task>,
    /// How many games they stand for.
    open: usize,
    brief: Brief,
}

impl Sample {
    /// Games that are spread evenly over all that are waiting or being done.
    pub(crate) fn new(plan: &Plan, queue: &Queue) -> Result<Self> {
        let to_the_end = |leader| Task::new(plan, leader, plan.last_heap(leader));
        let tasks = queue.spread(SAMPLE_SIZE).map(to_the_end);
        Ok(Self {
            tasks: tasks.collect::<Result<_>>()?,
            open: queue.open(),
            brief: Brief::of(&plan.study),
        })
    }

    /// Refuses the sweep if `threads` would not finish it within the time limit.
    ///
    /// `context` is that of one of them.
    pub(crate) fn judge(&self, threads: usize, context: &Context) -> Result<()> {
        let Some(limit) = context.allowed_seconds() else {
            return Ok(());
        };
        let size = self.tasks.len() as f64;
        // What a second of one task adds to the whole sweep.
        let weight = self.open as f64 / (size * threads as f64);
        let affordable = limit / (size * weight);
        let mut so_far = Estimate::exactly(0.0);
        for (task, timed) in self.tasks.iter().zip(1..) {
            let own = self.estimate(task, affordable, context)?;
            so_far.likely += own.likely * weight;
            so_far.least += own.least * weight;
            // The likely time is scaled up to the games not yet timed. The least is not, since
            // those games might take no time at all.
            let whole = Estimate {
                likely: so_far.likely * size / f64::from(timed),
                least: so_far.least,
            };
            context.judge(whole, self.describe(task))?;
        }
        Ok(())
    }

    /// The seconds that a task takes on one thread. Timing ends early if it is surely `affordable`.
    fn estimate(&self, task: &Task, affordable: f64, context: &Context) -> Result<Estimate> {
        let mut latest = None;
        for seconds in TIMINGS {
            latest = self.time(task, seconds, context)?;
            // So short a time may not show yet that the cost rises with the heap.
            let at_worst = |own: Estimate| own.likely * (own.likely / seconds).max(1.0);
            if latest.is_some_and(|own| at_worst(own) < affordable) {
                break;
            }
        }
        Ok(latest.unwrap_or(Estimate::exactly(LONGEST_TIMING)))
    }

    /// What `seconds` of a task tell of its whole time, if they tell anything.
    fn time(&self, task: &Task, seconds: f64, context: &Context) -> Result<Option<Estimate>> {
        let estimate = context.sample(seconds, |context| rehearse(task, &self.brief, context))?;
        let Budget { seconds, work, .. } = self.brief.job(task).budget;
        let budget = seconds
            .into_iter()
            .chain(work)
            .fold(f64::INFINITY, f64::min);
        Ok(estimate.map(|estimate| Estimate {
            likely: estimate.likely.min(budget),
            least: estimate.least.min(budget),
        }))
    }

    /// The subject of "… would take about an hour", when `task` is what has shown that.
    fn describe(&self, task: &Task) -> String {
        let games = words::counted(self.open as u64, "game");
        let proviso = match task.work {
            Work::Period { .. } | Work::Quotient { .. } => " unless they show a period,",
            Work::Table { .. } => "",
        };
        format!("the rest of this sweep, {games},{proviso}")
    }
}
