//! What a formula can ask of a position, beyond its cells.

/// What a [`Resolver`](crate::Resolver) works out from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    /// Something about a partition.
    OfPartition(PartitionFeature),
    /// Something about a graph.
    OfGraph(GraphFeature),
    /// Something about any position in misère play. It is asked of a list of cells.
    OfMisere(MisereFeature),
}

/// What a position has in misère play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MisereFeature {
    /// Its misère Grundy value.
    Value,
    /// Its genus, as a text.
    Genus,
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

    /// All that any position has, if its game is known.
    pub const OF_MISERE: [Self; 2] = [
        Self::OfMisere(MisereFeature::Value),
        Self::OfMisere(MisereFeature::Genus),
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
            Self::OfMisere(MisereFeature::Value) => "g_misere",
            Self::OfMisere(MisereFeature::Genus) => "genus",
        }
    }
}
