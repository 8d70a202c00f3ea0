//! The period of a game on one heap.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use grundy_core::heap::period::Proof;
use grundy_core::heap::{Run, Values};
use grundy_core::words::counted;
use grundy_core::{Context, ErrorKind, Evidence, Goal, Setting, message};
use grundy_games::period::{Findings, admit, along_family, default_max, seek};
use serde::Serialize;

use super::checkpoint::Checkpoint;
use super::error::Result;
use super::game::Game;
use super::settings::Settings;
use super::space::admit_size;

const DEFAULT_SAVE_INTERVAL: Duration = Duration::from_secs(30);

impl Game {
    /// Computes heap after heap, until a theorem proves that the values repeat for ever.
    ///
    /// The game must be played on one heap, or else on the [graphs](PeriodOptions::graphs) of a family.
    pub fn period(&self, options: &PeriodOptions, settings: &Settings) -> Result<Periodicity> {
        let context = self.start(settings)?;
        let game = &self.inner;
        if let Some(graphs) = &options.graphs {
            if options.max.is_some() || options.checkpoint.is_some() {
                let message = message![
                    "the range of ",
                    Setting::Graphs,
                    " says how far to go, so it takes no ",
                    Setting::Max,
                    " and no checkpoint"
                ];
                return Err(grundy_core::Error::input(message).into());
            }
            return Ok(Periodicity(along_family(
                game,
                graphs,
                options.goal,
                &context,
            )?));
        }
        admit(game)?;
        admit_size(Setting::Max, options.max)?;
        let run = Run {
            max: options.max.unwrap_or_else(|| default_max(game)),
            exhaust: options.exhaust,
            goal: options.goal,
            patient: options.checkpoint.is_some(),
        };
        let mut values = Values::default();
        let proof = match &options.checkpoint {
            None => seek(game, &mut values, run, &context, &mut |_| Ok(()))?,
            Some(path) => {
                // Such a run is meant to go on until it is stopped, and then loses nothing.
                let context = context.with_time_lifted();
                let mut checkpoint = Checkpoint::claim(path, game, &context)?;
                values = checkpoint.load()?;
                let interval = options.save_interval.unwrap_or(DEFAULT_SAVE_INTERVAL);
                let mut save = |values: &Values| checkpoint.save_if_older(interval, values);
                let sought = seek(game, &mut values, run, &context, &mut save);
                save_at_the_end(checkpoint, &values, sought, &context)?
            }
        };
        let findings = Findings::of_run(game, &values, run, proof, &context);
        Ok(Periodicity(findings))
    }
}

/// Saves what a search has reached, however it has ended.
fn save_at_the_end(
    mut checkpoint: Checkpoint,
    values: &Values,
    sought: grundy_core::Result<Option<Proof>>,
    context: &Context,
) -> grundy_core::Result<Option<Proof>> {
    if matches!(&sought, Err(error) if error.kind() == ErrorKind::Io) {
        // Saving is what has failed.
        return sought;
    }
    checkpoint.save(values)?;
    if sought.is_err() && !values.is_empty() {
        let heaps = counted(values.len() as u64, "heap");
        context.warn(format!(
            "the checkpoint holds {heaps}; the same command goes on from there"
        ));
    }
    sought
}

/// How far a period is sought.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PeriodOptions {
    max: Option<u64>,
    exhaust: bool,
    goal: Goal,
    graphs: Option<String>,
    checkpoint: Option<PathBuf>,
    save_interval: Option<Duration>,
}

impl PeriodOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the last heap to compute. The default is 10⁶, or less for the slower families.
    pub fn max(mut self, heap: u64) -> Self {
        self.max = Some(heap);
        self
    }

    /// Goes on to the last heap even after a proof.
    pub fn exhaust(mut self) -> Self {
        self.exhaust = true;
        self
    }

    /// Seeks the period of who wins, which may be shorter than that of the values.
    pub fn outcomes(mut self) -> Self {
        self.goal = Goal::Outcomes;
        self
    }

    /// Goes along a family of graphs in which one size has a range, such as `grid:2x1..30`.
    ///
    /// That size then takes the place of the heap. Such a period is only observed.
    pub fn graphs(mut self, family: impl Into<String>) -> Self {
        self.graphs = Some(family.into());
        self
    }

    /// Resumes from this file, and saves the values there at intervals and when the call ends.
    ///
    /// Such a call has no time limit, since it loses nothing when it is stopped.
    /// A game in code can have no checkpoint.
    pub fn checkpoint(mut self, path: impl Into<PathBuf>) -> Self {
        self.checkpoint = Some(path.into());
        self
    }

    /// Sets the time between saves of the checkpoint. The default is 30 seconds.
    pub fn checkpoint_every(mut self, interval: Duration) -> Self {
        self.save_interval = Some(interval);
        self
    }
}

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
pub struct Periodicity(Findings);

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
