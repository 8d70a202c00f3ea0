//! The sparse method for a game whose rare heaps seem to have ended. It needs few of the values.
//!
//! It works on *abridged* values: the first `reach` heaps, and then at least as many of the last.
//! A move that takes and splits off less than `reach` leaves heaps that are both there. That is
//! enough to guess, and to verify a heap with such witnesses. Any other is left [`Undecided`].

use fearless_simd::Level;
use rayon::ThreadPool;

use super::census::Census;
use super::costs::{self, Vectors};
use super::sparse::{Replay, Rhythm, Sparse};
use super::splits::Splits;
use super::workers::{Threads, in_pool};
use crate::heap::Values;

/// The next heap may be rare, or its value is too large for this method.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::heap) struct Undecided;

pub(in crate::heap) struct Settled {
    splits: Splits,
    level: Level,
    census: Census,
    sparse: Sparse,
    span: usize,
    reach: usize,
}

impl Settled {
    /// For the heaps after `values`, which are still whole and at least twice `reach`.
    ///
    /// None if they have no sparse space, or its rare heaps go past `reach`.
    pub(in crate::heap::kernel) fn new(
        splits: Splits,
        values: &Values,
        reach: usize,
        level: Level,
    ) -> Option<Self> {
        let mut census = Census::default();
        census.update(values, &splits, level);
        let span = census.span(&splits).filter(|&span| span < reach)?;
        Some(Self {
            splits: splits.within(reach),
            level,
            census,
            sparse: Sparse::default(),
            span,
            reach,
        })
    }

    /// How many values in a row decide the next, as long as no heap is rare.
    pub(in crate::heap) fn span(&self) -> usize {
        self.span
    }

    /// The [work](crate::heap::kernel::Kernel::cost) of the next heap.
    pub(in crate::heap) fn cost(&self) -> f64 {
        costs::sparse(&self.census, &self.splits, Vectors::TYPICAL)
    }

    /// Computes values until there are `len`.
    pub(in crate::heap) fn extend(
        &mut self,
        values: &mut Values,
        len: usize,
        pool: &ThreadPool,
    ) -> Result<(), Undecided> {
        if pool.current_num_threads() == 1 {
            return self.extend_on(Threads::One, values, len);
        }
        in_pool(pool, || self.extend_on(Threads::Pool, values, len))
    }

    fn extend_on(
        &mut self,
        threads: Threads,
        values: &mut Values,
        len: usize,
    ) -> Result<(), Undecided> {
        while values.len() < len {
            let (splits, census) = (&self.splits, &self.census);
            if census.planes().is_none() || self.sparse.is_outgrown(census) {
                return Err(Undecided);
            }
            let cost = costs::sparse(census, splits, Vectors::of(self.level));
            let rhythm = Rhythm::new(census, len, cost, threads);
            self.sparse
                .append(values, rhythm, splits, census, self.level);
            self.admit_last(values)?;
        }
        Ok(())
    }

    /// Drops the last value of a streak if it is rare, since a split past the reach may give it.
    fn admit_last(&mut self, values: &mut Values) -> Result<(), Undecided> {
        let census = &mut self.census;
        let space = census.space.expect("the census has a space");
        let heap = values.len() - 1;
        let value = values.get(heap);
        if space.is_rare(heap, value as u16) {
            values.truncate(heap);
            census.count_common(values, self.level);
            // No split gives a bit that no heap has, and the census makes such a heap common.
            if value != census.next_bit {
                return Err(Undecided);
            }
            values.push(value);
        }
        census.count_common(values, self.level);
        Ok(())
    }

    /// Drops the values that it no longer needs, and returns how many.
    pub(in crate::heap) fn abridge(&mut self, values: &mut Values) -> usize {
        // Each heap keeps the parity of its place.
        let dropped = (values.len() - 2 * self.reach) / 2 * 2;
        values.remove(self.reach..self.reach + dropped);
        self.census.heaps -= dropped;
        self.sparse.renumber(dropped);
        dropped
    }

    /// The values from `heap` on, given those `before` it, of which there are a [span](Self::span) or more.
    ///
    /// They are right as far as [`Self::extend`] has come. `values` are what that has left.
    pub(in crate::heap) fn replay(&self, values: &Values, before: &[u16], heap: usize) -> Replay {
        let mut abridged = Values::default();
        let parity = (self.span + before.len() + heap) % 2;
        for value in values.iter().take(self.span + parity) {
            abridged.push(value);
        }
        abridged.extend(before);
        Replay::new(&abridged, &self.splits, &self.census, self.level)
    }
}
