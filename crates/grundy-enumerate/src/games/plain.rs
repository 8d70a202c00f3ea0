//! Any game, solved by searching its moves.

use grundy_core::search::Search;
use grundy_core::{Context, Result};

use super::{Game, Move, Solver};
use crate::Position;

pub(super) struct Searcher {
    game: Game,
    search: Search,
    context: Context,
}

impl Searcher {
    pub(super) fn new(game: &Game, context: &Context) -> Self {
        Self {
            game: game.clone(),
            search: Search::new(
                game.family.rules(),
                if game.misere {
                    grundy_core::Play::Misere
                } else {
                    grundy_core::Play::Normal
                },
                context,
            ),
            context: context.clone(),
        }
    }
}

impl Solver for Searcher {
    fn value(&self, position: &Position) -> Result<u64> {
        let states = self.game.family.states(position);
        self.game.watch_search(position, &self.context, |lookout| {
            self.search.value(&states, lookout)
        })
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Move>> {
        first_winning(self, self.game.moves(position, usize::MAX, &self.context)?)
    }
}

pub(super) fn first_winning(
    solver: &dyn Solver,
    moves: impl IntoIterator<Item = Move>,
) -> Result<Option<Move>> {
    for step in moves {
        if solver.loses(&step.to)? {
            return Ok(Some(step));
        }
    }
    Ok(None)
}
