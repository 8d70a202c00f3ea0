//! The kinds of position. Each implements [`Shape`](crate::Shape) and [`Space`](crate::Space).

mod by_total;
mod graphs;
mod grid;
mod partition_shape;
mod partitions;
mod piles;
mod sifted;
mod sizes;
mod strings;

pub(crate) use by_total::ByTotal;
pub use by_total::PARTITION;
pub use graphs::GRAPH;
pub(crate) use graphs::{GraphShape, Graphs, HardRows, graph_in};
pub(crate) use grid::{Grid, numbers_of, signed, unsigned};
pub(crate) use partition_shape::{PartitionShape, rows_of};
pub use piles::{PileCount, PileShape};
pub(crate) use sifted::{Sifted, grid_around};
pub(crate) use sizes::rows_in;
pub(crate) use strings::{COLUMN as STRING, StringShape, Strings};
