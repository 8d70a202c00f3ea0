//! How a position's misère play compares with its normal play.
//!
//! The classes are those of Gurvich and Ho, *On tame, pet, domestic, and miserable impartial games*.

use std::fmt::{self, Display};
use std::sync::{PoisonError, RwLock};

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::genus::Genus;
use crate::search::Valuation;

/// A kind of game, by the pairs of its normal and misère values. A *swap* has (0, 1) or (1, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MisereClass {
    /// Every position is a swap or has (k, k).
    Tame,
    /// Every position is a swap, has no move to one, or has moves to both kinds.
    Miserable,
    /// Every position is a swap or has (k, k) with k ≥ 2.
    Pet,
    /// No position has (0, k) or (k, 0) with k ≥ 2.
    Domestic,
    /// After any move from a swap, play has ended or a move leads to a swap of the same kind.
    Returnable,
    /// Every move from a swap leads to a swap of the other kind.
    Forced,
}

/// Each class, in the order of a report.
pub const CLASSES: [MisereClass; 6] = [
    MisereClass::Tame,
    MisereClass::Miserable,
    MisereClass::Pet,
    MisereClass::Domestic,
    MisereClass::Returnable,
    MisereClass::Forced,
];

impl Display for MisereClass {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Tame => "tame",
            Self::Miserable => "miserable",
            Self::Pet => "pet",
            Self::Domestic => "domestic",
            Self::Returnable => "returnable",
            Self::Forced => "forced",
        })
    }
}

/// The kind of a swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Swap {
    LosesInNormalPlay,
    LosesInMiserePlay,
}

impl Swap {
    fn of(genus: &Genus) -> Option<Self> {
        match (genus.grundy, genus.misere()) {
            (0, 1) => Some(Self::LosesInNormalPlay),
            (1, 0) => Some(Self::LosesInMiserePlay),
            _ => None,
        }
    }
}

/// All that the genus and the classes need to know of a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nature {
    /// Its genus.
    pub genus: Genus,
    /// The classes that no game with this position is in.
    pub breaches: Vec<MisereClass>,
    has_move: bool,
    /// The kinds among its options.
    swaps_in_reach: Vec<Swap>,
}

impl Nature {
    fn of(options: &[&Self]) -> Self {
        let genus = Genus::of(&options.iter().map(|option| &option.genus).collect_vec());
        let swaps = options.iter().filter_map(|option| Swap::of(&option.genus));
        let swaps_in_reach = swaps.sorted().dedup().collect_vec();
        let (normal, misere) = (genus.grundy, genus.misere());
        let fits = |class: &MisereClass| match (class, Swap::of(&genus)) {
            (MisereClass::Returnable, Some(own)) => options
                .iter()
                .all(|option| !option.has_move || option.swaps_in_reach.contains(&own)),
            // No option has a position's own value, so a swap among them is of the other kind.
            (MisereClass::Forced, Some(_)) => options
                .iter()
                .all(|option| Swap::of(&option.genus).is_some()),
            (_, Some(_)) | (MisereClass::Returnable | MisereClass::Forced, None) => true,
            (MisereClass::Tame, None) => normal == misere,
            (MisereClass::Miserable, None) => swaps_in_reach.len() != 1,
            (MisereClass::Pet, None) => normal == misere && normal >= 2,
            (MisereClass::Domestic, None) => (normal == 0) == (misere == 0),
        };
        Self {
            breaches: CLASSES.into_iter().filter(|class| !fits(class)).collect(),
            genus,
            has_move: !options.is_empty(),
            swaps_in_reach,
        }
    }
}

/// Numbers the natures that a search meets. They are few, so its memo stays small.
#[derive(Default)]
pub struct Natures(RwLock<IndexSet<Nature, FxBuildHasher>>);

impl Natures {
    /// The one that a search with this valuation has given the `number`.
    pub fn get(&self, number: u64) -> Nature {
        self.0.read().unwrap_or_else(PoisonError::into_inner)[number as usize].clone()
    }
}

impl Valuation for Natures {
    fn value(&self, options: &[u64]) -> u64 {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let distinct = options.iter().sorted_unstable().dedup();
        let nature = Nature::of(
            &distinct
                .map(|&number| &known[number as usize])
                .collect_vec(),
        );
        if let Some(number) = known.get_index_of(&nature) {
            return number as u64;
        }
        drop(known);
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        known.insert_full(nature).0 as u64
    }
}
