//! Refusing work early, on an estimate of its length.
//!
//! [`crate::pace`] makes the estimates.

use std::fmt::Display;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::clock::Clock;
use super::estimate::{Estimate, Foresight, LongestEstimate};
use super::resources::Context;
use crate::{Error, ErrorKind, Need, Result, Setting, message, words};

/// How long work is timed before it may be refused.
const SAMPLE_SECONDS: f64 = 1.5;

/// The part of a sample's time that passes before its estimates begin, well before its deadline.
const SHARE_BEFORE_ESTIMATES: f64 = 1.0 / 3.0;

impl Context {
    /// The same run, for work that no estimate should refuse, since its caller judges it.
    pub fn without_foresight(self) -> Self {
        Self {
            foresight: Foresight::Ignore,
            ..self
        }
    }

    /// How long work should be timed before its estimate is [judged](Self::judge).
    /// `None` if no estimate is wanted.
    #[inline]
    pub fn sample_seconds(&self) -> Option<f64> {
        match self.foresight {
            Foresight::Refuse => self.allowed_seconds().map(|_| SAMPLE_SECONDS),
            Foresight::Ignore => None,
            Foresight::Record { sample_seconds, .. } => Some(sample_seconds),
        }
    }

    /// Refuses `work` if it would pass the time limit.
    ///
    /// `work` completes "… would take about 3 days".
    pub fn judge(&self, estimate: Estimate, work: impl Display) -> Result<()> {
        match &self.foresight {
            Foresight::Refuse => {
                if let Some(limit) = self.allowed_seconds()
                    && estimate.least > limit
                {
                    return Err(refusal(estimate, limit, work));
                }
            }
            Foresight::Ignore => {}
            Foresight::Record { longest, .. } => longest.record(estimate),
        }
        Ok(())
    }

    /// Runs `work` for at most `seconds`, to learn how long all of it would take.
    ///
    /// `None` if it has neither ended nor made an estimate by then.
    pub fn sample(
        &self,
        seconds: f64,
        work: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<Option<Estimate>> {
        let longest = Arc::new(LongestEstimate::default());
        let context = Self {
            foresight: Foresight::Record {
                sample_seconds: seconds * SHARE_BEFORE_ESTIMATES,
                longest: longest.clone(),
            },
            // A new clock keeps the run's time so far out of the estimate.
            clock: Arc::new(Clock::new()),
            ..self.unwatched()
        };
        let context = context.within(Duration::from_secs_f64(seconds));
        let started = Instant::now();
        let ended = work(&context);
        self.poll()?;
        Ok(match ended {
            Err(error) if error.kind() == ErrorKind::OutOfTime => longest.get(),
            // Work that fails for another reason would fail just as soon in earnest.
            _ => Some(Estimate::exactly(started.elapsed().as_secs_f64())),
        })
    }
}

fn refusal(estimate: Estimate, limit: f64, work: impl Display) -> Error {
    let seconds = estimate.likely.max(estimate.least);
    let needed = words::duration(seconds);
    let limit = words::duration(limit);
    let message = message![
        "{work} would take about {needed}, and the limit is {limit}; ",
        "ask for less, or add ",
        Setting::Force
    ];
    Error::limit(message).needing(Need::Seconds(seconds))
}
