//! Games of a sweep that are one game, shifted by some heaps.
//!
//! Two codes with the same standard form have the same values but for a shift: heap n + 1 of `0.4`
//! is heap n of `0.07`. Such codes form a *class*. The least shifted is its *leader*, and the
//! *followers* start from the leader's values. Every other unit leads a class of its own.

use grundy_core::heap::HeapRule;
use grundy_core::{Context, Result};
use rustc_hash::FxHashMap;

use crate::unit::Unit;

/// A follower's entries in both maps, with the room that maps leave empty.
const BYTES_PER_FOLLOWER: usize = 100;
/// The cost of naming a game, in the steps of [`Context::spend`].
pub(crate) const STEPS_PER_NAME: u64 = 4;

/// How a follower depends on its leader.
#[derive(Clone, Copy)]
pub(crate) struct SameAs {
    pub leader: usize,
    /// The follower's heap n + shift is the leader's heap n.
    pub shift: u64,
}

/// A unit, and how far its code is shifted from the standard form. The least of a class leads it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shifted {
    shift: u64,
    unit: usize,
}

/// The classes that have followers. Units are given by their numbers.
#[derive(Default)]
pub(crate) struct Classes {
    leaders: FxHashMap<usize, SameAs>,
    followers: FxHashMap<usize, Vec<usize>>,
}

impl Classes {
    /// From all the units of a plan, in order. A class stays within one job.
    pub(crate) fn find<'a>(
        units: impl Iterator<Item = Unit<'a>>,
        context: &Context,
    ) -> Result<Self> {
        let mut by_form: FxHashMap<_, Vec<Shifted>> = FxHashMap::default();
        for (number, unit) in units.enumerate() {
            context.spend(STEPS_PER_NAME)?;
            if may_be_code(&unit)
                && let Ok(game) = unit.game()
                && let Some(HeapRule::Code(code)) = game.heap_rule()
            {
                let (form, shift) = code.standard_form();
                let class = by_form.entry((unit.job_index, form)).or_default();
                class.push(Shifted {
                    shift,
                    unit: number,
                });
            }
        }
        let mut classes = Self::default();
        for class in by_form.into_values() {
            classes.add(class);
        }
        context.poll()?;
        Ok(classes)
    }

    fn add(&mut self, mut class: Vec<Shifted>) {
        class.sort_unstable();
        let least = class[0];
        for follower in &class[1..] {
            let same_as = SameAs {
                leader: least.unit,
                shift: follower.shift - least.shift,
            };
            self.leaders.insert(follower.unit, same_as);
            let followers = self.followers.entry(least.unit).or_default();
            followers.push(follower.unit);
        }
    }

    /// None for a leader.
    pub(crate) fn same_as(&self, unit: usize) -> Option<SameAs> {
        self.leaders.get(&unit).copied()
    }

    pub(crate) fn is_leader(&self, unit: usize) -> bool {
        self.same_as(unit).is_none()
    }

    /// The leader of a unit's class, which may be the unit itself.
    pub(crate) fn leader(&self, unit: usize) -> usize {
        self.same_as(unit).map_or(unit, |same_as| same_as.leader)
    }

    /// The leader, and then its followers.
    pub(crate) fn members(&self, leader: usize) -> impl Iterator<Item = usize> {
        let followers = self.followers.get(&leader).into_iter().flatten();
        std::iter::once(leader).chain(followers.copied())
    }

    /// The memory that they take.
    pub(crate) fn bytes(&self) -> usize {
        BYTES_PER_FOLLOWER * self.leaders.len()
    }
}

/// Saves making millions of games such as `subtraction:1,2,5`, only to learn that none is a code.
fn may_be_code(unit: &Unit) -> bool {
    let is_list_of_numbers = |name: &str| name.contains(',') && !name.contains('.');
    unit.bounds().is_none() && unit.spelling().is_ok_and(|name| !is_list_of_numbers(&name))
}
