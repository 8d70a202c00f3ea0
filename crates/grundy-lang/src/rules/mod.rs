//! Rule files. `docs/rules.md` describes the language.
//!
//! [`RuleFile::parse`] reads one. [`RuleFile::for_each_move`] interprets its moves, and defines
//! what they mean. [`RuleFile::compile`] turns the moves, for one number of piles, into a
//! [`Program`] of [`Template`]s, which are fast to run and can be reasoned about.

mod board;
mod compile;
mod description;
mod file;
mod graph;
mod lines;
mod loops;
mod parameters;
mod partitions;
mod program;
mod read;
mod read_move;
mod run;
mod statement;
mod strings;
mod template;
mod tile;
mod walk;

pub use board::{Board, Order, StateCell};
pub use description::Description;
pub use file::RuleFile;
pub use graph::{Dependence, GraphMove, GraphTraits, Reach};
pub use partitions::PartitionProgram;
pub use program::Program;
pub use template::{Step, Template};
pub use tile::Tile;
pub use walk::{Coverage, MOST_TURNS, VisitOption, Walker, too_many_turns};
