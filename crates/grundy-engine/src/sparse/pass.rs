//! One pass through the rows, which finds the positions of one value.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grundy_core::{Context, Result};
use grundy_lang::rules::{Coverage, Template, Walker};

use super::bits::Bits;
use super::grid::{Grid, Lines};
use crate::moves::Moves;
use crate::setback::{Halt, Obstacle};

/// The rows between two reports.
const ROWS_PER_REPORT: u64 = 1 << 10;

/// What follows for later positions once one has a move to a position that was found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    /// Nothing.
    Point,
    /// So have the later ones of its row, at this distance from each other.
    RestOfRow { stride: i64 },
    /// So have the later ones of its line, among the lines at this place.
    Ray(usize),
}

/// The positions of the present row from which on all are marked, a stride apart.
struct Ends {
    /// One for each remainder by the stride.
    by_remainder: Vec<i64>,
}

impl Ends {
    #[inline]
    fn of(&mut self, place: i64) -> &mut i64 {
        match self.by_remainder.len() {
            1 => &mut self.by_remainder[0],
            stride => &mut self.by_remainder[place as usize % stride],
        }
    }
}

pub(super) struct Pass<'a> {
    grid: &'a Grid,
    lines: &'a [Lines],
    effects: &'a [Effect],
    /// For each smaller value, the indices of its positions in the rows to come.
    taken: Vec<&'a [u64]>,
    /// For each of `lines`, those that are marked from here on.
    rays: Vec<Bits>,
    /// For each of `lines`, the number of that through the start of the present row.
    first_lines: Vec<usize>,
    /// Single marks in the present row, as a set and as a list.
    points: Bits,
    listed_points: Vec<usize>,
    /// One for each stride.
    ends: Vec<Ends>,
    /// The effects that begin in later rows, each with the index of its position.
    pending: BinaryHeap<Reverse<(u64, usize)>>,
    /// The index of the start of the present row, and of the next.
    row_start: u64,
    row_end: u64,
}

impl<'a> Pass<'a> {
    /// `smaller` has the indices of the positions of each smaller value.
    pub fn new(
        grid: &'a Grid,
        lines: &'a [Lines],
        effects: &'a [Effect],
        smaller: &'a [Vec<u64>],
    ) -> Self {
        let mut ends: Vec<Ends> = Vec::new();
        for effect in effects {
            if let Effect::RestOfRow { stride } = *effect
                && ends
                    .iter()
                    .all(|ends| ends.by_remainder.len() != stride as usize)
            {
                let by_remainder = vec![0; stride as usize];
                ends.push(Ends { by_remainder });
            }
        }
        Self {
            grid,
            lines,
            effects,
            taken: smaller.iter().map(Vec::as_slice).collect(),
            rays: lines.iter().map(|lines| Bits::new(lines.count)).collect(),
            first_lines: vec![0; lines.len()],
            points: Bits::new(grid.row_length()),
            listed_points: Vec::new(),
            ends,
            pending: BinaryHeap::new(),
            row_start: 0,
            row_end: 0,
        }
    }

    /// The indices of the positions of its value, ascending. `report` hears of the rows done.
    pub fn run(
        mut self,
        moves: &Moves,
        inverses: &[Template],
        report: &mut dyn FnMut(u64) -> Result<()>,
        context: &Context,
    ) -> Result<Vec<u64>, Halt> {
        let last = self.grid.last();
        let is_first_pass = self.taken.is_empty();
        let taken: usize = self.taken.iter().map(|indices| indices.len()).sum();
        let mut walker = Walker::default();
        let mut found = Vec::new();
        let mut cells = self.grid.low.clone();
        let mut scratch = cells.clone();
        for row in 0u64.. {
            if row.is_multiple_of(ROWS_PER_REPORT) {
                report(row)?;
                let bytes = 8 * (taken + found.capacity()) + 16 * self.pending.capacity();
                context.hold_memory(bytes as f64, "finding the positions of small value")?;
            }
            cells[last] = 0;
            self.begin_row(&cells, &mut scratch);
            let mut from = self.grid.low[last];
            while let Some(place) = self.next_unmarked(from, context)? {
                from = place + 1;
                cells[last] = place;
                if is_first_pass && moves.wins_by_default(&cells, context)? {
                    continue;
                }
                let index = self.row_start + place as u64;
                found.push(index);
                let mut mark = |source: &[i64]| {
                    self.mark(source[0] as usize, &source[1..], index);
                    Some(())
                };
                if walker.leavings(inverses, &cells, context, &mut mark)? == Coverage::Partial {
                    return Err(Obstacle::NotThin.into());
                }
            }
            if !self.grid.next_row(&mut cells) {
                break;
            }
        }
        Ok(found)
    }

    /// `start` is the first position of the row.
    fn begin_row(&mut self, start: &[i64], scratch: &mut [i64]) {
        let length = self.grid.row_length();
        self.row_start = self.grid.index(start);
        self.row_end = self.row_start + length as u64;
        for (first, lines) in self.first_lines.iter_mut().zip(self.lines) {
            *first = lines.through(start);
        }
        for ends in &mut self.ends {
            ends.by_remainder.fill(length as i64);
        }
        for place in self.listed_points.drain(..) {
            self.points.remove(place);
        }
        while let Some(&Reverse((index, effect))) = self.pending.peek()
            && index < self.row_end
        {
            self.pending.pop();
            self.grid.read(index, scratch);
            self.apply(self.effects[effect], scratch);
        }
        for value in 0..self.taken.len() {
            while let [index, later @ ..] = self.taken[value]
                && *index < self.row_end
            {
                self.taken[value] = later;
                self.mark_point((index - self.row_start) as usize);
            }
        }
    }

    /// Notes that `source` has a move to the position that has just been found, at `found`.
    #[inline]
    fn mark(&mut self, effect: usize, source: &[i64], found: u64) {
        let index = self.grid.index(source);
        let is_due = index < self.row_end
            || match self.effects[effect] {
                // The line has no position between the two, so its mark cannot come too early.
                Effect::Ray(lines) => index <= found + self.lines[lines].index_step,
                _ => false,
            };
        if is_due {
            self.apply(self.effects[effect], source);
        } else {
            self.pending.push(Reverse((index, effect)));
        }
    }

    #[inline]
    fn apply(&mut self, effect: Effect, source: &[i64]) {
        let place = source[self.grid.last()];
        match effect {
            Effect::Point => self.mark_point(place as usize),
            Effect::Ray(lines) => self.rays[lines].insert(self.lines[lines].through(source)),
            Effect::RestOfRow { stride } => {
                let all = self.ends.iter_mut();
                for ends in all.filter(|ends| ends.by_remainder.len() == stride as usize) {
                    let end = ends.of(place);
                    *end = place.min(*end);
                }
            }
        }
    }

    fn mark_point(&mut self, place: usize) {
        self.points.insert(place);
        self.listed_points.push(place);
    }

    /// The first place of the present row from `from` on that has no mark.
    #[inline]
    fn next_unmarked(&mut self, from: i64, context: &Context) -> Result<Option<i64>> {
        let latest = |ends: &Ends| ends.by_remainder.iter().copied().max();
        let end = self.ends.iter().filter_map(latest).min().unwrap_or(0) as usize;
        let mut place = from as usize;
        while place < end {
            context.spend(1)?;
            let mut marks = self.points.word_from(place);
            for (rays, first) in self.rays.iter().zip(&self.first_lines) {
                marks |= rays.word_from(first + place);
            }
            place += marks.trailing_ones() as usize;
            if marks == u64::MAX {
                for (rays, first) in self.rays.iter().zip(&self.first_lines) {
                    if place < end {
                        place = rays.next_absent(first + place) - first;
                    }
                }
                continue;
            }
            let candidate = place as i64;
            if place < end
                && self
                    .ends
                    .iter_mut()
                    .all(|ends| candidate < *ends.of(candidate))
            {
                return Ok(Some(candidate));
            }
            place += 1;
        }
        Ok(None)
    }
}
