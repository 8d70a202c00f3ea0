//! What is decided before the passes, and what is made of their results.

use std::sync::Arc;

use grundy_core::Context;
use grundy_core::pace::{Pace, Trend};
use grundy_lang::rules::Template;
use grundy_lang::term::int;
use itertools::Itertools;

use super::grid::{Grid, Lines};
use super::pass::{Effect, Pass};
use super::rays::Sources;
use crate::family::{Cuts, Family};
use crate::moves::Moves;
use crate::region::{Axis, Region, Sample, Use};
use crate::setback::{Halt, Obstacle};
use crate::space::Space;

/// About what a row takes, and what each position that is marked from it adds.
const SECONDS_PER_ROW: f64 = 40e-9;
const SECONDS_PER_MARK: f64 = 25e-9;

/// How the positions of small value in a space are to be found.
pub struct Sparse {
    moves: Arc<Moves>,
    space: Space,
    grid: Grid,
    /// Each leaves the place of an effect, and a position that has a move to the given one.
    inverses: Vec<Template>,
    effects: Vec<Effect>,
    /// The steps of the rays that cross the rows.
    lines: Vec<Lines>,
    /// About how many positions are marked from one.
    marks: f64,
}

impl Sparse {
    /// Fails with [`Halt::Unfit`] if the game does not allow the method.
    pub fn plan(moves: &Arc<Moves>, space: &Space, context: &Context) -> Result<Self, Halt> {
        if moves.blocking.is_some() || moves.program.splits() {
            return Err(Obstacle::NotOneByOne.into());
        }
        let region = Region::around(space, moves, Use::Rows, context)?;
        region.admit_all_moves(moves)?;
        let is_box = region.conditions == region.space.conditions();
        let cell_of = |axis: &Axis| match *axis {
            Axis::Cell(cell) if is_box => Ok(cell),
            _ => Err(Obstacle::NotThin),
        };
        let order = region.axes.iter().map(cell_of).try_collect()?;
        let mut sparse = Self {
            moves: moves.clone(),
            space: space.clone(),
            grid: Grid::new(&region.space, order).ok_or(Obstacle::NoBox)?,
            inverses: Vec::new(),
            effects: Vec::new(),
            lines: Vec::new(),
            marks: 0.0,
        };
        let sample = Sample::new(&region.space);
        for family in moves.families()? {
            context.poll()?;
            let sources_of = |family: &Family| Sources::of(family, &region, &sample);
            let pieces = family.pieces(Cuts::All, &region.facts);
            let of_pieces = pieces.iter().map(sources_of).collect();
            let of_whole = sources_of(family).map(|sources| vec![sources]);
            let turns = |form: &Vec<Sources>| form.iter().map(|one| one.turns).sum::<f64>();
            let forms = [of_pieces, of_whole].into_iter().flatten();
            let quickest = forms.min_by(|a, b| turns(a).total_cmp(&turns(b)));
            for sources in quickest.ok_or(Obstacle::NotThin)? {
                sparse.add(sources, &region).ok_or(Obstacle::NotThin)?;
            }
        }
        // Without rays along the rows, a row could have any number of losing positions.
        if !sparse
            .effects
            .iter()
            .any(|effect| matches!(effect, Effect::RestOfRow { .. }))
        {
            return Err(Obstacle::NotThin.into());
        }
        if sparse.bytes() > context.memory as f64 {
            return Err(Obstacle::Memory(sparse.bytes()).into());
        }
        Ok(sparse)
    }

    fn add(&mut self, sources: Sources, region: &Region) -> Option<()> {
        let effect = match sources.step.as_ref().map(|step| region.along_axes(step)) {
            None => Effect::Point,
            Some(step) if step[..step.len() - 1].iter().all(|&by| by == 0) => Effect::RestOfRow {
                stride: step[step.len() - 1],
            },
            Some(step) => {
                let known = self.lines.iter().position(|lines| lines.step == step);
                if known.is_none() {
                    self.lines.push(Lines::new(step, &self.grid)?);
                }
                Effect::Ray(known.unwrap_or(self.lines.len() - 1))
            }
        };
        for mut inverse in sources.inverses {
            inverse.cells.insert(0, int(self.effects.len() as i64));
            self.inverses.push(inverse);
        }
        self.effects.push(effect);
        self.marks += sources.turns;
        Some(())
    }

    /// A rough idea of the time of one pass. It is not measured.
    pub fn seconds(&self) -> f64 {
        self.grid.rows() as f64 * (SECONDS_PER_ROW + SECONDS_PER_MARK * self.marks)
    }

    /// About the memory of one pass.
    pub fn bytes(&self) -> f64 {
        let lines: usize = self.lines.iter().map(|lines| lines.count).sum();
        (lines + self.grid.row_length()) as f64 / 8.0 + 8.0 * self.grid.rows() as f64
    }

    /// The positions of the space whose value is at most `most`, in table order.
    ///
    /// It gives a column for each cell, and one for the values.
    pub fn list(&self, most: u64, context: &Context) -> Result<Vec<Vec<i64>>, Halt> {
        let rows = self.grid.rows().saturating_mul(most + 1);
        let mut pace = Pace::new(
            context,
            &"finding the positions of small value",
            rows,
            Trend::Steady,
        );
        let progress = context.watcher.stage("rows", Some(rows));
        let mut found: Vec<Vec<u64>> = Vec::new();
        for value in 0..=most {
            let pass = Pass::new(&self.grid, &self.lines, &self.effects, &found);
            let mut report = |done: u64| {
                let done = value * self.grid.rows() + done;
                progress.reach(done);
                pace.reach(done)
            };
            let own = pass.run(&self.moves, &self.inverses, &mut report, context)?;
            found.push(own);
        }
        self.columns(&found, context)
    }

    /// `found` has the indices of the positions of each value.
    fn columns(&self, found: &[Vec<u64>], context: &Context) -> Result<Vec<Vec<i64>>, Halt> {
        let width = self.moves.width();
        let in_table_order = self.grid.with_order((0..width).collect());
        let mut cells = vec![0; width];
        let mut rows = Vec::new();
        for (value, indices) in (0i64..).zip(found) {
            for &index in indices {
                context.spend(1)?;
                self.grid.read(index, &mut cells);
                if self.space.has(&cells) && self.moves.program.admits(&cells) {
                    rows.push((in_table_order.index(&cells), value));
                }
            }
        }
        let numbers = rows.len() * (width + 3) + found.iter().map(Vec::len).sum::<usize>();
        context.need_memory(8.0 * numbers as f64, "listing the positions of small value")?;
        rows.sort();
        let mut columns = vec![Vec::with_capacity(rows.len()); width + 1];
        for (index, value) in rows {
            context.spend(1)?;
            in_table_order.read(index, &mut cells);
            for (column, &cell) in columns.iter_mut().zip(cells.iter().chain([&value])) {
                column.push(cell);
            }
        }
        Ok(columns)
    }
}
