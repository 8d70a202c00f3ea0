//! A chart as the bytes of a picture.

use std::path::Path;
use std::sync::LazyLock;

use grundy_core::{Error, Result, reject};
use plotters::prelude::{BitMapBackend, IntoDrawingArea, SVGBackend};
use plotters::style::{FontStyle, register_font};

use crate::chart::Chart;
use crate::draw::{FONT, Painter, SIZE};

/// The font is built in, and its licence asks that this notice come with every copy.
pub const FONT_LICENCE: &str = include_str!("../LICENSE-DejaVu");

/// A bitmap has this many pixels to a unit, for print.
const ZOOM: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    Svg,
    Png,
}

impl ImageFormat {
    pub fn of(path: &Path) -> Result<Self> {
        match path
            .extension()
            .map(|extension| extension.to_string_lossy().to_lowercase())
            .as_deref()
        {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            _ => reject!(
                "a picture's name must end in .svg or .png, unlike {}",
                path.display()
            ),
        }
    }
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("cannot draw the chart: {cause}"))
}

fn load_font() -> Result<()> {
    static LOADED: LazyLock<bool> =
        LazyLock::new(|| register_font(FONT, FontStyle::Normal, dejavu::sans::regular()).is_ok());
    if *LOADED {
        Ok(())
    } else {
        Err(failed("the built-in font is damaged"))
    }
}

impl Chart {
    pub fn svg(&self) -> Result<String> {
        load_font()?;
        let mut svg = String::new();
        let canvas = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        Painter {
            chart: self,
            zoom: 1,
            type_zoom: 1.06,
        }
        .draw(&canvas)
        .and_then(|()| canvas.present())
        .map_err(failed)?;
        drop(canvas);
        // Smoothed edges would show as seams between cells.
        Ok(svg.replace(" opacity=\"1\"", "").replacen(
            '>',
            "><style>rect{shape-rendering:crispEdges}</style>",
            1,
        ))
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        load_font()?;
        let (width, height) = (SIZE.0 * ZOOM, SIZE.1 * ZOOM);
        let mut pixels = vec![0; (3 * width * height) as usize];
        let canvas = BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area();
        Painter {
            chart: self,
            zoom: ZOOM as i32,
            type_zoom: ZOOM.into(),
        }
        .draw(&canvas)
        .and_then(|()| canvas.present())
        .map_err(failed)?;
        drop(canvas);
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&pixels))
            .map_err(failed)?;
        Ok(bytes)
    }

    pub fn image(&self, format: ImageFormat) -> Result<Vec<u8>> {
        match format {
            ImageFormat::Svg => self.svg().map(String::into_bytes),
            ImageFormat::Png => self.png(),
        }
    }
}
