//! `grundy plot`

use std::path::PathBuf;

use clap::Args;
use grundy_core::words::parse_size;
use grundy_plot::ImageFormat;

use super::answer::Answer;
use super::flags::Call;
use super::source::RowArgs;
use crate::{ChartKind, PlotOptions, Result};

#[derive(Args)]
pub struct PlotArgs {
    /// A table or a b-file; - is standard input
    file: PathBuf,
    /// The picture: a name that ends in .svg or .png
    #[arg(short, long, value_name = "PICTURE")]
    output: PathBuf,
    /// What to chart, as in 'sum(p) - g' [default: the value]
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    y: Option<String>,
    /// What to chart it against [default: the position]
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    x: Option<String>,
    /// auto; slices or projection for several piles; fold or rare for one heap
    #[arg(long, default_value = "auto")]
    kind: ChartKind,
    /// Fold by this period [default: the one that the table shows]
    #[arg(long, value_name = "P", value_parser = parse_size)]
    period: Option<u64>,
    /// The chart's title
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    rows: RowArgs,
}

impl PlotArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        // A wrong ending is refused before any input is read.
        ImageFormat::of(&self.output)?;
        let table = self.rows.read(&self.file, call)?;
        table.plot(&self.output, &self.options(), &call.settings)?;
        Ok(Answer::written())
    }

    fn options(&self) -> PlotOptions {
        let mut options = PlotOptions::new().kind(self.kind);
        if let Some(x) = &self.x {
            options = options.x(x);
        }
        if let Some(y) = &self.y {
            options = options.y(y);
        }
        if let Some(period) = self.period {
            options = options.period(period);
        }
        if let Some(title) = &self.title {
            options = options.title(title);
        }
        options
    }
}
