//! The charts that a job asks for.

use grundy_core::{Error, Result};
use grundy_plot::{Kind, PlotOptions};
use serde::{Deserialize, Serialize};

/// A chart, as a manifest asks for it. A folder's label stores this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChartSpec {
    x: Option<String>,
    y: Option<String>,
    /// The label keeps the user's own spelling of it.
    kind: Option<String>,
    title: Option<String>,
}

impl ChartSpec {
    pub(crate) fn axes(&self) -> impl Iterator<Item = &String> {
        self.x.iter().chain(&self.y)
    }

    /// Fails if there is no such kind of chart.
    pub(crate) fn options(&self) -> Result<PlotOptions> {
        let kind = match &self.kind {
            Some(name) => name.parse().map_err(Error::input)?,
            None => Kind::Auto,
        };
        let mut options = PlotOptions::new().kind(kind);
        if let Some(x) = &self.x {
            options = options.x(x);
        }
        if let Some(y) = &self.y {
            options = options.y(y);
        }
        if let Some(title) = &self.title {
            options = options.title(title);
        }
        Ok(options)
    }
}
