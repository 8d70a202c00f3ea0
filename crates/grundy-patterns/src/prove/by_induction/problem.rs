//! What an induction is to show, and whether an induction can show it.

use grundy_core::symmetry::Symmetry;
use grundy_core::{Goal, Mention, Message, Play, message};
use grundy_games::{Game, PileCount};
use grundy_lang::rules::{Program, Template};
use grundy_lang::term::Shared;

use super::statement::Statement;
use crate::prove::setback::{Attempt, unknown};
use crate::prove::smt::needs_bits;
use crate::prove::trial::Trial;

/// A statement, and the game that it is about.
pub(super) struct Problem {
    pub program: Program,
    /// How many of the first cells are piles. The others are state.
    pub piles: usize,
    pub play: Play,
    pub statement: Statement,
    /// The smallest pile that the claim is about.
    pub min: u64,
    /// The smallest pile that the induction takes in, which may be smaller.
    pub from: u64,
    /// The bound, for a proof that needs one: piles and state are below 2 to this power.
    pub bits: u32,
}

impl Problem {
    /// The trial's claim, for the positions whose piles are at least `from`.
    pub fn pose(trial: &Trial, from: u64) -> Attempt<Self> {
        let cells = trial.cell_count();
        let piles = trial.game.piles();
        if piles.is_some_and(|piles| piles.count == PileCount::Heaps) && cells > 1 {
            return unknown("this game's heaps are independent, so prove the claim about one heap");
        }
        let Some(rules) = trial.game.rule_file(trial.context) else {
            return unknown(without_rule_file(trial.game));
        };
        if rules.blocking.is_some() {
            return unknown(
                "no counterexample is among the small positions, but the induction does not count the losing options that a blocking game needs",
            );
        }
        let program = rules
            .compile(cells, trial.context)
            .map_err(|error| error.at("its rules cannot be turned into obligations"))?;
        let Some(statement) = Statement::read(&*trial.unrolled_claim()?, cells) else {
            return unknown(
                "no counterexample is among the small positions, \
                 but induction needs a claim of the form `g == …` or `lose == (…)`",
            );
        };
        Ok(Self {
            piles: program.bounds.len() - rules.state_count(),
            program,
            play: trial.game.play(),
            statement,
            min: trial.options.smallest_pile(),
            from,
            bits: trial.options.bits,
        })
    }

    /// The number of a position's piles and state together.
    pub fn cell_count(&self) -> usize {
        self.program.bounds.len()
    }

    /// Every term of the rules and of the statement.
    pub fn terms(&self) -> impl Iterator<Item = &Shared> {
        let rules = self.program.templates.iter().flat_map(Template::terms);
        rules
            .chain(&self.program.ascending_domain)
            .chain(self.statement.terms())
    }

    /// The game's symmetry. Fails if it is only declared, since the induction relies on it.
    pub fn symmetry(&self) -> Attempt<Symmetry> {
        match self.program.proved_symmetry {
            Some(symmetry) => Ok(symmetry),
            None => unknown(
                "the declared symmetry does not show in the form of the moves; \
                 write each move once for each pile, or drop the declaration",
            ),
        }
    }

    /// Fails if a move leaves a sum of which the statement does not tell enough.
    pub fn admit_splits(&self) -> Attempt<()> {
        if self.program.splits() && (self.play, self.statement.goal) != (Play::Normal, Goal::Values)
        {
            return unknown(
                "a move splits the position, and only values in normal play follow from the parts",
            );
        }
        Ok(())
    }

    /// The bound that the proof must have, if any. The value of a sum takes a bit operation too.
    pub fn bound(&self) -> Option<u32> {
        let has_bit_operations = self.program.splits() || self.terms().any(|term| needs_bits(term));
        has_bit_operations.then_some(self.bits)
    }
}

fn without_rule_file(game: &Game) -> Message {
    const WHY: &str = "there is no rule file to derive obligations from";
    match game.heap_rule() {
        None => WHY.into(),
        Some(_) => message![
            "no period is proved by a short search (",
            Mention::PeriodSearch,
            " looks further), and {WHY}"
        ],
    }
}
