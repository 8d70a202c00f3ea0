//! Positions and moves, as plain data.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;

use grundy_graphs::GraphPosition;
use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::erased::CustomPosition;

/// A position of some game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Position {
    /// The piles, then any state beside them. Or the rows of a partition.
    Piles(Vec<u64>),
    /// A string such as `++-+`.
    Text(String),
    /// A position of a game in code.
    Custom(CustomPosition),
    /// A graph or a board.
    Graph(GraphPosition),
}

impl Position {
    /// One of the own positions of a game in code.
    pub fn custom<P>(position: P) -> Self
    where
        P: Eq + Hash + Debug + Send + Sync + 'static,
    {
        Self::custom_sum([position])
    }

    /// The sum of some positions of a game in code. A move changes just one of them.
    pub fn custom_sum<P>(parts: impl IntoIterator<Item = P>) -> Self
    where
        P: Eq + Hash + Debug + Send + Sync + 'static,
    {
        Self::Custom(CustomPosition::new(parts.into_iter().collect()))
    }

    /// Its piles and then its state, if it is a position of piles.
    pub fn piles(&self) -> Option<&[u64]> {
        match self {
            Self::Piles(piles) => Some(piles),
            _ => None,
        }
    }

    /// Its string, if it is one.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The numbers of a position that a game on piles has admitted.
    pub(crate) fn cells(&self) -> &[u64] {
        self.piles().expect("the game has admitted it as piles")
    }

    /// The string of a position that a game on strings has admitted.
    pub(crate) fn string(&self) -> &str {
        self.text().expect("the game has admitted it as a string")
    }

    /// The graph of a position that a game on graphs has admitted.
    pub(crate) fn graph(&self) -> &GraphPosition {
        match self {
            Self::Graph(graph) => graph,
            _ => unreachable!("the game has admitted it as a graph"),
        }
    }

    /// About how much memory it holds beside itself. That of a game in code is not known.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Piles(piles) => size_of_val(piles.as_slice()),
            Self::Text(text) => text.len(),
            Self::Custom(_) => 0,
            Self::Graph(graph) => graph.bytes(),
        }
    }
}

impl From<Vec<u64>> for Position {
    fn from(piles: Vec<u64>) -> Self {
        Self::Piles(piles)
    }
}

impl From<&[u64]> for Position {
    fn from(piles: &[u64]) -> Self {
        Self::Piles(piles.to_vec())
    }
}

impl<const PILES: usize> From<[u64; PILES]> for Position {
    fn from(piles: [u64; PILES]) -> Self {
        Self::Piles(piles.to_vec())
    }
}

/// Piles as `1 3 3`, and a string as `[++-]`, which a spreadsheet keeps as text.
impl Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Piles(piles) if piles.is_empty() => out.write_str("[]"),
            Self::Piles(piles) => write!(out, "{}", piles.iter().format(" ")),
            Self::Text(text) => write!(out, "[{text}]"),
            Self::Custom(parts) => write!(out, "{parts}"),
            Self::Graph(graph) => write!(out, "{graph}"),
        }
    }
}

/// Piles as an array of numbers, and anything else as a string.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Piles(piles) => piles.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Custom(parts) => serializer.collect_str(parts),
            Self::Graph(graph) => serializer.collect_str(graph),
        }
    }
}

/// A move, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The position after it.
    pub to: Position,
    /// The move in words.
    pub description: String,
}

/// For the other crates of `grundy`.
#[doc(hidden)]
impl Move {
    pub fn new(to: Position, description: String) -> Self {
        Self { to, description }
    }
}
