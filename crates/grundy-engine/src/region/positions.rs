//! The [`Region`] itself.

use grundy_core::Context;
use grundy_lang::rules::Template;
use grundy_lang::term::Shared;

use super::cases::Case;
use super::closure::Closure;
use super::order::{self, Axis};
use crate::algebra::{Conditions, Extent, Facts, Greatest, Linear};
use crate::family::Family;
use crate::moves::Moves;
use crate::setback::{Halt, Obstacle, Planned};
use crate::space::Space;

/// What a region is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    /// Going through each position. It has only the domain, and unordered piles ascend.
    Sweep,
    /// Going through whole rows. It is a plain box, with its longest side last if that can be.
    Rows,
}

/// Positions that no move leaves, in an order in which every move goes back.
pub(crate) struct Region {
    /// The box around it.
    pub space: Space,
    /// All that a position must meet.
    pub conditions: Conditions,
    pub facts: Facts,
    /// The order is lexicographic in these.
    pub axes: Vec<Axis>,
    cases: Vec<Case>,
    lowers_all: bool,
}

impl Region {
    /// One that holds all that `asked` depends on.
    pub fn around(
        asked: &Space,
        moves: &Moves,
        purpose: Use,
        context: &Context,
    ) -> Result<Self, Halt> {
        let width = moves.width();
        let ascending = if purpose == Use::Sweep {
            moves.ascending()
        } else {
            0
        };
        let domain = moves.domain(ascending).filter(|_| purpose == Use::Sweep);
        let everywhere = moves.everywhere(ascending);
        moves.families()?;
        let mut conditions = Conditions::default();
        domain.inspect(|domain| conditions.require(domain));
        let bounds = everywhere.conditions().constraints;
        let anywhere = Facts::default().and(bounds.iter().chain(&conditions.constraints));
        let cases = Case::all(moves, &anywhere, context)?;

        let mut cells: Vec<usize> = (0..width).collect();
        if purpose == Use::Rows {
            cells.sort_by_key(|&cell| asked.high[cell]);
        }
        let axes = order::by_cells(&cases, &cells, ascending)
            .or_else(|| order::by_sum(&cases, moves.piles, width, ascending))
            .ok_or(Obstacle::NoOrder)?;
        context.poll()?;

        let lowers_all = cases
            .iter()
            .all(|case| (0..width).all(|cell| case.lowers(&[cell], 0)));
        let below = Space {
            high: asked.high.clone(),
            ..everywhere
        };
        let Closure { space, sum_bound } =
            Closure::around(below, &cases, moves, lowers_all).ok_or(Obstacle::NoBox)?;
        conditions.extend(&space.conditions());
        let in_box = Facts::default().and(&conditions.constraints);
        if let Some(bound) = sum_bound.filter(|bound| !in_box.imply(bound)) {
            conditions.constrain(&bound);
        }
        let region = Self {
            space,
            facts: Facts::default().and(&conditions.constraints),
            conditions,
            axes,
            cases,
            lowers_all,
        };
        if !moves.has_total_domain(&region.space) {
            return Err(Obstacle::FailingDomain.into());
        }
        Ok(region)
    }

    pub fn width(&self) -> usize {
        self.axes.len()
    }

    /// That of each cell.
    pub fn extents(&self) -> Vec<Extent> {
        self.space.extents()
    }

    /// That of the axis at this place. Past the last there is only 0.
    pub fn extent_of_axis(&self, place: usize) -> Extent {
        let Some(axis) = self.axes.get(place) else {
            return Extent::new(0, 0);
        };
        let most = match self.facts.greatest(&axis.linear()) {
            Greatest::AtMost(most) => most,
            _ => axis.of(&self.space.high),
        };
        Extent::new(axis.of(&self.space.low), most)
    }

    /// A step of the cells, as one along the axes.
    pub fn along_axes(&self, step: &[i64]) -> Vec<i64> {
        self.axes.iter().map(|axis| axis.of(step)).collect()
    }

    /// `step` or its opposite, whichever goes forward. It may have choices after the cells.
    pub fn forward(&self, step: &[i64]) -> Vec<i64> {
        let mut along = self.along_axes(step).into_iter();
        let sign = along.find(|&by| by != 0).unwrap_or(1).signum();
        step.iter().map(|by| by * sign).collect()
    }

    /// Whether every move is shown to lower the axis at `place` by at least this much.
    pub fn lowers_axis(&self, place: usize, by: i64) -> bool {
        let is_sorted_pile =
            matches!(self.axes[place], Axis::Cell(cell) if cell < self.space.ascending);
        if is_sorted_pile {
            return self.lowers_all && by == 0;
        }
        let cells = self.axes[place].cells();
        self.cases.iter().all(|case| case.lowers(&cells, by))
    }

    /// A bound on the number of moves that can be made from any of its positions.
    pub fn longest_play(&self) -> f64 {
        let cells: Vec<usize> = (0..self.width()).collect();
        if self.cases.iter().all(|case| case.lowers(&cells, 1)) {
            return self.space.high.iter().sum::<i64>() as f64;
        }
        self.space
            .high
            .iter()
            .map(|&high| (high + 1) as f64)
            .product()
    }

    /// Fails unless every move from the domain is shown to leave a position of the game.
    pub fn admit_all_moves(&self, moves: &Moves) -> Planned<()> {
        let extents = self.extents();
        for template in &moves.program.templates {
            if !Extent::of_options(template, &extents).is_total {
                return Err(Obstacle::MayFail(template.line));
            }
        }
        let mut domain = Conditions::default();
        moves.domain(0).inspect(|term| domain.require(term));
        let bounds = moves.everywhere(0).conditions();
        for case in &self.cases {
            let after: Vec<Shared> = case.after.iter().map(Linear::term).collect();
            let holds_after = |conditions: &Conditions, facts: &Facts| {
                let wanted = conditions.rewritten(&|term| term.substituted(&after));
                wanted.filters.is_empty() && wanted.constraints.iter().all(|one| facts.imply(one))
            };
            let facts = case.facts.and(&domain.constraints);
            if !holds_after(&bounds, &facts) || !holds_after(&domain, &facts) {
                return Err(Obstacle::MayFail(case.line));
            }
        }
        Ok(())
    }

    /// Loops that go through a tile of it, in order, and leave the cells of each position.
    ///
    /// Their own first four variables are the least and the greatest value of the first axis, and
    /// then of the second.
    pub fn loops(&self) -> Option<Template> {
        const TILE_BOUNDS: usize = 4;
        let counter = |place: usize| Linear::variable(TILE_BOUNDS + place);
        let place_of = |axis: Axis| self.axes.iter().position(|&own| own == axis);
        let mut cells: Vec<Option<Linear>> = (0..self.width())
            .map(|cell| place_of(Axis::Cell(cell)).map(counter))
            .collect();
        for (place, axis) in self.axes.iter().enumerate() {
            if let Axis::Sum(piles) = *axis {
                let last = &counter(place) - &cells[..piles].iter().flatten().sum();
                *cells.iter_mut().find(|cell| cell.is_none())? = Some(last);
            }
        }
        let leaves: Vec<Linear> = cells.into_iter().collect::<Option<_>>()?;
        let terms: Vec<Shared> = leaves.iter().map(Linear::term).collect();
        let mut conditions = self.conditions.rewritten(&|term| term.substituted(&terms));
        for place in 0..self.width().min(2) {
            conditions.constrain(&(&counter(place) - &Linear::variable(2 * place)));
            conditions.constrain(&(&Linear::variable(2 * place + 1) - &counter(place)));
        }
        let family = Family {
            width: TILE_BOUNDS,
            choices: self.width(),
            conditions,
            leaves,
            line: 0,
        };
        family.template()
    }
}
