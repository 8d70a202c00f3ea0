//! An obligation: something to be shown, as a problem that must have no solution.

use super::expr::Truth;
use super::script::{Command, Script};
use super::theory::Theory;
use super::tree::Variable;

/// Something that must be true of every position.
pub(crate) struct Obligation {
    /// It completes "it is true that …".
    pub meaning: String,
    /// Assertions that together say that it fails.
    pub failure: Vec<Truth>,
}

/// What the obligations of one proof have in common.
pub(crate) struct Preamble {
    pub theory: Theory,
    /// The unknowns that spell the position at which an obligation fails.
    pub cells: Vec<Variable>,
    /// Definitions, declarations, and what is known of the position.
    pub script: Script,
}

impl Preamble {
    /// The problem whose solutions are where `obligation` fails. It asks nothing yet.
    pub fn problem(&self, obligation: &Obligation) -> Script {
        let mut problem = self.script.clone();
        problem.append(obligation.failure.iter().map(Command::assert).collect());
        problem
    }

    /// The ways to ask for a solution of that problem, best first.
    pub(super) fn questions(&self, obligation: &Obligation) -> Vec<Command> {
        let mut questions = vec![Command::check()];
        if self.theory == Theory::Integers && obligation.failure.iter().any(Truth::has_quantifier) {
            questions.push(Command::check_by_qsat());
        }
        questions
    }
}
