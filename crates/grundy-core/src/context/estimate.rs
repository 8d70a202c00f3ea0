//! Estimates of how long work takes, and what a run does with them.

use std::sync::{Arc, Mutex, PoisonError};

/// The seconds that some work takes in all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The best guess, which is what the user is told.
    pub likely: f64,
    /// The time with every doubt decided in the work's favour. Only this can refuse it.
    pub least: f64,
}

impl Estimate {
    /// An estimate that leaves no doubt.
    pub fn exactly(seconds: f64) -> Self {
        Self {
            likely: seconds,
            least: seconds,
        }
    }
}

/// What a run does with an estimate.
#[derive(Clone)]
pub(super) enum Foresight {
    /// It refuses work that would pass the time limit.
    Refuse,
    /// Nothing: work goes on until it reaches a limit.
    Ignore,
    /// It records the estimate, since the work is only being run to be timed.
    Record {
        /// How long work is timed before it gives an estimate.
        sample_seconds: f64,
        longest: Arc<LongestEstimate>,
    },
}

/// The longest of the estimates that the threads of a run have made.
#[derive(Default)]
pub(super) struct LongestEstimate(Mutex<Option<Estimate>>);

impl LongestEstimate {
    pub(super) fn record(&self, estimate: Estimate) {
        let mut longest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_outdone = longest.is_some_and(|earlier| earlier.least > estimate.least);
        if !is_outdone {
            *longest = Some(estimate);
        }
    }

    pub(super) fn get(&self) -> Option<Estimate> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
