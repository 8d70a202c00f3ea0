//! The options of one form of move, as the whole-number points of a polyhedron.
//!
//! A template says how to go through its options. A [`Family`] only says which they are, so it is
//! the same for most ways to spell a move, and it can be cut, shifted and compared.

mod compare;
mod directions;
mod nest;
mod options;
mod pieces;
mod shift;

pub(crate) use options::Family;
pub(crate) use pieces::Cuts;
pub(crate) use shift::Shift;
