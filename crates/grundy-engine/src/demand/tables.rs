//! The table of a game, replaced by a larger one whenever a position calls for that.

use std::cell::Cell;
use std::sync::{Arc, PoisonError, RwLock};

use grundy_core::Context;
use grundy_core::pace::Lookout;
use grundy_core::symmetry::Symmetry;

use super::attempt::Stuck;
use super::fill::{Filling, Scratch};
use super::stage::Stage;
use crate::moves::Moves;
use crate::setback::{Halt, Obstacle, Planned};
use crate::space::Space;
use crate::sweep::Tuning;
use crate::table::{Layout, Table, Width};

/// A table may take one part in this many of the memory limit. The rest is for the table that it
/// replaces, for the stack, and for a search.
const MEMORY_PARTS: f64 = 3.0;
/// What the cells of the first table hold less than, and of the next ones.
const LIMITS: [usize; 6] = [1 << 8, 1 << 16, 1 << 20, 1 << 24, 1 << 28, 1 << 32];
/// Sorting the piles of an option takes code for each pair.
const MOST_ASCENDING: usize = 16;

/// Values the positions of one game, and remembers them. Threads may share it.
pub struct OnDemand {
    moves: Arc<Moves>,
    tuning: Tuning,
    stage: RwLock<Option<Arc<Stage>>>,
}

impl OnDemand {
    /// It has no table yet. With eager tuning, each table gets its machine code at once.
    pub fn new(moves: &Arc<Moves>, tuning: Tuning) -> Planned<Self> {
        moves.admit_sums()?;
        if moves.blocking.is_some() {
            return Err(Obstacle::RepeatedOptions);
        }
        if moves.ascending() > MOST_ASCENDING {
            return Err(Obstacle::TooLarge);
        }
        Ok(Self {
            moves: moves.clone(),
            tuning,
            stage: RwLock::default(),
        })
    }

    /// The least memory limit under which it can have a table up to `corner`.
    pub fn memory(&self, corner: &[i64]) -> f64 {
        let cells = self
            .layout(corner.to_vec())
            .map_or_else(|cells| cells, |layout| layout.length as f64);
        MEMORY_PARTS * cells
    }

    fn stage(&self) -> Option<Arc<Stage>> {
        self.stage
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    /// The values so far, once it has been asked for any.
    pub fn table(&self) -> Option<Arc<Table>> {
        self.stage().map(|stage| stage.table.clone())
    }

    /// The value of a position whose unordered piles ascend, if it has been found.
    pub fn known(&self, position: &[i64]) -> Option<u64> {
        let stage = self.stage.read().unwrap_or_else(PoisonError::into_inner);
        stage
            .as_ref()
            .filter(|stage| stage.table.has(position))?
            .table
            .value(position)
    }

    /// Makes room for all positions up to `corner`, whose unordered piles ascend.
    pub fn expect(&self, corner: &[i64], context: &Context) -> Result<(), Halt> {
        self.holding(corner, LIMITS[0], context).map(drop)
    }

    /// Finds the value of each of `positions`, which are laid end to end. Their unordered piles
    /// ascend. It gives the xor of the values.
    pub fn values(
        &self,
        positions: &[i64],
        lookout: &mut Lookout,
        context: &Context,
    ) -> Result<u64, Halt> {
        thread_local!(static SCRATCH: Cell<Option<Box<Scratch>>> = Cell::default());
        // It is taken out and not borrowed, since a lookout solves other positions on this thread.
        let mut scratch = SCRATCH.take().unwrap_or_default();
        let sum = self.values_with(positions, &mut scratch, lookout, context);
        SCRATCH.set(Some(scratch));
        sum
    }

    fn values_with(
        &self,
        positions: &[i64],
        scratch: &mut Scratch,
        lookout: &mut Lookout,
        context: &Context,
    ) -> Result<u64, Halt> {
        let mut latest = self.stage();
        let mut sum = 0;
        for position in positions.chunks(self.moves.width()) {
            sum ^= loop {
                let stage = match latest.take().filter(|stage| stage.table.has(position)) {
                    Some(stage) => stage,
                    None => self.holding(position, LIMITS[0], context)?,
                };
                let mut filling = Filling {
                    stage: &stage,
                    moves: &self.moves,
                    scratch,
                    context,
                };
                latest = Some(match filling.value(position, lookout) {
                    Ok(value) => {
                        latest = Some(stage);
                        break value;
                    }
                    Err(Stuck::Outside(_)) if stage.is_scattered() => {
                        return Err(Obstacle::Scattered.into());
                    }
                    Err(Stuck::Outside(option)) => self.holding(&option, stage.limit, context)?,
                    Err(Stuck::Crowded) => {
                        let wider = LIMITS.into_iter().find(|&limit| limit > stage.limit);
                        let limit = wider.ok_or_else(|| Halt::irregular(position))?;
                        self.holding(position, limit, context)?
                    }
                    Err(Stuck::Halted(halt)) => return Err(halt),
                });
            };
        }
        Ok(sum)
    }

    /// A table that has `position` and all that the present one has, with cells up to `limit`.
    fn holding(
        &self,
        position: &[i64],
        mut limit: usize,
        context: &Context,
    ) -> Result<Arc<Stage>, Halt> {
        let mut present = self.stage.write().unwrap_or_else(PoisonError::into_inner);
        let mut high = position.to_vec();
        if let Some(stage) = &*present {
            if stage.table.has(position) && stage.limit >= limit {
                return Ok(stage.clone());
            }
            limit = limit.max(stage.limit);
            high = stage.table.grown_to(position);
        }
        let cell_bytes = Width::for_numbers_below(limit as u64).bytes() as f64;
        let memory = |cells: f64| MEMORY_PARTS * cell_bytes * cells;
        let layout = self
            .layout(high)
            .map_err(|cells| Obstacle::Memory(memory(cells)))?;
        let needed = memory(layout.length as f64);
        if needed > context.memory as f64 {
            return Err(Obstacle::Memory(needed).into());
        }
        let stage = Arc::new(Stage::new(layout, limit));
        if let Some(smaller) = &*present {
            stage.inherit(smaller, context)?;
        }
        if self.tuning == Tuning::Eager {
            stage.compile(&self.moves, context)?;
        }
        *present = Some(stage.clone());
        Ok(stage)
    }

    fn layout(&self, high: Vec<i64>) -> Result<Layout, f64> {
        let Space {
            mut high,
            ascending,
            ..
        } = self.moves.below(high);
        if let Symmetry::Cyclic(piles) = self.moves.symmetry() {
            let longest = high[..piles].iter().copied().max().unwrap_or(0);
            high[..piles].fill(longest);
        }
        Layout::new(high, 0..ascending)
    }
}
