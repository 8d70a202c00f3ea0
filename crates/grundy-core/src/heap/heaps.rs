//! The values of one game's heaps, computed as far as needed or until a period is proved.

use super::kernel::{self, Kernel};
use super::period::{Proof, Terms};
use super::{HeapRule, Values};
use crate::pace::{Pace, Trend};
use crate::{Context, Error, ErrorKind, Goal, Result, Setting, message, words};

/// The [work](Kernel::cost) within which a period is sought, before a run that is past the limits is refused.
/// It takes about half a minute, but is counted and not timed, so that a busy machine gives the same answer.
const TRIAL_WORK: f64 = 30e9;
/// The work after which a run reports, and can be paused.
const STRETCH_WORK: f64 = 1e8;
/// The heaps that a stretch may have from the start. Later it has at most an eighth more, so that their cost is steady.
const FIRST_STRETCH: usize = 1024;

/// How far to go.
#[derive(Clone, Copy, Debug, Default)]
pub struct Run {
    /// The last heap.
    pub max: u64,
    /// Go on after a proof.
    pub exhaust: bool,
    /// What to seek the period of.
    pub goal: Goal,
    /// Stop when the memory is full, not as soon as that is foreseen.
    pub patient: bool,
}

pub struct Heaps {
    rule: HeapRule,
    values: Values,
    kernel: Box<dyn Kernel>,
    /// A proof for the values, never for the outcomes alone.
    proof: Option<Proof>,
    /// The work done so far.
    work: f64,
}

impl Heaps {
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

    pub fn rule(&self) -> &HeapRule {
        &self.rule
    }

    /// What has been computed, which may go past what was asked.
    pub fn values(&self) -> &Values {
        &self.values
    }

    pub fn into_values(self) -> Values {
        self.values
    }

    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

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

    /// Makes every heap up to `max` known. The plain method uses no period.
    pub fn reach(&mut self, max: u64, context: &Context) -> Result<()> {
        if !self.knows(max) {
            let run = Run {
                max,
                exhaust: context.method == crate::Method::Plain,
                ..Run::default()
            };
            self.run(run, context, &mut |_| Ok(()))?;
        }
        Ok(())
    }

    /// Computes until `run.max` or a proof, and calls `pause` now and then. A proof never rests on heaps past `run.max`.
    pub fn run(
        &mut self,
        run: Run,
        context: &Context,
        pause: &mut dyn FnMut(&Values) -> Result<()>,
    ) -> Result<Option<Proof>> {
        let end = usize::try_from(run.max).map_or(usize::MAX, |max| max.saturating_add(1));
        let progress = context.watcher.stage("heaps", Some(end as u64));
        let rule = self.rule.clone();
        let computing = std::fmt::from_fn(|out| {
            write!(out, "computing {rule} to heap {}", words::grouped(run.max))
        });
        let fitting = context.memory / self.values.bytes_each() as u64;
        let mut pace = Pace::new(context, &computing, fitting.min(end as u64), Trend::Rising);
        let (mut proof, mut next_check) = (None, 64);
        loop {
            let len = self.values.len().min(end);
            let going = len < end;
            if proof.is_none() && (len >= next_check || !going) {
                match (Terms {
                    values: &self.values,
                    len,
                    goal: run.goal,
                })
                .prove(&self.rule)
                {
                    Ok(found) => proof = Some(found),
                    Err(next) => next_check = next.max(len + 1),
                }
            }
            if !going || (proof.is_some() && !run.exhaust) {
                break;
            }
            let cost = self.kernel.cost(&self.values);
            let stretch = ((STRETCH_WORK / cost) as usize).clamp(1, FIRST_STRETCH + len / 8);
            let target = end
                .min(len + stretch)
                .min(if proof.is_some() { end } else { next_check });
            let provable = !run.exhaust && next_check < usize::MAX;
            // While a proof may still end the run, what the rest of it would need is no reason to refuse it.
            let on_trial = provable && (context.force || self.work < TRIAL_WORK);
            let worded = |error| {
                if provable && !on_trial {
                    after_trial(error, len)
                } else {
                    error
                }
            };
            self.need_memory(if on_trial || run.patient { target } else { end }, context)
                .map_err(worded)?;
            if on_trial && !run.patient {
                pace.note(len as u64);
            } else {
                pace.reach(len as u64).map_err(worded)?;
            }
            self.kernel.extend(&mut self.values, target, context)?;
            self.work += cost * (self.values.len() - len) as f64;
            progress.reach(target as u64);
            pause(&self.values)?;
        }
        if run.goal == Goal::Values {
            self.proof = proof.or(self.proof);
        }
        Ok(proof)
    }

    fn need_memory(&self, len: usize, context: &Context) -> Result<()> {
        let work = std::fmt::from_fn(|out| {
            write!(
                out,
                "computing {} to heap {}",
                self.rule,
                words::grouped(len - 1)
            )
        });
        context.need_memory(
            len as f64 * self.values.bytes_each() as f64 + self.kernel.memory(&self.values, len),
            work,
        )
    }
}

/// Words a refusal that comes after `len` heaps have shown no period.
fn after_trial(error: Error, len: usize) -> Error {
    let further = match error.kind() {
        ErrorKind::Memory => message![
            ", or add ",
            Setting::Force,
            " to seek a period until the memory is full"
        ],
        ErrorKind::Limit => message![],
        _ => return error,
    };
    let last = words::grouped(len - 1);
    error.reworded(|cause| {
        message![
            "no period is proved up to heap {last}, and ",
            cause,
            further
        ]
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::heap::Code;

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
