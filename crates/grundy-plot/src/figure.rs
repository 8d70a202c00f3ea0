//! What is drawn, whatever table it came from.

use itertools::Itertools;

use crate::axis::{Axis, Dimension, Extent};

/// One or more panels, with the words and keys around them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figure {
    pub title: String,
    /// Remarks for under the title.
    pub notes: Vec<String>,
    /// Either all have boards, which then have the same axes, or none has.
    pub panels: Vec<Panel>,
    pub legend: Vec<Key>,
    pub colour_bar: Option<ColourBar>,
}

impl Figure {
    /// What it shows, in words, for a reader who cannot see it.
    pub fn description(&self) -> String {
        let axes = self
            .panels
            .first()
            .map(|panel| format!("{} against {}", panel.y.label, panel.x.label));
        let parts = [&self.title].into_iter().chain(&axes).chain(&self.notes);
        parts.filter(|part| !part.is_empty()).join("; ")
    }
}

/// A pair of axes and the marks between them.
#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub caption: Option<String>,
    pub x: Axis,
    pub y: Axis,
    /// Without one, the panel has grid lines.
    pub board: Option<Board>,
    /// Later marks cover earlier ones.
    pub marks: Vec<Mark>,
}

impl Panel {
    /// A panel with a grid and no caption.
    pub fn new(x: Axis, y: Axis, marks: Vec<Mark>) -> Self {
        Self {
            caption: None,
            x,
            y,
            board: None,
            marks,
        }
    }

    pub fn captioned(mut self, caption: impl Into<String>) -> Self {
        self.caption = Some(caption.into());
        self
    }
}

/// Cells that fill a panel, one for each pair of bins.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    /// Row after row. A cell without positions has none.
    pub inks: Vec<Option<Ink>>,
    /// The number to write in each cell, if there is room. It is empty for a large board.
    pub numbers: Vec<Option<f64>>,
    /// Which way the rows are counted.
    pub first_row: Edge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    Bottom,
    Top,
}

/// One thing in a panel.
#[derive(Clone, Debug)]
pub(crate) enum Mark {
    Dot(Point, Ink),
    /// A filled rectangle, by two opposite corners.
    Rectangle(Point, Point, Ink),
    Line(Vec<Point>, Ink),
    /// A cell of a board that is rare, and is drawn larger if it would be hard to see.
    Spot(Point, Ink),
    /// A dot with a white rim, which shows on a cell of any colour. Around a number it is a frame.
    Ring(Point),
}

/// A place in a panel, in the units of its axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

/// A colour, named for its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ink {
    /// Winning positions as points or bars, and marks in general.
    Main,
    /// Losing positions, and whatever else should stand out.
    Accent,
    /// The cells of a board that do not have the accent.
    Ground,
    /// A background for what is ordinary.
    Pale,
    /// A background for a stretch of interest.
    Band,
    /// One of a few values, by its rank among them.
    Class { rank: u8, of: u8 },
    /// A place on the colour bar.
    Scaled(Ramp, Level),
}

/// A scale of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ramp {
    Full,
    /// Without the colours that would not show among pale cells.
    OnPale,
    /// From the ground to the accent.
    Density,
}

/// How far along a ramp a colour is. There are few enough for a bitmap with a palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Level(u8);

impl Level {
    const LAST: u8 = 240;

    /// That of `number` on a ramp over `extent`.
    pub fn of(number: f64, extent: Extent) -> Self {
        let share = match extent.span() {
            0.0 => 1.0,
            span => ((number - extent.low) / span).clamp(0.0, 1.0),
        };
        Self((share * f64::from(Self::LAST)).round() as u8)
    }

    pub fn share(self) -> f64 {
        f64::from(self.0) / f64::from(Self::LAST)
    }
}

/// What the levels of a ramp stand for.
#[derive(Clone, Debug)]
pub(crate) struct ColourBar {
    pub dimension: Dimension,
    pub ramp: Ramp,
}

impl ColourBar {
    pub fn ink(&self, number: f64) -> Ink {
        Ink::Scaled(self.ramp, Level::of(number, self.dimension.extent))
    }
}

/// An entry of the legend.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub ink: Ink,
    pub meaning: String,
}

impl Key {
    pub fn new(ink: Ink, meaning: impl Into<String>) -> Self {
        let meaning = meaning.into();
        Self { ink, meaning }
    }

    pub fn winning() -> Self {
        Self::new(Ink::Main, "winning")
    }

    pub fn losing() -> Self {
        Self::new(Ink::Accent, "losing")
    }
}
