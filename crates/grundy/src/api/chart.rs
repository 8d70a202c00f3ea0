//! Tables as pictures and pages.

use std::path::Path;

use grundy_plot::{PictureFile, PlotOptions};

use super::error::Result;
use super::settings::Settings;
use super::table::Table;

impl Table {
    /// Charts it, in the way that suits its columns unless `options` choose another.
    pub fn chart(&self, options: &PlotOptions, settings: &Settings) -> Result<Chart> {
        Ok(Chart(grundy_plot::chart(&self.open(settings)?, options)?))
    }

    /// Charts it, and writes the picture to a file whose name ends in `.svg`, `.png` or `.pdf`.
    ///
    /// The file appears whole or not at all, and never replaces one that the table was made from.
    pub fn plot(
        &self,
        path: impl AsRef<Path>,
        options: &PlotOptions,
        settings: &Settings,
    ) -> Result<()> {
        let rows = self.open(settings)?;
        // A path that cannot be written is refused before any time is spent on the rows.
        let file = PictureFile::create(path.as_ref(), rows.context())?;
        Ok(file.save(&grundy_plot::chart(&rows, options)?)?)
    }

    /// Writes it, with its chart, as one HTML page that can be sorted and searched.
    pub fn report(&self, path: impl AsRef<Path>, settings: &Settings) -> Result<()> {
        let rows = self.open(settings)?;
        Ok(grundy_sweep::report_table(&rows, path.as_ref())?)
    }
}

/// A chart that is ready to be drawn. It is small however large its table was.
///
/// ```
/// use grundy::{Game, PlotOptions, Settings, Space};
///
/// let settings = Settings::new();
/// let table = "kayles".parse::<Game>()?.table(&Space::up_to(200), &settings)?;
/// let chart = table.chart(&PlotOptions::new().title("Kayles"), &settings)?;
/// assert!(chart.svg()?.contains("period 12 from n = 71 (proved)"));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chart(grundy_plot::Chart);

impl Chart {
    /// The text of an SVG picture.
    pub fn svg(&self) -> Result<String> {
        Ok(self.0.svg()?)
    }

    /// The bytes of a PNG picture, with twice the SVG's pixels each way.
    ///
    /// Unless a size was set, a large board gets more, so that each cell has whole pixels.
    pub fn png(&self) -> Result<Vec<u8>> {
        Ok(self.0.png()?)
    }

    /// The bytes of a PDF file of one page, with its font embedded.
    pub fn pdf(&self) -> Result<Vec<u8>> {
        Ok(self.0.pdf()?)
    }
}
