//! What a formula can ask of a cell that spells a partition or a graph.

/// A number or a list that a [`Resolver`](crate::Resolver) reads off a position's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    /// Something about a partition.
    OfPartition(PartitionFeature),
    /// Something about a graph.
    OfGraph(GraphFeature),
}

/// What a partition has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PartitionFeature {
    /// The lengths of its rows, descending.
    Parts,
    /// Their sum.
    Total,
    /// The lengths of its columns, descending.
    Conjugate,
    /// The row and the column of each cell.
    Cells,
    /// The length of each cell's hook.
    Hooks,
}

/// What a graph has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum GraphFeature {
    /// The number of its vertices.
    Vertices,
    /// The number of its edges.
    Edges,
    /// The degree of each vertex, descending.
    Degrees,
    /// The size that its family calls by this letter, as `grid:MxN` has `m` and `n`.
    Size(SizeLetter),
}

/// What a family of graphs calls one of its sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SizeLetter {
    /// The rows of a board.
    M,
    /// The columns of a board, or the main size of any other family.
    N,
    /// The step of a Petersen graph.
    K,
}

impl Feature {
    /// All that a partition has.
    pub const OF_PARTITIONS: [Self; 5] = [
        Self::OfPartition(PartitionFeature::Parts),
        Self::OfPartition(PartitionFeature::Total),
        Self::OfPartition(PartitionFeature::Conjugate),
        Self::OfPartition(PartitionFeature::Cells),
        Self::OfPartition(PartitionFeature::Hooks),
    ];

    /// All that a graph has, or may have.
    pub const OF_GRAPHS: [Self; 6] = [
        Self::OfGraph(GraphFeature::Vertices),
        Self::OfGraph(GraphFeature::Edges),
        Self::OfGraph(GraphFeature::Degrees),
        Self::OfGraph(GraphFeature::Size(SizeLetter::M)),
        Self::OfGraph(GraphFeature::Size(SizeLetter::N)),
        Self::OfGraph(GraphFeature::Size(SizeLetter::K)),
    ];

    /// What formulas call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::OfPartition(PartitionFeature::Parts) => "p",
            Self::OfPartition(PartitionFeature::Total) => "n",
            Self::OfPartition(PartitionFeature::Conjugate) => "conjugate",
            Self::OfPartition(PartitionFeature::Cells) => "cells",
            Self::OfPartition(PartitionFeature::Hooks) => "hooks",
            Self::OfGraph(GraphFeature::Vertices) => "vertices",
            Self::OfGraph(GraphFeature::Edges) => "edges",
            Self::OfGraph(GraphFeature::Degrees) => "degrees",
            Self::OfGraph(GraphFeature::Size(SizeLetter::M)) => "m",
            Self::OfGraph(GraphFeature::Size(SizeLetter::N)) => "n",
            Self::OfGraph(GraphFeature::Size(SizeLetter::K)) => "k",
        }
    }
}
