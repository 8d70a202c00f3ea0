//! Graphs and boards, and the search for games on them.
//!
//! A [`GraphPosition`] is read from any of the ways to write one. [`moves`] lists what a rule file
//! allows on it, and a [`Solver`] finds its value. `docs/methods/graphs.md` explains how.
//!
//! Nothing here touches a file or a terminal. This crate is internal to `grundy` and changes
//! without notice.
//!
//! ```
//! use std::sync::Arc;
//! use grundy_core::{Context, Play};
//! use grundy_graphs::{GraphPosition, Solver};
//! use grundy_lang::rules::RuleFile;
//!
//! let context = Context::default();
//! let cram = RuleFile::parse("board\nmove place XX", "cram.game", &[], &context)?;
//! let solver = Solver::new(Arc::new(cram), Play::Normal, &context);
//! assert_eq!(solver.value(&GraphPosition::parse("grid:3x6")?)?, 4);
//! # Ok::<(), grundy_core::Error>(())
//! ```

#![warn(missing_docs)]

mod arenas;
mod board;
mod graph;
mod list;
mod notation;
mod position;
mod rules;
mod search;
mod solver;

pub use list::GraphList;
pub use notation::{FamilyRange, is_notation};
pub use position::GraphPosition;
pub use rules::{admit, moves};
pub use solver::Solver;
