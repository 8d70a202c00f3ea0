//! Any game whose moves are all known at the start, and each use up some cells.
//!
//! Tiles on a board are such moves. So are those of domination, whose cells are the unmarked vertices.

use grundy_core::{Context, Result};
use grundy_lang::rules::GraphMove;
use itertools::Itertools;

use super::cells::Cells;
use super::start::{COST_PER_VERTEX, Start, Tag};
use crate::search::{Arena, Candidates, Options, Piece, Sketch};

/// The kinds of vertex in a sketch, beside the cells.
const MOVE_THAT_NEEDS_ALL: u8 = 1;
const OTHER_MOVE: u8 = 2;
const NEEDS_OF_A_MOVE: u8 = 3;

/// A move, which can be made while all that it needs and some that it takes are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Placement<Set> {
    pub needs: Set,
    pub takes: Set,
}

/// A part is a set of cells that its moves hold together.
pub(crate) struct Packing<'a, const WORDS: usize> {
    placements: Vec<Placement<Cells<WORDS>>>,
    all: Cells<WORDS>,
    context: &'a Context,
}

impl Packing<'_, 0> {
    /// With more moves, a sketch could have more vertices than it can number.
    pub const MOST_PLACEMENTS: usize = 30_000;
}

impl<const WORDS: usize> Placement<Cells<WORDS>> {
    /// What is left of it among `cells`, if it can still be made.
    #[inline]
    fn within(self, cells: Cells<WORDS>) -> Option<Self> {
        let takes = self.takes & cells;
        (self.needs.is_within(cells) && !takes.is_empty()).then_some(Self { takes, ..self })
    }
}

impl<'a, const WORDS: usize> Packing<'a, WORDS> {
    pub fn new(placements: &[Placement<&[usize]>], cells: usize, context: &'a Context) -> Self {
        let as_sets = placements.iter().map(|placement| Placement {
            needs: placement.needs.iter().copied().collect(),
            takes: placement.takes.iter().copied().collect(),
        });
        Self {
            placements: as_sets.collect(),
            all: (0..cells).collect(),
            context,
        }
    }

    /// The moves of a part, without repeats.
    fn moves(&self, part: Cells<WORDS>) -> Vec<Placement<Cells<WORDS>>> {
        let open = self
            .placements
            .iter()
            .filter_map(|placement| placement.within(part));
        let mut moves = open.collect_vec();
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// Adds what `moves` make of `rest` as one option. `components` is only room to work in.
    fn add_option(
        moves: &[Placement<Cells<WORDS>>],
        rest: Cells<WORDS>,
        components: &mut Vec<Cells<WORDS>>,
        out: &mut Options<Cells<WORDS>>,
    ) {
        components.clear();
        let mut left = 0;
        for open in moves.iter().filter_map(|placement| placement.within(rest)) {
            left += 1;
            let mut joined = open.needs | open.takes;
            components.retain(|&component| {
                let is_apart = !component.meets(joined);
                if !is_apart {
                    joined |= component;
                }
                is_apart
            });
            components.push(joined);
        }
        for &component in components.iter() {
            out.add(Piece::new(component, component.len()));
        }
        let largest = out.largest().map_or(0, |largest| largest.size as i32);
        out.end(COST_PER_VERTEX * (largest + left));
    }
}

impl<const WORDS: usize> Arena<Cells<WORDS>> for Packing<'_, WORDS> {
    fn options(&self, &part: &Cells<WORDS>, out: &mut Options<Cells<WORDS>>) -> Result<()> {
        let moves = self.moves(part);
        let mut components = Vec::new();
        for placement in &moves {
            self.context.spend(moves.len() as u64)?;
            Self::add_option(&moves, part - placement.takes, &mut components, out);
        }
        Ok(())
    }

    /// The sketch has a vertex for each cell and each move.
    fn spell(&self, &part: &Cells<WORDS>, sketch: &mut Sketch, out: &mut Vec<u8>) {
        sketch.begin(part.len());
        let mut add = |kind: u8, cells: Cells<WORDS>, owner: Option<usize>| {
            let vertex = sketch.add_vertex(kind);
            for other in cells.iter().map(|cell| part.rank(cell)).chain(owner) {
                sketch.join(vertex, other);
            }
            vertex
        };
        for Placement { needs, takes } in self.moves(part) {
            if needs == takes {
                add(MOVE_THAT_NEEDS_ALL, takes, None);
                continue;
            }
            let own = add(OTHER_MOVE, takes, None);
            if !needs.is_empty() {
                add(NEEDS_OF_A_MOVE, needs, Some(own));
            }
        }
        out.push(Tag::Packing as u8);
        sketch.spell(out);
    }

    fn at_a_glance(&self, part: &Cells<WORDS>) -> Candidates {
        Candidates::ANY.up_to(part.len() as u16)
    }
}

impl<const WORDS: usize> Start<Cells<WORDS>> for Packing<'_, WORDS> {
    fn add_after(&self, played: &GraphMove, out: &mut Options<Cells<WORDS>>) {
        let taken = played.taken().collect();
        Self::add_option(&self.placements, self.all - taken, &mut Vec::new(), out);
    }
}
