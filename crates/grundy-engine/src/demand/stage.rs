//! One table of a game, with the code that is compiled for it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use grundy_core::pace::as_overhead;
use grundy_core::{Context, Result};

use super::code::Marker;
use crate::moves::Moves;
use crate::table::{Filled, Layout, Table, Width};

/// Compiling takes about as long as looking up this many options term by term, and so many more
/// for each template.
const OPTIONS_TO_COMPILE: u64 = 20_000;
const OPTIONS_PER_TEMPLATE: u64 = 5_000;
/// How many cells can be copied in one [step](Context::spend).
const COPIES_PER_STEP: u64 = 4;
/// Moves that pass counters among d piles reach about one part in d! of a box. With fewer piles
/// than this, a table that is still empty may well be filled later.
const FEWEST_SCATTERED_PILES: usize = 6;
/// A smaller table is copied in no time, however empty it is.
const FEWEST_SCATTERED_CELLS: usize = 1 << 20;
/// A position of a search takes about as much memory as this many cells.
const CELLS_PER_SEARCHED: usize = 256;

pub(super) struct Stage {
    /// A cell holds its value plus 1, or 0 while that is unknown.
    /// Threads that race for a cell write the same number, so no lock is needed.
    pub table: Arc<Table>,
    /// Cells hold less than this, which is a power of two.
    pub limit: usize,
    /// The options that have been looked up term by term.
    walked: AtomicU64,
    /// None if machine code cannot be made.
    marker: OnceLock<Option<Marker>>,
}

impl Stage {
    pub fn new(layout: Layout, limit: usize) -> Self {
        let high = layout.high.clone();
        let ascending = layout.ascending.len();
        let width = Width::for_numbers_below(limit as u64);
        Self {
            table: Arc::new(Table::new(layout, high, ascending, width, Filled::OnDemand)),
            limit,
            walked: AtomicU64::new(0),
            marker: OnceLock::new(),
        }
    }

    /// Takes over the values of a table that is no larger.
    pub fn inherit(&self, smaller: &Self, context: &Context) -> Result<()> {
        let (old, new) = (&smaller.table, &self.table);
        let mut row = vec![0; old.high.len()];
        let last = row.len() - 1;
        loop {
            let length = (old.high[last] - row[last] + 1) as usize;
            context.spend(1 + length as u64 / COPIES_PER_STEP)?;
            let (from, to) = (old.layout.index(&row), new.layout.index(&row));
            for step in 0..length {
                // Memory that is never written to costs nothing.
                if let known @ 1.. = old.cells.get(from + step) {
                    new.cells.set(to + step, known);
                }
            }
            if !old.layout.next_stretch(&mut row) {
                return Ok(());
            }
        }
    }

    /// Whether it has many piles, and so few values that a search would hold them better.
    pub fn is_scattered(&self) -> bool {
        let length = self.table.layout.length;
        if self.table.high.len() < FEWEST_SCATTERED_PILES || length < FEWEST_SCATTERED_CELLS {
            return false;
        }
        let mut known = (0..length).filter(|&index| self.table.cells.get(index) != 0);
        known.nth(length / CELLS_PER_SEARCHED).is_none()
    }

    /// Its machine code, if it has been made.
    #[inline]
    pub fn marker(&self) -> Option<&Marker> {
        self.marker.get()?.as_ref()
    }

    /// Counts options that were looked up term by term, and compiles the moves once that pays.
    pub fn count_walk(&self, options: u64, moves: &Moves, context: &Context) -> Result<()> {
        let due = OPTIONS_TO_COMPILE + OPTIONS_PER_TEMPLATE * moves.program.templates.len() as u64;
        let before = self.walked.fetch_add(options, Relaxed);
        if before < due && due <= before + options {
            self.compile(moves, context)
                .inspect_err(|_| self.walked.store(0, Relaxed))?;
        }
        Ok(())
    }

    pub fn compile(&self, moves: &Moves, context: &Context) -> Result<()> {
        if moves.is_too_vast_to_compile() {
            return Ok(());
        }
        let marker = as_overhead(|| Marker::new(moves, &self.table, self.limit, context))?;
        self.marker.get_or_init(|| marker.ok());
        Ok(())
    }
}
