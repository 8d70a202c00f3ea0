//! The rows that pieces are fitted on. With each row, a sample has all its images.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::guess::data::{Example, size};

/// About `most` of `rows`, which rise in size.
///
/// The smallest rows show where pieces end. Members are often rare, so they get their own share.
pub(super) fn of<'r>(rows: &[Example<'r>], most: usize) -> Vec<Example<'r>> {
    if rows.len() <= most {
        return rows.to_vec();
    }
    let too_large = size(rows[most / 2].0);
    let (smallest, larger) = rows.split_at(rows.partition_point(|one| size(one.0) < too_large));
    let (members, others): (Vec<_>, Vec<_>) = larger.iter().partition(|(_, target)| *target != 0);
    let larger = spread(&members, most / 8).chain(spread(&others, most / 4));
    smallest.iter().copied().chain(larger).collect()
}

/// About `most` of `rows`, as if at random.
pub(super) fn spread<'r>(rows: &[Example<'r>], most: usize) -> impl Iterator<Item = Example<'r>> {
    let one_in = rows.len().div_ceil(most) as u64;
    rows.iter().copied().filter(move |(row, _)| {
        let mut in_order = row.to_vec();
        in_order.sort_unstable();
        FxBuildHasher.hash_one(in_order).is_multiple_of(one_in)
    })
}
