//! Games, solvers and period theorems. No files, no terminal.
//!
//! This crate is internal to `grundy` and changes without notice.

pub mod awake;
mod clock;
mod context;
pub mod counting;
pub mod dense;
mod error;
pub mod flip;
pub mod heap;
pub mod lattice;
pub mod matchnim;
mod message;
mod method;
pub mod mex;
pub mod pace;
pub mod search;
pub mod symmetry;
mod vocabulary;
mod watcher;
pub mod words;

pub use context::{Context, Estimate, GRACE, Holding, STACK};
pub use error::{Error, ErrorKind, Need, Result};
pub use message::{Mention, Message, Setting, Wording, given, neutral};
pub use method::{InstructionSet, Method};
pub use vocabulary::{Evidence, Goal, Outcome, Play};
pub use watcher::{Progress, Unwatched, Watcher};

/// The largest pile or heap: every size fits a signed 64-bit column.
pub const MAX_PILE: u64 = i64::MAX as u64;
