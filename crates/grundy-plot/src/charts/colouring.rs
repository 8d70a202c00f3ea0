//! How the cells of some boards are coloured, so that neither what is common nor what is rare is lost.

use itertools::Itertools;

use crate::axis::{Dimension, Extent};
use crate::figure::{ColourBar, Figure, Ink, Key, Mark, Point, Ramp};
use crate::panels::{Cell, Cells};
use crate::subject::Subject;

/// Cells are rare if they are at most this share of all.
const RARE: f64 = 0.04;
/// Rings on more than this share of the cells would hide the values.
const MOST_RINGED: f64 = 0.2;
/// So many spots or rings make about a megabyte of SVG.
const MOST_MARKS: usize = 20_000;

/// What the colour of a cell tells.
enum Scheme {
    /// Whether it has a marked position.
    Marked,
    /// The share of its positions that are marked, in percent.
    Share(ColourBar),
    /// How many are, where the table has no others.
    Count(ColourBar),
    /// Which of a few values it has.
    Classes(Vec<(f64, Ink)>),
    /// Its value of largest size, on a pale ground of zeros. A mean would hide a thin set.
    AmongZeros(ColourBar),
    /// Its one value, unless it loses.
    Value(ColourBar),
    /// The mean of its values.
    Mean(ColourBar),
}

/// The cells that are few, and must not be overlooked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rarity {
    /// The table has only some positions, and those are few.
    Occupied,
    Marked,
    Unmarked,
    NonZero,
}

impl Rarity {
    fn has(self, cell: Cell) -> bool {
        match self {
            Self::Occupied => true,
            Self::Marked => cell.marked > 0,
            Self::Unmarked => cell.marked < cell.positions,
            Self::NonZero => cell.extreme != 0.0,
        }
    }
}

pub(super) struct Colouring {
    scheme: Scheme,
    rarity: Option<Rarity>,
    /// Whether the cells with a losing position have rings.
    has_rings: bool,
    legend: Vec<Key>,
    note: Option<String>,
}

/// How many cells of some boards there are of each sort.
struct Census<'a> {
    boards: &'a [Cells],
    all: usize,
    occupied: usize,
    has_merged: bool,
}

impl<'a> Census<'a> {
    fn of(boards: &'a [Cells]) -> Self {
        Self {
            boards,
            all: boards.iter().map(Cells::len).sum(),
            occupied: boards.iter().map(|board| board.occupied().count()).sum(),
            has_merged: boards.iter().any(Cells::has_merged),
        }
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.boards.iter().flat_map(Cells::occupied)
    }

    fn count(&self, sort: Rarity) -> usize {
        self.cells().filter(|&cell| sort.has(cell)).count()
    }

    fn is_at_most(&self, sort: Rarity, share: f64) -> bool {
        let count = self.count(sort);
        count > 0 && count <= MOST_MARKS && count as f64 <= share * self.all as f64
    }

    fn first_rare(&self, sorts: &[Rarity]) -> Option<Rarity> {
        sorts
            .iter()
            .copied()
            .find(|&sort| self.is_at_most(sort, RARE))
    }
}

impl Colouring {
    /// Whether the chart is of a formula that is true or false, whose truth is then what is marked.
    pub fn is_of_a_condition(subject: &Subject, values: Extent) -> bool {
        subject.options.y.is_some() && values == Extent::new(0.0, 1.0)
    }

    /// `values` is the extent of what is charted, and `few_values` lists it if that is short.
    pub fn choose(
        subject: &Subject,
        boards: &[Cells],
        values: Extent,
        few_values: Option<Vec<f64>>,
    ) -> Self {
        let census = Census::of(boards);
        let has_only_losses = subject.shows_own_values() && values == Extent::new(0.0, 0.0);
        if subject.shows_outcomes() || has_only_losses {
            Self::of_marks(&census, "losing", "winning")
        } else if Self::is_of_a_condition(subject, values) {
            Self::of_marks(&census, "true (1)", "false (0)")
        } else {
            Self::of_values(subject, &census, values, few_values)
        }
    }

    fn of_marks(census: &Census, marked: &str, unmarked: &str) -> Self {
        let has_unmarked = census.count(Rarity::Unmarked) > 0;
        let rarity = match has_unmarked {
            true => census.first_rare(&[Rarity::Marked, Rarity::Unmarked]),
            false => census.first_rare(&[Rarity::Occupied]),
        };
        let mut colouring = Self {
            scheme: Scheme::Marked,
            rarity,
            has_rings: false,
            legend: vec![Key::new(Ink::Accent, marked)],
            note: None,
        };
        if has_unmarked {
            colouring.legend.insert(0, Key::new(Ink::Ground, unmarked));
        }
        if !census.has_merged {
            return colouring;
        }
        let bar = |label: String, amount: fn(Cell) -> f64| ColourBar {
            dimension: Dimension::new(label, Extent::of(census.cells().map(amount).chain([0.0]))),
            ramp: Ramp::Density,
        };
        match rarity {
            Some(Rarity::Unmarked) => {
                colouring.note = Some(format!("a cell is {unmarked} if any of its positions is"))
            }
            Some(_) => {
                colouring.note = Some(format!("a cell is {marked} if any of its positions is"))
            }
            None => {
                colouring.legend.pop();
                colouring
                    .legend
                    .iter_mut()
                    .for_each(|key| key.meaning = format!("all {unmarked}"));
                colouring.scheme = match has_unmarked {
                    true => Scheme::Share(bar(format!("{marked} positions (%)"), percent_marked)),
                    false => Scheme::Count(bar(format!("{marked} positions in a cell"), |cell| {
                        cell.marked.into()
                    })),
                };
            }
        }
        colouring
    }

    fn of_values(
        subject: &Subject,
        census: &Census,
        values: Extent,
        few_values: Option<Vec<f64>>,
    ) -> Self {
        let is_mostly_zero = 2 * census.count(Rarity::NonZero) < census.occupied;
        let zero_loses = subject.shows_own_values();
        let zero = Key::new(
            if is_mostly_zero {
                Ink::Pale
            } else {
                Ink::Accent
            },
            if zero_loses { "0 (losing)" } else { "0" },
        );
        let bar = |extent: Extent, ramp: Ramp| ColourBar {
            dimension: subject.y.over(extent),
            ramp,
        };
        let mut legend = Vec::new();
        let mut note = None;
        let scheme = match few_values.filter(|_| !census.has_merged) {
            Some(few) => {
                let classes = classes(&few, (zero_loses || is_mostly_zero).then_some(zero.ink));
                let key = |&(value, ink): &(f64, Ink)| match value {
                    0.0 => Key {
                        ink,
                        ..zero.clone()
                    },
                    _ => Key::new(ink, value.to_string()),
                };
                legend.extend(classes.iter().map(key));
                Scheme::Classes(classes)
            }
            None if is_mostly_zero => {
                legend.push(zero);
                note = census
                    .has_merged
                    .then_some("a cell shows its value of largest size");
                let others = census
                    .cells()
                    .map(|cell| cell.extreme)
                    .filter(|&value| value != 0.0);
                let extent = Some(Extent::of(others)).filter(|&extent| extent != Extent::EMPTY);
                Scheme::AmongZeros(bar(extent.unwrap_or(values), Ramp::OnPale))
            }
            None => {
                note = census
                    .has_merged
                    .then_some("a cell shows the mean of its values");
                Scheme::Mean(bar(values, Ramp::Full))
            }
        };

        let zero_tells = zero_loses && !matches!(scheme, Scheme::Mean(_));
        let has_rings = !zero_tells && census.is_at_most(Rarity::Marked, MOST_RINGED);
        let colours_losses = zero_loses && !census.has_merged && census.count(Rarity::Marked) > 0;
        if has_rings || colours_losses && !zero_tells {
            legend.push(Key::losing());
        }
        let rarity = match scheme {
            _ if is_mostly_zero => census.first_rare(&[Rarity::NonZero]),
            Scheme::Classes(_) if zero_loses => {
                census.first_rare(&[Rarity::Occupied, Rarity::Marked])
            }
            _ => census.first_rare(&[Rarity::Occupied]),
        };
        Self {
            scheme: match scheme {
                Scheme::Mean(mut bar) if colours_losses => {
                    // 0 has the accent, and so no place on the bar.
                    bar.dimension.extent.low = bar.dimension.extent.low.max(1.0);
                    Scheme::Value(bar)
                }
                other => other,
            },
            rarity,
            has_rings,
            legend,
            note: note.map(str::to_owned),
        }
    }

    fn ink(&self, cell: Cell) -> Ink {
        match &self.scheme {
            Scheme::Marked
                if self.rarity == Some(Rarity::Unmarked) && Rarity::Unmarked.has(cell) =>
            {
                Ink::Ground
            }
            Scheme::Marked | Scheme::Share(_) | Scheme::Count(_) if cell.marked == 0 => Ink::Ground,
            Scheme::Marked => Ink::Accent,
            Scheme::Share(bar) => bar.ink(percent_marked(cell)),
            Scheme::Count(bar) => bar.ink(cell.marked.into()),
            Scheme::Classes(classes) => {
                let class = classes.iter().find(|(value, _)| *value == cell.extreme);
                class.map_or(Ink::Pale, |&(_, ink)| ink)
            }
            Scheme::AmongZeros(_) if cell.extreme == 0.0 => Ink::Pale,
            Scheme::AmongZeros(bar) => bar.ink(cell.extreme),
            Scheme::Value(_) if cell.marked > 0 => Ink::Accent,
            Scheme::Value(bar) | Scheme::Mean(bar) => bar.ink(cell.mean()),
        }
    }

    fn mark(&self, cell: Cell, middle: Point) -> Option<Mark> {
        if self.has_rings && cell.marked > 0 {
            return Some(Mark::Ring(middle));
        }
        let is_rare = self.rarity.is_some_and(|rarity| rarity.has(cell));
        is_rare.then(|| Mark::Spot(middle, self.ink(cell)))
    }

    pub fn figure(self, boards: &[Cells]) -> Figure {
        let panel = |board: &Cells| {
            let mut panel = board.panel(
                |cell| self.ink(cell),
                |cell, middle| self.mark(cell, middle),
            );
            if !matches!(self.scheme, Scheme::Marked) {
                board.number(&mut panel);
            }
            panel
        };
        let panels = boards.iter().map(panel).collect_vec();
        let colour_bar = match self.scheme {
            Scheme::Marked | Scheme::Classes(_) => None,
            Scheme::Share(bar) | Scheme::Count(bar) | Scheme::AmongZeros(bar) => Some(bar),
            Scheme::Value(bar) | Scheme::Mean(bar) => Some(bar),
        };
        Figure {
            notes: self.note.into_iter().collect(),
            panels,
            legend: self.legend,
            colour_bar,
            ..Figure::default()
        }
    }
}

fn percent_marked(cell: Cell) -> f64 {
    100.0 * f64::from(cell.marked) / f64::from(cell.positions)
}

/// An ink for each of a few values. 0 may have one of its own.
fn classes(values: &[f64], zero: Option<Ink>) -> Vec<(f64, Ink)> {
    let has_own_ink = |value: f64| value == 0.0 && zero.is_some();
    let others = values.iter().filter(|&&value| !has_own_ink(value)).count() as u8;
    // The lightest class would not show among pale zeros.
    let unused = u8::from(zero == Some(Ink::Pale));
    let mut ranks = unused..;
    let ink = |value: f64| match zero {
        Some(ink) if value == 0.0 => (value, ink),
        _ => {
            let rank = ranks.next().expect("the ranks have no end");
            (
                value,
                Ink::Class {
                    rank,
                    of: unused + others,
                },
            )
        }
    };
    values.iter().copied().map(ink).collect()
}
