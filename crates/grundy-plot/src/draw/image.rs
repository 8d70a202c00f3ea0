//! The formats of a picture.

use grundy_core::Result;
use plotters::prelude::{BitMapBackend, DrawingBackend, IntoDrawingArea, SVGBackend};

use super::layout;
use super::pen::{Pen, Zoom, cannot_draw};
use crate::figure::Figure;
use crate::size::Size;

/// Plotters sets type a little smaller in an SVG than in a bitmap, and this evens them out.
const SVG_ZOOM: Zoom = Zoom {
    lengths: 1,
    type_sizes: 1.06,
};
/// A bitmap is twice as fine as a screen needs, for print.
const PNG_ZOOM: Zoom = Zoom {
    lengths: 2,
    type_sizes: 2.0,
};
/// Red, green and blue.
const BYTES_PER_PIXEL: u32 = 3;

/// Smoothed edges would show as seams between cells.
const CRISP_EDGES: &str = "<style>rect{shape-rendering:crispEdges}</style>";
/// Plotters writes this on every element, though it is the default.
const FULL_OPACITY: &str = " opacity=\"1\"";

pub(crate) fn svg(figure: &Figure, size: Size) -> Result<String> {
    let pen = Pen::new(figure, size, SVG_ZOOM)?;
    let mut svg = String::new();
    let backend = SVGBackend::with_string(&mut svg, (size.width, size.height));
    paint(backend, figure, &pen)?;
    // The first `>` ends the opening tag.
    let styled = format!(">{CRISP_EDGES}");
    Ok(svg.replace(FULL_OPACITY, "").replacen('>', &styled, 1))
}

pub(crate) fn png(figure: &Figure, size: Size) -> Result<Vec<u8>> {
    let pen = Pen::new(figure, size, PNG_ZOOM)?;
    let width = size.width * PNG_ZOOM.lengths;
    let height = size.height * PNG_ZOOM.lengths;
    let mut pixels = vec![0; (BYTES_PER_PIXEL * width * height) as usize];
    let backend = BitMapBackend::with_buffer(&mut pixels, (width, height));
    paint(backend, figure, &pen)?;

    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&pixels))
        .map_err(cannot_draw)?;
    Ok(png)
}

fn paint(backend: impl DrawingBackend, figure: &Figure, pen: &Pen) -> Result<()> {
    let canvas = backend.into_drawing_area();
    layout::draw(&canvas, figure, pen).map_err(cannot_draw)?;
    canvas.present().map_err(cannot_draw)
}
