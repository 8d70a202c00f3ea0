//! What the user can choose about a search for formulas.

use std::time::Duration;

use crate::prove::{LONGEST_TIMEOUT, ProveOptions};

/// What formulas are sought for, how long, and whether they are then to be proved.
///
/// ```
/// # use grundy_patterns::{guess::GuessOptions, prove::ProveOptions};
/// let options = GuessOptions::new().value(1).prove(ProveOptions::new());
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GuessOptions {
    pub(super) value: Option<u64>,
    pub(super) time: Option<Duration>,
    pub(super) prove: Option<ProveOptions>,
}

impl GuessOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Seeks a condition for the positions of this value, and not a formula for all values.
    pub fn value(mut self, value: u64) -> Self {
        self.value = Some(value);
        self
    }

    /// Sets how long new formulas are sought. The default is 20 seconds.
    ///
    /// A formula that is being checked by then is checked to the end.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time.min(LONGEST_TIMEOUT));
        self
    }

    /// Tries to prove each guess, which needs the table of a game.
    ///
    /// The number of piles and the smallest pile are those of the table, and no file is written.
    pub fn prove(mut self, options: ProveOptions) -> Self {
        self.prove = Some(options);
        self
    }
}
