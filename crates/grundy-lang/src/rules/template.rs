//! A compiled move: loops and conditions over terms, and then the cells that it leaves.
//!
//! Where the cells are affine in the variables of the innermost loops, the options that those loops
//! give form a [`Lattice`], which a solver goes through without evaluating any term.

use grundy_core::lattice::Lattice;
use grundy_core::{Context, Result};
use itertools::iproduct;

use crate::term::Shared;

/// A loop or a condition. Each step holds all the later ones within it.
#[derive(Clone, Debug)]
pub enum Step {
    /// The next variable takes each number of a range.
    Choose {
        /// The first number.
        start: Shared,
        /// One more than the last number.
        stop: Shared,
    },
    /// There is no move where this is 0.
    Require(Shared),
}

impl Step {
    /// Whether it is a loop whose ends have no variable from `first` on.
    fn is_loop_without(&self, first: usize) -> bool {
        matches!(self, Self::Choose { start, stop } if !start.uses(first) && !stop.uses(first))
    }

    pub(super) fn can_fail(&self) -> bool {
        match self {
            Self::Choose { start, stop } => start.can_fail() || stop.can_fail(),
            Self::Require(condition) => condition.can_fail(),
        }
    }
}

pub(super) fn count_loops(steps: &[Step]) -> usize {
    let is_loop = |step: &&Step| matches!(step, Step::Choose { .. });
    steps.iter().filter(is_loop).count()
}

/// One form of move.
#[derive(Clone, Debug)]
pub struct Template {
    /// The loops and conditions, outermost first.
    pub steps: Vec<Step>,
    /// The cells of what it leaves: one position, or several of a sum.
    pub cells: Vec<Shared>,
    /// The place from which on all the steps are loops of the lattice. There may be none.
    pub(super) lattice_start: usize,
    /// For each loop of the lattice in turn, the slope of each cell.
    slopes: Vec<Shared>,
}

/// Whether a lattice has any options.
pub(super) enum Filled {
    Empty,
    WithOptions,
}

impl Template {
    /// A template for positions of `width` cells, with as many loops in its lattice as can be.
    pub(super) fn new(
        steps: Vec<Step>,
        cells: Vec<Shared>,
        width: usize,
        context: &Context,
    ) -> Result<Self> {
        let mut template = Self {
            lattice_start: steps.len(),
            steps,
            cells,
            slopes: Vec::new(),
        };
        let variables = width + count_loops(&template.steps);
        for start in 0..template.steps.len() {
            if let Some(slopes) = template.slopes_from(start, variables, context)? {
                template.lattice_start = start;
                template.slopes = slopes;
                break;
            }
        }
        Ok(template)
    }

    /// The slopes of a lattice whose loops are the steps from `start` on, if they make one.
    fn slopes_from(
        &self,
        start: usize,
        variables: usize,
        context: &Context,
    ) -> Result<Option<Vec<Shared>>> {
        let loops = &self.steps[start..];
        let Some(first) = variables.checked_sub(loops.len()) else {
            return Ok(None);
        };
        if !loops.iter().all(|step| step.is_loop_without(first)) {
            return Ok(None);
        }
        let mut slopes = Vec::new();
        for (variable, cell) in iproduct!(first..variables, &self.cells) {
            context.spend(cell.size(usize::MAX) as u64)?;
            let Some(slope) = cell.slope(variable, first) else {
                return Ok(None);
            };
            slopes.push(slope);
        }
        Ok(Some(slopes))
    }

    /// Fills in `lattice`, whose variables hold the position and the numbers of the outer loops.
    /// It adds the start of each of its own loops to them. None if a term fails.
    pub(super) fn fill(&self, lattice: &mut Lattice) -> Option<Filled> {
        let variables = &mut lattice.variables;
        lattice.counts.clear();
        for step in &self.steps[self.lattice_start..] {
            let Step::Choose { start, stop } = step else {
                return None;
            };
            let start = start.value(variables)?;
            let count = stop.value(variables)?.checked_sub(start)?;
            if count <= 0 {
                return Some(Filled::Empty);
            }
            lattice.counts.push(count);
            variables.push(start);
        }
        evaluate_into(&mut lattice.start, &self.cells, variables)?;
        evaluate_into(&mut lattice.steps, &self.slopes, variables)?;
        Some(Filled::WithOptions)
    }
}

#[inline]
fn evaluate_into(numbers: &mut Vec<i64>, terms: &[Shared], variables: &[i64]) -> Option<()> {
    numbers.clear();
    for term in terms {
        numbers.push(term.value(variables)?);
    }
    Some(())
}
