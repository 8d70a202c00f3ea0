//! Running a compiled [`Program`] on one position.

use grundy_core::lattice::{Coverage, Lattice, Moves};
use grundy_core::{Context, Error, Result, Setting, message, words};

use super::program::Program;
use super::run::at_position;
use super::template::{Filled, Step, Template};
use crate::eval::MAX_STEPS;

/// A solver takes an option of a lattice with one load, so this many cost about one turn of a loop.
const OPTIONS_PER_STEP: u64 = 64;
/// The largest lattice that is visited at once. It takes some milliseconds.
const LARGEST_PIECE: u64 = 1 << 20;
/// Steps are handed on to the run's budget in batches of this size.
const BATCH: u64 = 256;

/// The walk through the templates from one position.
///
/// Its methods give None to end it: at a limit, at a term that fails, or when `visit` asks to.
struct Walk<'a> {
    program: &'a Program,
    context: &'a Context,
    visit: &'a mut dyn FnMut(&Lattice) -> Option<()>,
    /// The steps taken so far.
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

    /// Ends the walk if `more` steps would pass the limit for one position, unless that is lifted.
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

    /// Takes the steps of `template` from `step` on.
    fn template(&mut self, template: &Template, step: usize, lattice: &mut Lattice) -> Option<()> {
        if step == template.lattice_start {
            let outer_variables = lattice.variables.len();
            let filled = template.fill(lattice)?;
            lattice.variables.truncate(outer_variables);
            return match filled {
                Filled::WithOptions => self.lattice(lattice),
                Filled::Empty => Some(()),
            };
        }
        match &template.steps[step] {
            Step::Require(condition) if condition.value(&lattice.variables)? == 0 => Some(()),
            Step::Require(_) => self.template(template, step + 1, lattice),
            Step::Choose { start, stop } => {
                let start = start.value(&lattice.variables)?;
                let stop = stop.value(&lattice.variables)?;
                self.foresee(stop.checked_sub(start)?.max(0) as u64)?;
                for number in start..stop {
                    self.spend(1)?;
                    lattice.variables.push(number);
                    self.template(template, step + 1, lattice)?;
                    lattice.variables.pop();
                }
                Some(())
            }
        }
    }

    /// Visits a lattice, if all its options are within the bounds of their cells.
    fn lattice(&mut self, lattice: &mut Lattice) -> Option<()> {
        lattice.highs.clear();
        // A sum has the cells of several positions, so the bounds repeat.
        let bounds = self.program.bounds.iter().cycle();
        for (cell, &(least, most)) in (0..lattice.start.len()).zip(bounds) {
            let (low, high) = lattice.extent(cell)?;
            if low < least || high > most {
                return None;
            }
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
            return Err(at_position(error, state));
        }
        context.spend(walk.steps - walk.charged + self.templates.len() as u64)?;
        Ok(match walked {
            Some(()) => Coverage::Whole,
            None => Coverage::Partial,
        })
    }
}
