//! What one try at a position finds.

use grundy_core::Error;

use crate::setback::Halt;

/// Why a table must be replaced, or given up.
pub(super) enum Stuck {
    /// This option lies outside the box.
    Outside(Vec<i64>),
    /// A value does not fit its cell.
    Crowded,
    Halted(Halt),
}

impl From<Error> for Stuck {
    fn from(error: Error) -> Self {
        Self::Halted(error.into())
    }
}

/// A position stops queuing its options once it has queued this many. It queues the rest when it
/// is tried again.
pub(super) const MOST_QUEUED: usize = 1 << 16;

/// The set of values among the options of one position. It is emptied in constant time.
///
/// A value is in it if its slot has the present stamp. Machine code fills it too.
#[derive(Default)]
pub(super) struct Seen {
    pub slots: Vec<u32>,
    pub stamp: u32,
}

impl Seen {
    /// Empties it, for values below `limit`.
    #[inline]
    pub fn clear(&mut self, limit: usize) {
        if self.slots.len() < limit || self.stamp == u32::MAX {
            self.slots = vec![0; limit];
            self.stamp = 0;
        }
        self.stamp += 1;
    }

    #[inline]
    pub fn mex(&self) -> u64 {
        self.slots
            .iter()
            .take_while(|&&slot| slot == self.stamp)
            .count() as u64
    }
}
