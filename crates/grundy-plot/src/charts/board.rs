//! A quantity as colour over two piles: whole, in slices, or as a projection.

use std::collections::BTreeSet;

use grundy_core::Result;
use itertools::Itertools;

use super::colouring::Colouring;
use crate::axis::Extent;
use crate::figure::{Figure, Point};
use crate::palette::MOST_CLASSES;
use crate::panels::Cells;
use crate::quantity::{self, Quantity};
use crate::subject::Subject;

/// Two rows of three panels.
const MOST_SLICES: usize = 6;
/// How far along its pile the last slice lies. Where piles ascend, later ones are nearly empty.
const LAST_SLICE: f64 = 0.7;

/// A column of piles or of state, and the sizes that it has in the table.
#[derive(Clone, Copy)]
pub(super) struct Coordinate<'a> {
    pub quantity: &'a Quantity,
    pub column: usize,
    pub extent: Extent,
    pub is_state: bool,
}

impl Coordinate<'_> {
    /// As in "p1 = 3".
    pub fn fixed_at(self, size: f64) -> String {
        format!("{} = {size}", self.quantity.label)
    }

    /// At most `count` sizes to slice at. They are spaced as squares, since small ones show the most.
    fn slice_sizes(self, count: usize) -> Vec<f64> {
        let Extent { low, high } = self.extent;
        let reach = self.extent.span() * LAST_SLICE;
        let size_of = |slice: usize| {
            let share = slice as f64 / count.saturating_sub(1).max(1) as f64;
            let offset = (reach * share.powi(2)).max(slice as f64);
            (low + offset.floor()).min(high)
        };
        (0..count).map(size_of).dedup().collect()
    }
}

/// Boards that are yet to be filled.
pub(super) struct Boards<'a> {
    pub subject: &'a Subject<'a>,
    pub x: Coordinate<'a>,
    pub y: Coordinate<'a>,
    /// Each board is for one size of each of these. A pile comes last.
    pub sliced: Vec<Coordinate<'a>>,
    /// Whether still other piles vary.
    pub is_projection: bool,
}

/// Which other positions a row stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Symmetry {
    None,
    /// That with the piles of the two axes exchanged.
    Axes,
    /// Those with these two and the sliced pile in any order.
    AxesAndSlice,
}

impl Boards<'_> {
    /// `values` is the extent of what is charted.
    pub fn figure(mut self, values: Extent) -> Result<Figure> {
        let symmetry = self.symmetry()?;
        self.widen(symmetry);
        let slices = self.slices();
        let empty = |_| {
            let [x, y] = [self.x, self.y].map(|axis| axis.quantity.over(axis.extent));
            self.subject.cells(x, y, slices.len())
        };
        let mut boards: Vec<Cells> = slices.iter().map(empty).try_collect()?;
        let few_values = self.fill(&mut boards, &slices, symmetry, values)?;

        let colouring = Colouring::choose(self.subject, &boards, values, few_values);
        let mut figure = colouring.figure(&boards);
        for (panel, sizes) in figure
            .panels
            .iter_mut()
            .zip(&slices)
            .filter(|_| !self.sliced.is_empty())
        {
            let mut settings = self
                .sliced
                .iter()
                .zip(sizes)
                .map(|(sliced, &size)| sliced.fixed_at(size));
            panel.caption = Some(settings.join(", "));
        }
        figure.notes.splice(..0, self.note_on_order(symmetry));
        if self.is_projection {
            let [x, y] = [self.x, self.y].map(|axis| &axis.quantity.label);
            figure.notes.insert(0, format!("projected on {x} and {y}"));
        }
        Ok(figure)
    }

    /// A formula or a filter that tells the piles apart would be false of the other orders.
    fn symmetry(&self) -> Result<Symmetry> {
        let rows = self.subject.rows;
        let chosen = self
            .subject
            .options
            .y
            .as_ref()
            .map(|_| self.subject.y.formula.clone());
        let can_exchange =
            |other: Coordinate| rows.can_exchange([self.x.column, other.column], chosen.as_slice());
        if !can_exchange(self.y)? {
            return Ok(Symmetry::None);
        }
        let sliced = self
            .sliced
            .last()
            .filter(|_| !self.is_projection && rows.have_equal_bounds());
        Ok(match sliced {
            Some(&pile) if can_exchange(pile)? => Symmetry::AxesAndSlice,
            _ => Symmetry::Axes,
        })
    }

    /// Unless a board has the piles in every order, it matters that a row has them ascending.
    fn note_on_order(&self, symmetry: Symmetry) -> Option<String> {
        let rows = self.subject.rows;
        let piles = &rows.schema().piles;
        let in_any_order = match symmetry {
            Symmetry::None => 1,
            Symmetry::Axes => 2,
            Symmetry::AxesAndSlice => 3,
        };
        if !rows.are_unordered() || in_any_order >= piles.len() {
            return None;
        }
        let [x, y] = [self.x, self.y].map(|axis| &axis.quantity.label);
        Some(match symmetry {
            Symmetry::Axes if piles.ends_with(&[self.x.column, self.y.column]) => {
                format!("{x} and {y} are the two largest piles")
            }
            _ => "the piles are numbered from the smallest".to_owned(),
        })
    }

    /// Makes room for the other half, as where the smaller pile of a losing position stops short.
    fn widen(&mut self, symmetry: Symmetry) {
        if symmetry == Symmetry::None || !self.subject.rows.have_equal_bounds() {
            return;
        }
        let mut both = self.x.extent.with(self.y.extent);
        if let (Symmetry::AxesAndSlice, Some(sliced)) = (symmetry, self.sliced.last()) {
            both = both.with(sliced.extent);
        }
        (self.x.extent, self.y.extent) = (both, both);
    }

    /// For each board, the size of each sliced coordinate.
    fn slices(&self) -> Vec<Vec<f64>> {
        let mut room = MOST_SLICES;
        let mut sizes = Vec::new();
        for (place, sliced) in self.sliced.iter().enumerate() {
            let is_last = place + 1 == self.sliced.len();
            sizes.push(sliced.slice_sizes(if is_last { room } else { room.min(2) }));
            room /= sizes[place].len();
        }
        sizes.into_iter().multi_cartesian_product().collect()
    }

    /// Goes through the rows. Returns the values that they have, if those are few.
    fn fill(
        &self,
        boards: &mut [Cells],
        slices: &[Vec<f64>],
        symmetry: Symmetry,
        values: Extent,
    ) -> Result<Option<Vec<f64>>> {
        let subject = self.subject;
        let marks_truth = Colouring::is_of_a_condition(subject, values);
        let mut quantities = vec![self.x.quantity, self.y.quantity, &subject.y, &subject.loses];
        quantities.extend(self.sliced.iter().map(|sliced| sliced.quantity));
        let mut seen = BTreeSet::new();
        quantity::visit_many(subject.rows, &quantities, |numbers| {
            let [x, y, value, loses, ref sizes @ ..] = *numbers else {
                unreachable!("there is a number for each quantity")
            };
            let is_marked = if marks_truth { value } else { loses } != 0.0;
            for (board, slice) in boards.iter_mut().zip(slices) {
                let Some(point) = place_in(slice, sizes, Point::new(x, y), symmetry) else {
                    continue;
                };
                board.add(point, value, is_marked);
                if symmetry != Symmetry::None && point.x != point.y {
                    board.add(Point::new(point.y, point.x), value, is_marked);
                }
                if seen.len() <= MOST_CLASSES {
                    seen.insert(value as i128);
                }
            }
        })?;
        let few = seen.iter().map(|&value| value as f64).collect_vec();
        Ok((few.len() <= MOST_CLASSES).then_some(few))
    }
}

/// Where a row lies in `slice`, if it does. It has these `sizes` of what is sliced.
fn place_in(slice: &[f64], sizes: &[f64], point: Point, symmetry: Symmetry) -> Option<Point> {
    if slice == sizes {
        return Some(point);
    }
    let (&wanted, state) = slice.split_last()?;
    let (&own, own_state) = sizes.split_last()?;
    if symmetry != Symmetry::AxesAndSlice || state != own_state {
        None
    } else if point.x == wanted {
        Some(Point::new(own, point.y))
    } else {
        (point.y == wanted).then_some(Point::new(own, point.x))
    }
}
