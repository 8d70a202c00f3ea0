//! The marks between a panel's axes.

use super::axes::Field;
use super::canvas::{Canvas, Rectangle};
use crate::figure::{Ink, Mark, Panel};
use crate::palette::Colour;

const DOT_RADIUS: f64 = 4.0;
/// Among more marks than this, dots are smaller so that they stay apart.
const CROWD: usize = 600;
const CROWDED_DOT_RADIUS: f64 = 2.5;
/// A diamond looks smaller than a circle of its radius, and is to stand out.
const DIAMOND_SHARE: f64 = 1.6;
const LINE_WIDTH: f64 = 2.0;
/// A bar of a rare value is at least this high.
const THINNEST: f64 = 1.5;

/// A spot is this wide, which is half a millimetre in one column of a paper.
const SPOT: f64 = 5.5;
/// It is smaller if all of them would then cover more than this share of their board.
const MOST_COVERED: f64 = 0.15;
/// A ring's radius is this share of its cell, within bounds, and its rim this share of the radius.
const RING_SHARE: f64 = 0.3;
const GREATEST_RING_RADIUS: f64 = 7.0;
const RIM_SHARE: f64 = 0.45;
/// Around a number it is a frame, whose lines are this share of the cell.
const FRAME_SHARE: f64 = 0.06;
const THICKEST_FRAME: f64 = 3.0;

/// `has_numbers` says that the cells of the panel's board show their values.
pub(super) fn draw(canvas: &mut Canvas, panel: &Panel, field: &Field, has_numbers: bool) {
    let frame = field.frame;
    let dot_radius = if panel.marks.len() > CROWD {
        CROWDED_DOT_RADIUS
    } else {
        DOT_RADIUS
    };
    let cell_width = frame.width / panel.x.bins() as f64;
    let cell_height = frame.height / panel.y.bins() as f64;
    let cell = cell_width.min(cell_height);
    let room_for_each = MOST_COVERED * frame.width * frame.height / panel.marks.len() as f64;
    let spot = SPOT.min(room_for_each.sqrt());
    let mut rings = Vec::new();
    for mark in &panel.marks {
        match *mark {
            Mark::Dot(at, ink) => dot(canvas, field.place(at), dot_radius, ink),
            Mark::Rectangle(from, to, ink) => {
                let exact = Rectangle::between(field.place(from), field.place(to));
                let rectangle = Rectangle::around(
                    exact.middle(),
                    exact.width.max(THINNEST),
                    exact.height.max(THINNEST),
                );
                canvas.rectangle(rectangle, canvas.colour(ink));
            }
            Mark::Line(ref points, ink) => {
                let places: Vec<_> = points.iter().map(|&point| field.place(point)).collect();
                canvas.line(&places, canvas.colour(ink), LINE_WIDTH);
            }
            Mark::Spot(at, ink) if spot > cell => {
                canvas.rectangle(
                    Rectangle::around(field.place(at), spot.max(cell_width), spot.max(cell_height)),
                    canvas.colour(ink),
                );
            }
            Mark::Spot(..) => {}
            Mark::Ring(at) if has_numbers => frame_cell(
                canvas,
                Rectangle::around(field.place(at), cell_width, cell_height),
            ),
            Mark::Ring(at) => rings.push(field.place(at)),
        }
    }
    let radius = (RING_SHARE * cell).clamp(spot / 2.0, GREATEST_RING_RADIUS);
    // All rims come first, so that a row of rings is one line.
    for (radius, colour) in [
        (radius * (1.0 + RIM_SHARE), Colour::WHITE),
        (radius, canvas.colour(Ink::Accent)),
    ] {
        rings
            .iter()
            .for_each(|&ring| canvas.circle(ring, radius, colour));
    }
}

/// The ring of a cell that has a number in it.
fn frame_cell(canvas: &mut Canvas, cell: Rectangle) {
    let stroke = (FRAME_SHARE * cell.width.min(cell.height)).min(THICKEST_FRAME);
    for (strokes_in, colour) in [(1.0, canvas.colour(Ink::Accent)), (3.0, Colour::WHITE)] {
        let inset = strokes_in * stroke;
        let line = Rectangle::around(cell.middle(), cell.width - inset, cell.height - inset);
        canvas.outline(line, colour, stroke);
    }
}

/// What stands out has a shape of its own too, for print in grey.
pub(super) fn dot(canvas: &mut Canvas, place: [f64; 2], radius: f64, ink: Ink) {
    match ink {
        Ink::Accent => canvas.diamond(place, DIAMOND_SHARE * radius, canvas.colour(ink)),
        _ => canvas.circle(place, radius, canvas.colour(ink)),
    }
}
