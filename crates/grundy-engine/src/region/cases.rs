//! The moves of a game, cut so fine that each can be reasoned about as a whole.

use grundy_core::Context;

use crate::algebra::{Facts, Linear};
use crate::family::Cuts;
use crate::moves::Moves;
use crate::setback::Halt;

/// One position that one piece of a move leaves.
#[derive(Clone)]
pub(super) struct Case {
    /// Its cells.
    pub after: Vec<Linear>,
    /// What holds of such a move.
    pub facts: Facts,
    pub line: usize,
}

impl Case {
    /// Every case, from the positions where `facts` hold.
    pub fn all(moves: &Moves, facts: &Facts, context: &Context) -> Result<Vec<Self>, Halt> {
        let mut cases = Vec::new();
        for family in moves.families()? {
            context.poll()?;
            for piece in family.pieces(Cuts::All, facts) {
                let facts = piece.facts(facts);
                cases.extend(piece.leaves.chunks(moves.width()).map(|after| Self {
                    after: after.to_vec(),
                    facts: facts.clone(),
                    line: piece.line,
                }));
            }
        }
        Ok(cases)
    }

    /// How much the move lowers the sum of some cells.
    pub fn drop_in(&self, cells: &[usize]) -> Linear {
        let drop = |&cell: &usize| &Linear::variable(cell) - &self.after[cell];
        cells.iter().map(drop).collect::<Vec<_>>().iter().sum()
    }

    /// Whether the move is shown to lower the sum of some cells by at least this much.
    pub fn lowers(&self, cells: &[usize], by: i64) -> bool {
        self.facts.imply(&(&self.drop_in(cells) + -by))
    }
}
