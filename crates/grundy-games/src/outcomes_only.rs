//! The solver of a game that has no Grundy values.

use std::sync::Arc;

use grundy_core::{Outcome, Result, reject};

use crate::position::{Move, Position};
use crate::solver::Solver;

/// Why a blocking game has outcomes only.
pub const WHY_NO_VALUES: &str = "a blocking game has no Grundy values: with a move blocked, \
                                 a sum is not decided by its parts. It has outcomes only";

/// Hides the numbers that a solver uses for outcomes, which are no Grundy values.
pub(crate) struct OutcomesOnly(pub Arc<dyn Solver>);

impl Solver for OutcomesOnly {
    fn value(&self, _position: &Position) -> Result<u64> {
        reject!("{WHY_NO_VALUES}")
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Move>> {
        self.0.winning_move(position)
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        self.0.outcome(position)
    }

    fn expect(&self, largest: &Position) -> Result<()> {
        self.0.expect(largest)
    }

    fn has_values(&self) -> bool {
        false
    }
}
