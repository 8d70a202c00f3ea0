//! What is drawn, whatever table it came from.

use crate::axis::{Axis, Dimension};

/// One or more panels, with the words and keys around them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figure {
    pub title: String,
    /// Remarks for the line under the title.
    pub notes: Vec<String>,
    pub panels: Vec<Panel>,
    pub legend: Vec<Key>,
    /// What [`Ink::Scaled`] measures, if the figure uses it.
    pub colour_bar: Option<Dimension>,
}

/// A pair of axes and the marks between them.
#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub caption: Option<String>,
    pub x: Axis,
    pub y: Axis,
    pub backdrop: Backdrop,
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
            backdrop: Backdrop::Grid,
            marks,
        }
    }

    pub fn captioned(mut self, caption: impl Into<String>) -> Self {
        self.caption = Some(caption.into());
        self
    }
}

/// What lies behind the marks of a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backdrop {
    /// Grid lines, and a margin around the marks.
    Grid,
    /// Nothing, for cells that fill the panel.
    Blank,
}

/// One thing in a panel.
#[derive(Clone, Debug)]
pub(crate) enum Mark {
    Dot(Point, Ink),
    /// A filled rectangle, by two opposite corners.
    Rectangle(Point, Point, Ink),
    Line(Vec<Point>, Ink),
    /// A dot with a white rim, which shows on a cell of any colour.
    Ring(Point),
    /// A number that is written on a cell.
    Number {
        at: Point,
        value: f64,
        background: Ink,
    },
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ink {
    /// Winning positions, and marks in general.
    Main,
    /// Losing positions, and whatever else should stand out.
    Accent,
    /// A background for what is ordinary.
    Pale,
    /// A background for a stretch of interest.
    Band,
    /// The colour of this number on the colour bar.
    Scaled(f64),
}

/// An entry of the legend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Key {
    pub ink: Ink,
    pub meaning: &'static str,
}

impl Key {
    pub const WINNING: Self = Self::new(Ink::Main, "winning");
    pub const LOSING: Self = Self::new(Ink::Accent, "losing");

    pub const fn new(ink: Ink, meaning: &'static str) -> Self {
        Self { ink, meaning }
    }
}
