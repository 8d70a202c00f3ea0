//! Where everything goes: headings above, the legend below, the panels and the colour bar between.

use super::axes::{CAPTION, Place, TICK_ROOM};
use super::canvas::{Page, Rectangle};
use super::text::{self, LABEL, LEADING, Line, NOTE, TICK, TITLE};
use super::{board, colour_bar, legend, ticks};
use crate::figure::{Figure, Panel};
use crate::size::Size;

const MARGIN: f64 = 12.0;
/// Under a panel: its ticks, and its label.
const FOOT: f64 = TICK_ROOM + (TICK + LABEL) * LEADING;
/// Between boards, which have their axes in common.
const BOARD_GAP: f64 = 30.0;
const MOST_LINES_OF_NOTES: usize = 2;

/// A bitmap is twice as fine as a screen needs, for print.
const ZOOM: f64 = 2.0;
/// If the size is left to us, all boards together are at most this high.
const HIGHEST_BOARDS: f64 = 720.0;
/// And the bitmap gets finer, to give each cell whole pixels, for this many cells across them.
const MOST_CELLS_ACROSS: usize = 2100;
/// At a given size, this much of the width and the height may be lost to all that is no board.
const AROUND_BOARDS: [f64; 2] = [340.0, 260.0];
/// A board shrinks by at most this share to give each cell whole pixels.
const MOST_SHRINKAGE: f64 = 0.25;
/// Cells are square unless the board would then be thinner than this share of its room.
const THINNEST_BOARD: f64 = 0.15;
/// Such a board gets this share.
const STRETCHED_BOARD: f64 = 0.5;
/// Few cells do not fill the picture.
const LARGEST_CELL: f64 = 110.0;

pub(super) struct Layout {
    pub page: Page,
    /// Each line at the top, with the level of its middle.
    pub headings: Vec<(f64, Line)>,
    pub places: Vec<Place>,
    /// The bar itself, without its labels.
    pub colour_bar: Rectangle,
    pub legend_top: f64,
}

/// The columns and the rows in which so many panels stand.
fn arrangement(panels: usize) -> [usize; 2] {
    let columns = match panels {
        4 => 2,
        _ => panels.clamp(1, 3),
    };
    [columns, panels.div_ceil(columns)]
}

/// How many cells fit across and down each of so many boards, with a pixel of a bitmap for each.
pub(crate) fn room_for_board(size: Option<Size>, panels: usize) -> [usize; 2] {
    let [columns, rows] = arrangement(panels);
    let Some(size) = size else {
        return [MOST_CELLS_ACROSS / columns; 2];
    };
    let room = |pixels: u32, around: f64, count: usize| {
        let taken = around + (count - 1) as f64 * (BOARD_GAP + CAPTION);
        (ZOOM * (f64::from(pixels) - taken * size.scale()) / count as f64) as usize
    };
    [
        room(size.width, AROUND_BOARDS[0], columns),
        room(size.height, AROUND_BOARDS[1], rows),
    ]
}

impl Layout {
    pub fn new(figure: &Figure, size: Option<Size>) -> Self {
        let given = size.unwrap_or(Size::STANDARD);
        let scale = given.scale();
        let page = Page {
            width: f64::from(given.width) / scale,
            height: f64::from(given.height) / scale,
            scale,
            zoom: ZOOM * scale,
        };
        let headings = headings(figure, page.width - 2.0 * MARGIN);
        let top = headings
            .last()
            .map_or(0.0, |(level, line)| level + line.height() / 2.0)
            + MARGIN;
        let legend_height = legend::height(figure, &page);
        let bar_width = figure.colour_bar.as_ref().map_or(0.0, colour_bar::width);
        let body = Rectangle::between(
            [MARGIN, top + MARGIN],
            [
                page.width - MARGIN - bar_width,
                page.height - MARGIN - legend_height,
            ],
        );
        let mut layout = Self {
            page,
            headings,
            places: Vec::new(),
            colour_bar: Rectangle::default(),
            legend_top: body.bottom(),
        };
        match figure.panels.iter().any(|panel| panel.board.is_some()) {
            true => layout.place_boards(&figure.panels, body, size),
            false => layout.place_side_by_side(&figure.panels, body),
        }
        layout
    }

    fn place_side_by_side(&mut self, panels: &[Panel], body: Rectangle) {
        let width = body.width / panels.len() as f64;
        for (column, panel) in panels.iter().enumerate() {
            let left = body.left + column as f64 * width;
            let frame = Rectangle::between(
                [left + gutter(panel), body.top + caption_height(panel)],
                [left + width - overhang(panel), body.bottom() - FOOT],
            );
            self.places.push(Place {
                frame,
                has_x_labels: true,
                has_y_labels: true,
            });
        }
    }

    /// Without a `size`, the page becomes as high as the boards need.
    fn place_boards(&mut self, panels: &[Panel], body: Rectangle, size: Option<Size>) {
        let first = &panels[0];
        let [columns, rows] = arrangement(panels.len());
        let caption = caption_height(first);
        // The last tick of one board must not run into the first of the next.
        let gap = BOARD_GAP + overhang(first);
        let gaps = |count: usize| (count - 1) as f64 * gap;
        let row_gap = if rows > 1 { MARGIN } else { 0.0 };
        let widths = body.width - gutter(first) - overhang(first) - gaps(columns);
        let heights = match size {
            Some(_) => body.height - FOOT - rows as f64 * (caption + row_gap),
            None => HIGHEST_BOARDS,
        };
        let room = [widths / columns as f64, heights / rows as f64];
        let [width, height] = self.in_whole_pixels(first, fitted(first, room), size);

        let all_width = columns as f64 * width + gaps(columns);
        let all_height = rows as f64 * (height + caption + row_gap) - row_gap;
        let left = body.left + gutter(first) + (widths + gaps(columns) - all_width) / 2.0;
        let mut top = body.top;
        match size {
            Some(_) => top += (body.height - FOOT - all_height) / 2.0,
            None => {
                let growth = (all_height + FOOT - body.height).ceil();
                self.page.height += growth;
                self.legend_top += growth;
            }
        }
        let on_a_pixel = |length: f64| (length * self.page.zoom).round() / self.page.zoom;
        for place in 0..panels.len() {
            let (row, column) = (place / columns, place % columns);
            let frame = Rectangle {
                left: on_a_pixel(left + column as f64 * (width + gap)),
                top: on_a_pixel(top + caption + row as f64 * (height + caption + row_gap)),
                width,
                height,
            };
            self.places.push(Place {
                frame,
                has_x_labels: row + 1 == rows,
                has_y_labels: column == 0,
            });
        }
        self.colour_bar = colour_bar::beside(Rectangle {
            left,
            top: top + caption,
            width: all_width + overhang(first),
            height: all_height - caption,
        });
    }

    /// Gives each cell of a bitmap equally many pixels, or a fine pattern would show false stripes.
    fn in_whole_pixels(&mut self, panel: &Panel, sides: [f64; 2], size: Option<Size>) -> [f64; 2] {
        if !board::is_bitmap(panel) {
            return sides;
        }
        let cell = (sides[0] / panel.x.bins() as f64).min(sides[1] / panel.y.bins() as f64);
        let pixels = cell * self.page.zoom;
        if size.is_none() {
            self.page.zoom = pixels.ceil() / cell;
            return sides;
        }
        let kept = pixels.floor() / pixels;
        sides.map(|side| {
            if kept >= 1.0 - MOST_SHRINKAGE {
                side * kept
            } else {
                side
            }
        })
    }
}

/// The width and the height of a board within `room`.
fn fitted(panel: &Panel, room: [f64; 2]) -> [f64; 2] {
    let [across, down] = [&panel.x, &panel.y].map(|axis| axis.bins() as f64 * axis.bin_width);
    let position = (room[0] / across).min(room[1] / down).min(LARGEST_CELL);
    let side = |positions: f64, room: f64| match positions * position {
        square if square >= THINNEST_BOARD * room || position >= TICK / 2.0 => square,
        _ => (STRETCHED_BOARD * room).min(positions * LARGEST_CELL / 2.0),
    };
    [side(across, room[0]), side(down, room[1])]
}

/// Beside a panel: its label, and its ticks.
fn gutter(panel: &Panel) -> f64 {
    LABEL * LEADING + MARGIN / 2.0 + ticks::widest(panel.y.extent) + TICK_ROOM
}

/// Half of the last tick's label may hang over the end of the x axis.
fn overhang(panel: &Panel) -> f64 {
    ticks::widest(panel.x.extent) / 2.0
}

fn caption_height(panel: &Panel) -> f64 {
    panel.caption.as_ref().map_or(0.0, |_| CAPTION)
}

/// The title, and the notes on as few lines as have room for them.
fn headings(figure: &Figure, room: f64) -> Vec<(f64, Line)> {
    let mut notes: Vec<String> = Vec::new();
    for note in &figure.notes {
        let is_full = notes.len() == MOST_LINES_OF_NOTES;
        match notes.last_mut() {
            Some(line)
                if is_full || Line::new(&format!("{line}; {note}"), NOTE).width() <= room =>
            {
                *line += &format!("; {note}");
            }
            _ => notes.push(note.clone()),
        }
    }
    let notes = notes.iter().map(|line| Line::within(line, NOTE, room));
    let title = text::wrapped(&figure.title, TITLE, room);
    let lines = title.into_iter().chain(notes);
    let mut top = MARGIN / 2.0;
    let placed = |line: Line| {
        top += line.height();
        (top - line.height() / 2.0, line)
    };
    lines
        .filter(|line| !line.text.is_empty())
        .map(placed)
        .collect()
}
