//! What became of one unit. Journals store these, so fields are only ever added.

use serde::{Deserialize, Serialize};

use crate::study::Budget;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stop {
    Proof,
    /// The record's bound was reached.
    #[default]
    Max,
    /// A whole space was gone through.
    End,
    Time,
    Memory,
    Error,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    pub(crate) unit: usize,
    /// The last heap that was allowed.
    pub(crate) bound: u64,
    pub(crate) stop: Stop,
    /// The preperiod, the period and the saltus.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) period: Option<[u64; 3]>,
    pub(crate) computed: Option<u64>,
    pub(crate) max_value: Option<u64>,
    pub(crate) micros: u64,
    /// What few records have, kept apart so that a million of them stay small.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) more: Option<Box<More>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct More {
    pub error: Option<String>,
    /// The budget that cut the work short.
    pub budget: Budget,
    pub rows: Option<u64>,
    pub losing: Option<u64>,
    pub verdicts: Vec<Ruling>,
    /// Within the sweep's folder.
    pub files: Vec<String>,
}

/// A verdict on a claim, in brief.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ruling {
    pub claim: String,
    pub holds: Option<bool>,
    pub checked: u64,
    pub failed: u64,
    pub counterexample: Option<String>,
}

impl Ruling {
    pub(crate) fn of(verdict: grundy_patterns::Verdict) -> Self {
        let counterexample = verdict.counterexamples().first().map(|first| {
            let cells = first
                .cells()
                .filter(|(_, cell)| *cell != grundy_patterns::Cell::Empty);
            itertools::Itertools::join(
                &mut cells.map(|(name, value)| format!("{name}={value}")),
                " ",
            )
        });
        Self {
            holds: verdict.decision(),
            checked: verdict.rows(),
            failed: verdict.failures(),
            counterexample,
            claim: verdict.claim().to_owned(),
        }
    }

    pub(crate) fn word(&self) -> &'static str {
        self.holds
            .map_or("undecided", |holds| if holds { "checked" } else { "false" })
    }
}

impl Record {
    pub(crate) fn status(&self) -> &'static str {
        match (self.stop, self.period) {
            (Stop::Proof, _) => "proved",
            (Stop::End, _) => "tabulated",
            (Stop::Error, _) => "failed",
            (_, Some(_)) => "observed",
            (_, None) => "none",
        }
    }

    /// The files that the unit wrote, within the sweep's folder.
    pub fn files(&self) -> &[String] {
        self.more.as_ref().map_or(&[], |more| &more.files)
    }

    /// Whether a run to `max` with this budget would give the same row.
    pub(crate) fn settles(&self, max: u64, budget: &Budget) -> bool {
        let spent = self
            .more
            .as_ref()
            .map(|more| more.budget)
            .unwrap_or_default();
        match self.stop {
            Stop::Proof => self.computed <= Some(max),
            Stop::Max => self.bound == max,
            Stop::End => true,
            Stop::Time => {
                self.computed <= Some(max)
                    && budget.seconds.is_some()
                    && budget.seconds <= spent.seconds
            }
            Stop::Memory => {
                self.computed <= Some(max)
                    && budget.memory.is_some()
                    && budget.memory <= spent.memory
            }
            Stop::Error => false,
        }
    }
}
