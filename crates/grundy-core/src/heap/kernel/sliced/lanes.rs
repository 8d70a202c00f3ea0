//! The width of a block.

/// The bits in one vector of a bitmap.
pub(super) const LANES: usize = 256;

/// A bit for each heap of a block.
pub(super) type Lanes = [u64; LANES / 64];
