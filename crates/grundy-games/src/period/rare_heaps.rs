//! The heaps whose values lie in a game's sparse space. Few of them foretell a period.

use std::fmt::{self, Display};

use grundy_core::heap::{HeapRule, RareValues, Values};
use grundy_core::words::{counted, grouped};
use serde::Serialize;

/// The rare heaps among a game's first ones, under the mask that leaves the fewest.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct RareHeaps {
    mask: usize,
    uses_heap_parity: bool,
    /// How many there are.
    pub heaps: u64,
    /// The last of them.
    pub last: Option<usize>,
}

impl RareHeaps {
    /// None for a game whose theory has no sparse space.
    pub(super) fn find(rule: &HeapRule, values: &Values, len: usize) -> Option<Self> {
        let rare = rule
            .can_be_sparse()
            .then(|| RareValues::find(values, len))??;
        let rare_heaps = (1..len).filter(|&heap| rare.is_rare(heap, values.get(heap)));
        Some(Self::new(rare, rare_heaps.take(rare.heaps as usize).last()))
    }

    pub(super) fn new(rare: RareValues, last: Option<usize>) -> Self {
        Self {
            mask: rare.mask,
            uses_heap_parity: rare.swapped_parity.is_some(),
            heaps: rare.heaps,
            last,
        }
    }
}

impl Display for RareHeaps {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Under the mask {:#b}", self.mask)?;
        if self.uses_heap_parity {
            write!(out, " and the heap's parity")?;
        }
        write!(out, " there are {}", counted(self.heaps, "rare heap"))?;
        if let Some(last) = self.last {
            write!(out, ", the last at {}", grouped(last))?;
        }
        write!(out, ".")
    }
}
