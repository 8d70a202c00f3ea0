//! The values that a search has found, shared by its threads.

use std::sync::atomic::{AtomicU64, Ordering};

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::{Error, ErrorKind, Result, Setting, message, words};

/// A slot of the memo is 33 bytes, in a table that is under half full after it doubles.
const BYTES_PER_STATE: u64 = 80;
/// The bytes allowed for the allocator's own record of a key that does not fit its slot.
const BYTES_PER_ALLOCATION: u64 = 16;
/// The memo may take one part in this many of the memory limit. The stacks have the rest.
const MEMORY_PARTS: u64 = 2;

type Key = SmallVec<[u8; 16]>;

/// Writes each cell seven bits to a byte, so that most states need no allocation.
fn key(state: &[u64]) -> Key {
    /// Set in each byte of a cell but the last.
    const MORE: u8 = 1 << 7;
    // Strings and small piles are the most common, and this is several times quicker for them.
    if state.iter().fold(0, |bits, cell| bits | cell) < MORE.into() {
        return state.iter().map(|&cell| cell as u8).collect();
    }
    let mut key = Key::new();
    for &cell in state {
        let mut rest = cell;
        while rest >= MORE.into() {
            key.push(rest as u8 | MORE);
            rest >>= 7;
        }
        key.push(rest as u8);
    }
    key
}

pub(super) struct Memo {
    values: DashMap<Key, u64, FxBuildHasher>,
    bytes: AtomicU64,
    /// The limit of the whole run.
    memory_limit: u64,
}

impl Memo {
    pub(super) fn new(memory_limit: u64) -> Self {
        Self {
            values: DashMap::default(),
            bytes: AtomicU64::new(0),
            memory_limit,
        }
    }

    /// The least memory limit under which this many states fit.
    pub(super) fn memory_limit_for(states: f64) -> f64 {
        (MEMORY_PARTS * BYTES_PER_STATE) as f64 * states
    }

    pub(super) fn get(&self, state: &[u64]) -> Option<u64> {
        self.values.get(&key(state)).map(|value| *value)
    }

    /// Stores a value, unless the memo is full.
    pub(super) fn insert(&self, state: &[u64], value: u64) -> Result<()> {
        let key = key(state);
        let mut bytes = BYTES_PER_STATE;
        if key.spilled() {
            bytes += key.capacity() as u64 + BYTES_PER_ALLOCATION;
        }
        if self.bytes.fetch_add(bytes, Ordering::Relaxed) > self.memory_limit / MEMORY_PARTS {
            return Err(self.full());
        }
        self.values.insert(key, value);
        Ok(())
    }

    #[cold]
    fn full(&self) -> Error {
        let seen = words::grouped(self.values.len());
        let limit = words::bytes(self.memory_limit as f64);
        let message = message![
            "the search has met {seen} positions, all that fit in {limit}; ",
            "ask for less, or raise ",
            Setting::Memory
        ];
        Error::new(ErrorKind::Memory, message)
    }
}
