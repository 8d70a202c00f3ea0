//! Whether a run drops values, and how many it keeps.

use super::marks::Marks;
use crate::heap::run::Run;
use crate::heap::{HeapRule, kernel};
use crate::{Context, Goal};

/// The heaps that are kept at either end, if the memory allows. Few witnesses lie further.
const MOST_REACH: u64 = 1 << 25;
/// The memory for each heap of the reach: its values before any is dropped, and as much to spare.
const BYTES_PER_HEAP: u64 = 32;
/// No value is dropped before this many times the reach. The reach must also be this many times
/// as long as a mark.
///
/// If no period is proved by then, preperiod and period add up to about four times the reach or
/// more. So a mark occurs again in time for the run to end just where a proof or an observation
/// from all values would.
const MARGIN: usize = 8;
/// Within this much [work](kernel::Kernel::cost), about a second, rare heaps may still come to an end.
const SETTLING_WORK: f64 = 1e9;

#[derive(Clone, Copy)]
pub(in crate::heap) struct Plan {
    /// How many of the first heaps are kept, and of the last.
    pub reach: usize,
}

impl Plan {
    /// None if `run` is short, or needs all its values.
    pub(in crate::heap) fn of(rule: &HeapRule, run: Run, context: &Context) -> Option<Self> {
        let reach = MOST_REACH.min(context.memory / BYTES_PER_HEAP) as usize;
        let plan = Self { reach };
        let suits =
            run.goal == Goal::Values && run.work.is_none() && kernel::can_settle(rule, context);
        (suits && run.end() > 2 * plan.start()).then_some(plan)
    }

    /// The number of values from which some are dropped.
    pub(in crate::heap) fn start(self) -> usize {
        MARGIN * self.reach
    }

    /// Whether it can be carried out, if no heap after these `len` is rare. Their values have this `span`.
    pub(in crate::heap) fn suits(self, span: usize, len: usize) -> bool {
        span <= len / 2 && MARGIN * Marks::length_for(span) <= self.reach
    }

    /// Whether it is too early to give it up after this much `work`.
    pub(in crate::heap) fn is_pending(self, work: f64) -> bool {
        work < SETTLING_WORK
    }
}
