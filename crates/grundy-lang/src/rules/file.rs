//! A rule file, once it has been read.

use grundy_core::symmetry::Symmetry;

use super::board::{Board, Order};
use super::statement::MoveRule;
use crate::source::{Source, Span};
use crate::syntax::Node;

/// A game's rules, with its parameters filled in.
#[derive(Clone, Debug)]
pub struct RuleFile {
    pub(super) source: Source,
    /// What a position is made of.
    pub board: Board,
    /// The name and the value of each parameter, in the order of the file.
    pub parameters: Vec<(String, i64)>,
    /// The names of the piles. Empty if they have none.
    pub pile_names: Vec<String>,
    /// What the file says is true of the game.
    pub claims: Vec<String>,
    /// In a blocking game, a position loses if it has fewer than this many losing options.
    pub blocking: Option<u64>,
    /// What every position must meet.
    pub(super) domain: Vec<Condition>,
    /// The moves that are statements. Rewrites of strings and tiles are in the board.
    pub(super) moves: Vec<MoveRule>,
}

/// One `domain` line.
#[derive(Clone, Debug)]
pub(super) struct Condition {
    /// It reads the slots of a move.
    pub test: Node,
    pub span: Span,
}

impl RuleFile {
    /// The file as it was written.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The number of cells beside the piles.
    pub fn state_count(&self) -> usize {
        match &self.board {
            Board::Piles { state, .. } => state.len(),
            _ => 0,
        }
    }

    /// The number of a position's piles and state together, where that is fixed.
    pub fn width(&self) -> Option<usize> {
        match &self.board {
            Board::Piles { count, state, .. } => count.map(|count| count + state.len()),
            _ => None,
        }
    }

    /// The symmetry that the file declares, for a position of this many cells.
    pub fn symmetry(&self, cells: usize) -> Symmetry {
        let Board::Piles { order, state, .. } = &self.board else {
            return Symmetry::Ordered;
        };
        match order {
            Order::Ordered => Symmetry::Ordered,
            Order::Unordered => Symmetry::Unordered(cells - state.len()),
            Order::Cyclic => Symmetry::Cyclic(cells - state.len()),
        }
    }

    /// Whether the file says that only some rows of numbers are positions.
    pub fn has_domain(&self) -> bool {
        !self.domain.is_empty()
    }

    /// Whether some move leaves a sum of positions.
    pub fn splits(&self) -> bool {
        self.moves.iter().any(MoveRule::splits)
    }
}
