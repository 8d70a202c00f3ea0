//! The functions of the language: their names, their values and their costs.

mod apply;
mod builtin;
mod cost;
mod on_graphs;
mod range;

pub use builtin::Builtin;
pub(crate) use builtin::{FUNCTIONS, Function, GRAPH_FUNCTIONS};
pub use on_graphs::GraphFunction;
pub(crate) use on_graphs::{edge, gather_vertices, vertex};
pub(crate) use range::{Range, index_place};
