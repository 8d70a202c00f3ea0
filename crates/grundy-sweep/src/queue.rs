//! The order in which a sweep's work is done.
//!
//! Most games show their period early, and a few never do. So games go in *rounds*, each deeper
//! than the last, and a game that is still open after one goes to the back of the queue. A sweep
//! that is stopped has then done the cheap work first. A table is one round, whose bound is 0.

use std::collections::{BTreeSet, VecDeque};

use itertools::Itertools;

use crate::job::Job;
use crate::ledger::Ledger;
use crate::plan::Plan;
use crate::shard::Shard;

/// Each round goes this many times deeper than the last, so the rounds before it add little.
const DEEPER: u64 = 8;
/// A shallower round would cost more to record than it could save.
const SHALLOWEST: u64 = 200;
/// With a budget of work, no round but the last is deeper. One could cost as much as the last.
const DEEPEST_GLANCE: u64 = 20_000;
/// A round counts as no more heaps than this, so that the sum over a sweep fits in 64 bits.
const MAX_WEIGHT: u64 = 1 << 36;

/// One round of the work on a class of units.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    pub leader: usize,
    /// The last heap.
    pub bound: u64,
}

impl Round {
    /// The first round of a class that goes past the heap `reached`, if there is one.
    fn after(plan: &Plan, leader: usize, reached: Option<u64>) -> Option<Self> {
        let bound = bounds_after(plan.unit(leader).job, reached).last()?;
        Some(Self { leader, bound })
    }

    /// The round that a class needs first, given what the folder has of it.
    fn first(plan: &Plan, ledger: &Ledger, leader: usize) -> Option<Self> {
        let members = plan.classes.members(leader);
        let open = members.filter(|&unit| !ledger.is_settled(plan, unit));
        let least_reached = open.map(|unit| ledger.reached(unit)).min()?;
        Self::after(plan, leader, least_reached)
    }

    /// The weight of the rounds that would follow it, if no period showed.
    fn later_weight(self, plan: &Plan) -> u64 {
        let later = bounds_after(plan.unit(self.leader).job, Some(self.bound));
        later.map(weight).sum()
    }
}

/// The bounds of the rounds that go past the heap `reached`, deepest first.
fn bounds_after(job: &Job, reached: Option<u64>) -> impl Iterator<Item = u64> {
    let last_heap = job.last_heap();
    let deepest_before = job.budget.work.map_or(last_heap, |_| DEEPEST_GLANCE);
    let shallower = |bound: &u64| Some(bound / DEEPER).filter(|&bound| bound >= SHALLOWEST);
    std::iter::successors(Some(last_heap), shallower)
        .filter(move |&bound| bound == last_heap || bound <= deepest_before)
        .take_while(move |&bound| reached.is_none_or(|reached| bound > reached))
}

/// What a round counts for in the progress: its heaps, or 1 for a table.
fn weight(bound: u64) -> u64 {
    bound.clamp(1, MAX_WEIGHT)
}

/// How far a run of a sweep has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The tasks that wait to be handed out.
    pub waiting: usize,
    /// The last heap of the next of them; 0 for a table, or if none waits.
    pub depth: u64,
    /// The work done in this run, in heaps. A table counts as one.
    pub done: u64,
    /// The work of this run in all, if no more periods show.
    pub foreseen: u64,
}

/// The rounds that are still to be done.
pub(crate) struct Queue {
    waiting: VecDeque<Round>,
    /// The leaders whose rounds have been handed out.
    taken: BTreeSet<usize>,
    done: u64,
    foreseen: u64,
}

impl Queue {
    /// The next round of each class that is not settled, shallowest first.
    pub(crate) fn new(plan: &Plan, shard: Option<Shard>, ledger: &Ledger) -> Self {
        let waiting: VecDeque<Round> = plan
            .units_of_shard(shard)
            .filter(|&unit| plan.classes.is_leader(unit))
            .filter_map(|leader| Round::first(plan, ledger, leader))
            .sorted_by_key(|round| round.bound)
            .collect();
        let to_the_end = |round: &Round| weight(round.bound) + round.later_weight(plan);
        Self {
            foreseen: waiting.iter().map(to_the_end).sum(),
            waiting,
            taken: BTreeSet::new(),
            done: 0,
        }
    }

    pub(crate) fn standing(&self) -> Standing {
        Standing {
            waiting: self.waiting.len(),
            depth: self.waiting.front().map_or(0, |round| round.bound),
            done: self.done,
            foreseen: self.foreseen,
        }
    }

    /// Hands out up to `most` rounds. They are all of one depth, so that they cost alike.
    pub(crate) fn take(&mut self, most: usize) -> Vec<Round> {
        let depth = self.standing().depth;
        let next = self.waiting.iter().take(most);
        let count = next.take_while(|round| round.bound == depth).count();
        let rounds = self.waiting.drain(..count).collect_vec();
        self.taken.extend(rounds.iter().map(|round| round.leader));
        rounds
    }

    /// Notes that the ledger has the records of a round, and queues the next if one is needed.
    pub(crate) fn complete(&mut self, round: Round, plan: &Plan, ledger: &Ledger) {
        self.taken.remove(&round.leader);
        self.done += weight(round.bound);
        let mut members = plan.classes.members(round.leader);
        if members.all(|unit| ledger.is_finished(plan, unit)) {
            self.foreseen = self.foreseen.saturating_sub(round.later_weight(plan));
        } else {
            let next = Round::after(plan, round.leader, Some(round.bound));
            self.waiting.extend(next);
        }
    }

    /// The number of classes that are waiting or being done.
    pub(crate) fn open(&self) -> usize {
        self.taken.len() + self.waiting.len()
    }

    /// The leaders of up to `most` open classes: the middle one of each of that many equal parts.
    pub(crate) fn spread(&self, most: usize) -> impl Iterator<Item = usize> {
        let open = self.open();
        let parts = most.min(open);
        let middles = (0..parts).map(move |part| (2 * part + 1) * open / (2 * parts));
        middles.map(|place| match self.taken.iter().nth(place) {
            Some(&leader) => leader,
            None => self.waiting[place - self.taken.len()].leader,
        })
    }
}
