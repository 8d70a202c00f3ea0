//! How far a run over the heaps should go, and when it is refused.
//!
//! A run goes in *stretches*. Between two of them it may try for a proof, and it checks
//! its limits and reports its progress.

use std::fmt::Display;
use std::time::Duration;

use super::rule::HeapRule;
use crate::pace::Pace;
use crate::{Context, Error, ErrorKind, Goal, Result, Setting, message, words};

/// The [work](super::kernel::Kernel::cost) within which a period is sought, before a run that is
/// past the limits is refused. It takes about half a minute. It is counted and not timed, so that
/// a busy machine gives the same answer.
pub(super) const TRIAL_WORK: f64 = 30e9;
/// The work in one stretch: about a tenth of a second.
pub(super) const STRETCH_WORK: f64 = 1e8;
/// The heaps that a stretch may always have.
const FIRST_STRETCH: usize = 1024;
/// Work that is over in a moment, even if the cost of a heap should rise.
pub(super) const BRIEF_WORK: f64 = 1e7;

/// How far [`Heaps::run`](super::Heaps::run) should go.
#[derive(Clone, Copy, Debug, Default)]
pub struct Run {
    /// The last heap.
    pub max: u64,
    /// Whether to go on to `max` after a proof.
    pub exhaust: bool,
    /// What to seek the period of.
    pub goal: Goal,
    /// Whether to stop only when the memory is full, not as soon as that is foreseen.
    pub patient: bool,
    /// The work after which to stop short of `max`, as the time that it would take a typical
    /// processor. It is counted and not timed, so every machine stops at the same heap.
    pub work: Option<Duration>,
}

impl Run {
    /// The number of heaps from 0 to `max`.
    pub(super) fn end(&self) -> usize {
        usize::try_from(self.max).map_or(usize::MAX, |max| max.saturating_add(1))
    }

    /// Whether it has a budget of work, and this much `work` has used that up.
    pub(super) fn is_spent_by(&self, work: f64) -> bool {
        self.work
            .is_some_and(|budget| work >= budget.as_nanos() as f64)
    }
}

/// Whether a run is excused from the limits that the rest of it would pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trial {
    /// It is, since a proof may end it at any time, or it may yet turn out to need few values.
    Running,
    /// It was, but [`TRIAL_WORK`] has brought no proof.
    Over,
    /// It is not, since no proof could end it.
    Pointless,
}

impl Trial {
    /// That of a `run` for which a theorem might yet give a proof, after this much `work`.
    pub(super) fn after(work: f64, run: Run, context: &Context) -> Self {
        if run.exhaust {
            Self::Pointless
        } else if context.force || work < TRIAL_WORK {
            Self::Running
        } else {
            Self::Over
        }
    }

    /// Tells `pace` of the heaps that are `done`, and refuses a run that would take too long.
    pub(super) fn check_time(self, run: Run, pace: &mut Pace, done: usize) -> Result<()> {
        if self == Self::Running && !run.patient {
            pace.note(done as u64);
            return Ok(());
        }
        pace.reach(done as u64)
    }

    /// Adds to a refusal that `len` heaps have shown no period, if the trial is over.
    pub(super) fn explain(self, error: Error, len: usize) -> Error {
        if self != Self::Over {
            return error;
        }
        let way_out = match error.kind() {
            ErrorKind::Memory => message![
                ", or add ",
                Setting::Force,
                " to seek a period until the memory is full"
            ],
            ErrorKind::Limit => message![],
            _ => return error,
        };
        let last = words::grouped(len - 1);
        let finding = message!["no period is proved up to heap {last}, and "];
        error.reworded(|cause| message![finding, cause, way_out])
    }
}

/// The heaps in the stretch after `len` heaps, if the next has this `cost`.
pub(super) fn stretch(len: usize, cost: f64) -> usize {
    // Within an eighth more heaps, the cost of a heap changes little.
    let steady = (len / 8).min((STRETCH_WORK / cost) as usize);
    // Threads gain little on a stretch that is much shorter than this.
    let brief = (FIRST_STRETCH + len).min((BRIEF_WORK / cost) as usize);
    steady.max(brief).max(1)
}

/// The work of a run, as a refusal names it.
pub(super) fn computing(rule: &HeapRule, max: u64) -> impl Display + Sync {
    std::fmt::from_fn(move |out| write!(out, "computing {rule} to heap {}", words::grouped(max)))
}
