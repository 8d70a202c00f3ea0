//! The search for a quotient, heap by heap.
//!
//! A new heap mostly behaves as some element that is there. If none will do, the best is taken for
//! a *candidate*, which fails on some sums. The least of those is found, and the candidate is
//! refined so that it is right on that sum too. The least failure rises with each round, and the
//! rounds end if there is none left.
//!
//! Sums are ordered by their largest heaps: by how many they have of the largest size, then of the
//! next, and so on. So every option of a sum is less than it.

mod failure;
mod reduce;
mod refine;

use super::monoid::{Element, IDENTITY};
use super::moves::HeapMoves;
use super::quotient::Quotient;
use crate::{Context, Result};
use failure::{Audit, Kind};

/// The heaps of a sum, the largest first. Lists compare as the sums do.
type Sum = Vec<u64>;

/// How a search has fared with one more heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    /// The heap has an image.
    Added,
    /// A candidate has more elements than are allowed. The quotient is as it was.
    TooLarge,
}

/// The quotient of the first heaps of a game, with what it takes to add the next.
pub struct Search<'a> {
    moves: &'a dyn HeapMoves,
    most_elements: usize,
    context: &'a Context,
    quotient: Quotient,
    /// It has gone through all those heaps.
    audit: Audit,
}

impl<'a> Search<'a> {
    /// No candidate may have more than `most_elements`.
    pub fn new(moves: &'a dyn HeapMoves, most_elements: usize, context: &'a Context) -> Self {
        let quotient = Quotient::default();
        Self {
            moves,
            most_elements: most_elements.min(Element::MAX.into()),
            context,
            audit: Audit::new(&quotient),
            quotient,
        }
    }

    /// That of the heaps so far, also after an error.
    pub fn quotient(&self) -> &Quotient {
        &self.quotient
    }

    /// Goes on to the next heap.
    pub fn add_heap(&mut self) -> Result<Growth> {
        let heap = self.quotient.images.len() as u64;
        let Some(kind) = Kind::of(&self.quotient, self.moves, heap, self.context)? else {
            self.quotient.images.push(IDENTITY);
            return Ok(Growth::Added);
        };
        let (image, failure) =
            self.audit
                .add_with_best_image(&self.quotient, kind, self.context)?;
        let Some(mut failure) = failure else {
            self.quotient.images.push(image);
            return Ok(Growth::Added);
        };
        let mut candidate = self.quotient.clone();
        candidate.images.push(image);
        loop {
            let refined = refine::refine(
                &candidate,
                &failure,
                self.moves,
                self.most_elements,
                self.context,
            )?;
            let Some(refined) = refined else {
                return Ok(Growth::TooLarge);
            };
            candidate = refined;
            match Audit::of(&candidate, self.moves, self.context)? {
                Ok(audit) => {
                    self.quotient = candidate;
                    self.audit = audit;
                    return Ok(Growth::Added);
                }
                Err(next) => failure = next,
            }
        }
    }
}
