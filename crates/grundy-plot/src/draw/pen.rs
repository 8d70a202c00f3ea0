//! The colours, type and scale that all parts of a picture share.

use std::sync::LazyLock;

use grundy_core::Error;
use plotters::coord::Shift;
use plotters::prelude::{
    BLACK, DrawingArea, DrawingAreaErrorKind, DrawingBackend, IntoFont, RGBColor, TextStyle,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontStyle, register_font};

use crate::axis::Extent;
use crate::figure::{Figure, Ink};
use crate::size::Size;

/// The notice of the built-in font, whose licence asks that it come with every copy.
pub const FONT_LICENCE: &str = include_str!("../../LICENSE-DejaVu");

/// The built-in font, and then those that a viewer of an SVG may use in its place.
const FONT: &str = "DejaVu Sans, Verdana, sans-serif";

/// The type sizes and the tick marks of every axis.
pub(super) const AXIS_LABEL_TYPE: f64 = 17.0;
pub(super) const TICK_TYPE: f64 = 15.0;
pub(super) const TICK_LENGTH: i32 = 4;
/// About the width of a character in a tick's label or in the legend.
pub(super) const CHARACTER_WIDTH: i32 = 8;

// The blue and the vermilion are Okabe and Ito's. Like viridis, they suit colour-blind
// readers and grey print. The report's `sequence.js` has the same four colours.
const BLUE: RGBColor = RGBColor(0, 114, 178);
const VERMILION: RGBColor = RGBColor(213, 94, 0);
const PALE_GREY: RGBColor = RGBColor(230, 230, 230);
const PALE_YELLOW: RGBColor = RGBColor(247, 238, 160);

/// A part of the picture.
pub(super) type Area<B> = DrawingArea<B, Shift>;
/// The result of drawing on the backend `B`.
pub(super) type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// How a format scales the lengths of a picture.
#[derive(Clone, Copy)]
pub(super) struct Zoom {
    pub lengths: u32,
    /// This is separate, as plotters measures type differently in each format.
    pub type_sizes: f64,
}

/// What it takes to draw one figure in one format.
pub(super) struct Pen {
    pub size: Size,
    zoom: Zoom,
    /// The numbers at the ends of the colour bar.
    scale: Extent,
}

impl Pen {
    pub fn new(figure: &Figure, size: Size, zoom: Zoom) -> Result<Self, Error> {
        static HAS_FONT: LazyLock<bool> = LazyLock::new(|| {
            register_font(FONT, FontStyle::Normal, dejavu::sans::regular()).is_ok()
        });
        if !*HAS_FONT {
            return Err(cannot_draw("the built-in font is damaged"));
        }
        let colour_bar = figure.colour_bar.as_ref();
        let scale = colour_bar.map_or(Extent::EMPTY, |bar| bar.extent);
        Ok(Self { size, zoom, scale })
    }

    /// A length in the pixels of this format.
    pub fn pixels(&self, length: i32) -> i32 {
        length * self.zoom.lengths as i32
    }

    pub fn font(&self, type_size: f64) -> TextStyle<'static> {
        let font = (FONT, type_size * self.zoom.type_sizes).into_font();
        font.color(&BLACK)
    }

    /// The same, for text that is placed by its middle.
    pub fn centred_font(&self, type_size: f64) -> TextStyle<'static> {
        let middle = Pos::new(HPos::Center, VPos::Center);
        self.font(type_size).pos(middle)
    }

    pub fn colour(&self, ink: Ink) -> RGBColor {
        match ink {
            Ink::Main => BLUE,
            Ink::Accent => VERMILION,
            Ink::Pale => PALE_GREY,
            Ink::Band => PALE_YELLOW,
            Ink::Scaled(number) => {
                let share = (number - self.scale.low) / self.scale.span().max(1.0);
                let colour = colorous::VIRIDIS.eval_continuous(share);
                RGBColor(colour.r, colour.g, colour.b)
            }
        }
    }
}

pub(super) fn cannot_draw(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("cannot draw the chart: {cause}"))
}
