//! How long the rest of a sweep will take.
//!
//! The rounds so far do not tell, since most games end early and the others grow dearer. So a few of the
//! open games are each taken toward their last heap, and timed.

use std::time::{Duration, Instant};

use grundy_core::{Context, Estimate, Result, words};

use crate::task::{Brief, Task};

/// The most games that stand for all.
pub(crate) const SAMPLE: usize = 8;
/// The seconds for which a game is timed. A short time can clear a sweep, but only the longest refuses it.
const TIMINGS: [f64; 4] = [0.015, 0.06, 0.25, 1.0];
/// A sweep that ends sooner is never sampled.
const FIRST_REVIEW: Duration = Duration::from_secs(1);

/// When a sweep is to be sampled: whenever its time has doubled, so that samples cost little.
pub struct Reviews {
    due: Instant,
    /// The sweep's time by then, without its samples.
    worked: Duration,
}

impl Reviews {
    pub fn start() -> Self {
        Self {
            due: Instant::now() + FIRST_REVIEW,
            worked: FIRST_REVIEW,
        }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    pub fn postpone(&mut self) {
        self.due = Instant::now() + self.worked;
        self.worked *= 2;
    }
}

/// Some of the open games of a sweep, each as a task that goes to its end.
pub struct Sample {
    pub(crate) tasks: Vec<Task>,
    /// How many games they stand for.
    pub(crate) open: usize,
    pub(crate) brief: Brief,
}

impl Sample {
    /// The seconds that a task takes on one thread. None if `seconds` of it do not tell.
    fn time(&self, task: &Task, seconds: f64, context: &Context) -> Result<Option<Estimate>> {
        let estimate = context.sample(seconds, |context| task.rehearse(&self.brief, context))?;
        let budget = self.brief.jobs[task.job]
            .budget
            .seconds
            .unwrap_or(f64::INFINITY);
        Ok(estimate.map(|Estimate { likely, least }| Estimate {
            likely: likely.min(budget),
            least: least.min(budget),
        }))
    }

    /// Refuses the sweep if `threads` would not finish it within the time limit. `context` is that of one of them.
    pub fn judge(&self, threads: usize, context: &Context) -> Result<()> {
        let Some(limit) = context.allowed_seconds() else {
            return Ok(());
        };
        // What a second of one task adds to the whole sweep.
        let weight = self.open as f64 / (self.tasks.len() * threads) as f64;
        let fair_share = limit / self.tasks.len() as f64;
        let mut whole = Estimate::exactly(0.0);
        for (place, task) in self.tasks.iter().enumerate() {
            let mut own = None;
            for seconds in TIMINGS {
                own = self.time(task, seconds, context)?;
                // So short a time may not show yet that the cost rises with the heap.
                let at_worst = |own: Estimate| own.likely * (own.likely / seconds).max(1.0);
                if own.is_some_and(|own| at_worst(own) * weight < fair_share) {
                    break;
                }
            }
            let own = own.unwrap_or(Estimate::exactly(TIMINGS[TIMINGS.len() - 1]));
            whole.likely += own.likely * weight;
            whole.least += own.least * weight;
            // The games that have not been timed are likely to be like the others, but need not be.
            let likely = whole.likely * self.tasks.len() as f64 / (place + 1) as f64;
            let unless = if task.table.is_none() {
                " unless they show a period,"
            } else {
                ""
            };
            let work = format!(
                "the rest of this sweep, {},{unless}",
                words::counted(self.open as u64, "game")
            );
            context.judge(Estimate { likely, ..whole }, work)?;
        }
        Ok(())
    }
}
