//! What the positions of a rule file's game are made of.

use std::ops::RangeInclusive;

use super::graph::GraphTraits;
use super::tile::Tile;
use crate::column::Alphabet;

/// The least and the greatest value of a cell that has no bounds of its own.
const UNBOUNDED: (i64, i64) = (0, i64::MAX);

/// Which rearrangements of the piles a rule file declares to change nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// None.
    Ordered,
    /// All.
    Unordered,
    /// The turns of a ring.
    Cyclic,
}

/// A number of a position that is not a pile, such as whether a pass is left.
#[derive(Clone, Debug)]
pub struct StateCell {
    /// Its name in moves, tables and claims.
    pub name: String,
    /// The values that it can have, if the file says.
    pub bounds: Option<RangeInclusive<u64>>,
}

impl StateCell {
    /// Whether it can have this value.
    pub fn allows(&self, value: u64) -> bool {
        self.bounds
            .as_ref()
            .is_none_or(|bounds| bounds.contains(&value))
    }
}

/// The least and the greatest value of each of `cells` cells, the last of which are `state`.
pub(super) fn cell_bounds(cells: usize, state: &[StateCell]) -> Vec<(i64, i64)> {
    let mut all = vec![UNBOUNDED; cells - state.len()];
    for cell in state {
        all.push(match &cell.bounds {
            Some(bounds) => (*bounds.start() as i64, *bounds.end() as i64),
            None => UNBOUNDED,
        });
    }
    all
}

/// What a position is made of.
#[derive(Clone, Debug)]
pub enum Board {
    /// Piles, and then any state. Together these are the position's cells.
    Piles {
        /// The number of piles, unless the game takes any number.
        count: Option<usize>,
        /// The declared symmetry.
        order: Order,
        /// The numbers beside the piles.
        state: Vec<StateCell>,
    },
    /// A string of characters.
    Strings {
        /// The characters.
        alphabet: Alphabet,
        /// Whether its end is joined to its start.
        ring: bool,
        /// The moves, each of which replaces its first text by its second.
        rewrites: Vec<(String, String)>,
    },
    /// A partition. Its cells are the lengths of its rows, descending.
    Partition,
    /// A graph, some of whose vertices may be marked.
    Graph(GraphTraits),
    /// A board of square cells.
    Squares {
        /// The moves, each of which places one of these.
        tiles: Vec<Tile>,
    },
}
