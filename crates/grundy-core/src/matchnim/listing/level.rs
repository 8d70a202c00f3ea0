//! What is known while one value v is handed out.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::piles::{Piles, PilesHash, Signature};

pub(super) struct Level<'a> {
    /// The value v.
    pub value: i32,
    /// The piles of the ceiling, descending.
    pub ceiling: &'a [i32],
    /// The exceptions of sum v.
    exceptions: Vec<Piles>,
    /// Their indices, by their hashes.
    by_hash: FxHashMap<PilesHash, SmallVec<[u32; 2]>>,
    /// Every size of pile in them, ascending.
    special_sizes: Vec<i32>,
    /// The exceptions that have been given the value v so far.
    valued: Vec<Piles>,
    /// The signatures of those. They are kept apart, so that a scan reads little memory.
    signatures: Vec<Signature>,
}

impl<'a> Level<'a> {
    /// `exceptions` are all those whose sum is `value`.
    pub(super) fn new(value: i32, ceiling: &'a [i32], exceptions: Vec<Piles>) -> Self {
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
        }
    }

    /// The exceptions of sum v.
    pub(super) fn exceptions(&self) -> &[Piles] {
        &self.exceptions
    }

    /// Whether the position of sum v with this hash is an exception.
    /// `piles` makes the position, which is only needed if the hash is known.
    #[inline]
    pub(super) fn is_exception(&self, hash: PilesHash, piles: impl FnOnce() -> Piles) -> bool {
        let Some(indices) = self.by_hash.get(&hash) else {
            return false;
        };
        let piles = piles();
        let is_same = |&index: &u32| self.exceptions[index as usize] == piles;
        indices.iter().any(is_same)
    }

    /// The least size above `size` that a pile has in an exception of sum v.
    #[inline]
    pub(super) fn special_size_above(&self, size: i32) -> Option<i32> {
        let place = self.special_sizes.partition_point(|&pile| pile <= size);
        self.special_sizes.get(place).copied()
    }

    /// Notes that `piles` have the value v.
    pub(super) fn give_value(&mut self, piles: Piles) {
        self.signatures.push(piles.signature());
        self.valued.push(piles);
    }

    /// Whether `piles`, with any `more` further piles, can move to an exception of value v.
    pub(super) fn reaches_value(&self, piles: &Piles, more: usize) -> bool {
        let own = piles.signature();
        let mut targets = self.signatures.iter().zip(&self.valued);
        targets
            .any(|(&signature, target)| own.may_move_to(signature) && piles.moves_to(target, more))
    }
}
