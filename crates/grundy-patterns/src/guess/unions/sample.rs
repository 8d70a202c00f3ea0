//! The rows that pieces are fitted on. With each row, a sample has all its images.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::images::Images;
use crate::guess::data::{Example, size};

/// About `most` of `rows`, which rise in size.
///
/// The smallest rows show where pieces end. Members are often rare, so they get their own share.
pub(super) fn of<'r>(rows: &[Example<'r>], images: Images, most: usize) -> Vec<Example<'r>> {
    if rows.len() <= most {
        return rows.to_vec();
    }
    let too_large = size(rows[most * 2 / 3].0);
    let (smallest, larger) = rows.split_at(rows.partition_point(|one| size(one.0) < too_large));
    let (members, others): (Vec<_>, Vec<_>) = larger.iter().partition(|(_, target)| *target != 0);
    let room = most - smallest.len();
    let larger = spread(&members, images, room / 3).chain(spread(&others, images, room * 2 / 3));
    smallest.iter().copied().chain(larger).collect()
}

/// About `most` of `rows`, as if at random.
pub(super) fn spread<'r>(
    rows: &[Example<'r>],
    images: Images,
    most: usize,
) -> impl Iterator<Item = Example<'r>> {
    let one_in = rows.len().div_ceil(most) as u64;
    rows.iter().copied().filter(move |(row, _)| {
        let hash = |image: &[i64]| BuildHasherDefault::<DefaultHasher>::new().hash_one(image);
        images.least(row, hash).is_multiple_of(one_in)
    })
}
