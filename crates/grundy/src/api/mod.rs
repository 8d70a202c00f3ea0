//! The library, with a module for each concept.
//!
//! The types that do work wrap those of the inner crates, so that those stay free to change. Plain
//! data is exported as it is, by `data`. `public-api.txt` lists all that is promised.
//!
//! A method of `Game` or `Table` lives in the module of what it returns.

pub mod chart;
mod checkpoint;
pub mod claim;
pub mod counts;
pub mod data;
pub mod error;
pub mod explanation;
pub mod files;
pub mod game;
pub mod learn;
pub mod one_call;
mod patterns;
pub mod period;
pub mod periodicity;
pub mod periods;
pub mod quotient;
pub mod ruleset;
pub mod settings;
pub mod solver;
pub mod space;
pub mod sweep;
pub mod table;
mod wording;
