//! Positions that are numbers: piles, and state beside them.

use std::sync::Arc;

use grundy_core::{MAX_PILE, Result, Setting, given, reject, words};
use grundy_lang::Value;
use grundy_lang::rules::{Order, StateCell};
use itertools::Itertools;

use super::by_total::{ByTotal, PARTITION};
use super::grid::Grid;
use super::partitions::Partitions;
use super::sizes::{parse_numbers, pile};
use crate::bounds::Bounds;
use crate::position::Position;
use crate::shape::{Shape, scale};
use crate::space::Space;

const MOST_PILES: u64 = 1000;

/// How many piles a position has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PileCount {
    /// Any number, and a move may change several.
    Any,
    /// This many.
    Fixed(usize),
    /// This many. A move can leave a sum, which is written as its positions one after another.
    Sums(usize),
    /// Any number of heaps, each a game of its own.
    Heaps,
}

/// Piles, followed by named state.
#[derive(Clone, Debug)]
pub struct PileShape {
    /// How many piles there are.
    pub count: PileCount,
    /// Which rearrangements of the piles give the same position.
    pub order: Order,
    /// The numbers after the piles.
    pub state: Vec<StateCell>,
    /// The names that a rule file gives the piles, if any.
    pub own_names: Vec<String>,
}

impl PileShape {
    /// Sums of independent heaps.
    pub(crate) const HEAPS: Self = Self {
        count: PileCount::Heaps,
        order: Order::Unordered,
        state: Vec::new(),
        own_names: Vec::new(),
    };

    /// The rows of a partition, which may be given in any order.
    pub(crate) const ROWS: Self = Self {
        count: PileCount::Any,
        order: Order::Unordered,
        state: Vec::new(),
        own_names: Vec::new(),
    };

    /// Whether the game has one value for each size of one heap.
    pub fn is_one_heap(&self) -> bool {
        self.count == PileCount::Heaps || self.width() == Some(1)
    }

    /// Whether tables list only the positions whose piles ascend.
    pub fn is_unordered(&self) -> bool {
        self.order == Order::Unordered
    }

    /// How many piles a position has, where that is fixed.
    pub fn fixed_count(&self) -> Option<usize> {
        match self.count {
            PileCount::Fixed(count) | PileCount::Sums(count) => Some(count),
            PileCount::Any | PileCount::Heaps => None,
        }
    }

    /// The numbers in one position, where that is fixed.
    fn width(&self) -> Option<usize> {
        self.fixed_count().map(|count| count + self.state.len())
    }

    /// Each number of state among `cells`, by its place. They may be a sum of positions.
    fn state_places(&self, cells: usize) -> impl Iterator<Item = (usize, &StateCell)> {
        let width = self.width().unwrap_or(cells).max(1);
        let ends = (width..=cells).step_by(width);
        ends.flat_map(|end| (end - self.state.len()..).zip(&self.state))
    }

    fn admit_width(&self, cells: usize) -> Result<()> {
        let fits = match (self.count, self.width()) {
            (PileCount::Sums(_), Some(width)) => cells > 0 && cells.is_multiple_of(width),
            (_, Some(width)) => cells == width,
            (_, None) => cells >= self.state.len(),
        };
        if fits {
            return Ok(());
        }
        let piles = match self.fixed_count() {
            Some(count) => words::counted(count as u64, "pile"),
            None => "the piles".to_owned(),
        };
        let state = self
            .state
            .iter()
            .map(|own| format!(", then `{}`", own.name))
            .join("");
        let sums = match self.count {
            PileCount::Sums(_) => ", and a sum is several such",
            _ => "",
        };
        let found = words::counted(cells as u64, "number");
        reject!("a position of this game is {piles}{state}{sums}; this one has {found}")
    }

    fn admitted(&self, cells: Vec<u64>) -> Result<Position> {
        let position = Position::Piles(cells);
        self.admit(&position)?;
        Ok(position)
    }

    /// `n` for one heap, and else `p1`, `p2`, ….
    pub(crate) fn pile_names(&self, game: &str, asked: Option<u64>) -> Result<Vec<String>> {
        let has_one_heap = self.count == PileCount::Heaps || self.fixed_count() == Some(1);
        let count = match (self.fixed_count(), asked) {
            (_, None | Some(1)) if has_one_heap => return Ok(vec!["n".to_owned()]),
            (Some(fixed), Some(asked)) if fixed as u64 != asked => {
                reject!(
                    "{game} has {}, not {asked}",
                    words::counted(fixed as u64, "pile")
                )
            }
            (Some(fixed), _) => fixed as u64,
            (None, Some(asked @ 1..=MOST_PILES)) => asked,
            (None, Some(asked)) => {
                let most = words::grouped(MOST_PILES);
                reject!([Setting::Piles, " must be from 1 to {most}, not {asked}"])
            }
            (None, None) => reject!([
                "{game} takes any number of piles: say how many, as in ",
                given(Setting::Piles, 3),
                ", or take all partitions of some totals, as in ",
                given(Setting::Sum, "1..10")
            ]),
        };
        Ok((1..=count).map(|place| format!("p{place}")).collect())
    }
}

impl Shape for PileShape {
    fn parse(&self, text: &str) -> Result<Position> {
        self.admitted(parse_numbers(text)?)
    }

    fn position(&self, cells: &[Value]) -> Result<Position> {
        if let [Value::Text(text), state @ ..] = cells {
            let mut numbers = parse_numbers(text)?;
            for cell in state {
                numbers.push(pile(cell)?);
            }
            return self.admitted(numbers);
        }
        let numbers = cells.iter().flat_map(|cell| match cell {
            Value::List(items) => items,
            single => std::slice::from_ref(single),
        });
        self.admitted(numbers.map(pile).try_collect()?)
    }

    fn admit(&self, position: &Position) -> Result<()> {
        let cells = match position {
            Position::Piles(cells) => cells,
            Position::Text(_) => reject!("this game is played on piles, not on a string"),
            _ => reject!("this game is played on piles, and {position} is not piles"),
        };
        self.admit_width(cells.len())?;
        if let Some(pile) = cells.iter().find(|&&pile| pile > MAX_PILE) {
            reject!(
                "{pile} is too large: the limit is {}",
                words::grouped(MAX_PILE)
            );
        }
        for (place, own) in self.state_places(cells.len()) {
            if let Some(bounds) = own.bounds.as_ref().filter(|_| !own.allows(cells[place])) {
                let span = format!("{}..{}", bounds.start(), bounds.end());
                reject!(
                    "`{}` is {span} in this game, not {}",
                    own.name,
                    cells[place]
                );
            }
        }
        Ok(())
    }

    fn space(&self, game: &str, bounds: &Bounds) -> Result<Arc<dyn Space>> {
        if bounds.length.is_some() {
            reject!([
                "{game} is not played on strings: use ",
                Setting::Max,
                ", not ",
                Setting::Length
            ]);
        }
        let sizes = bounds.sizes()?;
        let lists_partitions =
            bounds.sum.is_some() && self.fixed_count().is_none() && bounds.piles.is_none();
        let mut names = match lists_partitions {
            true => Vec::new(),
            false => self.pile_names(game, bounds.piles)?,
        };
        if lists_partitions && self.state.is_empty() && !bounds.ranges.is_empty() {
            reject!([
                "a partition has no column for each pile, so ",
                Setting::Range,
                " needs ",
                Setting::Piles
            ]);
        }
        let piles = names.len();
        let high = sizes.high;
        let mut spans = vec![sizes; piles];
        for own in &self.state {
            names.push(own.name.clone());
            spans.push(own.bounds.clone().unwrap_or(0..=high).into_inner().into());
        }
        bounds.narrow(&names, &self.own_names, &mut spans)?;
        let ascending = if self.is_unordered() { piles } else { 0 };
        let grid = Grid::new(names, &spans, ascending)?;
        Ok(match bounds.sum {
            None => Arc::new(grid),
            Some(totals) if lists_partitions => Arc::new(ByTotal::of_partitions(
                Partitions::new(sizes, None),
                grid,
                totals,
            )?),
            Some(totals) => Arc::new(ByTotal::of_piles(grid, piles, totals)?),
        })
    }

    fn up_to(&self, bounds: &Bounds, size: u64) -> Bounds {
        let max = Some(bounds.min.unwrap_or(0).saturating_add(size).min(MAX_PILE));
        Bounds {
            max,
            ..bounds.clone()
        }
    }

    fn columns_among(&self, names: &[String], piles: &[usize]) -> Option<Vec<usize>> {
        let place_of = |own: &String| names.iter().position(|name| name.eq_ignore_ascii_case(own));
        let by_own_names: Option<Vec<usize>> = self.own_names.iter().map(place_of).collect();
        let is_state = |column: usize| self.state.iter().any(|own| own.name == names[column]);
        let mut columns = match by_own_names {
            Some(columns) if !columns.is_empty() && columns.len() >= piles.len() => columns,
            _ => piles
                .iter()
                .copied()
                .filter(|&pile| !is_state(pile))
                .collect(),
        };
        if columns.is_empty() {
            columns.push(names.iter().position(|name| name == PARTITION)?);
        }
        for own in &self.state {
            columns.push(names.iter().position(|name| *name == own.name)?);
        }
        Some(columns)
    }

    fn size(&self, position: &Position) -> u64 {
        // A game in code has this shape, and its own positions have no size.
        let cells = position.piles().unwrap_or_default();
        cells.iter().copied().max().unwrap_or(0)
    }

    fn scaled(&self, position: &Position, factor: f64) -> Position {
        let Some(cells) = position.piles() else {
            return position.clone();
        };
        let mut smaller = cells.iter().map(|&cell| scale(cell, factor)).collect_vec();
        // State with bounds is a mode of the game, not a size.
        for (place, own) in self.state_places(cells.len()) {
            if own.bounds.is_some() {
                smaller[place] = cells[place];
            }
        }
        Position::Piles(smaller)
    }

    fn has_blank_position(&self) -> bool {
        false
    }
}
