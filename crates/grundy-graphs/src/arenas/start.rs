//! What all arenas share.

use grundy_lang::rules::GraphMove;

use crate::search::{Arena, Options};

/// An arena that knows the position which it was made for.
pub(crate) trait Start<Part>: Arena<Part> {
    /// Adds the position after a move to `out`. A move that does nothing gives the position itself.
    fn add_after(&self, played: &GraphMove, out: &mut Options<Part>);
}

/// The first byte of a key, which says what the rest is a sketch of.
#[derive(Clone, Copy)]
pub(super) enum Tag {
    NodeKayles,
    ArcKayles,
    Packing,
    Interpreted,
}

/// What each vertex of an option's largest part adds to its cost.
///
/// This and the other weights are those that took the fewest positions on some boards of Cram.
pub(super) const COST_PER_VERTEX: i32 = 40;
/// What each vertex of that part takes off if it has just lost a neighbour.
pub(super) const GAIN_PER_RIM_VERTEX: i32 = 16;
