//! How the cells of some boards are coloured, so that neither what is common nor what is rare is lost.

use itertools::Itertools;

use super::census::{Census, Rarity};
use crate::axis::{Dimension, Extent};
use crate::figure::{ColourBar, Figure, Ink, Key, Mark, Point, Ramp};
use crate::panels::{Cell, Cells};
use crate::subject::Subject;

/// Rings on more than this share of the cells would hide the values.
const MOST_RINGED: f64 = 0.2;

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

pub(super) struct Colouring {
    scheme: Scheme,
    rarity: Option<Rarity>,
    /// Whether the cells with a losing position have rings.
    has_rings: bool,
    legend: Vec<Key>,
    note: Option<String>,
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

    /// Two colours, or shades between them where cells have both kinds of position.
    fn of_marks(census: &Census, marked: &str, unmarked: &str) -> Self {
        let has_unmarked = census.count(Rarity::Unmarked) > 0;
        let rarity = match has_unmarked {
            true => census.first_rare(&[Rarity::Marked, Rarity::Unmarked]),
            false => census.first_rare(&[Rarity::Occupied]),
        };
        let ground = |meaning: String| has_unmarked.then(|| Key::new(Ink::Ground, meaning));
        if census.has_merged && rarity.is_none() {
            let bar = |label: String, amount: fn(Cell) -> f64| ColourBar {
                dimension: Dimension::new(
                    label,
                    Extent::of(census.cells().map(amount).chain([0.0])),
                ),
                ramp: Ramp::Density,
            };
            let scheme = match has_unmarked {
                true => Scheme::Share(bar(format!("{marked} positions (%)"), percent_marked)),
                false => Scheme::Count(bar(format!("{marked} positions in a cell"), number_marked)),
            };
            return Self::plain(scheme, ground(format!("all {unmarked}")));
        }
        let rare = if rarity == Some(Rarity::Unmarked) {
            unmarked
        } else {
            marked
        };
        let keys = ground(unmarked.to_owned())
            .into_iter()
            .chain([Key::new(Ink::Accent, marked)]);
        Self {
            rarity,
            note: census
                .has_merged
                .then(|| format!("a cell is {rare} if any of its positions is")),
            ..Self::plain(Scheme::Marked, keys)
        }
    }

    fn plain(scheme: Scheme, keys: impl IntoIterator<Item = Key>) -> Self {
        Self {
            scheme,
            rarity: None,
            has_rings: false,
            legend: keys.into_iter().collect(),
            note: None,
        }
    }

    fn of_values(
        subject: &Subject,
        census: &Census,
        values: Extent,
        few_values: Option<Vec<f64>>,
    ) -> Self {
        let is_mostly_zero = 2 * census.count(Rarity::NonZero) < census.occupied;
        let zero_loses = subject.shows_own_values();
        let zero = if zero_loses { "0 (losing)" } else { "0" };
        let mut colouring = match few_values.filter(|_| !census.has_merged) {
            Some(few) if is_mostly_zero => Self::of_classes(&few, Some(Key::new(Ink::Pale, zero))),
            Some(few) => Self::of_classes(&few, zero_loses.then(|| Key::new(Ink::Accent, zero))),
            None if is_mostly_zero => Self::among_zeros(subject, census, values, zero),
            None => Self::on_a_scale(subject, census, values),
        };

        let has_key_for_losses =
            zero_loses && matches!(colouring.scheme, Scheme::Classes(_) | Scheme::AmongZeros(_));
        colouring.has_rings = !has_key_for_losses && census.is_at_most(Rarity::Marked, MOST_RINGED);
        if colouring.has_rings || matches!(colouring.scheme, Scheme::Value(_)) {
            colouring.legend.push(Key::losing());
        }
        colouring.rarity = census.first_rare(if is_mostly_zero {
            &[Rarity::NonZero]
        } else if has_key_for_losses {
            &[Rarity::Occupied, Rarity::Marked]
        } else {
            &[Rarity::Occupied]
        });
        colouring
    }

    /// A colour for each of a few values. `zero` is the key of 0, if that has an ink of its own.
    fn of_classes(values: &[f64], zero: Option<Key>) -> Self {
        let classes = classes(values, zero.as_ref().map(|zero| zero.ink));
        let key = |&(value, ink): &(f64, Ink)| match &zero {
            Some(zero) if value == 0.0 => zero.clone(),
            _ => Key::new(ink, value.to_string()),
        };
        let keys = classes.iter().map(key).collect_vec();
        Self::plain(Scheme::Classes(classes), keys)
    }

    fn among_zeros(subject: &Subject, census: &Census, values: Extent, zero: &str) -> Self {
        let others = census
            .cells()
            .map(|cell| cell.extreme)
            .filter(|&value| value != 0.0);
        let extent = Some(Extent::of(others)).filter(|&extent| extent != Extent::EMPTY);
        let bar = ColourBar {
            dimension: subject.y.over(extent.unwrap_or(values)),
            ramp: Ramp::OnPale,
        };
        Self {
            note: census
                .has_merged
                .then(|| "a cell shows its value of largest size".to_owned()),
            ..Self::plain(Scheme::AmongZeros(bar), [Key::new(Ink::Pale, zero)])
        }
    }

    fn on_a_scale(subject: &Subject, census: &Census, values: Extent) -> Self {
        let bar = |extent: Extent| ColourBar {
            dimension: subject.y.over(extent),
            ramp: Ramp::Full,
        };
        if subject.shows_own_values() && !census.has_merged && census.count(Rarity::Marked) > 0 {
            // 0 has the accent, and so no place on the bar.
            return Self::plain(
                Scheme::Value(bar(Extent::new(1.0, values.high.max(1.0)))),
                [],
            );
        }
        Self {
            note: census
                .has_merged
                .then(|| "a cell shows the mean of its values".to_owned()),
            ..Self::plain(Scheme::Mean(bar(values)), [])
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
            Scheme::Count(bar) => bar.ink(number_marked(cell)),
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

fn number_marked(cell: Cell) -> f64 {
    cell.marked.into()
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
