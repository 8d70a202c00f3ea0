//! All that a quotient needs to know of a game.

use crate::heap::HeapRule;
use crate::{Context, Result};

/// Takes the heaps that one move leaves.
pub type VisitParts<'a> = &'a mut dyn FnMut(&[u64]) -> Result<()>;

/// A game on heaps, in which every move leaves only smaller heaps.
pub trait HeapMoves {
    /// Visits what each move leaves of `heap`, until `visit` fails.
    fn for_each_option(&self, heap: u64, context: &Context, visit: VisitParts) -> Result<()>;
}

impl HeapMoves for HeapRule {
    fn for_each_option(&self, heap: u64, context: &Context, mut visit: VisitParts) -> Result<()> {
        self.for_each_move(heap, context, &mut visit)
    }
}
