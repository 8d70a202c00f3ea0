//! A rule file, with its compiled form for each number of cells.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, PoisonError, RwLock};

use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Result, reject};
use grundy_lang::rules::{Board, Program, RuleFile};
use itertools::Itertools;

use crate::position::Position;

/// A sum of states, in the one form that the declared symmetry gives it.
type NormalSum = Vec<Vec<u64>>;

/// What an option takes in a set, beside its cells.
const OPTION_BYTES: usize = 128;

pub(super) struct Compiled {
    pub rules: Arc<RuleFile>,
    /// By the number of cells. None where the rules cannot be compiled.
    programs: RwLock<HashMap<usize, Option<Arc<Program>>>>,
}

impl Compiled {
    pub fn new(rules: RuleFile) -> Self {
        Self {
            rules: Arc::new(rules),
            programs: RwLock::default(),
        }
    }

    /// The cells of one position, where that is fixed. More are a sum of positions.
    pub fn width(&self) -> Option<usize> {
        match &self.rules.board {
            Board::Piles { count, state, .. } => count.map(|count| count + state.len()),
            Board::Strings { .. } => None,
        }
    }

    /// A position as a sum of states. A string's cells are its bytes.
    pub fn states(&self, position: &Position) -> Vec<Vec<u64>> {
        match (position, self.width()) {
            (Position::Text(text), _) => vec![text.bytes().map(u64::from).collect()],
            (_, Some(width)) => position
                .cells()
                .chunks(width)
                .map(<[u64]>::to_vec)
                .collect(),
            (_, None) => vec![position.cells().to_vec()],
        }
    }

    /// None if the rules cannot be compiled for this many cells.
    pub fn program(&self, cells: usize, context: &Context) -> Result<Option<Arc<Program>>> {
        let programs = self.programs.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = programs.get(&cells) {
            return Ok(known.clone());
        }
        drop(programs);

        let mut programs = self
            .programs
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = programs.get(&cells) {
            return Ok(known.clone());
        }
        let compiled = self.rules.compile(cells, context).ok();
        let program = compiled.filter(|_| cells > 0).map(Arc::new);
        // That the run was stopped says nothing about the rules, so it is not remembered.
        context.poll()?;
        programs.insert(cells, program.clone());
        Ok(program)
    }

    pub fn normalised(&self, parts: &[Vec<u64>]) -> NormalSum {
        let mut parts = parts.to_vec();
        for part in &mut parts {
            self.rules.symmetry(part.len()).normalise(part);
        }
        parts.sort();
        parts
    }

    fn option_set(&self, state: &[u64], context: &Context) -> Result<BTreeSet<NormalSum>> {
        let bytes_each = OPTION_BYTES + size_of_val(state);
        let mut options = BTreeSet::new();
        self.rules.for_each_move(state, context, &mut |parts, _| {
            options.insert(self.normalised(parts));
            // Two such sets are held at a time.
            context.need_memory(
                (2 * bytes_each * options.len()) as f64,
                "comparing a position's moves",
            )
        })?;
        Ok(options)
    }

    /// Fails if a rearrangement of `state` that is declared to be the same has other options.
    pub fn check_symmetry(&self, state: &[u64], context: &Context) -> Result<()> {
        let symmetry = self.rules.symmetry(state.len());
        for image in symmetry.generators(state) {
            if image == state {
                continue;
            }
            let own = self.option_set(state, context)?;
            let theirs = self.option_set(&image, context)?;
            let Some(option) = own.symmetric_difference(&theirs).next() else {
                continue;
            };
            let mut pair = [show_cells(state), show_cells(&image)];
            if !own.contains(option) {
                pair.reverse();
            }
            let [has, lacks] = pair;
            let option = option.iter().map(|part| show_cells(part)).join(" + ");
            let declared = match symmetry {
                Symmetry::Cyclic(_) => "cyclic",
                _ => "unordered",
            };
            reject!(
                "the piles are declared {declared}, but {has} has a move to {option} in some \
                 order, and {lacks} has none; add the missing move, or drop `{declared}`"
            );
        }
        Ok(())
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
