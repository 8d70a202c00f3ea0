//! The library, with a module for each concept.
//!
//! Its types wrap those of the inner crates, so that those stay free to change. A method of `Game`
//! or `Table` lives in the module of what it returns.

pub mod chart;
mod checkpoint;
pub mod claim;
pub mod counts;
pub mod error;
pub mod files;
pub mod game;
pub mod one_call;
mod patterns;
pub mod period;
pub mod ruleset;
pub mod settings;
pub mod solver;
pub mod space;
pub mod sweep;
pub mod table;
mod wording;
