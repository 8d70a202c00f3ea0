//! The misère quotient of a game on heaps.

use std::fmt::{self, Display};
use std::time::Duration;

use grundy_core::{Evidence, Outcome, Setting};
use grundy_games::quotient::{Limits, Report, seek};
use serde::Serialize;

use super::error::Result;
use super::game::Game;
use super::periodicity::Period;
use super::settings::Settings;
use super::space::admit_size;

/// A much longer time would overflow a clock. This is over 30 years.
const LONGEST_TIME: Duration = Duration::from_secs(1_000_000_000);

impl Game {
    /// Computes its misère quotient heap by heap, until a theorem proves that of the whole game.
    ///
    /// It must be a game on heaps, or a rule file with one pile whose moves leave smaller ones.
    ///
    /// ```
    /// use grundy::{Game, Outcome, QuotientOptions, Settings};
    ///
    /// let kayles: Game = "kayles".parse()?;
    /// let quotient = kayles.quotient(&QuotientOptions::new(), &Settings::new())?;
    /// assert_eq!((quotient.order(), quotient.p_portion()), (40, 9));
    /// assert!(quotient.is_proved());
    /// assert_eq!(quotient.outcome(&[2, 2]), Some(Outcome::P));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn quotient(&self, options: &QuotientOptions, settings: &Settings) -> Result<Quotient> {
        let context = self.start(settings)?;
        admit_size(Setting::Max, options.max)?;
        let usual = Limits::default();
        let limits = Limits {
            max: options.max.unwrap_or(usual.max),
            order: options.max_order.unwrap_or(usual.order),
            time: options.time.or(usual.time.filter(|_| !context.force)),
        };
        let found = seek(&self.inner, limits, &context)?;
        Ok(Quotient(Report::new(&self.inner, found, context.wording)))
    }
}

/// Where the search for a quotient ends, if no period is proved first.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct QuotientOptions {
    max: Option<u64>,
    max_order: Option<usize>,
    time: Option<Duration>,
}

impl QuotientOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the last heap. The default is 10,000.
    pub fn max(mut self, heap: u64) -> Self {
        self.max = Some(heap);
        self
    }

    /// Sets the most elements of a candidate. The default is 4,000, and more than 65,535 are never held.
    ///
    /// Candidates on the way often have several times as many as the quotient.
    pub fn max_order(mut self, elements: usize) -> Self {
        self.max_order = Some(elements);
        self
    }

    /// Sets the time for the search. The default is a minute.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time.min(LONGEST_TIME));
        self
    }
}

/// The classes of a game's sums of heaps that behave alike in misère play.
///
/// It is proved for the heaps up to [`computed`](Self::computed), and with a [`period`](Self::period)
/// for all. It displays as the `quotient` command prints it, and serialises to that command's JSON.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Quotient(Report);

impl Quotient {
    /// Whether it is the quotient of the whole game, and not only of its first heaps.
    pub fn is_proved(&self) -> bool {
        self.0.found.proof.is_some()
    }

    /// The number of its elements.
    pub fn order(&self) -> usize {
        self.0.found.quotient.monoid.order()
    }

    /// The number of those whose sums lose.
    pub fn p_portion(&self) -> usize {
        self.0.found.quotient.p_portion()
    }

    /// The last heap that this answer rests on.
    pub fn computed(&self) -> u64 {
        self.0.found.computed()
    }

    /// The period of the heaps' images, if one is proved. Its preperiod is at least 1.
    pub fn period(&self) -> Option<Period> {
        let found = self.0.found.proof?.period;
        Some(Period {
            preperiod: found.preperiod,
            period: found.period,
            saltus: 0,
            evidence: Evidence::Proved,
        })
    }

    /// The class of a heap as a word in the generators, such as `ab^2`. None if it is not known.
    pub fn image(&self, heap: u64) -> Option<String> {
        self.0.image(heap)
    }

    /// Who wins a sum in misère play, if the class of each of its heaps is known.
    pub fn outcome(&self, heaps: &[u64]) -> Option<Outcome> {
        let found = &self.0.found;
        heaps
            .iter()
            .all(|&heap| found.covers(heap))
            .then(|| found.outcome(heaps))
    }

    /// Its presentation, its losing elements and its images, for the body of a LaTeX document.
    pub fn latex(&self) -> String {
        self.0.latex()
    }
}

impl Display for Quotient {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
