//! A finished chart.

use std::fmt::{self, Debug};

use grundy_core::Result;
use grundy_enumerate::Rows;

use crate::figure::Figure;
use crate::options::PlotOptions;
use crate::size::Size;
use crate::subject::Subject;
use crate::{charts, draw, provenance};

/// A chart that is ready to be drawn. It holds no rows, so it is small whatever the table.
#[derive(Clone)]
pub struct Chart {
    figure: Figure,
    size: Size,
}

/// Charts `rows`, which may be computed or read, and need not belong to any game.
pub fn chart(rows: &Rows, options: &PlotOptions) -> Result<Chart> {
    options.size.check()?;
    let subject = Subject::new(rows, options)?;
    let mut figure = charts::figure(&subject)?;
    figure.title = title(&subject);
    let filters = provenance::filters(rows).map(|filter| format!("where {filter}"));
    figure.notes = filters.chain(figure.notes).collect();
    Ok(Chart {
        figure,
        size: options.size,
    })
}

fn title(subject: &Subject) -> String {
    if let Some(title) = &subject.options.title {
        return title.clone();
    }
    format!("{}: {}", provenance::name(subject.rows), subject.y.label)
}

impl Chart {
    /// The text of an SVG picture.
    pub fn svg(&self) -> Result<String> {
        draw::svg(&self.figure, self.size)
    }

    /// The bytes of a PNG picture, with twice the SVG's pixels each way.
    pub fn png(&self) -> Result<Vec<u8>> {
        draw::png(&self.figure, self.size)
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
