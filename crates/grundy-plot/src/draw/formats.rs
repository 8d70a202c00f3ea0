//! An SVG picture as a bitmap, and as a PDF file.

use std::fmt::Display;

use grundy_core::{Error, Result};
use krilla::configure::{ConfigurationBuilder, PdfVersion};
use krilla::page::PageSettings;
use krilla::{Document, SerializeSettings};
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageRendering, Options, Tree};

use super::canvas::Page;

/// A pixel of CSS is a 96th of an inch, and a point a 72nd.
const POINTS_PER_PIXEL: f32 = 0.75;

/// A figure that has been drawn.
pub(crate) struct Drawing {
    pub svg: String,
    pub(super) page: Page,
}

impl Drawing {
    fn tree(&self) -> Result<Tree> {
        let mut options = Options {
            // A cell of a board must not run into the next.
            image_rendering: ImageRendering::OptimizeSpeed,
            ..Options::default()
        };
        options
            .fontdb_mut()
            .load_font_data(dejavu::sans::regular().to_vec());
        Tree::from_str(&self.svg, &options).map_err(cannot_draw)
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let Page {
            width,
            height,
            scale,
            zoom,
        } = self.page;
        let pixels = |side: f64| (side * zoom).round() as u32;
        let bitmap = Pixmap::new(pixels(width), pixels(height));
        let mut bitmap = bitmap.ok_or_else(|| cannot_draw("it is too large"))?;
        bitmap.fill(resvg::tiny_skia::Color::WHITE);
        let enlargement = (zoom / scale) as f32;
        let transform = Transform::from_scale(enlargement, enlargement);
        resvg::render(&self.tree()?, transform, &mut bitmap.as_mut());
        bitmap.encode_png().map_err(cannot_draw)
    }

    pub fn pdf(&self) -> Result<Vec<u8>> {
        let tree = self.tree()?;
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|side| side * POINTS_PER_PIXEL);
        let size =
            krilla::geom::Size::from_wh(width, height).ok_or_else(|| cannot_draw("it is empty"))?;
        // pdfLaTeX warns of any later version.
        let version = ConfigurationBuilder::new().with_version(PdfVersion::Pdf15);
        let mut document = Document::new_with(SerializeSettings {
            configuration: version.finish().expect("any version may be written"),
            ..SerializeSettings::default()
        });
        let mut page = document.start_page_with(PageSettings::new(size));
        let mut surface = page.surface();
        let drawn = surface.draw_svg(&tree, size, SvgSettings::default());
        drawn.ok_or_else(|| cannot_draw("it has no form in PDF"))?;
        surface.finish();
        page.finish();
        document.finish().map_err(cannot_draw)
    }
}

pub(super) fn cannot_draw(cause: impl Display) -> Error {
    Error::input(format!("cannot draw the chart: {cause}"))
}
