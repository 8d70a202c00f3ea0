//! The vocabulary of impartial games, their solvers, and the theorems on periods.
//!
//! Nothing here touches a file or a terminal. This crate is internal to `grundy`
//! and changes without notice.
//!
//! | to learn about | read |
//! |---|---|
//! | the solver for any game | [`search`] |
//! | octal, hexadecimal and subtraction games | [`heap`] |
//! | the genus, and misère quotients | [`misere`] |
//! | the games that have methods of their own | [`matchnim`], [`flip`], [`counting`] |
//! | threads, limits and stopping | [`Context`], [`pace`] |
//! | errors and their wording | [`Error`], [`Message`], [`words`] |

#![warn(missing_docs)]

pub mod awake;
mod choice;
mod context;
pub mod counting;
pub mod cycle;
mod error;
pub mod flip;
pub mod heap;
mod instruction_set;
pub mod matchnim;
mod message;
mod method;
pub mod mex;
pub mod misere;
pub mod pace;
pub mod search;
pub mod symmetry;
mod vocabulary;
mod watcher;
pub mod words;

pub use choice::{UnknownName, choose};
pub use context::{Context, Estimate, GRACE, Holding, STACK};
pub use error::{Error, ErrorKind, Need, Result};
pub use instruction_set::InstructionSet;
pub use message::{Mention, Message, Setting, Wording, given, neutral};
pub use method::Method;
pub use vocabulary::{Evidence, Goal, MAX_PILE, Outcome, Play};
pub use watcher::{Progress, Unwatched, Watcher};
