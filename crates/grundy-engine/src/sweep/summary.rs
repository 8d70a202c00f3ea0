//! A plan, as it is told to the user.

use super::plan::Plan;
use crate::region::Axis;

/// How some options of one move are visited.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    /// The line of the move in its file.
    pub line: usize,
    /// What is done with them.
    pub visit: Visit,
}

/// What a sweep does with some options.
#[derive(Clone, Debug, PartialEq)]
pub enum Visit {
    /// Each is looked up. Their loops take about this many turns for one position.
    Listed(f64),
    /// Their values are kept along lines with this step of the cells.
    RunningSet(Vec<i64>),
    /// The same, but options also leave.
    Window(Vec<i64>),
}

impl Plan {
    /// How the options of each move are visited, in the order of the file.
    pub fn ways(&self) -> Vec<Way> {
        let mut ways = Vec::new();
        for &place in &self.method.options.sets {
            let set = &self.method.sets[place];
            let kind = if set.is_window() {
                Visit::Window
            } else {
                Visit::RunningSet
            };
            ways.push(Way {
                line: set.whole.template.line,
                visit: kind(set.step.clone()),
            });
        }
        ways.extend(self.method.options.listings.iter().map(|listing| Way {
            line: listing.template.line,
            visit: Visit::Listed(listing.turns),
        }));
        ways.sort_by_key(|way| way.line);
        ways
    }

    /// Whether it goes by the sum of the piles, and not in the order of a table.
    pub fn goes_by_sum(&self) -> bool {
        self.task
            .region
            .axes
            .iter()
            .any(|axis| matches!(axis, Axis::Sum(_)))
    }

    /// How many slices its table has room for, unless it keeps all.
    pub fn ring(&self) -> Option<u64> {
        self.ring.map(|slices| slices as u64)
    }

    /// The bytes of one cell, unless that turns out too narrow.
    pub fn cell_bytes(&self) -> u64 {
        self.record.cell_width().bytes() as u64
    }

    /// The threads that it can use.
    pub fn threads(&self) -> usize {
        self.tiling.threads
    }
}
