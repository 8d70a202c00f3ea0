//! A table that is filled on demand.
//!
//! No order is assumed, since a move need not shrink anything. A position that meets options
//! without a value puts them on a stack, and is tried again after them. So only the positions that
//! can be reached get a value.
//!
//! The moves are first run term by term. Once that has taken as long as compiling them would, they
//! are turned into machine code.

mod attempt;
mod code;
mod fill;
mod stage;
mod tables;

pub use tables::OnDemand;
