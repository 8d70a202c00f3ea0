//! The games that have methods of their own.

pub(crate) mod extended_code;
mod flip;
mod heap;
mod matchnim;
mod shared_heaps;
pub(crate) mod subtrahends;

pub(crate) use flip::Flip;
pub(crate) use heap::HeapGame;
pub(crate) use matchnim::MatchNim;
