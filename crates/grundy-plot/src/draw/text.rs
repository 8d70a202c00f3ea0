//! The type of a picture, and how much room it takes.
//!
//! The sizes are such that a tick is 6 points when the picture is 85 mm wide, as in one column.

use std::sync::LazyLock;

use grundy_core::words::on_one_line;
use itertools::Itertools;
use ttf_parser::Face;

/// The notice of the built-in font, whose licence asks that it come with every copy.
pub const FONT_LICENCE: &str = include_str!("../../LICENSE-DejaVu");

/// The built-in font, and then those that a viewer of an SVG may use in its place.
pub(super) const FONT: &str = "DejaVu Sans, Verdana, sans-serif";

pub(super) const TITLE: f64 = 31.0;
pub(super) const LABEL: f64 = 26.0;
pub(super) const TICK: f64 = 24.0;
pub(super) const NOTE: f64 = 23.0;
/// The height of a line, for each unit of its type size.
pub(super) const LEADING: f64 = 1.35;
/// Text that is too long shrinks to this share of its size before it is cut.
const SMALLEST_SHARE: f64 = 0.7;

static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is whole"));

/// One line of text at a size.
#[derive(Clone)]
pub(super) struct Line {
    pub text: String,
    pub size: f64,
}

impl Line {
    pub fn new(text: &str, size: f64) -> Self {
        let text = printable(text);
        Self { text, size }
    }

    /// The same within `room`, in smaller type or cut short if it must be.
    pub fn within(text: &str, size: f64, room: f64) -> Self {
        let mut line = Self::new(text, size);
        line.size = size * (room / line.width()).clamp(SMALLEST_SHARE, 1.0);
        let mut used = advance('…') * line.size;
        let overflows = |symbol: char| {
            used += advance(symbol) * line.size;
            used > room
        };
        if line.width().floor() > room
            && let Some(cut) = line.text.find(overflows)
        {
            line.text.replace_range(cut.., "…");
        }
        line
    }

    pub fn width(&self) -> f64 {
        self.size * self.text.chars().map(advance).sum::<f64>()
    }

    pub fn height(&self) -> f64 {
        self.size * LEADING
    }
}

/// `text` on one line within `room`, or else on two of about equal length.
pub(super) fn wrapped(text: &str, size: f64, room: f64) -> Vec<Line> {
    let whole = Line::new(text, size);
    let spaces = whole.text.match_indices(' ').map(|(place, _)| place);
    let middle = spaces.min_by_key(|place| place.abs_diff(whole.text.len() / 2));
    let parts = match middle.filter(|_| whole.width() > room) {
        Some(middle) => vec![&whole.text[..middle], &whole.text[middle..]],
        None => vec![whole.text.as_str()],
    };
    parts
        .into_iter()
        .map(|part| Line::within(part, size, room))
        .collect()
}

/// The characters of `text` that the built-in font does not have.
pub(crate) fn lacking(text: &str) -> String {
    let text = printable(text);
    text.chars()
        .filter(|&symbol| FACE.glyph_index(symbol).is_none())
        .unique()
        .collect()
}

/// XML has no way to write some characters.
pub(super) fn printable(text: &str) -> String {
    on_one_line(&text.replace(['\u{fffe}', '\u{ffff}'], " "))
}

/// The width of a character at the size 1.
fn advance(symbol: char) -> f64 {
    let em = FACE.units_per_em();
    let width = FACE
        .glyph_index(symbol)
        .and_then(|glyph| FACE.glyph_hor_advance(glyph));
    f64::from(width.unwrap_or(em)) / f64::from(em)
}
