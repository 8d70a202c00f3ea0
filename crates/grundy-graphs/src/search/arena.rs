//! What the search needs to know of a game.

use std::hash::{BuildHasher, Hash};

use grundy_core::Result;
use rustc_hash::FxBuildHasher;

use super::candidates::Candidates;
use super::options::Options;
use super::sketch::Sketch;

/// What an arena holds a part of a position as.
pub(crate) trait Portion: Clone + Default + Ord + Hash + Send + Sync {}

impl<Part: Clone + Default + Ord + Hash + Send + Sync> Portion for Part {}

/// A game, from one starting position on. A *part* is a component of a later position.
pub(crate) trait Arena<Part>: Sync {
    /// Adds each option of `part` to `out`.
    fn options(&self, part: &Part, out: &mut Options<Part>) -> Result<()>;

    /// Adds the key of `part` to `out`. Two with the same key must be the same game, even if they
    /// are of different arenas for one rule file. No key may be the beginning of another.
    fn spell(&self, part: &Part, sketch: &mut Sketch, out: &mut Vec<u8>);

    /// The values that `part` can have in normal play, as far as a glance shows.
    fn at_a_glance(&self, _part: &Part) -> Candidates {
        Candidates::ANY
    }

    /// The most memory that a part holds beside itself.
    fn part_bytes(&self) -> usize {
        0
    }
}

/// Its highest bits are the best.
#[inline]
pub(super) fn hash(part: &impl Portion) -> u64 {
    const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;
    FxBuildHasher.hash_one(part).wrapping_mul(MIXER)
}
