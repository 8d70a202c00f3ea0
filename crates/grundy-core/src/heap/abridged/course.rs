//! The part of a run in which values are dropped.

use super::abridgement::Abridgement;
use super::plan::Plan;
use super::survey::Summary;
use crate::heap::kernel::{self, Undecided};
use crate::heap::period::{Period, Proof, guy_smith_proof};
use crate::heap::run::{Run, Trial, computing, stretch};
use crate::heap::{HeapRule, Values};
use crate::pace::{Pace, Trend};
use crate::{Context, Result};

/// How an abridged run has ended.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::heap) enum Stop {
    Done(Summary),
    /// The value of this heap needs some that were dropped.
    Undecided(usize),
}

pub(in crate::heap) struct Course<'a> {
    pub rule: &'a HeapRule,
    pub plan: Plan,
    pub run: Run,
    /// What the values before it have proved.
    pub proof: Option<Proof>,
    /// The [work](kernel::Kernel::cost) that they have taken.
    pub work: f64,
    pub context: &'a Context,
}

impl Course<'_> {
    /// Goes on from `values`, and leaves only the first of them, however it ends.
    pub(in crate::heap) fn run(self, values: &mut Values) -> Result<Stop> {
        let reach = self.plan.reach;
        let Some(kernel) = kernel::settled(self.rule, values, reach, self.context) else {
            return Ok(Stop::Undecided(values.len()));
        };
        let abridgement = Abridgement::new(kernel, values, reach, self.context.pool()?);
        let stop = self.run_stretches(abridgement);
        values.truncate(reach);
        stop
    }

    fn run_stretches(mut self, mut abridgement: Abridgement) -> Result<Stop> {
        let Self { run, context, .. } = self;
        let mut end = run.end();
        let progress = context.watcher.stage("heaps", Some(end as u64));
        let task = computing(self.rule, run.max);
        let pace_for = |heaps: usize| Pace::new(context, &task, heaps as u64, Trend::Steady);
        let mut timed_from = abridgement.heaps();
        let mut pace = pace_for(end - timed_from);
        let mut period = self.proof.map(|proof| proof.period);
        loop {
            let len = abridgement.heaps();
            if period.is_none()
                && let Some(found) = abridgement.period(context)?
            {
                period = Some(found);
                if let Some(proof) = self.proof_of(found).filter(|_| !run.exhaust) {
                    // By the plan's margin, that heap is still ahead.
                    end = end.min(proof.last_heap as usize + 1).max(len);
                }
                // The time that its preperiod has taken says nothing of the next heaps.
                timed_from = len;
                pace = pace_for(end - timed_from);
            }
            if len == end {
                break;
            }
            context.poll()?;
            let trial = self.trial();
            let in_time = trial.check_time(run, &mut pace, len - timed_from);
            in_time.map_err(|error| trial.explain(error, len))?;

            let cost = abridgement.kernel.cost();
            let most = stretch(len, cost).min(end - len);
            if let Err(Undecided) = abridgement.advance(most, context.pool()?) {
                return Ok(Stop::Undecided(abridgement.heaps()));
            }
            self.work += cost * (abridgement.heaps() - len) as f64;
            progress.reach(abridgement.heaps() as u64);
        }
        let proof = period.and_then(|period| self.proof_of(period));
        let proof = proof.filter(|proof| proof.last_heap < end as u64);
        let period = period.filter(|period| proof.is_some() || period.is_observed_in(end));
        Ok(Stop::Done(abridgement.survey.summary(period, proof)))
    }

    fn trial(&self) -> Trial {
        match self.rule {
            HeapRule::Code(_) => Trial::after(self.work, self.run, self.context),
            _ => Trial::Pointless,
        }
    }

    /// What proves `period`, once the heaps have come so far.
    fn proof_of(&self, period: Period) -> Option<Proof> {
        match self.rule {
            HeapRule::Code(code) => Some(guy_smith_proof(code, period)),
            _ => None,
        }
    }
}
