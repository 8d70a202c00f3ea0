//! A finished chart.

use std::fmt::{self, Debug};

use grundy_core::{Result, Setting};
use grundy_enumerate::Rows;

use crate::draw::{self, Drawing};
use crate::figure::Figure;
use crate::options::PlotOptions;
use crate::palette::Palette;
use crate::size::Size;
use crate::subject::Subject;
use crate::{charts, provenance};

/// A chart that is ready to be drawn. It holds no rows, so it is small whatever the table.
#[derive(Clone)]
pub struct Chart {
    figure: Figure,
    size: Option<Size>,
    palette: Palette,
}

/// Charts `rows`, which may be computed or read, and need not belong to any game.
pub fn chart(rows: &Rows, options: &PlotOptions) -> Result<Chart> {
    options.size.map(Size::check).transpose()?;
    let palette = options.colours.as_deref().map(str::parse::<Palette>);
    let palette = palette
        .transpose()
        .map_err(|error| error.at(Setting::Colours))?;
    let subject = Subject::new(rows, options)?;
    let mut figure = charts::figure(&subject)?;
    figure.title = title(&subject);
    let filters = provenance::filters(rows).map(|filter| format!("where {filter}"));
    figure.notes = provenance::family(rows)
        .into_iter()
        .chain(filters)
        .chain(figure.notes)
        .collect();
    relabel(&mut figure, options);
    let lacking = draw::lacking(&figure.description());
    if !lacking.is_empty() {
        rows.context().warn(format!(
            "the built-in font has no {lacking}; only an SVG picture can borrow it from its viewer"
        ));
    }
    Ok(Chart {
        figure,
        size: options.size,
        palette: palette.unwrap_or_default(),
    })
}

/// Boards share their axes. Of other panels, the user's labels are for the first.
fn relabel(figure: &mut Figure, options: &PlotOptions) {
    let panels = figure.panels.iter_mut().enumerate();
    for (_, panel) in panels.filter(|(place, panel)| *place == 0 || panel.board.is_some()) {
        for (axis, label) in [
            (&mut panel.x, &options.x_label),
            (&mut panel.y, &options.y_label),
        ] {
            if let Some(label) = label {
                axis.label.clone_from(label);
            }
        }
    }
}

fn title(subject: &Subject) -> String {
    if let Some(title) = &subject.options.title {
        return title.clone();
    }
    let topic = match subject.shows_outcomes() {
        true => "outcome",
        false => &subject.y.label,
    };
    match provenance::name(subject.rows) {
        Some(name) => format!("{name}: {topic}"),
        None => topic.to_owned(),
    }
}

impl Chart {
    fn draw(&self) -> Result<Drawing> {
        Drawing::of(&self.figure, self.size, &self.palette)
    }

    /// The text of an SVG picture.
    pub fn svg(&self) -> Result<String> {
        Ok(self.draw()?.svg)
    }

    /// The bytes of a PNG picture, with at least twice the SVG's pixels each way.
    pub fn png(&self) -> Result<Vec<u8>> {
        self.draw()?.png()
    }

    /// The bytes of a PDF file of one page, with its font embedded.
    pub fn pdf(&self) -> Result<Vec<u8>> {
        self.draw()?.pdf()
    }
}

/// The thousands of marks are left out.
impl Debug for Chart {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Chart")
            .field("title", &self.figure.title)
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
