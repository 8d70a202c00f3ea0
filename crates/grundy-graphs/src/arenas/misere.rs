//! Any arena in misère play, where the value of a sum does not follow from those of its parts.

use grundy_core::{Context, Result};
use grundy_lang::rules::GraphMove;
use itertools::Itertools;

use super::start::{COST_PER_VERTEX, Start};
use crate::search::{Arena, Options, Piece, Portion, Sketch, spell_sum};

/// A whole position, which is one part for the search.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Sum<Part> {
    /// In the order of their likenesses.
    pieces: Vec<Piece<Part>>,
    /// Whether there is also a part that is a single move.
    has_single: bool,
}

pub(crate) struct Misere<'a, Part> {
    pub normal: &'a dyn Start<Part>,
    /// No position has more parts than this.
    pub most_parts: usize,
    pub context: &'a Context,
}

/// Adds the sum of `pieces` as an option.
fn add_sum<'a, Part: Portion + 'a>(
    pieces: impl Iterator<Item = &'a Piece<Part>>,
    has_single: bool,
    cost: i32,
    out: &mut Options<Sum<Part>>,
) {
    let pieces = pieces
        .cloned()
        .sorted_by(|one, other| one.likeness.cmp(&other.likeness))
        .collect_vec();
    let size = pieces.iter().map(|piece| piece.size).sum();
    let largest = pieces.iter().map(|piece| piece.size).max().unwrap_or(0);
    let likenesses = pieces.iter().map(|piece| Piece {
        part: Part::default(),
        ..piece.clone()
    });
    out.add(Piece {
        likeness: Sum {
            pieces: likenesses.collect(),
            has_single,
        },
        part: Sum { pieces, has_single },
        size,
    });
    // The cost of a move in normal play counts only the largest part.
    out.end(cost + COST_PER_VERTEX * (size - largest) as i32);
}

impl<Part: Portion> Arena<Sum<Part>> for Misere<'_, Part> {
    fn options(&self, sum: &Sum<Part>, out: &mut Options<Sum<Part>>) -> Result<()> {
        let mut has_move = sum.has_single;
        if sum.has_single {
            add_sum(sum.pieces.iter(), false, 0, out);
        }
        let distinct = sum
            .pieces
            .iter()
            .enumerate()
            .dedup_by(|(_, one), (_, other)| one.likeness == other.likeness);
        for (moved, piece) in distinct {
            let mut own = Options::default();
            self.normal.options(&piece.part, &mut own)?;
            has_move |= !own.is_empty();
            for option in own.listed() {
                let others = sum.pieces[..moved].iter().chain(&sum.pieces[moved + 1..]);
                add_sum(
                    others.chain(option.pieces),
                    sum.has_single ^ option.has_single,
                    option.cost,
                    out,
                );
                out.check_memory(self.part_bytes(), self.context)?;
            }
        }
        // A player who cannot move has won. An option of value 0 makes the mex say so.
        if !has_move {
            out.end(0);
        }
        Ok(())
    }

    fn spell(&self, sum: &Sum<Part>, sketch: &mut Sketch, out: &mut Vec<u8>) {
        out.push(sum.has_single.into());
        spell_sum(&sum.pieces, out, |piece, key| {
            self.normal.spell(&piece.part, sketch, key)
        });
    }

    fn part_bytes(&self) -> usize {
        2 * self.most_parts * size_of::<Piece<Part>>() + self.normal.part_bytes()
    }
}

impl<Part: Portion> Start<Sum<Part>> for Misere<'_, Part> {
    fn add_after(&self, played: &GraphMove, out: &mut Options<Sum<Part>>) {
        let mut own = Options::default();
        self.normal.add_after(played, &mut own);
        for option in own.listed() {
            add_sum(
                option.pieces.into_iter(),
                option.has_single,
                option.cost,
                out,
            );
        }
    }
}
