//! What a guesser is given, and how its proposals are judged.

use grundy_core::{Context, Result};
use grundy_enumerate::Rows;
use grundy_lang::syntax::Node;

use super::data::Data;
use super::guesses::Claim;
use super::roles::Target;
use crate::check::holds_throughout;

/// A search for formulas, which the guessers take turns at.
pub(super) struct Search<'a> {
    /// The rows that a guesser may see.
    pub data: &'a Data,
    /// What a guesser polls. It runs out of time when the search should end.
    pub context: &'a Context,
    /// The whole table, which is kept from the guessers.
    rows: &'a Rows,
    target: &'a Target,
    accepted: Vec<Claim>,
}

impl<'a> Search<'a> {
    pub fn new(rows: &'a Rows, target: &'a Target, data: &'a Data, context: &'a Context) -> Self {
        Self {
            data,
            context,
            rows,
            target,
            accepted: Vec::new(),
        }
    }

    /// Accepts `formula` if it gives the target on every row, and says whether it does.
    pub fn propose(&mut self, formula: Node) -> Result<bool> {
        let claim = Claim::new(self.target, formula);
        if self.accepted.contains(&claim) {
            return Ok(true);
        }
        let holds = match self.check(&claim) {
            Ok(holds) => holds,
            // A formula that is too deep to read or too slow to check is no guess. That ends the
            // search only if the whole run is over.
            Err(_) => {
                self.rows.context().poll()?;
                false
            }
        };
        if holds {
            self.accepted.push(claim);
        }
        Ok(holds)
    }

    /// The claim is read back from its text, so what is checked is just what the user gets.
    fn check(&self, claim: &Claim) -> Result<bool> {
        let formula = self.rows.formula(&claim.to_string())?;
        holds_throughout(self.rows, &formula)
    }

    /// Whether any formula has been accepted.
    pub fn has_guess(&self) -> bool {
        !self.accepted.is_empty()
    }

    /// The accepted claims, in the order of their proposal.
    pub fn into_claims(self) -> Vec<Claim> {
        self.accepted
    }
}
