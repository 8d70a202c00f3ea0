//! `grundy plot`

use std::path::PathBuf;

use clap::Args;
use grundy_core::words::parse_size;
use grundy_plot::ImageFormat;
use itertools::Itertools;

use super::answer::Answer;
use super::flags::Call;
use super::source::RowArgs;
use crate::{ChartKind, Error, PlotOptions, Result};

#[derive(Args)]
pub struct PlotArgs {
    /// A table or a b-file; - is standard input
    file: PathBuf,
    /// The picture: a name that ends in .svg, .png or .pdf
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
    /// The chart's title; '' leaves it out
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The label of the horizontal axis
    #[arg(
        long,
        value_name = "TEXT",
        alias = "xlabel",
        allow_hyphen_values = true
    )]
    x_label: Option<String>,
    /// The label of the vertical axis
    #[arg(
        long,
        value_name = "TEXT",
        alias = "ylabel",
        allow_hyphen_values = true
    )]
    y_label: Option<String>,
    /// grey, a scale such as magma, or a list such as black,white whose first is for losing positions
    #[arg(long, visible_alias = "colors")]
    colours: Option<String>,
    /// In pixels, as in 960x640 [default: the one that suits the chart]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_pixels)]
    size: Option<[u32; 2]>,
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
        if let Some(label) = &self.x_label {
            options = options.x_label(label);
        }
        if let Some(label) = &self.y_label {
            options = options.y_label(label);
        }
        if let Some(colours) = &self.colours {
            options = options.colours(colours);
        }
        if let Some([width, height]) = self.size {
            options = options.size(width, height);
        }
        options
    }
}

fn parse_pixels(text: &str) -> Result<[u32; 2]> {
    let sides = text
        .split(['x', 'X', '×', ','])
        .map(|side| side.trim().parse());
    match sides.collect_array() {
        Some([Ok(width), Ok(height)]) => Ok([width, height]),
        _ => Err(Error::input(
            "expected a width and a height in pixels, as in 960x640",
        )),
    }
}
