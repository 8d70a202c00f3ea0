//! The search for games that fall apart into sums.
//!
//! It does not value every option. It asks whether a component has the value k, which one option
//! of value k is enough to deny (Lemoine and Viennot, *Nimbers are inevitable*, 2012). What such
//! questions rule out is kept as a set of [candidates](candidates).

mod arena;
mod cache;
mod candidates;
mod memo;
mod options;
mod searcher;
mod sketch;
mod team;

pub(crate) use arena::{Arena, Portion};
pub(crate) use candidates::Candidates;
pub(crate) use options::{Options, Piece};
pub(crate) use searcher::Task;
pub(crate) use sketch::{Sketch, spell_sum};
pub(crate) use team::Shared;
