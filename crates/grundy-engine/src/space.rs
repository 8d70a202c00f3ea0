//! The positions that are asked for.

use crate::algebra::{Conditions, Extent, Linear};

/// The rows whose every cell is within its own bounds, and whose first few ascend.
/// Of these, only those in the game's domain are positions.
#[derive(Clone, Debug)]
pub struct Space {
    /// The least number in each cell.
    pub low: Vec<i64>,
    /// The greatest number in each cell.
    pub high: Vec<i64>,
    /// This many leading cells ascend. Their bounds ascend too.
    pub ascending: usize,
}

impl Space {
    /// Whether it has this row.
    pub fn has(&self, row: &[i64]) -> bool {
        let mut cells = row.iter().zip(self.low.iter().zip(&self.high));
        cells.all(|(cell, (low, high))| (low..=high).contains(&cell))
            && row[..self.ascending].is_sorted()
    }

    /// About how many rows it has.
    pub fn size(&self) -> f64 {
        let mut size = 1.0;
        let mut alike = 0.0;
        for (cell, (low, high)) in self.low.iter().zip(&self.high).enumerate() {
            // The ascending piles that share their bound are a multiset.
            let is_alike = (1..self.ascending).contains(&cell) && self.high[cell - 1] == *high;
            alike = if is_alike { alike + 1.0 } else { 1.0 };
            size *= ((high - low) as f64 + alike) / alike;
        }
        size
    }

    /// That of each cell.
    pub(crate) fn extents(&self) -> Vec<Extent> {
        let ends = self.low.iter().zip(&self.high);
        ends.map(|(&low, &high)| Extent::new(low, high)).collect()
    }

    pub(crate) fn conditions(&self) -> Conditions {
        let mut conditions = Conditions::default();
        for (cell, (&low, &high)) in self.low.iter().zip(&self.high).enumerate() {
            let own = Linear::variable(cell);
            let follows = (1..self.ascending).contains(&cell);
            if follows {
                conditions.constrain(&(&own - &Linear::variable(cell - 1)));
            }
            if !follows || low > self.low[cell - 1] {
                conditions.constrain(&(&own + -low));
            }
            if high < i64::MAX {
                conditions.constrain(&(&-&own + high));
            }
        }
        conditions
    }
}
