//! The values of one game's heaps, computed as far as needed or until a period is proved.
//!
//! A run goes in *stretches*. Between two of them it may try for a proof, and it checks
//! its limits, reports its progress, and lets its caller save a checkpoint.

use std::fmt::Display;
use std::time::Duration;

use super::kernel::{self, Kernel};
use super::period::{NEVER, Proof, Terms};
use super::rule::HeapRule;
use super::values::Values;
use crate::pace::{Pace, Trend};
use crate::{Context, Error, ErrorKind, Goal, Method, Result, Setting, message, words};

/// The [work](Kernel::cost) within which a period is sought, before a run that is past the
/// limits is refused. It takes about half a minute. It is counted and not timed, so that a
/// busy machine gives the same answer.
const TRIAL_WORK: f64 = 30e9;
/// The work in one stretch: about a tenth of a second.
const STRETCH_WORK: f64 = 1e8;
/// The heaps that a stretch may always have.
const FIRST_STRETCH: usize = 1024;
/// Work that is over in a moment, even if the cost of a heap should rise.
const BRIEF_WORK: f64 = 1e7;
/// The number of values at which a proof is first tried.
const FIRST_TRY: usize = 64;

/// What is done with the values after each stretch of a run.
pub type Pause<'a> = dyn FnMut(&Values) -> Result<()> + Send + 'a;

/// How far [`Heaps::run`] should go.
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
    fn end(&self) -> usize {
        usize::try_from(self.max).map_or(usize::MAX, |max| max.saturating_add(1))
    }
}

/// How a run's search for a proof stands.
#[derive(Clone, Copy)]
enum ProofSearch {
    /// The next try is due when there are this many values.
    DueAt(usize),
    Found(Proof),
    /// No theorem suits the rule.
    Hopeless,
}

/// Whether a run is excused from the limits that the rest of it would pass.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trial {
    /// It is, since a proof may end it at any time.
    Running,
    /// It was, but [`TRIAL_WORK`] has brought no proof.
    Over,
    /// It is not, since no proof could end it.
    Pointless,
}

/// The values of one game's heaps, as far as they are known.
pub struct Heaps {
    rule: HeapRule,
    values: Values,
    kernel: Box<dyn Kernel>,
    /// A proof for the values, never for the outcomes alone.
    proof: Option<Proof>,
    /// The [work](Kernel::cost) done so far.
    work: f64,
}

impl Heaps {
    /// Starts with no value known.
    pub fn new(rule: &HeapRule, context: &Context) -> Self {
        Self::resume(rule, Values::default(), context)
    }

    /// Goes on from `values`, which must be the game's own.
    pub fn resume(rule: &HeapRule, values: Values, context: &Context) -> Self {
        Self {
            rule: rule.clone(),
            values,
            kernel: kernel::choose(rule, context),
            proof: None,
            work: 0.0,
        }
    }

    /// The game.
    pub fn rule(&self) -> &HeapRule {
        &self.rule
    }

    /// What has been computed, which may go past what was asked.
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// Like [`Self::values`], to keep.
    pub fn into_values(self) -> Values {
        self.values
    }

    /// The proof that the values are periodic, if one has been found.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// Whether the value of `heap` has been computed, or follows from a proved period.
    pub fn knows(&self, heap: u64) -> bool {
        self.proof.is_some() || heap < self.values.len() as u64
    }

    /// The value of a heap that is [known](Self::knows).
    #[inline]
    pub fn value(&self, heap: u64) -> u64 {
        let (heap, lift) = match &self.proof {
            Some(proof) if heap >= self.values.len() as u64 => proof.period.reduce(heap),
            _ => (heap, 0),
        };
        self.values.get(heap as usize) as u64 + lift
    }

    /// The value of a sum of heaps that are [known](Self::knows).
    pub fn sum(&self, heaps: &[u64]) -> u64 {
        heaps.iter().fold(0, |sum, &heap| sum ^ self.value(heap))
    }

    /// Makes every heap up to `max` known. [`Method::Plain`] relies on no period for that.
    pub fn reach(&mut self, max: u64, context: &Context) -> Result<()> {
        if !self.knows(max) {
            let run = Run {
                max,
                exhaust: context.method == Method::Plain,
                ..Run::default()
            };
            self.run(run, context, &mut |_| Ok(()))?;
        }
        Ok(())
    }

    /// Computes until `run.max`, `run.work` or a proof, and calls `pause` after each stretch.
    ///
    /// The proof never rests on heaps past `run.max`, even if they are known.
    pub fn run(&mut self, run: Run, context: &Context, pause: &mut Pause) -> Result<Option<Proof>> {
        // Splits are shared among the threads. Entering their pool anew for each stretch would
        // cost two wake-ups every time.
        if self.rule.splits() && context.threads() > 1 {
            let pool = context.pool()?;
            return pool.install(|| self.run_stretches(run, context, pause));
        }
        self.run_stretches(run, context, pause)
    }

    fn run_stretches(
        &mut self,
        run: Run,
        context: &Context,
        pause: &mut Pause,
    ) -> Result<Option<Proof>> {
        let mut end = run.end();
        let progress = context.watcher.stage("heaps", Some(end as u64));
        let rule = self.rule.clone();
        let task = computing(&rule, run.max);
        let fitting = context.memory / self.values.bytes_each() as u64;
        let mut pace = Pace::new(context, &task, fitting.min(end as u64), Trend::Rising);
        let mut search = ProofSearch::DueAt(FIRST_TRY);
        loop {
            let len = self.values.len().min(end);
            if run
                .work
                .is_some_and(|work| self.work >= work.as_nanos() as f64)
            {
                end = len;
            }
            if matches!(search, ProofSearch::DueAt(due) if len >= due.min(end)) {
                search = self.try_proof(len, run.goal);
            }
            let stop = match search {
                _ if len == end => break,
                ProofSearch::Found(_) if !run.exhaust => break,
                ProofSearch::DueAt(due) => due.min(end),
                ProofSearch::Found(_) | ProofSearch::Hopeless => end,
            };
            let cost = self.kernel.cost(&self.values);
            let target = stop.min(len + stretch(len, cost));
            self.check_limits(run, self.trial(run, search, context), target, &mut pace)?;
            self.kernel.extend(&mut self.values, target, context)?;
            self.work += cost * (self.values.len() - len) as f64;
            progress.reach(target as u64);
            pause(&self.values)?;
        }
        let ProofSearch::Found(proof) = search else {
            return Ok(None);
        };
        if run.goal == Goal::Values {
            self.proof = Some(proof);
        }
        Ok(Some(proof))
    }

    fn try_proof(&self, len: usize, goal: Goal) -> ProofSearch {
        let values = &self.values;
        let terms = Terms { values, len, goal };
        match terms.prove(&self.rule) {
            Ok(proof) => ProofSearch::Found(proof),
            Err(NEVER) => ProofSearch::Hopeless,
            Err(due) => ProofSearch::DueAt(due.max(len + 1)),
        }
    }

    fn trial(&self, run: Run, search: ProofSearch, context: &Context) -> Trial {
        if run.exhaust || !matches!(search, ProofSearch::DueAt(_)) {
            Trial::Pointless
        } else if context.force || self.work < TRIAL_WORK {
            Trial::Running
        } else {
            Trial::Over
        }
    }

    /// Refuses to go on to `target` values, if the run is past a limit or foreseen to pass one.
    fn check_limits(&self, run: Run, trial: Trial, target: usize, pace: &mut Pace) -> Result<()> {
        let len = self.values.len();
        let explain = |error| match trial {
            Trial::Over => after_trial(error, len),
            Trial::Running | Trial::Pointless => error,
        };
        let on_trial = trial == Trial::Running;
        let must_fit = if on_trial || run.patient {
            target
        } else {
            run.end()
        };
        self.need_memory(must_fit, pace.context())
            .map_err(explain)?;
        if on_trial && !run.patient {
            pace.note(len as u64);
            return Ok(());
        }
        pace.reach(len as u64).map_err(explain)
    }

    fn need_memory(&self, len: usize, context: &Context) -> Result<()> {
        let for_values = len as f64 * self.values.bytes_each() as f64;
        let for_kernel = self.kernel.memory(&self.values, len);
        context.need_memory(
            for_values + for_kernel,
            computing(&self.rule, len as u64 - 1),
        )
    }
}

/// The heaps in the stretch after `len` heaps, if the next has this `cost`.
fn stretch(len: usize, cost: f64) -> usize {
    // Within an eighth more heaps, the cost of a heap changes little.
    let steady = (len / 8).min((STRETCH_WORK / cost) as usize);
    // Threads gain little on a stretch that is much shorter than this.
    let brief = (FIRST_STRETCH + len).min((BRIEF_WORK / cost) as usize);
    steady.max(brief).max(1)
}

/// The work of a run, as a refusal names it.
fn computing(rule: &HeapRule, max: u64) -> impl Display + Sync {
    std::fmt::from_fn(move |out| write!(out, "computing {rule} to heap {}", words::grouped(max)))
}

/// Adds to a refusal that `len` heaps have shown no period.
fn after_trial(error: Error, len: usize) -> Error {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::heap::Code;

    #[test]
    fn a_heap_out_of_reach_is_refused_once_the_trial_is_over() {
        let rule = HeapRule::Code(Code::parse("0.6", 8).unwrap());
        let context = Context::default();
        let mut heaps = Heaps::new(&rule, &context);
        // All but the last moment of the trial is taken as done.
        heaps.work = TRIAL_WORK - BRIEF_WORK;
        let error = heaps.reach(1 << 60, &context).unwrap_err();
        let mut mentions = error.message().mentions();
        assert!(mentions.any(|mention| mention.setting() == Some(Setting::Force)));
        assert!(
            error
                .to_string()
                .starts_with("no period is proved up to heap")
        );
        assert!((TRIAL_WORK..TRIAL_WORK + STRETCH_WORK).contains(&heaps.work));
    }

    #[test]
    fn the_work_that_is_counted_depends_on_nothing_but_the_game() {
        for (code, max) in [("0.007", 40_000), ("0.6", 100_000), ("0.F6", 2000)] {
            let rule = HeapRule::Code(Code::parse(code, 16).unwrap());
            let [one, three] = [1, 3].map(|threads| {
                let context = Context::default().with_threads(threads);
                let mut heaps = Heaps::new(&rule, &context);
                heaps.reach(max, &context).unwrap();
                heaps.work
            });
            assert!(one > 1e6 && one == three, "{code}: {one} and {three}");
        }
    }
}
