//! `grundy table`, `count` and `explain`

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use grundy_core::Setting;
use grundy_core::words::parse_size;
use grundy_enumerate::files::AtomicFile;

use super::answer::{Answer, Form};
use super::flags::Call;
use super::source::{SourceArgs, SpaceArgs, claim_of};
use crate::{Format, Result, Table, WriteOptions};

/// The file that `-o` names. `-` is standard output, and so no file.
fn file(output: Option<&Path>) -> Option<&Path> {
    output.filter(|path| *path != "-")
}

#[derive(Args)]
pub struct TableArgs {
    /// A name from `grundy games`
    game: Option<String>,
    /// Write these expressions as the columns, as in 'p1,gap=sum(p)-g'
    #[arg(long, value_name = "EXPR,…", allow_hyphen_values = true)]
    select: Vec<String>,
    /// Rows as csv, jsonl, bfile, latex or markdown, or a grid as matrix, latex-matrix or
    /// markdown-matrix [default: by the file's ending, else csv]
    #[arg(long)]
    format: Option<Format>,
    /// Fold the matrix of one heap by this [default: its period]
    #[arg(long, value_name = "P", value_parser = parse_size)]
    period: Option<u64>,
    /// Write to a file, with FILE.json beside it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    source: SourceArgs,
}

impl TableArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        let mut options = self.options(call.form);
        let mut source = self.source.clone();
        // With no file to read, `--offset` is about the b-file that is written.
        if self.game.is_some()
            && self.format == Some(Format::Bfile)
            && let Some(offset) = source.rows.offset.take()
        {
            options = options.offset(offset);
        }
        let table = source.open(self.game.as_deref(), call)?;
        match file(self.output.as_deref()) {
            Some(path) => table.save(path, &options, &call.settings)?,
            None => table.write(io::stdout(), &options, &call.settings)?,
        };
        Ok(Answer::written())
    }

    fn options(&self, form: Form) -> WriteOptions {
        let mut options = WriteOptions::new();
        if !self.select.is_empty() {
            options = options.select(self.select.join(","));
        }
        if let Some(period) = self.period {
            options = options.period(period);
        }
        match (self.format, form) {
            (Some(format), _) => options.format(format),
            (None, Form::Json) => options.format(Format::Jsonl),
            (None, Form::Text) => options,
        }
    }
}

#[derive(Args)]
pub struct CountArgs {
    /// A name from `grundy games`
    game: Option<String>,
    /// Count by this as well, as in length or 'sum(p)'
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    by: Option<String>,
    /// Write to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    source: SourceArgs,
}

impl CountArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        let table = self.source.open(self.game.as_deref(), call)?;
        let Some(path) = file(self.output.as_deref()) else {
            return self.count(&table, call);
        };
        // A path that cannot be written is refused before any time is spent on the rows.
        let context = call.settings.start();
        let mut file = AtomicFile::create(path, &context)?;
        let name = path.display().to_string();
        let counts = self.count(&table, call)?;
        counts.write(call.form, file.writer(), &name, &context)?;
        file.commit()?;
        Ok(Answer::written())
    }

    fn count(&self, table: &Table, call: &Call) -> Result<Answer> {
        let counts = match &self.by {
            Some(formulas) => table.count_by(formulas, &call.settings)?,
            None => table.count(&call.settings)?,
        };
        Ok(Answer::of(counts))
    }
}

#[derive(Args)]
pub struct ExplainArgs {
    /// A name from `grundy games`
    game: String,
    /// Keep only the rows of which this is true
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    filter: Option<String>,
    #[command(flatten)]
    space: SpaceArgs,
}

impl ExplainArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        let mut table = self.space.table(&call.game(&self.game)?, call)?;
        if let Some(text) = &self.filter {
            table = table.filter(&claim_of(Setting::Filter, text)?);
        }
        Ok(Answer::of(table.explain(&call.settings)?))
    }
}
