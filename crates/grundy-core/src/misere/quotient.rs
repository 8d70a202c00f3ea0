//! A monoid that decides the sums of some heaps.

use super::monoid::{Element, IDENTITY, Monoid};
use super::moves::HeapMoves;
use crate::{Context, Result};

/// The claim that a sum loses just if the product of its heaps' images is a losing element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quotient {
    /// The classes of sums.
    pub monoid: Monoid,
    /// Whether the sums of each class lose.
    pub losing: Vec<bool>,
    /// The class of each heap, from 0 on.
    pub images: Vec<Element>,
}

/// That of no heap at all. With no move, the player to move wins.
impl Default for Quotient {
    fn default() -> Self {
        Self {
            monoid: Monoid::new(1, vec![IDENTITY]),
            losing: vec![false],
            images: Vec::new(),
        }
    }
}

impl Quotient {
    /// Whether the sums of this class lose.
    #[inline]
    pub fn loses(&self, element: Element) -> bool {
        self.losing[usize::from(element)]
    }

    /// The number of its losing elements.
    pub fn p_portion(&self) -> usize {
        self.losing.iter().filter(|&&loses| loses).count()
    }

    /// The class of a sum of heaps, each of which has an image.
    #[inline]
    pub fn image(&self, heaps: &[u64]) -> Element {
        let images = heaps.iter().map(|&heap| self.images[heap as usize]);
        self.monoid.product(images)
    }

    /// The classes of the options of `heap`, each once. All smaller heaps must have an image.
    pub fn option_images(
        &self,
        moves: &dyn HeapMoves,
        heap: u64,
        context: &Context,
    ) -> Result<Vec<Element>> {
        let mut occurs = vec![false; self.monoid.order()];
        moves.for_each_option(heap, context, &mut |parts| {
            occurs[usize::from(self.image(parts))] = true;
            context.spend(1)
        })?;
        let elements = self.monoid.elements();
        Ok(elements.filter(|&one| occurs[usize::from(one)]).collect())
    }
}
