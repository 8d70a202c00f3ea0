//! A game's moves, with what holds of them at every size.

use std::sync::Arc;

use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Play, Result};
use grundy_lang::rules::{Coverage, Program, Template, Walker};
use grundy_lang::term::Shared;

use crate::algebra::{Extent, Facts};
use crate::family::{Cuts, Family};
use crate::setback::{Obstacle, Planned};
use crate::space::Space;

/// Reasoning about a template takes up to a millisecond, and a sweep is one function for all.
const MOST_TEMPLATES: usize = 256;
/// A position with more cells leaves too little room in each for a sweep to pay.
const MOST_CELLS: usize = 24;
/// Terms share their parts, so one may be far larger as a tree than it looks.
const MOST_PARTS: usize = 20_000;

/// The moves of a game on a known number of piles.
pub struct Moves {
    pub(crate) program: Arc<Program>,
    pub(crate) piles: usize,
    pub(crate) play: Play,
    /// A position loses if it has fewer than this many losing options.
    pub(crate) blocking: Option<u64>,
    /// One for each template.
    families: Planned<Vec<Family>>,
    proved_symmetry: Option<Symmetry>,
}

impl Moves {
    /// Of the cells of `program`, the first `piles` are piles.
    pub fn new(
        program: Arc<Program>,
        piles: usize,
        blocking: Option<u64>,
        play: Play,
        context: &Context,
    ) -> Result<Self> {
        let mut moves = Self {
            families: families(&program),
            proved_symmetry: program.proved_symmetry,
            program,
            piles,
            play,
            blocking,
        };
        if moves.proved_symmetry.is_none() && moves.are_symmetric(context)? {
            moves.proved_symmetry = Some(moves.program.declared_symmetry);
        }
        Ok(moves)
    }

    /// The compiled moves.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The declared symmetry, if the moves are shown to have it.
    pub fn proved_symmetry(&self) -> Option<Symmetry> {
        self.proved_symmetry
    }

    /// The symmetry that can be relied on.
    pub fn symmetry(&self) -> Symmetry {
        self.proved_symmetry.unwrap_or(Symmetry::Ordered)
    }

    /// How many piles need only be kept in ascending order.
    pub(crate) fn ascending(&self) -> usize {
        match self.symmetry() {
            Symmetry::Unordered(piles @ 2..) => piles,
            _ => 0,
        }
    }

    pub(crate) fn width(&self) -> usize {
        self.program.width()
    }

    pub(crate) fn families(&self) -> Planned<&[Family]> {
        self.families.as_deref().map_err(Obstacle::clone)
    }

    /// The domain, for positions of which this many piles ascend.
    pub(crate) fn domain(&self, ascending: usize) -> Option<&Shared> {
        match ascending {
            0 => self.program.domain.as_ref(),
            _ => self.program.ascending_domain.as_ref(),
        }
    }

    /// All rows within the bounds of the game's cells.
    pub(crate) fn everywhere(&self, ascending: usize) -> Space {
        let (low, high) = self.program.bounds.iter().copied().unzip();
        Space {
            low,
            high,
            ascending,
        }
    }

    /// Whether the domain, if there is one, has a value at every row of `space`.
    pub fn has_total_domain(&self, space: &Space) -> bool {
        self.domain(0)
            .is_none_or(|domain| Extent::of(domain, &space.extents()).is_total)
    }

    /// The least space of the game that has every position up to `corner`.
    pub fn below(&self, corner: Vec<i64>) -> Space {
        let mut space = self.everywhere(self.ascending());
        for (high, cell) in space.high.iter_mut().zip(corner) {
            *high = cell.min(*high);
        }
        for pile in 1..space.ascending {
            space.high[pile] = space.high[pile].max(space.high[pile - 1]);
        }
        space
    }

    /// Whether some template would keep the compiler busy for seconds.
    pub(crate) fn is_too_vast_to_compile(&self) -> bool {
        const MOST_PARTS_OF_ONE: usize = 1000;
        let parts = |template: &Template| {
            let terms = template.terms().chain(&self.program.domain);
            terms
                .map(|term| term.size(MOST_PARTS_OF_ONE))
                .sum::<usize>()
        };
        self.program
            .templates
            .iter()
            .any(|one| parts(one) > MOST_PARTS_OF_ONE)
    }

    /// Fails if the values of single positions say nothing of their sums.
    pub(crate) fn admit_sums(&self) -> Planned<()> {
        if self.play == Play::Misere && self.program.splits() {
            return Err(Obstacle::MisereSums);
        }
        Ok(())
    }

    /// Whether the player to move has won for want of a move, as happens in misère play.
    pub(crate) fn wins_by_default(&self, position: &[i64], context: &Context) -> Result<bool> {
        if self.play == Play::Normal {
            return Ok(false);
        }
        let templates = &self.program.templates;
        let coverage = Walker::default().leavings(templates, position, context, &mut |_| None)?;
        Ok(coverage == Coverage::Whole)
    }

    /// Whether each rearrangement of each piece of a move is shown to be within some move.
    fn are_symmetric(&self, context: &Context) -> Result<bool> {
        let mut terms = self.program.templates.iter().flat_map(|one| one.terms());
        let Ok(families) = self.families() else {
            return Ok(false);
        };
        if terms.any(|term| term.can_fail()) || !self.program.has_symmetric_domain() {
            return Ok(false);
        }
        let facts = Facts::default().and(&self.everywhere(0).conditions().constraints);
        let pieces = |family: &Family| family.pieces(Cuts::All, &facts);
        let mut covers = families.to_vec();
        covers.extend(families.iter().flat_map(pieces));
        let is_covered = |image: &Family| covers.iter().any(|one| one.covers(image, &facts));
        for family in families {
            for image in family.images(self.program.declared_symmetry) {
                context.poll()?;
                if !is_covered(&image) && !pieces(&image).iter().all(is_covered) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

fn families(program: &Program) -> Planned<Vec<Family>> {
    if program.templates.len() > MOST_TEMPLATES || program.width() > MOST_CELLS {
        return Err(Obstacle::TooLarge);
    }
    let terms = program.templates.iter().flat_map(|one| one.terms());
    let parts = terms
        .chain(&program.domain)
        .map(|term| term.size(MOST_PARTS));
    if parts.sum::<usize>() > MOST_PARTS {
        return Err(Obstacle::TooLarge);
    }
    let family = |template| Family::new(template, program.width());
    Ok(program.templates.iter().map(family).collect())
}
