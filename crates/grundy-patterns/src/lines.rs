//! Covering a set of rows by lines that go on for ever, and by sporadic rows.
//!
//! A row is a list of numbers that begins with its piles, and its *size* is its largest pile.
//! The cover is greedy and works from the largest row down, because near the top only the lines
//! that go on are left. Each row gets the line through it that has the shortest step.

use std::collections::BTreeSet;

use grundy_core::{Context, Result};
use rustc_hash::FxHashSet;

/// Any two rows lie on a line, so it takes three to show one.
const FEWEST_MEMBERS: usize = 3;
/// A line with fewer members may be a coincidence, and must start in the lower half of the sizes.
const CONVINCING_MEMBERS: usize = 7;
/// How many of the next smaller rows are tried as the member before a row.
const PREDECESSORS: usize = 3000;
/// The rows that a cover may look up, which take some seconds. Rows that need more have no order.
const LOOKUPS: usize = 30_000_000;
/// The further lookups that are allowed for each row, so that a long table is no obstacle.
const LOOKUPS_PER_ROW: usize = 30;
/// What handling one row costs, in the steps of [`Context::spend`].
pub(crate) const ROW_STEPS: u64 = 4;

/// The rows `start + a·step` for a = 0, 1, 2, …; a sporadic row has a step of zeros.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Line {
    pub start: Vec<i64>,
    pub step: Vec<i64>,
}

impl Line {
    fn sporadic(row: Vec<i64>) -> Self {
        Self {
            step: vec![0; row.len()],
            start: row,
        }
    }

    pub fn is_sporadic(&self) -> bool {
        self.step.iter().all(|&step| step == 0)
    }

    fn member(&self, steps: i64) -> Vec<i64> {
        let cell = |(&start, &step)| advance(start, step, steps);
        self.start.iter().zip(&self.step).map(cell).collect()
    }

    /// Its rows within `region`, from the start.
    pub fn members(&self, region: Region) -> impl Iterator<Item = Vec<i64>> {
        let length = if self.is_sporadic() { 1 } else { i64::MAX };
        let members = (0..length).map(|steps| self.member(steps));
        members.take_while(move |row| region.contains(row))
    }
}

fn advance(start: i64, step: i64, steps: i64) -> i64 {
    start.saturating_add(step.saturating_mul(steps))
}

/// The rows up to some size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    /// How many of a row's cells are piles.
    pub piles: usize,
    /// The largest size.
    pub max: i64,
}

impl Region {
    /// The largest pile of a row.
    pub fn size(self, row: &[i64]) -> i64 {
        row[..self.piles].iter().copied().max().unwrap_or(0)
    }

    pub fn contains(self, row: &[i64]) -> bool {
        self.size(row) <= self.max
    }
}

/// Lines whose members within `region` are just `rows`, in ascending order.
///
/// It gives up if they are more than `most_lines`, or if they take too long to find.
pub(crate) fn cover(
    rows: &[Vec<i64>],
    region: Region,
    most_lines: usize,
    context: &Context,
) -> Result<Option<Vec<Line>>> {
    let most_lookups = LOOKUPS + LOOKUPS_PER_ROW * rows.len();
    let mut finder = LineFinder::new(rows, region);
    context.poll()?;
    let by_size = |row: Vec<i64>| (region.size(&row), row);
    let mut uncovered: BTreeSet<_> = rows.iter().cloned().map(by_size).collect();
    let mut lines = Vec::new();
    while let Some((_, top)) = uncovered.pop_last() {
        let below = uncovered.iter().rev().take(PREDECESSORS);
        let line = finder
            .shortest_step(&top, below.map(|(_, row)| row.as_slice()), context)?
            .unwrap_or_else(|| Line::sporadic(top));
        for member in line.members(region) {
            uncovered.remove(&by_size(member));
        }
        lines.push(line);
        if lines.len() > most_lines || finder.lookups > most_lookups {
            return Ok(None);
        }
    }
    lines.sort();
    Ok(Some(lines))
}

/// Finds lines within a set of rows.
struct LineFinder<'a> {
    rows: FxHashSet<&'a [i64]>,
    /// Where the set is complete.
    region: Region,
    /// Room for the row that is being looked up, so that a lookup allocates nothing.
    scratch: Vec<i64>,
    lookups: usize,
}

impl<'a> LineFinder<'a> {
    fn new(rows: &'a [Vec<i64>], region: Region) -> Self {
        Self {
            rows: rows.iter().map(Vec::as_slice).collect(),
            region,
            scratch: Vec::new(),
            lookups: 0,
        }
    }

    /// Of the lines in which one of `predecessors` comes just before `top`, the first with the
    /// shortest step.
    fn shortest_step<'row>(
        &mut self,
        top: &[i64],
        predecessors: impl Iterator<Item = &'row [i64]>,
        context: &Context,
    ) -> Result<Option<Line>> {
        let region = self.region;
        let mut shortest: Option<Line> = None;
        for lower in predecessors {
            context.spend(ROW_STEPS)?;
            let rises = (0..region.piles).map(|pile| top[pile].saturating_sub(lower[pile]));
            let stride = rises.max().unwrap_or(0);
            let is_shorter = |line: &Line| stride < region.size(&line.step);
            if shortest.as_ref().is_none_or(is_shorter)
                && let Some(line) = self.line_through(top, lower)
            {
                shortest = Some(line);
            }
        }
        Ok(shortest)
    }

    /// The line in which `lower` comes just before `top`, if the set has it from its start on.
    fn line_through(&mut self, top: &[i64], lower: &[i64]) -> Option<Line> {
        let region = self.region;
        if !is_step(top, lower, region.piles) {
            return None;
        }
        // The members up to `top`, which begin as `top` and `lower`.
        let mut members = 2;
        while self.has(top, lower, -(members as i64)) {
            members += 1;
        }
        if members < FEWEST_MEMBERS {
            return None;
        }
        let onward = Line {
            start: top.to_vec(),
            step: top.iter().zip(lower).map(|(to, from)| to - from).collect(),
        };
        let start = onward.member(1 - members as i64);
        if members < CONVINCING_MEMBERS && region.size(&start) > region.size(top) / 2 {
            return None;
        }
        let goes_on = (0..)
            .zip(onward.members(region))
            .all(|(steps, _)| self.has(top, lower, steps));
        goes_on.then_some(Line { start, ..onward })
    }

    /// Whether the set has the row that is `steps` past `top`, with steps as from `lower` to `top`.
    fn has(&mut self, top: &[i64], lower: &[i64], steps: i64) -> bool {
        let cell = |(&to, &from): (&i64, &i64)| advance(to, to - from, steps);
        self.lookups += 1;
        self.scratch.clear();
        self.scratch.extend(top.iter().zip(lower).map(cell));
        self.rows.contains(self.scratch.as_slice())
    }
}

/// Whether a line can go from `lower` to `top`: some pile grows, none shrinks, nothing overflows.
fn is_step(top: &[i64], lower: &[i64], piles: usize) -> bool {
    let fits = |(to, from): (&i64, &i64)| to.checked_sub(*from).is_some();
    (0..piles).all(|pile| lower[pile] <= top[pile])
        && lower[..piles] != top[..piles]
        && top.iter().zip(lower).all(fits)
}

#[cfg(test)]
mod tests {
    use super::*;

    const REGION: Region = Region { piles: 2, max: 30 };

    #[test]
    fn lines_and_a_sporadic_row_are_found_again() {
        let line = |start: [i64; 3], step: [i64; 3]| Line {
            start: start.to_vec(),
            step: step.to_vec(),
        };
        let lines = vec![
            line([0, 1, 9], [1, 2, -1]),
            line([1, 1, 0], [1, 1, 1]),
            line([4, 7, 50], [0, 0, 0]),
        ];
        let rows: Vec<_> = lines.iter().flat_map(|line| line.members(REGION)).collect();
        let context = Context::default();
        assert_eq!(cover(&rows, REGION, 3, &context).unwrap(), Some(lines));
        assert_eq!(cover(&rows, REGION, 2, &context).unwrap(), None);
    }

    #[test]
    fn rows_that_stop_short_are_no_line() {
        let rows: Vec<_> = (0..10).map(|pile| vec![pile, pile]).collect();
        let sporadic = rows.iter().cloned().map(Line::sporadic).collect();
        let found = cover(&rows, REGION, rows.len(), &Context::default());
        assert_eq!(found.unwrap(), Some(sporadic));
    }
}
