//! What a sweep is for.

use grundy_core::Goal;

use crate::space::Space;

/// What is wanted of a sweep.
#[derive(Clone, Debug)]
pub struct Request {
    /// The positions.
    pub space: Space,
    /// For outcomes, any value but 0 is a win.
    pub goal: Goal,
    /// Which values must stay in the table.
    pub keep: Keep,
    /// Whether the positions of each value are to be counted.
    pub counts: bool,
    /// How it weighs its choices.
    pub tuning: Tuning,
}

impl Request {
    /// It keeps all values, and does not count them.
    pub fn new(space: Space, goal: Goal) -> Self {
        Self {
            space,
            goal,
            keep: Keep::All,
            counts: false,
            tuning: Tuning::Quick,
        }
    }
}

/// Which values must stay in the table, beside those that moves can still reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Every one.
    All,
    /// Those of this many of the latest slices. A *slice* has one value of the first cell.
    Slices(u64),
}

/// How a plan weighs its choices. Any gives the same values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tuning {
    /// For speed.
    Quick,
    /// It uses running sets, rings, tiles and threads wherever it can, and begins with cells that
    /// are too narrow. So tests reach all of these on small spaces. A table that is filled on
    /// demand is compiled at once.
    Eager,
}
