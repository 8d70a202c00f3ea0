//! A rule file, with its compiled form for each number of cells.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Error, Play, Result};
use grundy_engine::Moves;
use grundy_lang::rules::RuleFile;
use itertools::Itertools;

use crate::position::Position;

/// A sum of states, in the one form that the declared symmetry gives it.
pub(super) type NormalSum = Vec<Vec<u64>>;

/// The compiled moves, or what keeps the rules from being compiled.
pub(super) type Compilation = Result<Arc<Moves>>;

pub(super) struct Compiled {
    pub rules: Arc<RuleFile>,
    /// By the number of cells.
    compilations: RwLock<HashMap<(usize, Play), Compilation>>,
}

impl Compiled {
    pub fn new(rules: RuleFile) -> Self {
        Self {
            rules: Arc::new(rules),
            compilations: RwLock::default(),
        }
    }

    /// A position as a sum of states. A string's cells are its bytes.
    pub fn states(&self, position: &Position) -> Vec<Vec<u64>> {
        match (position, self.rules.width()) {
            (Position::Text(text), _) => vec![text.bytes().map(u64::from).collect()],
            (_, Some(width)) => position
                .cells()
                .chunks(width)
                .map(<[u64]>::to_vec)
                .collect(),
            (_, None) => vec![position.cells().to_vec()],
        }
    }

    /// The outer error is that the run has ended.
    pub fn moves(&self, cells: usize, play: Play, context: &Context) -> Result<Compilation> {
        let known = self
            .compilations
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(compilation) = known.get(&(cells, play)) {
            return Ok(compilation.clone());
        }
        drop(known);

        let mut known = self
            .compilations
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(compilation) = known.get(&(cells, play)) {
            return Ok(compilation.clone());
        }
        let compilation = self.compile(cells, play, context);
        // That the run was stopped says nothing about the rules, so it is not remembered.
        context.poll()?;
        known.insert((cells, play), compilation.clone());
        Ok(compilation)
    }

    fn compile(&self, cells: usize, play: Play, context: &Context) -> Compilation {
        if cells == 0 {
            return Err(Error::input("the position has no piles"));
        }
        let program = Arc::new(self.rules.compile(cells, context)?);
        let piles = cells - self.rules.state_count();
        Moves::new(program, piles, self.rules.blocking, play, context).map(Arc::new)
    }

    /// The symmetry that the file declares, if it rearranges anything and is not proved.
    pub fn doubtful_symmetry(&self, cells: usize, compilation: &Compilation) -> Option<Symmetry> {
        let is_proved = |moves: &Arc<Moves>| moves.proved_symmetry().is_some();
        let declared = self.rules.symmetry(cells);
        (declared.piles() > 1 && !compilation.as_ref().is_ok_and(is_proved)).then_some(declared)
    }

    pub fn normalised(&self, parts: &[Vec<u64>]) -> NormalSum {
        let mut parts = parts.to_vec();
        for part in &mut parts {
            self.rules.symmetry(part.len()).normalise(part);
        }
        parts.sort();
        parts
    }

    /// Fails as the rules do at `state`, if they are at fault there.
    pub fn find_fault(&self, state: &[u64], context: &Context) -> Result<()> {
        self.rules.for_each_move(state, context, &mut |_, _| Ok(()))
    }
}

/// As in `(1, 3, 3)`.
pub(super) fn show_cells(cells: &[u64]) -> String {
    format!("({})", cells.iter().join(", "))
}

/// The string whose bytes are `cells`.
pub(super) fn spell_cells(cells: &[u64]) -> String {
    cells.iter().map(|&cell| char::from(cell as u8)).collect()
}
