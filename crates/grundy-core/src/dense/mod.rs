//! A table with a cell for every position in a box, filled on demand.
//!
//! For a game on a few piles, an array is far quicker than the memo of the
//! [general solver](crate::search). A position's index is linear in its piles. So when the
//! options come as [lattices](crate::lattice), they lie on evenly spaced *lines* of the
//! array, and valuing a position is a few strided loops that mark the values they meet.
//!
//! No order of filling is assumed, since a move need not shrink anything. A position that
//! meets an option without a value puts such options on a stack and is tried again after
//! them. So only the positions that can be reached get a value.
//!
//! A value is stored for all [images](crate::symmetry) of its position at once, so an
//! option never has to be sorted to be looked up.
//!
//! The table only handles the common case. For anything else it is [`Stuck`], and its
//! caller builds a larger table or turns to the general solver.

mod fill;
mod layout;
mod seen;
mod table;

pub use fill::{Scratch, Stuck};
pub use table::Dense;
