//! A chart as a file.

use std::path::Path;

use grundy_core::{Context, Result, reject};
use grundy_enumerate::files::AtomicFile;

use crate::chart::Chart;

/// The format of a picture's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageFormat {
    /// Scalable Vector Graphics.
    Svg,
    /// Portable Network Graphics.
    Png,
    /// Portable Document Format.
    Pdf,
}

impl ImageFormat {
    /// The format that the ending of `path` names.
    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        match extension.to_string_lossy().to_lowercase().as_str() {
            "svg" => Ok(Self::Svg),
            "png" => Ok(Self::Png),
            "pdf" => Ok(Self::Pdf),
            _ => reject!(
                "a picture's name must end in .svg, .png or .pdf, unlike {}",
                path.display()
            ),
        }
    }
}

/// A file that waits for its chart.
///
/// Made before the chart, it shows that the path cannot be written before any
/// time is spent on the rows. If it is dropped, an earlier file stays as it was.
pub struct PictureFile<'a> {
    file: AtomicFile<'a>,
    format: ImageFormat,
}

impl<'a> PictureFile<'a> {
    /// Claims `path`, which must end in `.svg`, `.png` or `.pdf` and be no input of the run.
    pub fn create(path: &Path, context: &'a Context) -> Result<Self> {
        let format = ImageFormat::of(path)?;
        let file = AtomicFile::create(path, context)?;
        Ok(Self { file, format })
    }

    /// Draws `chart`, and puts the file in place.
    pub fn save(mut self, chart: &Chart) -> Result<()> {
        let bytes = match self.format {
            ImageFormat::Svg => chart.svg()?.into_bytes(),
            ImageFormat::Png => chart.png()?,
            ImageFormat::Pdf => chart.pdf()?,
        };
        self.file.write(&bytes)?;
        self.file.commit()
    }
}
