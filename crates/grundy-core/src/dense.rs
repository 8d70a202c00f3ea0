//! A table with a cell for every position in a box, filled on demand.
//!
//! Moves come as [`Lattice`]s, so that going through them is a strided walk in the table.
//! Only positions that are reached get a value, and moves need not shrink anything: an
//! option without a value is simply valued first.

use std::sync::atomic::{AtomicU32, Ordering};

use itertools::Itertools;

use crate::lattice::{Coverage, Lattice, Moves};
use crate::pace::Lookout;
use crate::symmetry::Symmetry;
use crate::{Context, Error, Play};

/// The most options without a value that one position queues at a time.
const MOST_QUEUED: usize = 1 << 20;

/// Why a table gave up.
#[derive(Debug)]
pub enum Stuck {
    /// An option has this cell this large.
    Outside(usize, u64),
    /// Something at this position needs the general solver: an error, a huge number, a cycle.
    Odd(Vec<u64>),
    Stopped(Error),
}

impl From<Error> for Stuck {
    fn from(error: Error) -> Self {
        Self::Stopped(error)
    }
}

pub struct Dense {
    sides: Vec<u64>,
    strides: Vec<i64>,
    /// A value plus 1; 0 while unknown. Threads that race write the same number.
    cells: Vec<AtomicU32>,
    symmetry: Symmetry,
    play: Play,
}

/// One thread's working space.
#[derive(Default)]
pub struct Scratch {
    lattice: Lattice,
    state: Vec<i64>,
    /// For each cell content, the last stamp under which it was seen. The last entry stands for all larger ones.
    seen: Vec<u32>,
    stamp: u32,
    /// Cells to value, the last first.
    pending: Vec<usize>,
    /// The places in `pending` of the cells that wait for those after them.
    path: Vec<usize>,
}

impl Dense {
    /// `symmetry` must hold of the moves, and the piles that it exchanges must have equal `sides`.
    pub fn new(sides: Vec<u64>, symmetry: Symmetry, play: Play) -> Self {
        let strides = (0..sides.len())
            .map(|cell| sides[cell + 1..].iter().product::<u64>() as i64)
            .collect();
        // Zeroed memory costs nothing until it is used.
        let cells = bytemuck::zeroed_vec(sides.iter().product::<u64>() as usize);
        Self {
            sides,
            strides,
            cells,
            symmetry,
            play,
        }
    }

    /// Takes over the values of a table with shorter sides.
    pub fn inherit(&self, smaller: &Self, context: &Context) -> Result<(), Error> {
        let row = smaller.sides[smaller.sides.len() - 1] as usize;
        for (number, cells) in smaller.cells.chunks(row).enumerate() {
            context.spend(1 + row as u64 / 4)?;
            let first = self.index(smaller.state(number * row));
            cells
                .iter()
                .zip(&self.cells[first..])
                .for_each(|(old, new)| new.store(old.load(Ordering::Relaxed), Ordering::Relaxed));
        }
        Ok(())
    }

    pub fn state(&self, index: usize) -> impl Iterator<Item = i64> {
        self.strides
            .iter()
            .zip(&self.sides)
            .map(move |(&stride, &side)| index as i64 / stride % side as i64)
    }

    pub fn sides(&self) -> &[u64] {
        &self.sides
    }

    pub fn index(&self, state: impl Iterator<Item = i64>) -> usize {
        state
            .zip(&self.strides)
            .map(|(cell, stride)| cell * stride)
            .sum::<i64>() as usize
    }

    pub fn get(&self, index: usize) -> Option<u64> {
        u64::from(self.cells[index].load(Ordering::Relaxed)).checked_sub(1)
    }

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
        while let Some(&index) = scratch.pending.last() {
            lookout.check()?;
            let place = scratch.pending.len() - 1;
            // A position that nobody asked for mostly has an unknown option at the end of a line, which is cheap to see.
            let blocked = place > 0
                && self.get(index).is_none()
                && self.queue_unknown_end(moves, index, scratch, context)?;
            if !blocked
                && (self.get(index).is_some() || self.try_value(moves, index, scratch, context)?)
            {
                scratch.pending.pop();
                scratch.path.pop_if(|waiting| *waiting == place);
                continue;
            }
            // Brent's test for a cycle, as in the general solver.
            // A cell may wait more than once in its own place.
            scratch.path.pop_if(|waiting| *waiting == place);
            let repeats = scratch
                .path
                .len()
                .checked_ilog2()
                .is_some_and(|power| scratch.pending[scratch.path[(1 << power) - 1]] == index);
            if repeats || scratch.pending.len() as u64 > context.memory / 64 {
                return Err(odd(&scratch.state));
            }
            scratch.path.push(place);
            if !blocked {
                self.queue_unknown_options(moves, scratch, context)?;
            }
        }
        Ok(self.get(root).unwrap_or_default())
    }

    /// Stores the value of a cell, unless an option has none yet.
    fn try_value(
        &self,
        moves: &dyn Moves,
        index: usize,
        scratch: &mut Scratch,
        context: &Context,
    ) -> Result<bool, Stuck> {
        let Scratch {
            lattice,
            state,
            seen,
            stamp,
            ..
        } = scratch;
        state.clear();
        state.extend(self.state(index));
        loop {
            if seen.is_empty() || *stamp == u32::MAX {
                (*seen, *stamp) = (vec![0; seen.len().max(1 << 12)], 0);
            }
            *stamp += 1;
            let (mut outside, mut terminal) = (None, true);
            let coverage = moves.lattices(state, lattice, context, &mut |lattice| {
                for (column, high) in (0..state.len())
                    .cycle()
                    .zip(lattice.highs.iter().map(|&high| high as u64))
                {
                    if high >= self.sides[column] {
                        outside = Some(Stuck::Outside(column, high));
                        return None;
                    }
                }
                terminal = false;
                self.mark(lattice, seen, *stamp);
                Some(())
            })?;
            if coverage == Coverage::Partial {
                return Err(outside.unwrap_or_else(|| odd(state)));
            }
            if seen[0] == *stamp {
                return Ok(false);
            }
            let mex = seen[1..].iter().take_while(|&&last| last == *stamp).count();
            if mex + 2 < seen.len() {
                let content = if terminal && self.play == Play::Misere {
                    2
                } else {
                    mex as u32 + 1
                };
                self.symmetry.for_each_image(state, |image| {
                    self.cells[self.index(image.iter().copied())].store(content, Ordering::Relaxed)
                });
                return Ok(true);
            }
            seen.resize(4 * seen.len(), 0);
        }
    }

    fn mark(&self, lattice: &Lattice, seen: &mut [u32], stamp: u32) {
        let (width, last) = (self.sides.len(), seen.len() - 1);
        if lattice.start.len() == width {
            return self.walk(lattice, &mut |first, cells, step| {
                see(&self.cells[first..first + cells], step, seen, stamp)
            });
        }
        let _ = lattice.for_each::<()>(&mut |cells| {
            let sum = cells.chunks(width).try_fold(0, |sum, part| {
                Some(sum ^ self.get(self.index(part.iter().copied()))?)
            });
            seen[sum.map_or(0, |sum| sum as usize + 1).min(last)] = stamp;
            Ok(())
        });
    }

    /// Visits the options, or images of them, as lines: the first cell, the cells spanned, and the step. They are no sums.
    #[inline]
    fn walk(&self, lattice: &Lattice, visit: &mut impl FnMut(usize, usize, usize)) {
        let width = self.sides.len();
        // Where piles can be exchanged, the one that moves fastest is read as the last, whose cells are adjacent.
        let innermost = lattice.steps.rchunks(width).next().unwrap_or(&[]);
        let moving = innermost
            .iter()
            .position_max_by_key(|step| step.unsigned_abs());
        let exchange = match self.symmetry {
            Symmetry::Unordered(piles) => moving
                .filter(|&moving| moving < piles)
                .map(|moving| (moving, piles - 1)),
            _ => None,
        };
        let (from, to) = exchange.unwrap_or((0, 0));
        let offset = |cells: &[i64]| {
            let plain = cells
                .iter()
                .zip(&self.strides)
                .fold(0i64, |sum, (cell, stride)| {
                    sum.wrapping_add(cell.wrapping_mul(*stride))
                });
            plain.wrapping_add(
                cells[from]
                    .wrapping_sub(cells[to])
                    .wrapping_mul(self.strides[to] - self.strides[from]),
            )
        };
        let axes: smallvec::SmallVec<[(i64, i64); 4]> = lattice
            .counts
            .iter()
            .copied()
            .zip(lattice.steps.chunks(width).map(offset))
            .collect();
        self.walk_axes(offset(&lattice.start), &axes, visit);
    }

    fn walk_axes(
        &self,
        start: i64,
        axes: &[(i64, i64)],
        visit: &mut impl FnMut(usize, usize, usize),
    ) {
        let (outer, (count, step)) = match *axes {
            [] => ((1, 0), (1, 0)),
            [inner] => ((1, 0), inner),
            [outer, inner] => (outer, inner),
            [(count, step), ..] => {
                return (0..count)
                    .for_each(|times| self.walk_axes(start + times * step, &axes[1..], visit));
            }
        };
        let (first, span) = (
            start.min(start + step * (count - 1)),
            (step.abs() * (count - 1) + 1) as usize,
        );
        (0..outer.0).for_each(|times| {
            visit(
                (first + times * outer.1) as usize,
                span,
                step.unsigned_abs().max(1) as usize,
            )
        });
    }

    /// Queues the first option that begins a lattice and has no value, if there is one.
    fn queue_unknown_end(
        &self,
        moves: &dyn Moves,
        index: usize,
        scratch: &mut Scratch,
        context: &Context,
    ) -> Result<bool, Error> {
        let Scratch {
            lattice,
            state,
            pending,
            ..
        } = scratch;
        state.clear();
        state.extend(self.state(index));
        let before = pending.len();
        moves.lattices(state, lattice, context, &mut |lattice| {
            let first = &lattice.start[..state.len()];
            first
                .iter()
                .zip(&self.sides)
                .all(|(&cell, &side)| (cell as u64) < side)
                .then_some(())?;
            pending.extend(
                Some(self.index(first.iter().copied()))
                    .filter(|&option| self.get(option).is_none()),
            );
            (pending.len() == before).then_some(())
        })?;
        Ok(pending.len() > before)
    }

    /// Small positions go on top: valued first, they keep the stack low.
    fn queue_unknown_options(
        &self,
        moves: &dyn Moves,
        scratch: &mut Scratch,
        context: &Context,
    ) -> Result<(), Error> {
        let Scratch {
            lattice,
            state,
            pending,
            ..
        } = scratch;
        let first = pending.len();
        moves.lattices(state, lattice, context, &mut |lattice| {
            if pending.len() - first > MOST_QUEUED {
                return None;
            }
            if lattice.start.len() == state.len() {
                self.walk(lattice, &mut |first, cells, step| {
                    pending.extend(
                        (first..first + cells)
                            .step_by(step)
                            .filter(|&index| self.get(index).is_none()),
                    )
                });
                return Some(());
            }
            let mut queue = |cells: &[i64]| {
                let parts = cells
                    .chunks(state.len())
                    .map(|part| self.index(part.iter().copied()));
                pending.extend(parts.filter(|&index| self.get(index).is_none()));
                Ok::<(), ()>(())
            };
            lattice.for_each(&mut queue).ok()
        })?;
        pending[first..].sort_unstable_by(|a, b| b.cmp(a));
        Ok(())
    }
}

/// The innermost loop, on its own so that all it needs stays in registers.
#[inline(never)]
fn see(line: &[AtomicU32], step: usize, seen: &mut [u32], stamp: u32) {
    let Some(last) = seen.len().checked_sub(1) else {
        return;
    };
    let see = |cell: &AtomicU32| seen[(cell.load(Ordering::Relaxed) as usize).min(last)] = stamp;
    if step == 1 {
        line.iter().for_each(see)
    } else {
        line.iter().step_by(step).for_each(see)
    }
}

fn odd(state: &[i64]) -> Stuck {
    Stuck::Odd(state.iter().map(|&cell| cell as u64).collect())
}
