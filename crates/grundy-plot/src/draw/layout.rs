//! The whole picture: headings above, the legend below, the panels and the colour bar between.

use plotters::prelude::{Circle, Color, DrawingBackend, WHITE};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::colour_bar;
use super::labels::printable;
use super::panel::{self, Company};
use super::pen::{Area, CHARACTER_WIDTH, Drawn, Pen};
use crate::figure::{Figure, Key, Panel};

/// A centred line at the top of the picture.
struct Heading {
    type_size: f64,
    /// From the top of the picture to the middle of the line.
    depth: i32,
    /// As many as fit at the standard size.
    characters: usize,
}

const TITLE: Heading = Heading {
    type_size: 24.0,
    depth: 24,
    characters: 80,
};
const SUBTITLE: Heading = Heading {
    type_size: 16.0,
    depth: 50,
    characters: 120,
};

/// The margins of the panels. The top one holds the headings, and the bottom one the legend.
const TOP_MARGIN: i32 = 62;
const BOTTOM_MARGIN: i32 = 32;
const LEFT_MARGIN: i32 = 6;
const RIGHT_MARGIN: i32 = 12;
/// What the panels give up of the picture's width for a colour bar and its labels.
const COLOUR_BAR_WIDTH: i32 = 140;
const MOST_PANELS_ACROSS: usize = 3;

const LEGEND_TYPE: f64 = 16.0;
/// From the bottom of the picture to the middle of the legend.
const LEGEND_HEIGHT: i32 = 18;
const SWATCH_RADIUS: i32 = 7;
/// From the left of a key's swatch to its text, and from the end of that to the next key.
const KEY_INDENT: i32 = 20;
const KEY_GAP: i32 = 22;

pub(super) fn draw<B: DrawingBackend>(canvas: &Area<B>, figure: &Figure, pen: &Pen) -> Drawn<B> {
    canvas.fill(&WHITE)?;
    TITLE.draw(canvas, &figure.title, pen)?;
    if !figure.notes.is_empty() {
        SUBTITLE.draw(canvas, &figure.notes.join("; "), pen)?;
    }
    draw_legend(canvas, &figure.legend, pen)?;

    let body = canvas.margin(
        pen.pixels(TOP_MARGIN),
        pen.pixels(BOTTOM_MARGIN),
        pen.pixels(LEFT_MARGIN),
        pen.pixels(RIGHT_MARGIN),
    );
    let Some(dimension) = &figure.colour_bar else {
        return draw_panels(&body, &figure.panels, pen);
    };
    let panels_width = pen.size.width as i32 - COLOUR_BAR_WIDTH;
    let (left, right) = body.split_horizontally(pen.pixels(panels_width));
    colour_bar::draw(&right, dimension, pen)?;
    draw_panels(&left, &figure.panels, pen)
}

impl Heading {
    fn draw<B: DrawingBackend>(&self, canvas: &Area<B>, text: &str, pen: &Pen) -> Drawn<B> {
        let text = printable(text, pen.size.room_across(self.characters));
        let middle = pen.size.width as i32 / 2;
        let place = (pen.pixels(middle), pen.pixels(self.depth));
        canvas.draw_text(&text, &pen.centred_font(self.type_size), place)
    }
}

fn draw_legend<B: DrawingBackend>(canvas: &Area<B>, legend: &[Key], pen: &Pen) -> Drawn<B> {
    let width_of = |key: &Key| KEY_INDENT + CHARACTER_WIDTH * key.meaning.len() as i32 + KEY_GAP;
    let width: i32 = legend.iter().map(width_of).sum();
    let level = pen.pixels(pen.size.height as i32 - LEGEND_HEIGHT);
    let radius = pen.pixels(SWATCH_RADIUS);
    let font = pen.font(LEGEND_TYPE);
    let font = font.pos(Pos::new(HPos::Left, VPos::Center));

    let mut left = pen.pixels(pen.size.width as i32 / 2 - width / 2);
    for key in legend {
        let fill = pen.colour(key.ink).filled();
        canvas.draw(&Circle::new((left + radius, level), radius, fill))?;
        canvas.draw_text(key.meaning, &font, (left + pen.pixels(KEY_INDENT), level))?;
        left += pen.pixels(width_of(key));
    }
    Ok(())
}

fn draw_panels<B: DrawingBackend>(area: &Area<B>, panels: &[Panel], pen: &Pen) -> Drawn<B> {
    let columns = panels.len().min(MOST_PANELS_ACROSS);
    let rows = panels.len().div_ceil(columns);
    let company = match panels {
        [_] => Company::Alone,
        _ => Company::AmongOthers,
    };
    for (panel, area) in panels.iter().zip(area.split_evenly((rows, columns))) {
        panel::draw(&area, panel, company, pen)?;
    }
    Ok(())
}
