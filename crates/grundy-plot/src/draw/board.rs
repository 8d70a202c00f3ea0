//! The cells of a board: rectangles if they are few, and else a bitmap.

use std::collections::HashMap;

use grundy_core::Result;

use super::axes::Field;
use super::canvas::{Anchor, Canvas, Rectangle};
use super::formats::cannot_draw;
use super::text::{Line, TICK};
use crate::figure::{Board, Edge, Ink, Panel, Point};
use crate::palette::Colour;

/// More rectangles than this would make a picture large and slow.
const MOST_RECTANGLES: usize = 64 * 64;
/// A number takes at most this share of its cell's width, and of its height.
const NUMBER_WIDTH: f64 = 0.78;
const NUMBER_HEIGHT: f64 = 0.7;
/// Smaller numbers could not be read at the width of a page.
const SMALLEST_NUMBER: f64 = 12.0;

pub(super) fn is_bitmap(panel: &Panel) -> bool {
    panel.x.bins() * panel.y.bins() > MOST_RECTANGLES
}

/// Returns whether the cells had room for their numbers. `zoom` is the pixels for each unit.
pub(super) fn draw(
    canvas: &mut Canvas,
    panel: &Panel,
    board: &Board,
    field: &Field,
    zoom: f64,
) -> Result<bool> {
    if is_bitmap(panel) {
        let png = bitmap(canvas, panel, board, field.frame, zoom).map_err(cannot_draw)?;
        canvas.bitmap(field.frame, &png);
        return Ok(false);
    }
    canvas.seamlessly(|canvas| draw_rectangles(canvas, panel, board, field));
    Ok(draw_numbers(canvas, panel, board, field))
}

/// One for each run of one colour in a row.
fn draw_rectangles(canvas: &mut Canvas, panel: &Panel, board: &Board, field: &Field) {
    let corner = |column: usize, row: usize| {
        field.place(Point::new(panel.x.edge(column), panel.y.edge(row)))
    };
    for (row, inks) in board.inks.chunks(panel.x.bins()).enumerate() {
        let mut start = 0;
        for run in inks.chunk_by(|a, b| a == b) {
            let end = start + run.len();
            if let Some(ink) = run[0] {
                let rectangle = Rectangle::between(corner(start, row), corner(end, row + 1));
                canvas.rectangle(rectangle, canvas.colour(ink));
            }
            start = end;
        }
    }
}

fn draw_numbers(canvas: &mut Canvas, panel: &Panel, board: &Board, field: &Field) -> bool {
    let numbers = board.numbers.iter().flatten();
    let widths = numbers.map(|number| Line::new(&number.to_string(), 1.0).width());
    let Some(widest) = widths.reduce(f64::max) else {
        return false;
    };
    let columns = panel.x.bins();
    let size = (NUMBER_WIDTH * field.frame.width / columns as f64 / widest)
        .min(NUMBER_HEIGHT * field.frame.height / panel.y.bins() as f64)
        .min(TICK);
    if size < SMALLEST_NUMBER {
        return false;
    }
    for (place, cell) in board.numbers.iter().zip(&board.inks).enumerate() {
        if let (Some(number), Some(ink)) = cell {
            let middle = Point::new(
                panel.x.middle(place % columns),
                panel.y.middle(place / columns),
            );
            let colour = canvas.colour(*ink).for_text();
            let line = Line::new(&number.to_string(), size);
            canvas.coloured_text(&line, field.place(middle), Anchor::Middle, colour);
        }
    }
    true
}

/// A PNG with as many pixels as the frame has in print, since viewers blur one that they enlarge.
fn bitmap(
    canvas: &Canvas,
    panel: &Panel,
    board: &Board,
    frame: Rectangle,
    zoom: f64,
) -> Result<Vec<u8>, png::EncodingError> {
    let pixels_each =
        |length: f64, cells: usize| ((length * zoom / cells as f64).round() as usize).max(1);
    let cell_width = pixels_each(frame.width, panel.x.bins());
    let cell_height = pixels_each(frame.height, panel.y.bins());

    let mut colours = Vec::new();
    let mut indices: HashMap<Option<Ink>, u8> = HashMap::new();
    let mut index_of = |ink: Option<Ink>| {
        let next = indices.len() as u8;
        *indices.entry(ink).or_insert_with(|| {
            colours.extend(ink.map_or(Colour::WHITE, |ink| canvas.colour(ink)).0);
            next
        })
    };
    let mut rows: Vec<_> = board.inks.chunks(panel.x.bins()).collect();
    if board.first_row == Edge::Bottom {
        rows.reverse();
    }
    let mut pixels = Vec::new();
    for row in rows {
        let runs = row.chunk_by(|a, b| a == b);
        let line: Vec<u8> = runs
            .flat_map(|run| std::iter::repeat_n(index_of(run[0]), run.len() * cell_width))
            .collect();
        (0..cell_height).for_each(|_| pixels.extend(&line));
    }

    let mut png = Vec::new();
    let width = (panel.x.bins() * cell_width) as u32;
    let height = (panel.y.bins() * cell_height) as u32;
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colours);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(png)
}
