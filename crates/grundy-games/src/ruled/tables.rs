//! The dense tables of one game, enlarged as positions call for it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use grundy_core::dense::Dense;
use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Play, Result};
use itertools::Itertools;

/// The memory limit that one cell calls for. A cell has 4 bytes, but a table
/// must leave room for a larger one and for a search.
const MEMORY_PER_CELL: f64 = 16.0;

enum Slot {
    Table(Arc<Dense>),
    /// A table did not fit, or could not follow the moves. None is tried again.
    GivenUp,
}

pub(super) struct Tables {
    play: Play,
    /// By the number of cells in a position.
    slots: Mutex<HashMap<usize, Slot>>,
}

impl Tables {
    pub fn new(play: Play) -> Self {
        Self {
            play,
            slots: Mutex::default(),
        }
    }

    fn slots(&self) -> MutexGuard<'_, HashMap<usize, Slot>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The memory limit under which a table up to `corner` fits.
    pub fn memory(corner: &[u64], symmetry: Symmetry) -> f64 {
        memory_for(&sides_for(corner, &[], symmetry))
    }

    /// A table that holds `corner`, if one is possible.
    pub fn holding(
        &self,
        corner: &[u64],
        symmetry: Symmetry,
        context: &Context,
    ) -> Result<Option<Arc<Dense>>> {
        let mut slots = self.slots();
        let smaller = match slots.get(&corner.len()) {
            Some(Slot::GivenUp) => return Ok(None),
            Some(Slot::Table(table)) if holds(table, corner) => return Ok(Some(table.clone())),
            Some(Slot::Table(table)) => Some(table.clone()),
            None => None,
        };
        let old_sides = smaller.as_ref().map_or(&[][..], |table| table.sides());
        let sides = sides_for(corner, old_sides, symmetry);
        if memory_for(&sides) > context.memory as f64 {
            slots.insert(corner.len(), Slot::GivenUp);
            return Ok(None);
        }
        let table = Arc::new(Dense::new(sides, symmetry, self.play));
        slots.insert(corner.len(), Slot::Table(table.clone()));
        if let Some(smaller) = smaller {
            table.inherit(&smaller, context)?;
        }
        Ok(Some(table))
    }

    /// From now on, positions of this many cells get no table.
    pub fn give_up(&self, cells: usize) {
        self.slots().insert(cells, Slot::GivenUp);
    }
}

fn holds(table: &Dense, corner: &[u64]) -> bool {
    table
        .sides()
        .iter()
        .zip(corner)
        .all(|(side, cell)| cell < side)
}

/// The sides of a table that holds `corner`, and all that a table with `old_sides` did.
fn sides_for(corner: &[u64], old_sides: &[u64], symmetry: Symmetry) -> Vec<u64> {
    let side = |(place, &cell): (usize, &u64)| match old_sides.get(place) {
        None => cell.saturating_add(1),
        Some(&old) if cell < old => old,
        // A table that was too small once is likely to be again, so it gets room to spare.
        Some(_) => cell.saturating_add(1 + cell / corner.len() as u64),
    };
    let mut sides = corner.iter().enumerate().map(side).collect_vec();
    // Piles that can be exchanged need sides of one length.
    let exchangeable = &mut sides[..symmetry.piles()];
    let longest = exchangeable.iter().copied().max().unwrap_or(0);
    exchangeable.fill(longest);
    sides
}

fn memory_for(sides: &[u64]) -> f64 {
    sides.iter().map(|&side| side as f64).product::<f64>() * MEMORY_PER_CELL
}
