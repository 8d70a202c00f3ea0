//! The text of an SVG picture, element by element.

use std::fmt::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;

use super::text::{FONT, Line, printable};
use crate::figure::Ink;
use crate::palette::{Colour, Palette};

/// From the middle of a line of digits down to its baseline, for each unit of its type size.
const HALF_DIGIT: f64 = 0.36;

/// The whole picture.
#[derive(Clone, Copy)]
pub(super) struct Page {
    pub width: f64,
    pub height: f64,
    /// The pixels for each unit, in an SVG picture and in a bitmap.
    pub scale: f64,
    pub zoom: f64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Rectangle {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Rectangle {
    /// By two opposite corners.
    pub fn between([x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> Self {
        Self {
            left: x1.min(x2),
            top: y1.min(y2),
            width: (x2 - x1).abs(),
            height: (y2 - y1).abs(),
        }
    }

    pub fn around([x, y]: [f64; 2], width: f64, height: f64) -> Self {
        Self {
            left: x - width / 2.0,
            top: y - height / 2.0,
            width,
            height,
        }
    }

    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }

    pub fn middle(self) -> [f64; 2] {
        [self.left + self.width / 2.0, self.top + self.height / 2.0]
    }
}

/// As the attributes of an element.
impl fmt::Display for Rectangle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, width, height] = [self.left, self.top, self.width, self.height].map(short);
        write!(out, r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }
}

/// Which part of a line of text is at its place. The place is always halfway up the line.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
    /// The middle of a line that runs upwards.
    Upright,
}

pub(super) struct Canvas<'a> {
    svg: String,
    pub palette: &'a Palette,
}

impl<'a> Canvas<'a> {
    pub fn new(page: &Page, description: &str, palette: &'a Palette) -> Self {
        let [width, height] = [page.width, page.height].map(short);
        let [across, down] = [page.width, page.height].map(|side| (side * page.scale).round());
        let mut canvas = Self {
            svg: String::new(),
            palette,
        };
        canvas.add(format_args!(
            r#"<svg width="{across}" height="{down}" viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" font-family="{FONT}" role="img">"#
        ));
        canvas.add(format_args!(
            "<title>{}</title>",
            escaped(&printable(description))
        ));
        canvas.rectangle(
            Rectangle::between([0.0; 2], [page.width, page.height]),
            Colour::WHITE,
        );
        canvas
    }

    fn add(&mut self, element: fmt::Arguments) {
        writeln!(self.svg, "{element}").expect("a string takes any text");
    }

    pub fn colour(&self, ink: Ink) -> Colour {
        self.palette.colour(ink)
    }

    pub fn rectangle(&mut self, rectangle: Rectangle, fill: Colour) {
        self.add(format_args!(r#"<rect {rectangle} fill="{fill}"/>"#));
    }

    pub fn outline(&mut self, rectangle: Rectangle, stroke: Colour, width: f64) {
        self.add(format_args!(
            r#"<rect {rectangle} fill="none" stroke="{stroke}" stroke-width="{width}"/>"#
        ));
    }

    pub fn circle(&mut self, middle: [f64; 2], radius: f64, fill: Colour) {
        let [x, y, radius] = [middle[0], middle[1], radius].map(short);
        self.add(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#
        ));
    }

    pub fn diamond(&mut self, [x, y]: [f64; 2], radius: f64, fill: Colour) {
        let corners = points(&[
            [x - radius, y],
            [x, y - radius],
            [x + radius, y],
            [x, y + radius],
        ]);
        self.add(format_args!(
            r#"<polygon points="{corners}" fill="{fill}"/>"#
        ));
    }

    pub fn line(&mut self, through: &[[f64; 2]], stroke: Colour, width: f64) {
        let through = points(through);
        self.add(format_args!(
            r#"<polyline points="{through}" fill="none" stroke="{stroke}" stroke-width="{width}"/>"#
        ));
    }

    /// What `draw` adds has no smoothed edges, which would show as seams between cells.
    pub fn seamlessly(&mut self, draw: impl FnOnce(&mut Self)) {
        self.add(format_args!(r#"<g shape-rendering="crispEdges">"#));
        draw(self);
        self.add(format_args!("</g>"));
    }

    pub fn bitmap(&mut self, rectangle: Rectangle, png: &[u8]) {
        let data = BASE64_STANDARD.encode(png);
        self.add(format_args!(
            r#"<image {rectangle} preserveAspectRatio="none" xlink:href="data:image/png;base64,{data}"/>"#
        ));
    }

    pub fn text(&mut self, line: &Line, place: [f64; 2], anchor: Anchor) {
        self.coloured_text(line, place, anchor, Colour::BLACK);
    }

    pub fn coloured_text(&mut self, line: &Line, [x, y]: [f64; 2], anchor: Anchor, fill: Colour) {
        let [x, y, baseline, size] = [x, y, y + HALF_DIGIT * line.size, line.size].map(short);
        let placing = match anchor {
            Anchor::Start => String::new(),
            Anchor::Middle => r#" text-anchor="middle""#.to_owned(),
            Anchor::End => r#" text-anchor="end""#.to_owned(),
            Anchor::Upright => format!(r#" text-anchor="middle" transform="rotate(-90 {x} {y})""#),
        };
        let text = escaped(&line.text);
        self.add(format_args!(
            r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{fill}"{placing}>{text}</text>"#
        ));
    }

    pub fn finish(self) -> String {
        self.svg + "</svg>\n"
    }
}

/// A thousandth of a unit is far below a pixel.
fn short(length: f64) -> f64 {
    (length * 1000.0).round() / 1000.0
}

fn points(points: &[[f64; 2]]) -> String {
    points
        .iter()
        .map(|&[x, y]| format!("{},{}", short(x), short(y)))
        .join(" ")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
