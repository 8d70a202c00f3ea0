//! What is drawn, whatever table it came from.

use crate::axis::{Axis, Extent};

pub struct Chart {
    pub(crate) title: String,
    pub(crate) subtitle: String,
    pub(crate) panels: Vec<Panel>,
    pub(crate) legend: Vec<(Ink, String)>,
    /// The label and the ends of the colour bar.
    pub(crate) scale: Option<(String, Extent)>,
}

impl Chart {
    pub(crate) fn new(panels: Vec<Panel>) -> Self {
        Self {
            title: String::new(),
            subtitle: String::new(),
            panels,
            legend: Vec::new(),
            scale: None,
        }
    }
}

/// A colour by its job.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ink {
    Main,
    /// Losing positions, and whatever else should stand out.
    Accent,
    /// A background for what is ordinary.
    Pale,
    Band,
    /// A place on the colour bar.
    Scaled(f64),
}

pub(crate) type Point = (f64, f64);

/// Later shapes cover earlier ones.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Dot(Point, Ink),
    Box(Point, Point, Ink),
    Line(Vec<Point>, Ink),
    /// A mark in a cell that stays visible on any colour.
    Ring(Point),
    /// A number in a cell of this colour.
    Number(Point, f64, Ink),
}

pub(crate) struct Panel {
    pub caption: String,
    pub x: Axis,
    pub y: Axis,
    /// Whether the shapes tile the panel, which then needs no margin or grid.
    pub tiled: bool,
    pub shapes: Vec<Shape>,
}
