//! Games on partitions, which a rule file states.
//!
//! One position is searched. A space that has a fair share of all partitions up to some total gets
//! a dense table of them all.

mod ranking;
mod ruleset;
mod stepper;
mod table;

pub(crate) use ruleset::OnPartitions;
