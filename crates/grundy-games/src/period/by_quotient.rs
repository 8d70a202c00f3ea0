//! The outcomes of a single heap in misère play, read off the quotient.

use grundy_core::heap::Values;
use grundy_core::heap::period::{Proof, Terms};
use grundy_core::{Context, ErrorKind, Goal, Outcome, Play, Result};

use super::findings::Findings;
use super::row::Row;
use super::verdict::Verdict;
use crate::quotient::{self, Found, Limits};

impl Row {
    /// If it is the outcomes of a misère game with splits, the quotient of that, if one is soon proved.
    pub(super) fn whole_quotient(
        &self,
        max: Option<u64>,
        goal: Goal,
        context: &Context,
    ) -> Result<Option<Found>> {
        let is_asked = goal == Goal::Outcomes && self.game.play() == Play::Misere;
        if !is_asked || !self.game.splits() || !self.is_whole_game() || self.first > 0 {
            return Ok(None);
        }
        let mut limits = Limits::brief();
        limits.max = max.unwrap_or(limits.max);
        match quotient::seek(&self.game, limits, context) {
            Ok(found) => Ok(found.proof.is_some().then_some(found)),
            // Such a rule has no quotient here, but its outcomes can still be observed.
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// The period that such a quotient proves within the heap `max`.
    pub fn by_quotient(
        &self,
        max: Option<u64>,
        goal: Goal,
        context: &Context,
    ) -> Result<Option<Findings>> {
        let found = self.whole_quotient(max, goal, context)?;
        Ok(found.and_then(|found| {
            let proof = found.proof?;
            let values = &wins(&found, proof.last_heap);
            let period = Terms {
                values,
                len: values.len(),
                goal,
            }
            .least_period(proof.period);
            let verdict = Verdict::Proved(Proof { period, ..proof });
            Some(Findings::of_row(
                self,
                values,
                proof.last_heap,
                goal,
                verdict,
                context,
            ))
        }))
    }
}

/// For each heap up to `max`, 1 if it wins alone and else 0.
pub(super) fn wins(found: &Found, max: u64) -> Values {
    let wins = (0..=max).map(|heap| u16::from(found.outcome(&[heap]) == Outcome::N));
    Values::Narrow(wins.collect())
}
