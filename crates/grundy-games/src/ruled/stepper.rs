//! A rule file's moves, as the general search takes them.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use grundy_core::search::{Options, Rules};
use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Play, Result, words};
use grundy_lang::rules::{Board, Coverage, Order, Walker};

use super::compiled::{Compilation, Compiled, show_cells, spell_cells};
use crate::kinds::signed;
use crate::position::Position;
use crate::ruleset::Searchable;
use crate::space::Space;

/// A search that has met this many positions is worth a word on why it is slow.
const POSITIONS_BEFORE_HINT: u64 = 1000;
/// A doubtful symmetry is checked at so many positions at first, and then at one in so many.
const FIRST_CHECKS: u64 = 32;
const POSITIONS_PER_CHECK: u64 = 256;

/// How the options of a state are found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    /// Word for word, with no use of symmetry.
    Interpreted,
    /// By the compiled moves where there are any, up to a symmetry that is proved.
    Compiled,
}

pub(super) struct Stepper {
    compiled: Arc<Compiled>,
    reading: Reading,
    /// The positions whose options have been listed.
    visited: AtomicU64,
}

/// Takes the cells of the parts of one option.
type Visit<'a> = &'a mut dyn FnMut(&mut [Vec<u64>]) -> Result<()>;

impl Stepper {
    pub fn new(compiled: &Arc<Compiled>, reading: Reading) -> Self {
        Self {
            compiled: compiled.clone(),
            reading,
            visited: AtomicU64::new(0),
        }
    }

    /// Does what is due at some positions only.
    fn keep_watch(
        &self,
        state: &[u64],
        compilation: &Compilation,
        context: &Context,
    ) -> Result<()> {
        let is_doubtful = self
            .compiled
            .doubtful_symmetry(state.len(), compilation)
            .is_some();
        if self.reading == Reading::Interpreted {
            return if is_doubtful {
                self.compiled.check_symmetry(state, context)
            } else {
                Ok(())
            };
        }
        // Threads would fight over a counter that is always written.
        if !is_doubtful && self.visited.load(Relaxed) > POSITIONS_BEFORE_HINT {
            return Ok(());
        }
        let visited = self.visited.fetch_add(1, Relaxed);
        if visited == POSITIONS_BEFORE_HINT
            && matches!(self.compiled.rules.board, Board::Piles { .. })
        {
            context.watcher.hint(&match compilation {
                Ok(_) => {
                    "this game takes the slow path, a search; `grundy explain` says why".to_owned()
                }
                Err(cause) => format!(
                    "this game takes the slow path, as its rules cannot be compiled: {}",
                    context.word(cause.message())
                ),
            });
        }
        if is_doubtful && (visited < FIRST_CHECKS || visited.is_multiple_of(POSITIONS_PER_CHECK)) {
            self.compiled.check_symmetry(state, context)?;
        }
        Ok(())
    }

    /// It may visit an option twice.
    fn for_each_option(
        &self,
        state: &[u64],
        compilation: &Compilation,
        context: &Context,
        visit: Visit,
    ) -> Result<()> {
        if let (Reading::Compiled, Ok(moves)) = (self.reading, compilation) {
            let mut parts: Vec<Vec<u64>> = Vec::new();
            let mut visited = Ok(());
            let coverage = Walker::default().options(
                moves.program(),
                &signed(state),
                context,
                &mut |cells| {
                    parts.resize(cells.len() / state.len(), Vec::new());
                    for (part, cells) in parts.iter_mut().zip(cells.chunks(state.len())) {
                        part.clear();
                        part.extend(cells.iter().map(|&cell| cell as u64));
                    }
                    visited = visit(&mut parts);
                    visited.is_ok().then_some(())
                },
            )?;
            visited?;
            if coverage == Coverage::Whole {
                return Ok(());
            }
        }
        self.compiled
            .rules
            .for_each_move(state, context, &mut |parts, _| visit(parts))
    }
}

impl Rules for Stepper {
    fn options(&self, state: &[u64], out: &mut Options) -> Result<()> {
        let context = out.context();
        // The moves are the same in either play.
        let compilation = self.compiled.moves(state.len(), Play::Normal, context)?;
        self.keep_watch(state, &compilation, context)?;
        let symmetry = match (self.reading, &compilation) {
            (Reading::Compiled, Ok(moves)) => moves.symmetry(),
            _ => Symmetry::Ordered,
        };
        let mut known = BTreeSet::new();
        self.for_each_option(state, &compilation, context, &mut |parts| {
            if self.blocking().is_some() && !known.insert(parts.concat()) {
                return Ok(());
            }
            parts.iter_mut().for_each(|part| symmetry.normalise(part));
            out.push_sum(parts.iter().map(Vec::as_slice))
        })
    }

    fn blocking(&self) -> Option<u64> {
        self.compiled.rules.blocking
    }

    fn show(&self, state: &[u64]) -> String {
        words::shortened(&match self.compiled.rules.board {
            Board::Strings { .. } => format!("[{}]", spell_cells(state)),
            _ => show_cells(state),
        })
    }
}

impl Searchable for Stepper {
    fn states(&self, position: &Position) -> Result<Vec<Vec<u64>>> {
        Ok(self.compiled.states(position))
    }

    fn fewest_states(&self, space: &dyn Space) -> f64 {
        let columns = space.names().len();
        match &self.compiled.rules.board {
            // A row is then a sum of heaps, of which there are few.
            _ if self.compiled.rules.width() == Some(1) && columns > 1 => 0.0,
            _ if !space.is_exact() => 0.0,
            Board::Piles {
                order: Order::Cyclic,
                ..
            } => space.approximate_count() / columns as f64,
            _ => space.approximate_count(),
        }
    }
}
