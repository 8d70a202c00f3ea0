//! What formulas need to know of games: `G("game", position…)`, and the features of positions.

use std::sync::{Arc, PoisonError, RwLock};

use grundy_core::{Context, Method, Result};
use grundy_lang::{Feature, Resolver, Value};
use rustc_hash::FxHashMap;

use crate::game::Game;
use crate::kinds::{graph_in, rows_in};
use crate::rule_source::RuleSource;
use crate::solver::Solver;

/// Answers `G`, with one solver for each game that it is asked about.
pub fn resolver(files: impl RuleSource + 'static, context: &Context) -> Arc<dyn Resolver> {
    Arc::new(Games {
        files: Box::new(files),
        // The method is meant for the game being checked, not the one that it is checked against.
        context: context.unwatched().with_method(Method::Auto),
        known: RwLock::default(),
    })
}

struct Games {
    files: Box<dyn RuleSource>,
    context: Context,
    /// By name, as the formula spells it.
    known: RwLock<FxHashMap<String, Arc<Known>>>,
}

struct Known {
    game: Game,
    solver: Arc<dyn Solver>,
}

impl Games {
    fn get(&self, name: &str) -> Result<Arc<Known>> {
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = known.get(name) {
            return Ok(found.clone());
        }
        drop(known);

        let game = Game::parse(name, &*self.files, &self.context)?;
        let solver = game.solver(&self.context)?;
        let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
        let entry = known.entry(name.to_owned());
        Ok(entry.or_insert(Arc::new(Known { game, solver })).clone())
    }
}

impl Resolver for Games {
    fn check(&self, game: &str) -> Result<()> {
        self.get(game).map(drop)
    }

    fn value(&self, game: &str, position: &[Value]) -> Result<u64> {
        let known = self.get(game)?;
        known.solver.value(&known.game.shape().position(position)?)
    }

    fn feature(&self, feature: Feature, cell: &Value) -> Result<Value> {
        match feature {
            Feature::OfPartition(feature) => feature.of(&rows_in(cell)?),
            Feature::OfGraph(feature) => Ok(graph_in(cell)?.feature(feature)),
        }
    }
}
