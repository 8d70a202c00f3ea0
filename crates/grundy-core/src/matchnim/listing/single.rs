//! The level of a single value, on integers.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::level::{Hashed, Level};
use super::piles::{Piles, PilesHash, Signature};
use crate::{Context, Error, Result};

/// The [steps](Context::spend) that looking at one position counts as.
pub(in crate::matchnim) const STEPS_PER_POSITION: u64 = 16;

pub(super) struct SingleLevel<'a> {
    /// The value v.
    value: i32,
    /// The piles of the ceiling, descending.
    ceiling: &'a [i32],
    /// The exceptions of sum v.
    exceptions: Vec<Piles<i32>>,
    /// Their indices, by their hashes.
    by_hash: FxHashMap<PilesHash, SmallVec<[u32; 2]>>,
    /// Every size of pile in them, ascending.
    special_sizes: Vec<i32>,
    /// The exceptions that have been given the value v so far.
    valued: Vec<Piles<i32>>,
    /// The signatures of those. They are kept apart, so that a scan reads little memory.
    signatures: Vec<Signature>,
    context: &'a Context,
}

impl<'a> SingleLevel<'a> {
    /// `exceptions` are all those whose sum is `value`.
    pub(super) fn new(
        value: i32,
        ceiling: &'a [i32],
        exceptions: Vec<Piles<i32>>,
        context: &'a Context,
    ) -> Self {
        let mut by_hash: FxHashMap<_, SmallVec<_>> = FxHashMap::default();
        for (index, piles) in (0..).zip(&exceptions) {
            by_hash.entry(piles.hash()).or_default().push(index);
        }
        let sizes = exceptions.iter().flat_map(Piles::sizes).copied();
        let special_sizes = sizes.sorted_unstable().dedup().collect();
        Self {
            value,
            ceiling,
            exceptions,
            by_hash,
            special_sizes,
            valued: Vec::new(),
            signatures: Vec::new(),
            context,
        }
    }

    /// The exceptions of sum v.
    pub(super) fn exceptions(&self) -> &[Piles<i32>] {
        &self.exceptions
    }

    /// Notes that `piles` have the value v.
    pub(super) fn give_value(&mut self, piles: Piles<i32>) {
        self.signatures.push(piles.signature());
        self.valued.push(piles);
    }

    /// The exceptions that have been given the value v.
    pub(super) fn into_valued(self) -> Vec<Piles<i32>> {
        self.valued
    }
}

impl Level for SingleLevel<'_> {
    type Size = i32;
    type Halt = Error;

    #[inline]
    fn value(&self) -> i32 {
        self.value
    }

    #[inline]
    fn capped(&self, size: i32, place: usize) -> i32 {
        size.min(self.ceiling[place])
    }

    #[inline]
    fn wants(&self, piles: &Piles<i32>) -> bool {
        let mut pairs = piles.sizes().iter().zip(self.ceiling);
        pairs.all(|(pile, most)| pile <= most)
    }

    #[inline]
    fn share(&self, sum: i32, count: usize) -> Result<i32> {
        let count = count as i32;
        Ok((sum + count - 1) / count)
    }

    #[inline]
    fn is_exception(
        &self,
        kept: Hashed<impl FnOnce() -> Piles<i32>>,
        [one, other]: [i32; 2],
    ) -> Result<bool> {
        let Some(indices) = self.by_hash.get(&kept.hash.with(one).with(other)) else {
            return Ok(false);
        };
        let piles = (kept.piles)().with(one).with(other);
        let is_same = |&index: &u32| self.exceptions[index as usize] == piles;
        Ok(indices.iter().any(is_same))
    }

    /// It is quickest to stop at every size that any exception has.
    #[inline]
    fn special_size_above(
        &self,
        _kept: Hashed<impl FnOnce() -> Piles<i32>>,
        size: i32,
    ) -> Result<Option<i32>> {
        let place = self.special_sizes.partition_point(|&pile| pile <= size);
        Ok(self.special_sizes.get(place).copied())
    }

    #[inline]
    fn reaches_value(&self, piles: &Piles<i32>, more: usize) -> Result<bool> {
        let own = piles.signature();
        let mut targets = self.signatures.iter().zip(&self.valued);
        Ok(targets
            .any(|(&signature, target)| own.may_move_to(signature) && piles.moves_to(target, more)))
    }

    #[inline]
    fn spend(&self) -> Result<()> {
        self.context.spend(STEPS_PER_POSITION)
    }
}
