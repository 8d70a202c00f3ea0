//! One piece of a sweep's work. It needs no plan or journal, so it can go to another machine.

use grundy_core::Result;
use grundy_enumerate::RuleFiles;
use grundy_games::Bounds;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::games::Games;
use crate::job::Job;
use crate::plan::Plan;
use crate::record::{Record, Stop};
use crate::sought::Sought;
use crate::study::Study;

/// One round of the work on a class of units.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Task {
    /// The place of its job in the brief.
    pub job_index: usize,
    /// The leader comes first.
    pub members: Vec<Member>,
    pub work: Work,
}

/// One unit of a task.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Member {
    pub unit: usize,
    /// The game as the study spells it.
    pub game: String,
    /// Its heap n + shift has the value of the leader's heap n.
    pub shift: u64,
}

/// What is to be done with each game of a task.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Work {
    /// Seek its period up to the heap `bound`, along the `row` that these bounds fix.
    Period {
        bound: u64,
        #[serde(default)]
        row: Bounds,
    },
    /// Seek its misère quotient up to the heap `bound`.
    Quotient { bound: u64 },
    /// Go through a space. The names of the files begin with `stem`.
    Table { space: Bounds, stem: String },
}

impl Task {
    /// The task that takes the class of `leader` to the heap `bound`, or that makes its table.
    pub(crate) fn new(plan: &Plan, leader: usize, bound: u64) -> Result<Self> {
        let member = |unit: usize| -> Result<Member> {
            let same_as = plan.classes.same_as(unit);
            Ok(Member {
                unit,
                game: plan.unit(unit).spelling()?,
                shift: same_as.map_or(0, |same_as| same_as.shift),
            })
        };
        let unit = plan.unit(leader);
        let work = match unit.space {
            Some(space) => Work::Table {
                space: space.clone(),
                stem: unit.stem(),
            },
            None if unit.job.sought == Sought::Quotients => Work::Quotient { bound },
            None => Work::Period {
                bound,
                row: unit.row.cloned().unwrap_or_default(),
            },
        };
        Ok(Self {
            job_index: unit.job_index,
            members: plan.classes.members(leader).map(member).try_collect()?,
            work,
        })
    }

    /// A member's record, before anything has been found.
    pub(crate) fn blank_record(&self, member: &Member) -> Record {
        match self.work {
            Work::Period { bound, .. } | Work::Quotient { bound } => {
                Record::new(member.unit, bound)
            }
            Work::Table { .. } => Record::new(member.unit, 0),
        }
    }

    /// A record for each member, which says that it failed.
    pub(crate) fn failed(&self, cause: &str) -> impl Iterator<Item = Record> {
        self.members.iter().map(move |member| {
            let mut record = self.blank_record(member);
            record.stop = Stop::Error;
            record.more_mut().error = Some(cause.to_owned());
            record
        })
    }
}

/// What all the tasks of a sweep share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Brief {
    /// Without their games, since a task names its own and a list may be long.
    pub jobs: Vec<Job>,
    pub rules: RuleFiles,
}

impl Brief {
    pub(crate) fn of(study: &Study) -> Self {
        let without_games = |job: &Job| Job {
            games: Games::List(Vec::new()),
            ..job.clone()
        };
        Self {
            jobs: study.jobs.iter().map(without_games).collect(),
            rules: study.rules.clone(),
        }
    }

    pub(crate) fn job(&self, task: &Task) -> &Job {
        &self.jobs[task.job_index]
    }

    /// Lowers the memory that the jobs ask for to what a machine has.
    pub(crate) fn limit_memory(&mut self, bytes: u64) {
        for job in &mut self.jobs {
            job.budget.memory = job.budget.memory.map(|asked| asked.min(bytes));
        }
    }
}
