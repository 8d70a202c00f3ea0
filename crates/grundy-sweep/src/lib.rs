//! Many jobs: families of games, manifests, resuming and shards.
//!
//! A [`Request`] says what to sweep. [`dry_run`] lists its work, and [`sweep`] does that work in a
//! folder. [`merge`] joins the folders of shards, and [`report`] makes a page of a folder. The
//! [`cluster`] module is for running a sweep on other machines.
//!
//! Inside, a request becomes a *study*, which is a list of *jobs*. A *plan* expands the study to a
//! numbered list of *units*: one for each game, or for each game and space. The work on a unit is
//! handed out as *tasks*, and comes back as *records*. Those go in the folder's *journal*, from
//! which the summary and the report are derived.
//!
//! This crate is internal to `grundy` and changes without notice.

#![warn(missing_docs)]

mod chart_spec;
mod classes;
pub mod cluster;
mod columns;
mod command;
mod detail;
mod dry_run;
mod examine;
mod expansion;
mod family;
mod folder;
mod forecast;
mod games;
mod job;
mod journal;
mod label;
mod ledger;
mod local;
mod manifest;
mod merge;
mod pattern;
mod perform;
mod plan;
mod queue;
mod record;
mod report;
mod request;
mod shard;
mod sought;
mod stored;
mod study;
mod summary;
mod sweep;
mod task;
mod totals;
mod unit;
mod vet;

pub use dry_run::{DryRun, dry_run};
pub use local::sweep;
pub use merge::merge;
pub use report::{report, report_table};
pub use request::Request;
pub use shard::Shard;
pub use sought::Sought;
pub use totals::Totals;
