//! Valuing a position of the table, and first whatever lies below it.

use super::seen::Seen;
use super::table::Dense;
use crate::lattice::{Coverage, Lattice, Moves};
use crate::pace::Lookout;
use crate::{Context, Error, Play, cycle};

/// A position stops queuing its options once it has queued this many.
/// It queues the rest when it is tried again.
const MOST_QUEUED: usize = 1 << 20;
/// The bytes of the memory limit that allow one pending position.
const BYTES_PER_PENDING: u64 = 64;

/// Why a table gave up.
#[derive(Debug)]
pub enum Stuck {
    /// An option lies outside the box: the cell at this place gets this large.
    Outside(usize, u64),
    /// This position needs the general solver: it meets an error, a huge number or a cycle.
    Odd(Vec<u64>),
    /// The run has failed or was stopped.
    Stopped(Error),
}

impl Stuck {
    fn odd(state: &[i64]) -> Self {
        Self::Odd(state.iter().map(|&cell| cell as u64).collect())
    }
}

impl From<Error> for Stuck {
    fn from(error: Error) -> Self {
        Self::Stopped(error)
    }
}

/// One thread's working space, kept from position to position to spare allocations.
#[derive(Default)]
pub struct Scratch {
    lattice: Lattice,
    /// The cells of the position that is being tried.
    state: Vec<i64>,
    seen: Seen,
    /// The indices of the positions to value, the next one last.
    pending: Vec<usize>,
    /// The places in `pending` of the positions that wait for an option.
    /// Each has a move to the next, so a repeat among them is a cycle.
    path: Vec<usize>,
}

impl Dense {
    /// The value of the position at the index `root`. It is computed if it is not known.
    pub fn value(
        &self,
        moves: &dyn Moves,
        root: usize,
        scratch: &mut Scratch,
        lookout: &mut Lookout,
        context: &Context,
    ) -> Result<u64, Stuck> {
        scratch.path.clear();
        scratch.pending.clear();
        scratch.pending.push(root);
        let mut filling = Filling {
            table: self,
            moves,
            scratch,
            context,
        };
        while let Some(&index) = filling.scratch.pending.last() {
            lookout.check()?;
            filling.advance(index)?;
        }
        Ok(self.get(root).unwrap_or_default())
    }

    /// Marks the values of the options in `lattice`.
    fn mark(&self, lattice: &Lattice, seen: &mut Seen) {
        let width = self.layout.width();
        if lattice.start.len() == width {
            self.layout.for_each_line(lattice, &mut |line| {
                seen.mark_line(self.entries_along(line), line.step);
            });
        } else {
            for_each_sum(lattice, |sum| seen.mark(self.value_of_sum(sum)));
        }
    }

    /// The value of several positions laid end to end, if each has a value.
    #[inline]
    fn value_of_sum(&self, cells: &[i64]) -> Option<u64> {
        let mut sum = 0;
        for part in cells.chunks(self.layout.width()) {
            sum ^= self.get(self.index_of(part))?;
        }
        Some(sum)
    }

    /// Adds to `pending` each position in the options of `lattice` that has no value.
    fn queue_unknown(&self, lattice: &Lattice, pending: &mut Vec<usize>) {
        let width = self.layout.width();
        let is_unknown = |&index: &usize| self.get(index).is_none();
        if lattice.start.len() == width {
            self.layout.for_each_line(lattice, &mut |line| {
                let indices = (line.first..line.first + line.span).step_by(line.step);
                pending.extend(indices.filter(is_unknown));
            });
        } else {
            for_each_sum(lattice, |sum| {
                let indices = sum.chunks(width).map(|part| self.index_of(part));
                pending.extend(indices.filter(is_unknown));
            });
        }
    }

    /// The first cell of an option in `lattice` that is too large for the box, if any is.
    #[inline]
    fn overflow(&self, lattice: &Lattice) -> Option<Stuck> {
        let sides = self.sides().iter().enumerate().cycle();
        for ((cell, &side), &high) in sides.zip(&lattice.highs) {
            if high as u64 >= side {
                return Some(Stuck::Outside(cell, high as u64));
            }
        }
        None
    }
}

/// Visits the options of a lattice one by one. Sums need that, since they lie on no line.
#[inline]
fn for_each_sum(lattice: &Lattice, mut visit: impl FnMut(&[i64])) {
    let Ok(()) = lattice.for_each(&mut |cells| {
        visit(cells);
        Ok::<(), std::convert::Infallible>(())
    });
}

/// One call of [`Dense::value`].
struct Filling<'a> {
    table: &'a Dense,
    moves: &'a dyn Moves,
    scratch: &'a mut Scratch,
    context: &'a Context,
}

impl Filling<'_> {
    /// Values the last pending position, which is `index`, or queues what it waits for.
    #[inline]
    fn advance(&mut self, index: usize) -> Result<(), Stuck> {
        let place = self.scratch.pending.len() - 1;
        // It is on top again, so it no longer waits for any option.
        self.scratch.path.pop_if(|waiting| *waiting == place);
        if self.table.get(index).is_some() {
            self.scratch.pending.pop();
            return Ok(());
        }
        self.scratch.state.clear();
        self.scratch.state.extend(self.table.state(index));

        // A root mostly comes in table order, with its options known. Any other position
        // mostly has an unknown option at the start of a lattice, which is cheap to see.
        let is_root = place == 0;
        if !is_root && self.queue_unknown_start()? {
            return self.wait(place);
        }
        if self.try_value()? {
            self.scratch.pending.pop();
            return Ok(());
        }
        self.wait(place)?;
        self.queue_unknown_options()
    }

    /// Records that the pending position at `place` waits for those after it.
    #[inline]
    fn wait(&mut self, place: usize) -> Result<(), Stuck> {
        let Scratch {
            state,
            pending,
            path,
            ..
        } = self.scratch;
        let repeats = cycle::suspect(path).is_some_and(|cycle| pending[cycle[0]] == pending[place]);
        if repeats || pending.len() as u64 > self.context.memory / BYTES_PER_PENDING {
            return Err(Stuck::odd(state));
        }
        path.push(place);
        Ok(())
    }

    /// Stores the value of the current position. Returns false if an option has none yet.
    fn try_value(&mut self) -> Result<bool, Stuck> {
        let value = loop {
            let lattices = self.mark_options()?;
            let seen = &mut self.scratch.seen;
            if seen.has_unknown() {
                return Ok(false);
            }
            // In misère play, a player who cannot move has won.
            if lattices == 0 && self.table.play == Play::Misere {
                break 1;
            }
            match seen.mex() {
                Some(mex) => break mex,
                None => seen.grow(),
            }
        };
        self.table.store(&mut self.scratch.state, value);
        Ok(true)
    }

    /// Marks the values of the current position's options. Returns the number of lattices.
    #[inline]
    fn mark_options(&mut self) -> Result<usize, Stuck> {
        let Scratch {
            lattice,
            state,
            seen,
            ..
        } = self.scratch;
        let table = self.table;
        let mut outside = None;
        let mut lattices = 0;
        seen.clear();
        let mut mark = |lattice: &Lattice| {
            if let Some(stuck) = table.overflow(lattice) {
                outside = Some(stuck);
                return None;
            }
            lattices += 1;
            table.mark(lattice, seen);
            Some(())
        };
        match self
            .moves
            .lattices(state, lattice, self.context, &mut mark)?
        {
            Coverage::Whole => Ok(lattices),
            Coverage::Partial => Err(outside.unwrap_or_else(|| Stuck::odd(state))),
        }
    }

    /// Queues the first option that starts a lattice and has no value.
    /// Returns whether there was one.
    fn queue_unknown_start(&mut self) -> Result<bool, Stuck> {
        let Scratch {
            lattice,
            state,
            pending,
            ..
        } = self.scratch;
        let table = self.table;
        let mut unknown = None;
        let mut look = |lattice: &Lattice| {
            let start = &lattice.start[..state.len()];
            if !table.layout.contains(start) {
                return None;
            }
            let index = table.index_of(start);
            if table.get(index).is_none() {
                unknown = Some(index);
                return None;
            }
            Some(())
        };
        self.moves
            .lattices(state, lattice, self.context, &mut look)?;
        pending.extend(unknown);
        Ok(unknown.is_some())
    }

    /// Queues the options of the current position that have no value.
    fn queue_unknown_options(&mut self) -> Result<(), Stuck> {
        let Scratch {
            lattice,
            state,
            pending,
            ..
        } = self.scratch;
        let table = self.table;
        let first = pending.len();
        let mut queue = |lattice: &Lattice| {
            if pending.len() - first > MOST_QUEUED {
                return None;
            }
            table.queue_unknown(lattice, pending);
            Some(())
        };
        self.moves
            .lattices(state, lattice, self.context, &mut queue)?;
        // Valuing the small positions first keeps the stack low.
        pending[first..].sort_unstable_by(|a, b| b.cmp(a));
        Ok(())
    }
}
