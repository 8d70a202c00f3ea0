//! A quantity as colour over two piles: whole, in slices, or as a projection.

use grundy_core::{Goal, Result};

use crate::axis::Extent;
use crate::figure::{Figure, Ink, Key, Panel, Point};
use crate::panels::{Cell, Cells, MOST_CELLS_A_SIDE};
use crate::quantity::{self, Quantity};
use crate::subject::Subject;

/// Two rows of three panels.
const SLICES: usize = 6;
/// A slice has about a third of the picture's width.
const MOST_CELLS_A_SIDE_OF_A_SLICE: usize = 60;
/// How far along its pile the last slice lies. Where piles ascend, later ones are nearly empty.
const LAST_SLICE: f64 = 0.7;

/// A column of piles, and the sizes that it has in the table.
#[derive(Clone, Copy)]
pub(super) struct Pile<'a> {
    pub quantity: &'a Quantity,
    pub extent: Extent,
}

impl Pile<'_> {
    /// As in "p1 = 3".
    pub fn fixed_at(self, size: f64) -> String {
        format!("{} = {size}", self.quantity.label)
    }

    /// The sizes to slice at. They are spaced as squares, since small piles show the most.
    fn slice_sizes(self) -> Vec<f64> {
        let Extent { low, high } = self.extent;
        let reach = self.extent.span() * LAST_SLICE;
        let size_of = |slice: usize| {
            let share = slice as f64 / (SLICES - 1) as f64;
            let offset = (reach * share.powi(2)).max(slice as f64);
            (low + offset.floor()).min(high)
        };
        let mut sizes: Vec<f64> = (0..SLICES).map(size_of).collect();
        sizes.dedup();
        sizes
    }
}

/// A heat map that is yet to be filled.
pub(super) struct HeatMap<'a> {
    subject: &'a Subject<'a>,
    x: Pile<'a>,
    y: Pile<'a>,
    /// The extent of what is charted.
    values: Extent,
    /// Outcomes take two colours. Values take the colour bar, with a ring where a row loses.
    colouring: Goal,
}

impl<'a> HeatMap<'a> {
    pub fn new(subject: &'a Subject, x: Pile<'a>, y: Pile<'a>, values: Extent) -> Self {
        let colouring = match (&subject.options.y, subject.goal()) {
            (None, Some(Goal::Outcomes)) => Goal::Outcomes,
            _ => Goal::Values,
        };
        Self {
            subject,
            x,
            y,
            values,
            colouring,
        }
    }

    /// One panel of all the rows.
    pub fn whole(&self) -> Result<Figure> {
        let subject = self.subject;
        let mut cells = self.empty_cells(MOST_CELLS_A_SIDE)?;
        let quantities = [self.x.quantity, self.y.quantity, &subject.y, &subject.loses];
        quantity::visit(subject.rows, quantities, |[x, y, value, loses]| {
            cells.add(Point::new(x, y), self.cell(value, loses));
        })?;
        let note = cells.has_merged().then(|| self.note_on_merging());
        let panel = match self.colouring {
            Goal::Values => cells.numbered_panel(subject.options.size),
            Goal::Outcomes => cells.panel(),
        };
        Ok(self.figure(vec![panel], note))
    }

    /// The same, where other piles vary too.
    pub fn projected(&self) -> Result<Figure> {
        let x = &self.x.quantity.label;
        let y = &self.y.quantity.label;
        let mut figure = self.whole()?;
        figure.notes.insert(0, format!("projected on {x} and {y}"));
        Ok(figure)
    }

    /// A panel for each of a few sizes of `pile`.
    pub fn sliced_by(&self, pile: Pile) -> Result<Figure> {
        let subject = self.subject;
        let sizes = pile.slice_sizes();
        let mut slices: Vec<Cells> = sizes
            .iter()
            .map(|_| self.empty_cells(MOST_CELLS_A_SIDE_OF_A_SLICE))
            .collect::<Result<_>>()?;
        let quantities = [
            self.x.quantity,
            self.y.quantity,
            &subject.y,
            &subject.loses,
            pile.quantity,
        ];
        quantity::visit(subject.rows, quantities, |[x, y, value, loses, size]| {
            if let Some(slice) = sizes.iter().position(|&sliced| sliced == size) {
                slices[slice].add(Point::new(x, y), self.cell(value, loses));
            }
        })?;
        let has_merged = slices.iter().any(Cells::has_merged);
        let note = has_merged.then(|| self.note_on_merging());
        let panels = slices
            .into_iter()
            .zip(sizes)
            .map(|(slice, size)| slice.panel().captioned(pile.fixed_at(size)));
        Ok(self.figure(panels.collect(), note))
    }

    fn empty_cells(&self, most_a_side: usize) -> Result<Cells> {
        let x = self.x.quantity.over(self.x.extent);
        let y = self.y.quantity.over(self.y.extent);
        Cells::new(x, y, most_a_side)
    }

    /// The cell of a row with these numbers for the subject's `y` and `loses`.
    fn cell(&self, value: f64, loses: f64) -> Cell {
        let is_losing = loses != 0.0;
        let ink = match self.colouring {
            Goal::Values => Ink::Scaled(value),
            Goal::Outcomes if is_losing => Ink::Accent,
            Goal::Outcomes => Ink::Pale,
        };
        Cell {
            value,
            ink,
            is_ringed: is_losing && self.colouring == Goal::Values,
        }
    }

    fn note_on_merging(&self) -> &'static str {
        match self.colouring {
            Goal::Values => "a cell shows its value of largest size",
            Goal::Outcomes => "a cell is losing if any of its rows is",
        }
    }

    fn figure(&self, panels: Vec<Panel>, note: Option<&str>) -> Figure {
        let mut figure = Figure {
            notes: note.into_iter().map(str::to_owned).collect(),
            panels,
            ..Figure::default()
        };
        match self.colouring {
            Goal::Values => figure.colour_bar = Some(self.subject.y.over(self.values)),
            Goal::Outcomes => figure.legend.push(Key::new(Ink::Pale, "winning")),
        }
        if self.subject.goal().is_some() {
            figure.legend.push(Key::LOSING);
        }
        figure
    }
}
