//! JSON arrays that are too long to build in memory.

use serde::{Serialize, Serializer};

/// Serialises as the items of the iterator that the function gives.
pub struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
