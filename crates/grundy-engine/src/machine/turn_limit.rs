//! The limit on the work of one position, for code that only reports now and then.

use grundy_core::{Context, Error, Result};
use grundy_lang::rules::{MOST_TURNS, too_many_turns};

use super::kernel::Report;

/// Adds up the turns that are reported while no new position is begun.
#[derive(Default)]
pub(crate) struct TurnLimit {
    visited: u64,
    turns: u64,
}

impl TurnLimit {
    /// Fails once one position has taken too many turns.
    pub fn hear(&mut self, report: Report, context: &Context) -> Result<()> {
        if report.visited != self.visited || context.force {
            self.visited = report.visited;
            self.turns = 0;
            return Ok(());
        }
        self.turns += report.turns;
        match self.turns {
            ..=MOST_TURNS => Ok(()),
            _ => Err(too_many_turns(&[])),
        }
    }

    /// Names the position at which the code has stopped, if this limit gave the error.
    pub fn explain(&self, error: Error, position: &[i64]) -> Error {
        if self.turns > MOST_TURNS {
            too_many_turns(position)
        } else {
            error
        }
    }
}
