//! Noticing that a depth-first search goes round in a circle.

/// The end of a search's path that a new state should be compared with: the new state
/// closes a cycle if it equals the first entry. `None` for an empty path.
///
/// This is Brent's test. A search that is caught in a cycle repeats it for ever. So it is
/// enough to compare each new state with one other, the last at a depth of 1, 2, 4, 8, ….
#[inline]
pub fn suspect<T>(path: &[T]) -> Option<&[T]> {
    let depth = 1 << path.len().checked_ilog2()?;
    Some(&path[depth - 1..])
}
