//! Foreseeing how long a search takes, by trying it on smaller positions.

use std::sync::Arc;

use grundy_core::pace::Lookout;
use grundy_core::{Context, Result};

use crate::position::Position;
use crate::shape::Shape;
use crate::solver::Solver;

/// Makes a solver that knows nothing yet.
pub(crate) type NewSolver = Arc<dyn Fn(&Context) -> Result<Arc<dyn Solver>> + Send + Sync>;

/// Solves scaled-down positions of one game, only for the time that it takes.
#[derive(Clone)]
pub(crate) struct Rehearsal {
    pub shape: Arc<dyn Shape>,
    pub new_solver: NewSolver,
}

impl Rehearsal {
    /// Runs a search below `position`, which is refused if smaller ones show it to be too long.
    pub fn watch<T>(
        &self,
        position: &Position,
        context: &Context,
        search: impl FnOnce(&mut Lookout) -> T,
    ) -> T {
        let smaller = |factor: f64, context: &Context| self.solve_scaled(position, factor, context);
        search(&mut Lookout::new(
            context,
            self.shape.size(position),
            &smaller,
        ))
    }

    /// Solves `position`, scaled by `factor`, from nothing.
    pub fn solve_scaled(&self, position: &Position, factor: f64, context: &Context) -> Result<()> {
        let smaller = self.shape.scaled(position, factor);
        (self.new_solver)(context)?.value(&smaller).map(drop)
    }
}
