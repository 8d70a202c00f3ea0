//! What the search for a period has found.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use grundy_core::Evidence;
use grundy_games::period::Findings;
use serde::Serialize;

/// That G(n + `period`) = G(n) + `saltus` for all n from `preperiod` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// The first heap from which the values repeat.
    pub preperiod: u64,
    /// The least number of heaps after which they repeat.
    pub period: u64,
    /// How much they rise with each period. Most often it is 0.
    pub saltus: u64,
    /// Whether that is proved, or only observed in the heaps that were computed.
    pub evidence: Evidence,
}

/// What a search for a period has found.
///
/// ```
/// use grundy::{Evidence, Game, PeriodOptions, Settings};
///
/// let kayles: Game = "kayles".parse()?;
/// let found = kayles.period(&PeriodOptions::new(), &Settings::new())?;
///
/// let period = found.period().expect("Kayles is periodic");
/// assert_eq!((period.preperiod, period.period), (71, 12));
/// assert_eq!(period.evidence, Evidence::Proved);
/// assert_eq!(found.computed(), 167);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Periodicity(pub(super) Findings);

impl Periodicity {
    /// The period, if one is proved or observed.
    pub fn period(&self) -> Option<Period> {
        let found = self.0.period?;
        Some(Period {
            preperiod: found.preperiod,
            period: found.period,
            saltus: found.saltus,
            evidence: self.0.evidence()?,
        })
    }

    /// The name and the number of each fixed column, if it is about a row.
    pub fn row(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.fixed()
    }

    /// Whether a theorem proves a period.
    pub fn is_proved(&self) -> bool {
        self.0.proof.is_some()
    }

    /// The last heap that this answer rests on.
    pub fn computed(&self) -> u64 {
        self.0.computed
    }

    /// The name of the theorem that proves the period.
    pub fn theorem(&self) -> Option<String> {
        Some(self.0.proof?.theorem.to_string())
    }

    /// The heaps n at which that theorem has compared G(n + period) with G(n).
    pub fn window(&self) -> Option<RangeInclusive<u64>> {
        self.0.window().map(|[first, last]| first..=last)
    }

    /// The CRC-32 of the computed values as 32-bit little-endian numbers, for comparing runs.
    pub fn checksum(&self) -> Option<u32> {
        self.0.checksum
    }

    /// The largest Grundy value among those computed, if the answer rests on values.
    pub fn max_value(&self) -> Option<u64> {
        self.0.has_values().then_some(self.0.max_value)
    }

    /// The first heap that has that value.
    pub fn max_value_at(&self) -> Option<u64> {
        self.0.has_values().then_some(self.0.max_value_at)
    }

    /// The last losing heap among those computed.
    pub fn last_losing(&self) -> Option<u64> {
        self.0.last_losing
    }
}

impl Display for Periodicity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
