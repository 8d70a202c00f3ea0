//! `grundy table` and `grundy count`

use std::io;
use std::path::PathBuf;

use clap::Args;
use grundy_core::{Context, Result};
use grundy_enumerate::files::AtomicFile;
use grundy_enumerate::{Format, write, write::ExportOptions};
use grundy_enumerate::{Rows, count};

use super::Answer;
use super::args::{Settings, Source};

#[derive(Args)]
pub(super) struct Table {
    /// A name from `grundy games`
    game: Option<String>,
    /// Write these expressions as the columns, as in 'p1,gap=sum(p)-g'
    #[arg(long, value_name = "EXPR,…", allow_hyphen_values = true)]
    select: Vec<String>,
    /// csv, jsonl, bfile or latex [default: by the file's ending, else csv]
    #[arg(long)]
    format: Option<Format>,
    /// Write to a file, with FILE.json beside it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
}

impl Table {
    pub(super) fn open(
        &self,
        settings: &Settings,
        context: &Context,
    ) -> Result<(Rows, Option<String>)> {
        Ok((
            self.source.open(self.game.as_deref(), settings, context)?,
            self.select(),
        ))
    }

    fn select(&self) -> Option<String> {
        (!self.select.is_empty()).then(|| self.select.join(","))
    }

    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        let output = self.output.as_deref().filter(|path| *path != "-");
        let format = self
            .format
            .or(settings.json.then_some(Format::Jsonl))
            .or(output.map(Format::of))
            .unwrap_or_default();
        let offset = self.source.rows.offset;
        let (read_from, written_from) = if format == Format::Bfile && self.game.is_some() {
            (None, offset)
        } else {
            (offset, None)
        };
        let rows = self
            .source
            .open_with(self.game.as_deref(), read_from, settings, context)?;
        let options = ExportOptions {
            select: self.select(),
            format,
            offset: written_from,
        };
        let table = write::Export::new(&rows, &options)?;
        match output {
            Some(path) => table.save(path, None).map(drop)?,
            None => table.write(&mut io::stdout(), "the output").map(drop)?,
        }
        Ok(Answer::written())
    }
}

#[derive(Args)]
pub(super) struct Count {
    /// A name from `grundy games`
    game: Option<String>,
    /// Count by this as well, as in length or 'sum(p)'
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    by: Option<String>,
    /// Write to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
}

impl Count {
    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        let rows = self.source.open(self.game.as_deref(), settings, context)?;
        let Some(path) = self.output.as_deref().filter(|path| *path != "-") else {
            return count::count(&rows, self.by.as_deref()).map(Answer::of);
        };
        let mut file = AtomicFile::create(path, context)?;
        let counts = Answer::of(count::count(&rows, self.by.as_deref())?);
        counts.write(
            settings.form(),
            file.writer(),
            &path.display().to_string(),
            context,
        )?;
        file.commit().map(|()| Answer::written())
    }
}
