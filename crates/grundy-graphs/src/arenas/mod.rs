//! The ways to hold a position for the search, from the most particular to the most general.

mod cells;
mod dominoes;
mod interpreted;
mod kayles;
mod misere;
mod packing;
mod start;

pub(crate) use dominoes::Dominoes;
pub(crate) use interpreted::Interpreted;
pub(crate) use kayles::{Kayles, Variant};
pub(crate) use misere::Misere;
pub(crate) use packing::{Packing, Placement};
pub(crate) use start::Start;
