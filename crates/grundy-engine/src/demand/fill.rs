//! Valuing a position of the table, and first whatever lies below it.

use grundy_core::pace::Lookout;
use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, cycle};
use grundy_lang::rules::{Coverage, Walker};
use itertools::Itertools;

use super::attempt::{MOST_QUEUED, Seen, Stuck};
use super::stage::Stage;
use crate::machine::Workspace;
use crate::moves::Moves;
use crate::setback::Halt;

/// The bytes of the memory limit that allow one pending position.
const BYTES_PER_PENDING: u64 = 64;

/// One thread's working space, kept from position to position to spare allocations.
#[derive(Default)]
pub(super) struct Scratch {
    walker: Walker,
    workspace: Workspace,
    /// The cells of the position that is being tried.
    position: Vec<i64>,
    /// The cells of an option, as the table has them.
    option: Vec<i64>,
    seen: Seen,
    /// The indices of the positions to value, the next one last.
    pending: Vec<usize>,
    /// The places in `pending` of the positions that wait for an option.
    /// Each has a move to the next, so a repeat among them is a cycle.
    path: Vec<usize>,
}

/// The work for one position that was asked for.
pub(super) struct Filling<'a> {
    pub stage: &'a Stage,
    pub moves: &'a Moves,
    pub scratch: &'a mut Scratch,
    pub context: &'a Context,
}

impl Filling<'_> {
    /// The value of a position that the table has.
    pub fn value(&mut self, root: &[i64], lookout: &mut Lookout) -> Result<u64, Stuck> {
        let table = &*self.stage.table;
        let root_index = table.layout.index(root);
        self.scratch.path.clear();
        self.scratch.pending.clear();
        self.scratch.pending.push(root_index);
        self.scratch.position.resize(root.len(), 0);
        while let Some(&index) = self.scratch.pending.last() {
            let place = self.scratch.pending.len() - 1;
            // It is on top again, so it no longer waits for any option.
            self.scratch.path.pop_if(|waiting| *waiting == place);
            if table.value_at(index).is_some() {
                self.scratch.pending.pop();
                continue;
            }
            lookout.check()?;
            self.context.spend(1)?;
            match place {
                0 => self.scratch.position.copy_from_slice(root),
                _ => table.layout.read_row(index, &mut self.scratch.position),
            }
            self.mark_options()?;
            if self.scratch.pending.len() == place + 1 {
                self.store(index)?;
            } else {
                self.wait(place)?;
            }
        }
        Ok(table.value_at(root_index).unwrap_or_default())
    }

    /// Marks the values of the present position's options, and queues those that have none.
    fn mark_options(&mut self) -> Result<(), Stuck> {
        let Scratch {
            position,
            seen,
            pending,
            workspace,
            ..
        } = self.scratch;
        seen.clear(self.stage.limit);
        if let Some(marker) = self.stage.marker()
            && marker.mark(position, seen, pending, workspace, self.context)?
        {
            return Ok(());
        }
        // If the machine code has met something irregular, this finds out what.
        self.walk_options()
    }

    fn walk_options(&mut self) -> Result<(), Stuck> {
        let Scratch {
            walker,
            position,
            option,
            seen,
            pending,
            ..
        } = self.scratch;
        let table = &*self.stage.table;
        let most_pending = pending.len() + MOST_QUEUED;
        let mut outside = None;
        let mut options = self.moves.program.templates.len() as u64;
        let mut mark = |cells: &[i64]| {
            options += 1;
            let mut sum = 0;
            for part in cells.chunks(position.len()) {
                part.clone_into(option);
                option[..table.ascending].sort_unstable();
                if !table.has(option) {
                    outside = Some(option.clone());
                    return None;
                }
                let index = table.layout.index(option);
                match table.value_at(index) {
                    Some(value) => sum ^= value,
                    None if pending.len() < most_pending => pending.push(index),
                    None => {}
                }
            }
            seen.slots[sum as usize] = seen.stamp;
            Some(())
        };
        let coverage = walker.options(&self.moves.program, position, self.context, &mut mark)?;
        self.stage.count_walk(options, self.moves, self.context)?;
        match (coverage, outside) {
            (Coverage::Whole, _) => Ok(()),
            (Coverage::Partial, Some(option)) => Err(Stuck::Outside(option)),
            (Coverage::Partial, None) => Err(Stuck::Halted(Halt::irregular(position))),
        }
    }

    /// Stores the value of the present position, all of whose options are marked.
    fn store(&mut self, index: usize) -> Result<(), Stuck> {
        let Scratch { position, seen, .. } = self.scratch;
        let mut value = seen.mex();
        if value == 0 && self.moves.wins_by_default(position, self.context)? {
            value = 1;
        }
        if value + 1 >= self.stage.limit as u64 {
            return Err(Stuck::Crowded);
        }
        let table = &*self.stage.table;
        table.cells.set(index, value as u32 + 1);
        if let Symmetry::Cyclic(piles) = self.moves.symmetry() {
            for _ in 1..piles {
                position[..piles].rotate_left(1);
                table
                    .cells
                    .set(table.layout.index(position), value as u32 + 1);
            }
        }
        Ok(())
    }

    /// Records that the pending position at `place` waits for those after it.
    fn wait(&mut self, place: usize) -> Result<(), Stuck> {
        let Scratch {
            position,
            pending,
            path,
            ..
        } = self.scratch;
        if let Some(cycle) =
            cycle::suspect(path).filter(|cycle| pending[cycle[0]] == pending[place])
        {
            let show = |&waiting: &usize| {
                let mut cells = position.clone();
                self.stage
                    .table
                    .layout
                    .read_row(pending[waiting], &mut cells);
                format!("({})", cells.iter().join(", "))
            };
            return Err(cycle::endless_play(cycle, show).into());
        }
        if pending.len() as u64 > self.context.memory / BYTES_PER_PENDING {
            return Err(Stuck::Halted(Halt::irregular(position)));
        }
        path.push(place);
        // Valuing the small positions first keeps the stack low.
        pending[place + 1..].sort_unstable_by(|a, b| b.cmp(a));
        Ok(())
    }
}
