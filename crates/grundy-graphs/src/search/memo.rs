//! What is known of each component, up to isomorphism. Threads and graphs share it.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::candidates::Candidates;

/// Enough that threads seldom meet, and that a shard's copy takes little memory while it grows.
const SHARDS: usize = 256;
/// The memory for an entry in a table that has just doubled, beside its key.
const BYTES_PER_ENTRY: usize = 2 * (size_of::<Entry>() + 1) * 8 / 7;
/// A list of keys grows by one part in this many, so that little of it is unused.
const GROWTH_PARTS: usize = 4;

/// A component, spelt so that two with the same spelling are the same game.
#[derive(Clone, Copy)]
pub(crate) struct Key<'a> {
    bytes: &'a [u8],
    hash: u64,
}

impl<'a> Key<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let hash = FxBuildHasher.hash_one(bytes);
        Self { bytes, hash }
    }
}

/// It compares whole keys. When it is full, it forgets what was quickest to find.
pub(crate) struct Memo {
    shards: Vec<Mutex<Shard>>,
    bytes_per_shard: usize,
}

#[derive(Default)]
#[repr(align(128))]
struct Shard {
    entries: HashTable<Entry>,
    /// The entries' keys, one after another.
    keys: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Entry {
    key_start: u32,
    key_length: u32,
    known: Candidates,
    /// The binary logarithm of the most positions that one search below it has gone through.
    effort: u8,
}

impl Entry {
    fn key<'a>(&self, keys: &'a [u8]) -> &'a [u8] {
        &keys[self.key_start as usize..][..self.key_length as usize]
    }
}

impl Memo {
    pub fn new(bytes: u64) -> Self {
        Self {
            shards: (0..SHARDS).map(|_| Mutex::default()).collect(),
            // A key is found by a place of 32 bits.
            bytes_per_shard: (bytes / SHARDS as u64).min(i32::MAX as u64) as usize,
        }
    }

    fn shard(&self, key: Key) -> MutexGuard<'_, Shard> {
        // A table uses the lowest and the highest bits of the hash.
        let shard = &self.shards[(key.hash >> 32) as usize % SHARDS];
        shard.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: Key) -> Candidates {
        let Shard { entries, keys } = &*self.shard(key);
        let found = entries.find(key.hash, |entry| entry.key(keys) == key.bytes);
        found.map_or(Candidates::ANY, |entry| entry.known)
    }

    /// Adds what a search of so many `positions` has found.
    pub fn add(&self, key: Key, known: Candidates, positions: u64) {
        if key.bytes.len() > self.bytes_per_shard {
            return;
        }
        let effort = positions.max(1).ilog2() as u8;
        let shard = &mut *self.shard(key);
        let is_it = |entry: &Entry| entry.key(&shard.keys) == key.bytes;
        if let Some(entry) = shard.entries.find_mut(key.hash, is_it) {
            entry.known = entry.known.and(known);
            entry.effort = entry.effort.max(effort);
            return;
        }
        if shard.bytes() > self.bytes_per_shard {
            shard.forget_half();
        }
        shard.insert(key, known, effort);
    }
}

impl Shard {
    fn bytes(&self) -> usize {
        self.entries.len() * BYTES_PER_ENTRY + self.keys.len() + self.keys.len() / GROWTH_PARTS
    }

    fn insert(&mut self, key: Key, known: Candidates, effort: u8) {
        let Self { entries, keys } = self;
        let entry = Entry {
            key_start: keys.len() as u32,
            key_length: key.bytes.len() as u32,
            known,
            effort,
        };
        if keys.capacity() - keys.len() < key.bytes.len() {
            keys.reserve_exact(key.bytes.len() + keys.len() / GROWTH_PARTS);
        }
        keys.extend_from_slice(key.bytes);
        entries.insert_unique(key.hash, entry, |other| Key::new(other.key(keys)).hash);
    }

    /// Keeps the entries that took the most effort, and of equal ones the latest.
    fn forget_half(&mut self) {
        let mut entries: Vec<Entry> = self.entries.drain().collect();
        let forgotten = entries.len() / 2;
        entries.select_nth_unstable_by_key(forgotten, |entry| (entry.effort, entry.key_start));
        let keys = std::mem::take(&mut self.keys);
        for entry in &entries[forgotten + 1..] {
            self.insert(Key::new(entry.key(&keys)), entry.known, entry.effort);
        }
    }
}
