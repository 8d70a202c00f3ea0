//! Going through the moves of one heap, in search of one value.

use fearless_simd::prelude::{Simd, SimdInt, SimdMask};

use super::super::splits::Splits;
use crate::heap::Values;

/// The splits of one sum that are tried before it is the next sum's turn.
const TURN: usize = 1024;

/// A move that gives the value.
#[derive(Clone, Copy)]
pub(super) enum Witness {
    Single,
    Split(Split),
}

#[derive(Clone, Copy)]
pub(super) struct Split {
    /// The smaller heap.
    pub part: usize,
    pub partner: usize,
}

/// A move from `heap` to `value`, if there is any.
#[inline(always)]
pub(super) fn witness<S: Simd>(
    simd: S,
    values: &Values,
    splits: &Splits,
    heap: usize,
    value: u16,
) -> Option<Witness> {
    let is_left = |taken: &usize| values.get(heap - taken) == usize::from(value);
    if splits.singles.iter().any(is_left) {
        return Some(Witness::Single);
    }
    let split = match values {
        // No xor of two bytes is more than a byte.
        Values::Tiny(values) => {
            split::<S, S::u8s>(simd, values, splits, heap, value.try_into().ok()?)
        }
        Values::Narrow(values) => split::<S, S::u16s>(simd, values, splits, heap, value),
        Values::Wide(_) => unreachable!("wide values are left to the general kernel"),
    };
    split.map(Witness::Split)
}

#[inline(always)]
fn split<S: Simd, V: SimdInt<S>>(
    simd: S,
    values: &[V::Element],
    splits: &Splits,
    heap: usize,
    value: V::Element,
) -> Option<Split> {
    let wanted = V::splat(simd, value);
    // The small parts of every sum come first, since their values vary the most.
    for start in (1..=heap / 2).step_by(TURN) {
        for taken in &splits.takes {
            let sum = heap - taken;
            let half = splits.half(sum);
            for first in (start..(start + TURN).min(half + 1)).step_by(V::LEN) {
                // The last vector may go past the half. Every sum has room for that.
                let parts = V::from_slice(simd, &values[first..][..V::LEN]);
                let partners = V::from_slice(simd, &values[sum + 1 - first - V::LEN..][..V::LEN]);
                let hits = (parts ^ partners.reverse()).simd_eq(wanted).to_bitmask();
                let part = first + hits.trailing_zeros() as usize;
                if hits != 0 && part <= half {
                    let partner = sum - part;
                    return Some(Split { part, partner });
                }
            }
        }
    }
    None
}
