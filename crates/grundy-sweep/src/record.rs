//! What became of one unit. Journals store these, so fields are only ever added.

use std::fmt::{self, Display};

use grundy_core::heap::period::Period;
use grundy_patterns::Decision;
use serde::{Deserialize, Serialize};

use crate::job::{Budget, Job};
use crate::stored;

/// The result of one round of work on a unit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub unit: usize,
    /// The last heap that was allowed; 0 for a table.
    pub bound: u64,
    pub stop: Stop,
    /// Proved or observed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(with = "stored::period")]
    pub period: Option<Period>,
    /// The last heap that the result rests on.
    pub computed: Option<u64>,
    pub max_value: Option<u64>,
    /// The time that the round took.
    pub micros: u64,
    /// What few records have, kept apart so that a million of them stay small.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub more: Option<Box<More>>,
}

/// What a record has if it is about a table or a quotient, has rare heaps, or ended early.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct More {
    /// Why the unit failed.
    pub error: Option<String>,
    /// The budget that cut the work short.
    pub budget: Budget,
    /// The number of the table's rows.
    pub rows: Option<u64>,
    /// The number of its losing positions.
    pub losing: Option<u64>,
    /// The number of elements of the quotient.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<u64>,
    /// The number of those that lose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p_portion: Option<u64>,
    /// The number of rare heaps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rare_heaps: Option<u64>,
    /// The last of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_rare: Option<u64>,
    #[serde(rename = "verdicts")]
    pub rulings: Vec<Ruling>,
    /// The files that the unit wrote, by their paths within the sweep's folder.
    pub files: Vec<String>,
}

impl Record {
    /// The record of a round that has found nothing yet.
    pub(crate) fn new(unit: usize, bound: u64) -> Self {
        Self {
            unit,
            bound,
            stop: Stop::Max,
            period: None,
            computed: None,
            max_value: None,
            micros: 0,
            more: None,
        }
    }

    pub(crate) fn more_mut(&mut self) -> &mut More {
        self.more.get_or_insert_default()
    }

    pub(crate) fn status(&self) -> Status {
        match self.stop {
            Stop::Proof => Status::Proved,
            Stop::End => Status::Tabulated,
            Stop::Error => Status::Failed,
            Stop::Max | Stop::Work | Stop::Time | Stop::Memory | Stop::Order => match self.period {
                Some(_) => Status::Observed,
                None if self.more.as_ref().is_some_and(|more| more.order.is_some()) => {
                    Status::Partial
                }
                None => Status::NoPeriod,
            },
        }
    }

    /// The files that the unit wrote, by their paths within the sweep's folder.
    pub(crate) fn files(&self) -> &[String] {
        self.more.as_ref().map_or(&[], |more| &more.files)
    }

    /// Whether it rests on no heap past the last that `job` now asks for.
    pub(crate) fn is_within(&self, job: &Job) -> bool {
        self.computed.is_none_or(|heap| heap <= job.last_heap())
    }

    /// Whether doing the unit again, with the budget that `job` has now, would give the same row.
    pub(crate) fn settles(&self, job: &Job) -> bool {
        let now = job.budget;
        let then = self.more.as_ref().map(|more| more.budget);
        let then = then.unwrap_or_default();
        match self.stop {
            Stop::Proof => self.is_within(job),
            Stop::Max => self.bound == job.last_heap(),
            Stop::End => true,
            Stop::Work => self.is_within(job) && is_no_more(now.work, then.work),
            Stop::Time => self.is_within(job) && is_no_more(now.seconds, then.seconds),
            Stop::Memory => self.is_within(job) && is_no_more(now.memory, then.memory),
            Stop::Order => {
                let allowed = job.quotient_limits(self.bound).order;
                self.is_within(job) && is_no_more(Some(allowed), then.max_order)
            }
            Stop::Error => false,
        }
    }
}

/// Whether there is a limit now, and it allows no more than the one that was reached.
fn is_no_more<T: PartialOrd>(limit: Option<T>, reached: Option<T>) -> bool {
    limit
        .zip(reached)
        .is_some_and(|(limit, reached)| limit <= reached)
}

/// Why the work on a unit ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stop {
    /// A period was proved.
    Proof,
    /// The record's bound was reached.
    Max,
    /// A whole space was gone through.
    End,
    /// The game has had its budget of work.
    Work,
    /// The game's own time ran out.
    Time,
    /// The game's own memory ran out.
    Memory,
    /// A candidate for its quotient had too many elements.
    Order,
    /// The game could not be done at all.
    Error,
}

impl Stop {
    /// As in the summary's `stop` column.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Proof => "proof",
            Self::Max => "max",
            Self::End => "end",
            Self::Work => "work",
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Order => "order",
            Self::Error => "error",
        }
    }
}

/// What is known of a unit. Totals list these in this order, which is that of their words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Failed,
    NoPeriod,
    Observed,
    Partial,
    Proved,
    Tabulated,
}

impl Status {
    /// As in the summary's `status` column.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::NoPeriod => "none",
            Self::Observed => "observed",
            Self::Partial => "partial",
            Self::Proved => "proved",
            Self::Tabulated => "tabulated",
        }
    }
}

impl Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.word())
    }
}

/// The test of one claim, in brief.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ruling {
    pub claim: String,
    #[serde(rename = "holds")]
    pub decision: Decision,
    /// The number of rows that were tested.
    pub checked: u64,
    /// The number of them that failed.
    pub failed: u64,
    /// The smallest row that failed, as in `p1=2 p2=3 grundy=1`.
    pub counterexample: Option<String>,
}
