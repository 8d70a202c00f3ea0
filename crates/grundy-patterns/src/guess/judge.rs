//! The test on the unseen rows, and how often it may be tried.
//!
//! Noise passes that test now and then, and some guessers can fit almost anything. So those are
//! *bold*, and get only as many tries together as keep the chance of a false guess small.

use std::cell::Cell;

use grundy_core::{Context, Result};
use grundy_enumerate::Rows;
use itertools::Itertools;

use super::claim::Claim;
use super::split::Split;
use crate::check::holds_throughout;

/// The chance that any bold proposal passes, if the targets were drawn at random.
const RISK: f64 = 1e-4;

/// It alone may look at the whole table.
pub(super) struct Judge<'a> {
    rows: &'a Rows,
    bold_tries: Cell<f64>,
}

impl<'a> Judge<'a> {
    pub fn new(rows: &'a Rows, split: &Split) -> Self {
        let Split { seen, unseen, .. } = split;
        let counts = seen.targets.iter().chain(&unseen.targets).counts();
        let all = (seen.targets.len() + unseen.targets.len()) as f64;
        // The chance that noise with the table's own frequencies gives just the unseen targets.
        let chance: f64 = (unseen.targets.iter())
            .map(|target| counts[target] as f64 / all)
            .product();
        Self {
            rows,
            bold_tries: Cell::new(RISK / chance),
        }
    }

    /// That of the whole run, which has no deadline of the search's.
    pub fn context(&self) -> &Context {
        self.rows.context()
    }

    pub fn has_bold_try(&self) -> bool {
        self.bold_tries.get() >= 1.0
    }

    /// Uses one up, and says whether there was one.
    pub fn take_bold_try(&self) -> bool {
        let has_one = self.has_bold_try();
        self.bold_tries.set(self.bold_tries.get() - 1.0);
        has_one
    }

    /// The claim is read back from its text, so what is checked is just what the user gets.
    pub fn holds(&self, claim: &Claim) -> Result<bool> {
        let formula = self.rows.formula(&claim.to_string());
        match formula.and_then(|formula| holds_throughout(self.rows, &formula)) {
            Ok(holds) => Ok(holds),
            // A formula that is too deep to read or too slow to check is no guess. That ends the
            // search only if the whole run is over.
            Err(_) => self.context().poll().map(|()| false),
        }
    }
}
