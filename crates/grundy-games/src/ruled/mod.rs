//! Games that a rule file states.
//!
//! Their moves are compiled where they can be, and interpreted where not. Their
//! values are kept in a dense table where one fits, and else in a search's memo.

mod boxed;
mod compiled;
mod filling;
mod ruleset;
mod stepper;
mod tables;

pub(crate) use ruleset::Ruled;
