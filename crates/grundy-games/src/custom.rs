//! Games in code, for what no rule file can say.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::{Arc, PoisonError, RwLock};

use grundy_core::search::{Options, Rules};
use grundy_core::{Context, Result, reject, words};
use grundy_lang::rules::Order;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::game::Game;
use crate::kinds::{PileCount, PileShape};
use crate::position::{Move, Position};
use crate::ruleset::{Origin, Profile, Ruleset, Searchable, VisitMove};

/// Takes the parts of one option. It fails when the run must end.
pub type VisitOption<'a, P> = &'a mut dyn FnMut(Vec<P>) -> Result<()>;

/// The rules of a game, on positions of any type.
pub trait UserRules: Send + Sync + 'static {
    /// One position that is no sum.
    type Position: Clone + Eq + Hash + Debug + Send + Sync + 'static;

    /// What tables and charts call it.
    fn name(&self) -> String;

    /// How many numbers a row of its tables has. None for any number.
    fn piles(&self) -> Option<usize>;

    /// The position that a row of numbers stands for.
    fn position(&self, piles: &[u64]) -> Result<Self::Position>;

    /// Visits each option, as a sum of positions.
    fn options(&self, position: &Self::Position, visit: VisitOption<Self::Position>) -> Result<()>;
}

impl Game {
    /// The game whose rules are `code`.
    pub fn custom(code: impl UserRules) -> Self {
        Self::new(Custom(Arc::new(code)))
    }
}

/// The independent parts of `position`.
fn parts_of<C: UserRules>(code: &C, position: &Position) -> Result<Vec<C::Position>> {
    let Position::Custom(custom) = position else {
        return Ok(vec![code.position(position.cells())?]);
    };
    match custom.parts() {
        Some(parts) => Ok(parts.to_vec()),
        None => reject!(
            "a position of {} has the type `{}`, which {position} does not",
            code.name(),
            std::any::type_name::<C::Position>()
        ),
    }
}

struct Custom<C>(Arc<C>);

impl<C: UserRules> Ruleset for Custom<C> {
    fn profile(&self) -> Profile {
        let shape = PileShape {
            count: self.0.piles().map_or(PileCount::Any, PileCount::Fixed),
            order: Order::Ordered,
            state: Vec::new(),
            own_names: Vec::new(),
        };
        Profile {
            // Any option may be a sum.
            splits: true,
            ..Profile::new(self.0.name(), shape, Origin::Code)
        }
    }

    fn moves(&self, position: &Position, _context: &Context, visit: VisitMove) -> Result<()> {
        let parts = parts_of(&*self.0, position)?;
        for (place, part) in parts.iter().enumerate() {
            let description = words::shortened(&format!("move from {part:?}"));
            self.0.options(part, &mut |left| {
                let to =
                    Position::custom_sum([&parts[..place], &left, &parts[place + 1..]].concat());
                let key = to.clone();
                visit(
                    Move {
                        to,
                        description: description.clone(),
                    },
                    key,
                )
            })?;
        }
        Ok(())
    }

    fn searchable(&self) -> Arc<dyn Searchable> {
        Arc::new(Numbered {
            code: self.0.clone(),
            met: RwLock::default(),
        })
    }
}

/// The search works on numbers, so a position's state is its place among those met so far.
struct Numbered<C: UserRules> {
    code: Arc<C>,
    met: RwLock<IndexSet<C::Position, FxBuildHasher>>,
}

impl<C: UserRules> Numbered<C> {
    fn number(&self, position: C::Position) -> u64 {
        let known = self
            .met
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get_index_of(&position);
        let place = known.unwrap_or_else(|| {
            let mut met = self.met.write().unwrap_or_else(PoisonError::into_inner);
            met.insert_full(position).0
        });
        place as u64
    }

    /// The memory that the positions take, without what they have allocated themselves.
    fn bytes(&self) -> usize {
        // Beside each position, the set has its hash and its place.
        let bytes_each = size_of::<(C::Position, u64, usize)>();
        let met = self.met.read().unwrap_or_else(PoisonError::into_inner);
        met.capacity() * bytes_each
    }

    fn position(&self, state: &[u64]) -> C::Position {
        let met = self.met.read().unwrap_or_else(PoisonError::into_inner);
        met[state[0] as usize].clone()
    }
}

impl<C: UserRules> Rules for Numbered<C> {
    fn options(&self, state: &[u64], out: &mut Options) -> Result<()> {
        let context = out.context();
        let position = self.position(state);
        let mut numbers = Vec::new();
        context.call_user(|| {
            self.code.options(&position, &mut |parts| {
                numbers.clear();
                numbers.extend(parts.into_iter().map(|part| self.number(part)));
                out.push_sum(numbers.chunks(1))
            })
        })?;
        context.hold_memory(self.bytes() as f64, "remembering this game's positions")
    }

    fn show(&self, state: &[u64]) -> String {
        words::shortened(&format!("{:?}", self.position(state)))
    }
}

impl<C: UserRules> Searchable for Numbered<C> {
    fn states(&self, position: &Position) -> Result<Vec<Vec<u64>>> {
        let parts = parts_of(&*self.code, position)?;
        Ok(parts
            .into_iter()
            .map(|part| vec![self.number(part)])
            .collect())
    }
}
