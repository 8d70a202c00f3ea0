//! Positions and moves, as plain data.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::erased::CustomPosition;

/// A position of some game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Position {
    /// The piles, then any state beside them.
    Piles(Vec<u64>),
    /// A string such as `++-+`.
    Text(String),
    /// A position of a game in code.
    Custom(CustomPosition),
}

impl Position {
    /// A position of a game in code, as the sum of one or more of that game's own.
    pub fn custom<P>(parts: impl IntoIterator<Item = P>) -> Self
    where
        P: Eq + Hash + Debug + Send + Sync + 'static,
    {
        Self::Custom(CustomPosition::new(parts.into_iter().collect()))
    }

    /// Its numbers. A position of another kind has none.
    pub fn piles(&self) -> &[u64] {
        match self {
            Self::Piles(piles) => piles,
            _ => &[],
        }
    }

    /// Its string. That of a position of another kind is empty.
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            _ => "",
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
