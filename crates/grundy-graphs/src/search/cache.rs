//! What one thread knows of the parts of one position, as they lie in it.
//!
//! A look here costs far less than a part's key does, so every option can have one.

use super::arena::{Portion, hash};
use super::candidates::Candidates;

/// Most graphs of a long list are small, and each has a cache of its own.
const FIRST_BUCKETS: usize = 1 << 5;
const GROWTH: usize = 4;
const WAYS: usize = 2;

/// The latest entry comes first.
type Bucket<Part> = [Slot<Part>; WAYS];

#[derive(Clone)]
struct Slot<Part> {
    part: Part,
    known: Candidates,
}

pub(super) struct Cache<Part> {
    /// Their number is a power of two.
    buckets: Vec<Bucket<Part>>,
    most_buckets: usize,
    added: usize,
}

impl<Part: Portion> Cache<Part> {
    /// `part_bytes` is the most that a part holds beside itself.
    pub fn new(bytes: usize, part_bytes: usize) -> Self {
        // While it grows, the old buckets are there too.
        let bucket_bytes = (size_of::<Bucket<Part>>() + WAYS * part_bytes) * (GROWTH + 1) / GROWTH;
        Self {
            buckets: Self::empty(FIRST_BUCKETS),
            most_buckets: bytes / bucket_bytes,
            added: 0,
        }
    }

    fn empty(buckets: usize) -> Vec<Bucket<Part>> {
        let slot = Slot {
            part: Part::default(),
            known: Candidates::ANY,
        };
        vec![std::array::from_fn(|_| slot.clone()); buckets]
    }

    #[inline]
    fn place(&self, part: &Part) -> usize {
        (hash(part) >> (u64::BITS - self.buckets.len().ilog2())) as usize
    }

    #[inline]
    pub fn get(&self, part: &Part) -> Candidates {
        let mut known = Candidates::ANY;
        for slot in &self.buckets[self.place(part)] {
            if slot.part == *part {
                known = slot.known;
            }
        }
        known
    }

    #[inline]
    pub fn put(&mut self, part: &Part, known: Candidates) {
        let place = self.place(part);
        let bucket = &mut self.buckets[place];
        if let Some(slot) = bucket.iter_mut().rfind(|slot| slot.part == *part) {
            slot.known = known;
            return;
        }
        bucket.rotate_right(1);
        let part = part.clone();
        bucket[0] = Slot { part, known };
        self.added += 1;
        if self.added > self.buckets.len() && GROWTH * self.buckets.len() <= self.most_buckets {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = Self::empty(GROWTH * self.buckets.len());
        self.added = 0;
        for bucket in std::mem::replace(&mut self.buckets, larger) {
            for slot in bucket.iter().rev() {
                self.put(&slot.part, slot.known);
            }
        }
    }
}
