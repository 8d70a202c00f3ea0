//! Games that a rule file states.
//!
//! Their moves are compiled where they can be, and interpreted where not. The crate `grundy-engine`
//! has the fast methods for compiled moves; this module chooses among them, and falls back on a
//! search where none applies.

mod choice;
mod compiled;
mod counts;
mod engine;
mod explain;
mod filling;
mod positions;
mod ruleset;
mod spaces;
mod stepper;
mod stream;
mod symmetry;
mod tables;

pub(crate) use ruleset::Ruled;
