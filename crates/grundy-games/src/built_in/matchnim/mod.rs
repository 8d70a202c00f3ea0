//! MatchNim: a value is the sum of the piles, unless the position is among the exceptions.

mod lists;
mod proved;

use std::sync::Arc;

use grundy_core::matchnim::{self, nonempty_descending};
use grundy_core::{Context, Method, Play, Result};
use grundy_lang::rules::Order;

use self::lists::{Lists, move_from};
use crate::kinds::{PileCount, PileShape};
use crate::position::Position;
use crate::ruleset::{FastPaths, Origin, Profile, Ruleset, Searchable, Setup, VisitMove};

const NAME: &str = "matchnim";

pub(crate) struct MatchNim;

impl Ruleset for MatchNim {
    fn profile(&self) -> Profile {
        let shape = PileShape {
            count: PileCount::Any,
            order: Order::Unordered,
            state: Vec::new(),
            own_names: Vec::new(),
        };
        Profile {
            methods: &[Method::Exceptions, Method::Bitset],
            players: Some(["Yvonne", "Zara"]),
            ..Profile::new(
                NAME,
                shape,
                Origin::BuiltIn {
                    catalogue_name: Some(NAME),
                },
            )
        }
    }

    fn moves(&self, position: &Position, _context: &Context, visit: VisitMove) -> Result<()> {
        matchnim::for_each_move(position.cells(), &mut |step| {
            let found = move_from(position.cells(), step);
            let key = Position::Piles(nonempty_descending(found.to.cells()));
            visit(found, key)
        })
    }

    fn searchable(&self) -> Arc<dyn Searchable> {
        Arc::new(matchnim::MatchNim)
    }

    fn fast_paths(self: Arc<Self>, setup: Setup) -> FastPaths {
        if setup.play == Play::Misere || setup.is_plain() {
            return FastPaths::default();
        }
        let lists = Arc::new(Lists::new(setup.context));
        FastPaths {
            solver: Some(lists.clone()),
            tabulator: Some(lists.clone()),
            counter: Some(lists.clone()),
            lister: Some(lists),
            explainer: None,
        }
    }
}

impl Searchable for matchnim::MatchNim {
    fn states(&self, position: &Position) -> Result<Vec<Vec<u64>>> {
        Ok(vec![nonempty_descending(position.cells())])
    }
}
