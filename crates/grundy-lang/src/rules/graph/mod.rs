//! Games on graphs, whose moves choose vertices and edges, and remove or mark some.
//!
//! Their statements are those of any move, and the same interpreter runs them. But they are checked
//! as they are read, in two ways. `sorts` makes sure that a move cannot tell how the vertices are
//! numbered, so that isomorphic graphs are the same game. `traits` finds how much of the graph a
//! move depends on, which decides how the game can be searched.

mod read;
mod run;
mod sight;
mod sorts;
mod traits;

pub(super) use read::read_move;
pub use run::GraphMove;
pub(super) use run::gathered;
pub use traits::{Dependence, GraphTraits, Reach};
