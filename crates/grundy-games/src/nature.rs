//! The genus of any game's positions, and the misère classes that they fit.

use std::sync::Arc;

use grundy_core::Result;
use grundy_core::misere::{Nature, Natures};
use grundy_core::search::Search;

use crate::position::Position;
use crate::ruleset::{Searchable, Setup};

/// Finds the [`Nature`] of positions by searching their moves, and remembers them.
pub struct NatureSolver {
    rules: Arc<dyn Searchable>,
    natures: Arc<Natures>,
    search: Search,
    /// That of misère play, whose search takes about as long.
    setup: Setup,
}

impl NatureSolver {
    pub(crate) fn new(rules: Arc<dyn Searchable>, setup: Setup) -> Self {
        let natures = Arc::<Natures>::default();
        Self {
            search: Search::valuing(rules.clone(), natures.clone(), &setup.context),
            rules,
            natures,
            setup,
        }
    }

    /// That of one position of its game.
    pub fn nature(&self, position: &Position) -> Result<Nature> {
        let Setup {
            rehearsal, context, ..
        } = &self.setup;
        let states = self.rules.states(position)?;
        let number = rehearsal.watch(position, context, |lookout| {
            self.search.value(&states, lookout)
        })?;
        Ok(self.natures.get(number))
    }
}
