//! What formulas need to know of games: `G("game", position…)`, and the features of positions.

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use grundy_core::{Context, Method, Result, reject};
use grundy_lang::{Feature, MisereFeature, Resolver, Value};
use rustc_hash::FxHashMap;

use crate::game::Game;
use crate::kinds::{graph_in, rows_in};
use crate::nature::NatureSolver;
use crate::rule_source::RuleSource;
use crate::solver::Solver;

/// The game whose positions some rows are.
pub enum OwnGame {
    /// They are computed from it.
    Given(Game),
    /// Their label says so.
    Named {
        /// Its name.
        name: String,
        /// The checksum that its rule file had.
        rule_hash: Option<String>,
    },
}

/// Answers `G`, with one solver for each game that it is asked about.
pub fn resolver(
    files: impl RuleSource + 'static,
    own: Option<OwnGame>,
    context: &Context,
) -> Arc<dyn Resolver> {
    Arc::new(Games {
        files: Box::new(files),
        // The method is meant for the game being checked, not the one that it is checked against.
        context: context.unwatched().with_method(Method::Auto),
        known: RwLock::default(),
        own,
        in_misere_play: OnceLock::new(),
    })
}

struct Games {
    files: Box<dyn RuleSource>,
    context: Context,
    /// By name, as the formula spells it.
    known: RwLock<FxHashMap<String, Arc<Known>>>,
    own: Option<OwnGame>,
    in_misere_play: OnceLock<Misere>,
}

/// The rows' own game in misère play.
struct Misere {
    game: Game,
    values: Arc<dyn Solver>,
    natures: NatureSolver,
}

struct Known {
    game: Game,
    solver: Arc<dyn Solver>,
}

impl Games {
    fn own_game(&self) -> Result<Game> {
        match &self.own {
            Some(OwnGame::Given(game)) => Ok(game.clone()),
            Some(OwnGame::Named { name, rule_hash }) => {
                let game = Game::parse(name, &*self.files, &self.context)?;
                if game.rule_hash() != *rule_hash {
                    reject!("the rules of {name} have changed since these rows were made");
                }
                Ok(game)
            }
            None => reject!("these rows do not say what their game is"),
        }
    }

    fn misere(&self) -> Result<&Misere> {
        if let Some(known) = self.in_misere_play.get() {
            return Ok(known);
        }
        let game = self.own_game()?.misere();
        let made = Misere {
            values: game.solver(&self.context)?,
            natures: game.nature_solver(&self.context)?,
            game,
        };
        Ok(self.in_misere_play.get_or_init(|| made))
    }

    /// `cells` lists those of a position.
    fn misere_feature(&self, feature: MisereFeature, cells: &Value) -> Result<Value> {
        let Misere {
            game,
            values,
            natures,
        } = self.misere()?;
        let Value::List(cells) = cells else {
            reject!("a position is a list of cells");
        };
        let position = game.shape().position(cells)?;
        Ok(match feature {
            MisereFeature::Value => Value::Int(values.value(&position)?.into()),
            MisereFeature::Genus => Value::text(&natures.nature(&position)?.genus.to_string()),
        })
    }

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
            Feature::OfMisere(feature) => self.misere_feature(feature, cell),
        }
    }
}
