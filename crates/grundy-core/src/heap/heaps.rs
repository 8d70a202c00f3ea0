//! The values of one game's heaps, computed as far as needed or until a period is proved.
//!
//! Between two [stretches](super::run) of a run, its caller can save a checkpoint.

use super::abridged::{Course, Plan, Stop, Summary};
use super::kernel::{self, Kernel};
use super::period::{NEVER, Proof, Terms};
use super::rule::HeapRule;
use super::run::{Run, Trial, computing, stretch};
use super::values::Values;
use crate::pace::{Pace, Trend};
use crate::{Context, Error, ErrorKind, Goal, Method, Result, Setting, message, words};

/// The number of values at which a proof is first tried.
const FIRST_TRY: usize = 64;

/// What is done with the values after each stretch of a run.
pub type Pause<'a> = dyn FnMut(&Values) -> Result<()> + Send + 'a;

/// What [`Heaps::summarise`] has come to.
pub enum Ending {
    /// All values have been kept, and this is their proof.
    Whole(Option<Proof>),
    /// Only the first are left.
    Abridged(Summary),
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
        self.on_the_threads(context, |heaps| {
            heaps.run_stretches(run, None, context, pause)
        })
    }

    /// Like [`Self::run`], but a long run of a game with few rare heaps drops most of its values.
    pub fn summarise(&mut self, run: Run, context: &Context) -> Result<Ending> {
        self.on_the_threads(context, |heaps| {
            let plan = Plan::of(&heaps.rule, run, context);
            let proof = heaps.run_stretches(run, plan, context, &mut |_| Ok(()))?;
            let is_over = heaps.values.len() >= run.end() || (proof.is_some() && !run.exhaust);
            match plan.filter(|_| !is_over) {
                Some(plan) => heaps.carry_out(plan, run, proof, context),
                None => Ok(Ending::Whole(proof)),
            }
        })
    }

    fn on_the_threads<T: Send>(
        &mut self,
        context: &Context,
        work: impl FnOnce(&mut Self) -> Result<T> + Send,
    ) -> Result<T> {
        // Splits are shared among the threads. Entering their pool anew for each stretch would
        // cost two wake-ups every time.
        if self.rule.splits() && context.threads() > 1 {
            return context.pool()?.install(|| work(self));
        }
        work(self)
    }

    /// Goes on with few values. If a heap needs all of them, it starts again.
    fn carry_out(
        &mut self,
        plan: Plan,
        run: Run,
        proof: Option<Proof>,
        context: &Context,
    ) -> Result<Ending> {
        // The old kernel knows of values that are about to go.
        self.kernel = kernel::choose(&self.rule, context);
        self.proof = None;
        let course = Course {
            rule: &self.rule,
            plan,
            run,
            proof,
            work: self.work,
            context,
        };
        match course.run(&mut self.values)? {
            Stop::Done(summary) => Ok(Ending::Abridged(summary)),
            Stop::Undecided(heap) => {
                let proof = self.start_again(heap, run, context);
                proof
                    .map(Ending::Whole)
                    .map_err(|error| after_undecided(error, heap))
            }
        }
    }

    fn start_again(
        &mut self,
        undecided: usize,
        run: Run,
        context: &Context,
    ) -> Result<Option<Proof>> {
        self.need_memory(undecided + 1, context)?;
        let heap = words::grouped(undecided);
        let hint =
            format!("heap {heap} needs values that were dropped, so they are computed again");
        context.watcher.hint(&hint);
        // The work that is lost must not shorten the trial.
        self.work = 0.0;
        self.run_stretches(run, None, context, &mut |_| Ok(()))
    }

    /// With a `plan`, it stops early if that can be carried out.
    fn run_stretches(
        &mut self,
        run: Run,
        plan: Option<Plan>,
        context: &Context,
        pause: &mut Pause,
    ) -> Result<Option<Proof>> {
        let mut end = run.end();
        let progress = context.watcher.stage("heaps", Some(end as u64));
        let rule = self.rule.clone();
        let task = computing(&rule, run.max);
        // Without a plan, a run ends at the latest when the memory is full.
        let fitting = match plan {
            Some(_) => u64::MAX,
            None => context.memory / self.values.bytes_each() as u64,
        };
        let mut pace = Pace::new(context, &task, fitting.min(end as u64), Trend::Rising);
        let mut search = ProofSearch::DueAt(FIRST_TRY);
        loop {
            let len = self.values.len().min(end);
            let kept = self.most_kept(run, plan);
            if len >= kept || run.is_spent_by(self.work) {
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
            let target = stop.min(kept).min(len + stretch(len, cost));
            let trial = self.trial(run, plan, search, context);
            self.check_limits(run, trial, target, kept, &mut pace)
                .map_err(|error| trial.explain(error, len))?;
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

    /// The most values that `run` will hold, as far as can be told by now.
    fn most_kept(&self, run: Run, plan: Option<Plan>) -> usize {
        let span = self.kernel.span();
        let len = self.values.len();
        let suitable = plan.filter(|plan| span.is_some_and(|span| plan.suits(span, len)));
        suitable.map_or(run.end(), Plan::start)
    }

    fn trial(&self, run: Run, plan: Option<Plan>, search: ProofSearch, context: &Context) -> Trial {
        if plan.is_some_and(|plan| plan.is_pending(self.work)) {
            return Trial::Running;
        }
        match search {
            ProofSearch::DueAt(_) => Trial::after(self.work, run, context),
            ProofSearch::Found(_) | ProofSearch::Hopeless => Trial::Pointless,
        }
    }

    /// Refuses to go on to `target` values, if the run is past a limit or foreseen to pass one.
    fn check_limits(
        &self,
        run: Run,
        trial: Trial,
        target: usize,
        kept: usize,
        pace: &mut Pace,
    ) -> Result<()> {
        let must_fit = match trial == Trial::Running || run.patient {
            true => target,
            false => kept,
        };
        self.need_memory(must_fit, pace.context())?;
        trial.check_time(run, pace, self.values.len())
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

/// Adds to a refusal why the run has needed all its values.
fn after_undecided(error: Error, heap: usize) -> Error {
    if !matches!(error.kind(), ErrorKind::Memory | ErrorKind::Limit) {
        return error;
    }
    let heap = words::grouped(heap);
    let why = message![
        "heap {heap} cannot be decided from the first and the last values alone, so a ",
        Setting::Max,
        " from there on needs them all: "
    ];
    error.reworded(|cause| message![why, cause])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::heap::Code;
    use crate::heap::run::{BRIEF_WORK, STRETCH_WORK, TRIAL_WORK};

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
