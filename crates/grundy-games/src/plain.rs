//! Any game, solved by searching its moves.

use std::sync::Arc;

use grundy_core::Result;
use grundy_core::search::Search;

use crate::position::{Move, Position};
use crate::ruleset::{Ruleset, Searchable, Setup, distinct_moves};
use crate::solver::{Solver, first_winning};

/// The plain solver, which every other is tested against.
pub(crate) struct Searcher {
    ruleset: Arc<dyn Ruleset>,
    rules: Arc<dyn Searchable>,
    search: Search,
    setup: Setup,
}

impl Searcher {
    pub fn new(ruleset: Arc<dyn Ruleset>, setup: Setup) -> Self {
        let rules = ruleset.searchable();
        let search = Search::new(rules.clone(), setup.play, &setup.context);
        Self {
            ruleset,
            rules,
            search,
            setup,
        }
    }
}

impl Solver for Searcher {
    fn value(&self, position: &Position) -> Result<u64> {
        let Setup {
            rehearsal, context, ..
        } = &self.setup;
        let states = self.rules.states(position)?;
        rehearsal.watch(position, context, |lookout| {
            self.search.value(&states, lookout)
        })
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Move>> {
        let moves = distinct_moves(&*self.ruleset, position, usize::MAX, &self.setup.context)?;
        first_winning(self, moves)
    }
}
