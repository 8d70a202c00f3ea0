//! `grundy plot`

use std::path::PathBuf;

use clap::Args;
use grundy_core::words::parse_size;
use grundy_core::{Context, Result};
use grundy_enumerate::files::AtomicFile;
use grundy_plot::{ImageFormat, Kind, PlotOptions};

use super::Answer;
use super::args::{RowArgs, Settings};

#[derive(Args)]
pub(super) struct Plot {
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
    kind: Kind,
    /// Fold by this period [default: the one that the table shows]
    #[arg(long, value_name = "P", value_parser = parse_size)]
    period: Option<u64>,
    /// The chart's title
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    rows: RowArgs,
}

impl Plot {
    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        let format = ImageFormat::of(&self.output)?;
        let rows = self
            .rows
            .read(&self.file, self.rows.offset, settings, context)?;
        let options = PlotOptions {
            x: self.x.clone(),
            y: self.y.clone(),
            kind: self.kind,
            period: self.period,
            title: self.title.clone(),
        };
        let mut picture = AtomicFile::create(&self.output, context)?;
        picture.write(&grundy_plot::chart(&rows, &options)?.image(format)?)?;
        picture.commit()?;
        Ok(Answer::written())
    }
}
