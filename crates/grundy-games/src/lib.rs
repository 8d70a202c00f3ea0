//! Games by name, their positions and spaces, and the choice of a solver.
//!
//! Two lists meet in a [`Game`]. A *kind of position* (in `kinds`) says how
//! positions are written and which spaces of them there are. A *ruleset* (in
//! `built_in`, `ruled`, `on_partitions`, `on_graphs` and `custom`) says what the moves are, and may bring
//! solvers that beat a plain search.
//!
//! Nothing here touches a file or a terminal. This crate is internal to
//! `grundy` and changes without notice.

#![warn(missing_docs)]

mod analysis;
mod approach;
mod bounds;
mod built_in;
pub mod catalogue;
pub mod custom;
mod erased;
mod game;
mod heap_sums;
mod kinds;
mod names;
mod nature;
mod on_graphs;
mod on_partitions;
mod outcomes_only;
pub mod period;
mod plain;
mod position;
pub mod quotient;
mod rehearsal;
mod resolver;
mod rule_source;
mod ruled;
mod ruleset;
mod shape;
mod solver;
pub mod space;
pub mod spelling;

pub use analysis::{Analysis, Assessment, Detail, ValuedMove, analyse, assess};
pub use approach::{Approach, Technique};
pub use bounds::{Bounds, ColumnRange, Span};
pub use erased::CustomPosition;
pub use game::{Game, OwnNames};
pub use grundy_graphs::{GraphPosition, is_notation as names_a_graph};
pub use kinds::{GRAPH, PARTITION, PileCount, PileShape};
pub use names::{base_of_code, in_misere_play, rule_file_in};
pub use nature::NatureSolver;
pub use outcomes_only::WHY_NO_VALUES;
pub use position::{Move, Position};
pub use resolver::{OwnGame, resolver};
pub use rule_source::{NoRuleFiles, RuleSource};
pub use shape::Shape;
pub use solver::{Counter, Lister, Solver, Tally, ThinSet, Valuer};
pub use space::Space;
