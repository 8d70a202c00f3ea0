//! Running a compiled [`Program`] on one position.

use grundy_core::lattice::{Coverage, Lattice, Moves};
use grundy_core::{Context, Error, Result, Setting, message, words};
use itertools::Itertools;

use super::template::{Program, Step, Template};
use crate::eval::MAX_STEPS;

/// An option of a lattice is one load, so this many cost about as much as one turn of a loop.
const OPTIONS_PER_STEP: u64 = 64;
/// The largest lattice that is visited at once. It takes some milliseconds.
const LARGEST_PIECE: u64 = 1 << 20;
/// Steps are handed on to the run's budget in batches of this size.
const BATCH: u64 = 256;

/// Its methods give None to end the walk.
struct Walk<'a> {
    program: &'a Program,
    context: &'a Context,
    visit: &'a mut dyn FnMut(&Lattice) -> Option<()>,
    steps: u64,
    /// The steps that the budget has been charged for.
    charged: u64,
    /// What ended the walk, if that was a limit or the user.
    failure: Option<Error>,
}

impl Walk<'_> {
    #[inline]
    fn spend(&mut self, steps: u64) -> Option<()> {
        self.steps += steps;
        if self.steps - self.charged < BATCH {
            Some(())
        } else {
            self.charge()
        }
    }

    fn charge(&mut self) -> Option<()> {
        self.foresee(0)?;
        self.failure = self.context.spend(self.steps - self.charged).err();
        self.charged = self.steps;
        self.failure.is_none().then_some(())
    }

    /// Fails if `more` steps would pass the limit for one position, which is the interpreter's unless it is lifted.
    #[inline]
    fn foresee(&mut self, more: u64) -> Option<()> {
        if self.steps.saturating_add(more) <= MAX_STEPS || self.context.force {
            return Some(());
        }
        let limit = words::grouped(MAX_STEPS);
        self.failure = Some(Error::limit(message![
            "the moves take more than {limit} steps to go through, the limit for one position; ",
            "narrow the choices, or add ",
            Setting::Force
        ]));
        None
    }

    fn template(&mut self, template: &Template, step: usize, lattice: &mut Lattice) -> Option<()> {
        if step == template.lattice {
            let known = lattice.variables.len();
            let filled = template.fill(lattice)?;
            lattice.variables.truncate(known);
            return if filled {
                self.lattice(lattice)
            } else {
                Some(())
            };
        }
        match &template.steps[step] {
            Step::Require(condition) if condition.value(&lattice.variables)? == 0 => Some(()),
            Step::Require(_) => self.template(template, step + 1, lattice),
            Step::Choose { start, stop } => {
                let start = start.value(&lattice.variables)?;
                let stop = stop.value(&lattice.variables)?;
                self.foresee(stop.checked_sub(start)?.max(0) as u64)?;
                (start..stop).try_for_each(|number| {
                    self.spend(1)?;
                    lattice.variables.push(number);
                    self.template(template, step + 1, lattice)?;
                    lattice.variables.pop().map(drop)
                })
            }
        }
    }

    fn lattice(&mut self, lattice: &mut Lattice) -> Option<()> {
        lattice.highs.clear();
        for (cell, (least, most)) in
            (0..lattice.start.len()).zip(self.program.bounds.iter().cycle())
        {
            let (_, high) = lattice
                .extent(cell)
                .filter(|(low, high)| low >= least && high <= most)?;
            lattice.highs.push(high);
        }
        let size = lattice.size();
        if size <= LARGEST_PIECE {
            return self.piece(lattice, size);
        }
        self.foresee(size / OPTIONS_PER_STEP)?;
        lattice.for_each_piece(LARGEST_PIECE, &mut |piece| self.piece(piece, piece.size()))
    }

    #[inline]
    fn piece(&mut self, piece: &Lattice, size: u64) -> Option<()> {
        self.spend(size / OPTIONS_PER_STEP)?;
        (self.visit)(piece)
    }
}

impl Moves for Program {
    fn lattices(
        &self,
        state: &[i64],
        lattice: &mut Lattice,
        context: &Context,
        visit: &mut dyn FnMut(&Lattice) -> Option<()>,
    ) -> Result<Coverage> {
        lattice.variables.clear();
        lattice.variables.extend_from_slice(state);
        let mut walk = Walk {
            program: self,
            context,
            visit,
            steps: 0,
            charged: 0,
            failure: None,
        };
        let walked = self
            .templates
            .iter()
            .try_for_each(|template| walk.template(template, 0, lattice));
        if let Some(error) = walk.failure {
            let position = words::shortened(&state.iter().join(", "));
            return Err(error.at(format!("at the position ({position})")));
        }
        context.spend(walk.steps - walk.charged + self.templates.len() as u64)?;
        Ok(if walked.is_some() {
            Coverage::Whole
        } else {
            Coverage::Partial
        })
    }
}
