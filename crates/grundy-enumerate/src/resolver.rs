//! `G("game", position…)` in formulas.

use std::sync::{Arc, PoisonError, RwLock};

use grundy_core::{Context, Error, MAX_PILE, Method, Result};
use grundy_lang::{Resolver, Value};
use rustc_hash::FxHashMap;

use crate::{Game, Position, RuleFiles, Shape, Solver};

type Known = Arc<(Shape, Arc<dyn Solver>)>;

struct Games {
    rules: RuleFiles,
    context: Context,
    known: RwLock<FxHashMap<String, Known>>,
}

pub(crate) fn new(rules: &RuleFiles, context: &Context) -> Arc<dyn Resolver> {
    // `--method` is about the game being checked, not the one that it is checked against.
    let context = context.unwatched().with_method(Method::Auto);
    Arc::new(Games {
        rules: rules.clone(),
        context,
        known: RwLock::default(),
    })
}

impl Games {
    fn get(&self, name: &str) -> Result<Known> {
        if let Some(known) = self
            .known
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(name)
        {
            return Ok(known.clone());
        }
        let game = Game::parse_with(name, &self.rules, &self.context)?;
        let known = Arc::new((game.shape(), game.solver(&self.context)?));
        Ok(self
            .known
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(name.to_owned())
            .or_insert(known)
            .clone())
    }
}

pub(crate) fn pile(value: &Value) -> Result<u64> {
    let size = u64::try_from(value.int()?)
        .ok()
        .filter(|&size| size <= MAX_PILE);
    size.ok_or_else(|| Error::input(format!("{value} is not the size of a pile")))
}

impl Resolver for Games {
    fn check(&self, game: &str) -> Result<()> {
        self.get(game).map(drop)
    }

    fn value(&self, game: &str, position: &[Value]) -> Result<u64> {
        let (shape, solver) = &*self.get(game)?;
        if let [Value::Text(text)] = position {
            return solver.value(&Position::parse(text, shape)?);
        }
        let numbers = position.iter().flat_map(|value| match value {
            Value::List(items) => items,
            single => std::slice::from_ref(single),
        });
        let position = Position::Piles(numbers.map(pile).collect::<Result<_>>()?);
        shape.admit(&position)?;
        solver.value(&position)
    }
}
