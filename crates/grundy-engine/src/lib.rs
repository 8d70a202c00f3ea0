//! Fast methods for the moves of a rule file, found from the rules alone.
//!
//! This crate is internal to `grundy` and changes without notice. It touches no file and no
//! terminal. `docs/methods/rule-files.md` has the arguments behind it.
//!
//! It takes a game's [`Moves`], and offers three ways to solve it:
//!
//! | way | for | needs |
//! |---|---|---|
//! | [`sweep`] | a whole space, with running sets and in machine code | an order in which options come first |
//! | [`sparse`] | the positions of small value, at a cost that follows their number | the same, and moves along lines |
//! | [`demand`] | any position, and whatever it leads to | only memory |
//!
//! Below them, `algebra` reasons about terms, `family` about the options of a move, and `region`
//! about the order of the positions. `machine` turns terms and loops into machine code.

#![warn(missing_docs)]

mod algebra;
pub mod demand;
mod domain;
mod family;
mod machine;
mod moves;
mod region;
mod setback;
mod space;
pub mod sparse;
pub mod sweep;
mod table;

pub use domain::DomainBounds;
pub use moves::Moves;
pub use setback::{Halt, Obstacle, Planned};
pub use space::Space;
pub use table::Table;
