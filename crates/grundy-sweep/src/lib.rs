//! Many jobs: families of games, manifests, resuming and shards.
//!
//! A [`Study`] says what is wanted, and expands to a numbered list of units. Each finished
//! unit is a record in its folder's journal, from which everything else there is derived.
//! This crate is internal to `grundy` and changes without notice.

mod family;
mod folder;
mod forecast;
mod journal;
mod local;
mod manifest;
mod merge;
mod plan;
mod record;
mod report;
mod study;
mod summary;
mod sweep;
pub mod task;

pub use forecast::Reviews;
pub use merge::merge;
pub use plan::Plan;
pub use record::Record;
pub use report::report;
pub use study::{Budget, Games, Job, Shard, Study, Tables};
pub use summary::Totals;
pub use sweep::Sweep;
