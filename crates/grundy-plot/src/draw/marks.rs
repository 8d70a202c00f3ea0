//! The marks between a panel's axes.

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{
    BLACK, Cartesian2d, Circle, Color, DrawingArea, DrawingBackend, PathElement, RGBColor,
    Rectangle, Text, WHITE,
};

use super::pen::{Drawn, Pen};
use crate::figure::{Ink, Mark, Panel, Point};

const DOT_RADIUS: i32 = 3;
/// Among more marks than this, dots are smaller so that they stay apart.
const CROWD: usize = 600;
const CROWDED_DOT_RADIUS: i32 = 2;
const LINE_WIDTH: i32 = 1;

/// A ring's radius follows the size of its cell, between these bounds.
const RING_PERCENT_OF_CELL: i32 = 40;
const LEAST_RING_RADIUS: i32 = 2;
const GREATEST_RING_RADIUS: i32 = 6;
const RIM_WIDTH: i32 = 1;

const NUMBER_TYPE: f64 = 13.0;
/// Green makes most of a colour's brightness. With more than this, black reads better than white.
const BRIGHT_GREEN: u8 = 150;

/// The map from the units of a panel's axes to pixels.
pub(super) type Coordinates = Cartesian2d<RangedCoordf64, RangedCoordf64>;
type Field<B> = DrawingArea<B, Coordinates>;

pub(super) fn draw<B: DrawingBackend>(field: &Field<B>, panel: &Panel, pen: &Pen) -> Drawn<B> {
    let dot_radius = dot_radius(panel, pen);
    let ring_radius = ring_radius(field, panel, pen);
    let rim_radius = ring_radius + pen.pixels(RIM_WIDTH);
    let fill = |ink| pen.colour(ink).filled();
    for mark in &panel.marks {
        match *mark {
            Mark::Dot(at, ink) => field.draw(&Circle::new(pair(at), dot_radius, fill(ink)))?,
            Mark::Rectangle(from, to, ink) => {
                field.draw(&Rectangle::new([pair(from), pair(to)], fill(ink)))?;
            }
            Mark::Line(ref points, ink) => {
                let path: Vec<_> = points.iter().copied().map(pair).collect();
                let stroke = pen.colour(ink).stroke_width(pen.pixels(LINE_WIDTH) as u32);
                field.draw(&PathElement::new(path, stroke))?;
            }
            Mark::Ring(at) => {
                field.draw(&Circle::new(pair(at), rim_radius, WHITE.filled()))?;
                field.draw(&Circle::new(pair(at), ring_radius, fill(Ink::Accent)))?;
            }
            Mark::Number {
                at,
                value,
                background,
            } => {
                let colour = legible_on(pen.colour(background));
                let font = pen.centred_font(NUMBER_TYPE).color(colour);
                field.draw(&Text::new(value.to_string(), pair(at), font))?;
            }
        }
    }
    Ok(())
}

/// A point as plotters takes it.
fn pair(point: Point) -> (f64, f64) {
    (point.x, point.y)
}

fn dot_radius(panel: &Panel, pen: &Pen) -> i32 {
    if panel.marks.len() > CROWD {
        pen.pixels(CROWDED_DOT_RADIUS)
    } else {
        pen.pixels(DOT_RADIUS)
    }
}

fn ring_radius<B: DrawingBackend>(field: &Field<B>, panel: &Panel, pen: &Pen) -> i32 {
    let (width, height) = field.dim_in_pixel();
    let cell_width = width as usize / panel.x.bins();
    let cell_height = height as usize / panel.y.bins();
    let radius = cell_width.min(cell_height) as i32 * RING_PERCENT_OF_CELL / 100;
    radius.clamp(
        pen.pixels(LEAST_RING_RADIUS),
        pen.pixels(GREATEST_RING_RADIUS),
    )
}

fn legible_on(RGBColor(_, green, _): RGBColor) -> &'static RGBColor {
    if green > BRIGHT_GREEN { &BLACK } else { &WHITE }
}
