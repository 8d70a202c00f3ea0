//! A rule file's moves, as the general search takes them.

use std::sync::Arc;

use grundy_core::lattice::{Coverage, Lattice, Moves};
use grundy_core::search::{Options, Rules};
use grundy_core::symmetry::Symmetry;
use grundy_core::{Result, words};
use grundy_lang::rules::{Board, Order, Program};
use itertools::Itertools;

use super::compiled::{Compiled, show_cells, spell_cells};
use crate::position::Position;
use crate::ruleset::Searchable;
use crate::space::Space;

/// How the options of a state are found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Engine {
    /// Word for word, with no use of symmetry.
    Interpreter,
    /// By the compiled program where there is one, up to a symmetry that is proved.
    Program,
}

pub(super) struct Stepper {
    pub compiled: Arc<Compiled>,
    pub engine: Engine,
}

impl Rules for Stepper {
    fn options(&self, state: &[u64], out: &mut Options) -> Result<()> {
        let context = out.context();
        let program = self.compiled.program(state.len(), context)?;
        // A symmetry that is only declared is checked at each position.
        if program
            .as_ref()
            .is_none_or(|program| program.proved_symmetry.is_none())
        {
            self.compiled.check_symmetry(state, context)?;
        }
        if let Some(program) = program.filter(|_| self.engine == Engine::Program)
            && push_compiled(&program, state, out)? == Coverage::Whole
        {
            return Ok(());
        }
        // The program may have listed some of these already, which does no harm.
        self.compiled
            .rules
            .for_each_move(state, context, &mut |parts, _| {
                out.push_sum(parts.iter().map(Vec::as_slice))
            })
    }

    fn show(&self, state: &[u64]) -> String {
        words::shortened(&match self.compiled.rules.board {
            Board::Strings { .. } => format!("[{}]", spell_cells(state)),
            Board::Piles { .. } => show_cells(state),
        })
    }
}

/// Pushes the options that `program` finds, and says whether those are all.
fn push_compiled(program: &Program, state: &[u64], out: &mut Options) -> Result<Coverage> {
    let context = out.context();
    let symmetry = program.proved_symmetry.unwrap_or(Symmetry::Ordered);
    let signed = state.iter().map(|&cell| cell as i64).collect_vec();
    let mut cells = Vec::new();
    let mut pushed = Ok(());
    let coverage = program.lattices(&signed, &mut Lattice::default(), context, &mut |lattice| {
        pushed = lattice.for_each(&mut |option| {
            cells.clear();
            cells.extend(option.iter().map(|&cell| cell as u64));
            for part in cells.chunks_mut(state.len()) {
                symmetry.normalise(part);
            }
            out.push_sum(cells.chunks(state.len()))
        });
        pushed.is_ok().then_some(())
    })?;
    pushed.map(|()| coverage)
}

impl Searchable for Stepper {
    fn states(&self, position: &Position) -> Result<Vec<Vec<u64>>> {
        Ok(self.compiled.states(position))
    }

    fn fewest_states(&self, space: &dyn Space) -> f64 {
        let columns = space.names().len();
        match &self.compiled.rules.board {
            // A row is then a sum of heaps, of which there are few.
            _ if self.compiled.width() == Some(1) && columns > 1 => 0.0,
            Board::Piles {
                order: Order::Cyclic,
                ..
            } => space.approximate_count() / columns as f64,
            _ => space.approximate_count(),
        }
    }
}
