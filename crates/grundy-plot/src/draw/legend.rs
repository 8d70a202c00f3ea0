//! The keys under the panels.

use super::canvas::{Anchor, Canvas, Page, Rectangle};
use super::marks;
use super::text::{LEADING, Line, TICK};
use crate::figure::{Figure, Ink, Mark};
use crate::palette::Colour;

const SWATCH: f64 = 22.0;
const DOT_RADIUS: f64 = 6.5;
const SWATCH_OUTLINE: Colour = Colour([0x80; 3]);
/// From the left of a key's swatch to its text, and from the end of that to the next key.
const INDENT: f64 = 31.0;
const GAP: f64 = 28.0;
const LINE_HEIGHT: f64 = TICK * LEADING;

struct Entry {
    ink: Ink,
    meaning: Line,
}

impl Entry {
    fn width(&self) -> f64 {
        INDENT + self.meaning.width() + GAP
    }
}

fn width(line: &[Entry]) -> f64 {
    line.iter().map(Entry::width).sum()
}

/// The keys, on as few lines as have room for them.
fn lines(figure: &Figure, page: &Page) -> Vec<Vec<Entry>> {
    let mut lines: Vec<Vec<Entry>> = Vec::new();
    for key in &figure.legend {
        let entry = Entry {
            ink: key.ink,
            meaning: Line::within(&key.meaning, TICK, page.width / 2.0),
        };
        match lines.last_mut() {
            Some(line) if width(line) + entry.width() <= page.width => line.push(entry),
            _ => lines.push(vec![entry]),
        }
    }
    lines
}

pub(super) fn height(figure: &Figure, page: &Page) -> f64 {
    lines(figure, page).len() as f64 * LINE_HEIGHT
}

pub(super) fn draw(canvas: &mut Canvas, figure: &Figure, page: &Page, top: f64) {
    let marks = || figure.panels.iter().flat_map(|panel| &panel.marks);
    let is_dotted = |ink: Ink| marks().any(|mark| matches!(mark, Mark::Dot(_, own) if *own == ink));
    for (row, line) in lines(figure, page).iter().enumerate() {
        let level = top + (row as f64 + 0.5) * LINE_HEIGHT;
        let mut left = (page.width - width(line) + GAP) / 2.0;
        for entry in line {
            let middle = [left + SWATCH / 2.0, level];
            if is_dotted(entry.ink) {
                marks::dot(canvas, middle, DOT_RADIUS, entry.ink);
            } else {
                let swatch = Rectangle::around(middle, SWATCH, SWATCH);
                canvas.rectangle(swatch, canvas.colour(entry.ink));
                canvas.outline(swatch, SWATCH_OUTLINE, 1.0);
            }
            canvas.text(&entry.meaning, [left + INDENT, level], Anchor::Start);
            left += entry.width();
        }
    }
}
