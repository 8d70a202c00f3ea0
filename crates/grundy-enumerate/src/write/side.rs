//! `FILE.json`: what a table holds, and its checksum.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use grundy_core::words::shell_word;
use grundy_core::{Context, Error, Result};
use serde::{Deserialize, Serialize};

use super::{Format, TableOptions};
use crate::{Rows, SpaceSpec};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Side {
    pub format_version: u32,
    pub game: Option<String>,
    pub rule_hash: Option<String>,
    pub space: Option<SpaceSpec>,
    pub filter: Option<String>,
    pub select: Option<String>,
    pub offset: Option<i64>,
    #[serde(default)]
    pub outcomes: bool,
    #[serde(default)]
    pub exceptions: bool,
    pub format: Format,
    pub columns: Vec<String>,
    pub rows: u64,
    pub checksum: String,
}

fn path_beside(table: &Path) -> PathBuf {
    table.with_added_extension("json")
}

/// The side files to write for a table: that of its name, and if that is a link, one that its `target` already has.
pub(super) fn paths_for(table: &Path, target: &Path) -> Vec<PathBuf> {
    let (own, other) = (path_beside(table), path_beside(target));
    let is_side_file =
        || fs::read(&other).is_ok_and(|text| serde_json::from_slice::<Side>(&text).is_ok());
    let is_another = table != target
        && fs::canonicalize(&own).ok() != fs::canonicalize(&other).ok()
        && is_side_file();
    [own]
        .into_iter()
        .chain(is_another.then_some(other))
        .collect()
}

fn spell(checksum: u32) -> String {
    format!("crc32:{checksum:08x}")
}

fn checksum_of(table: &Path, context: &Context) -> Result<String> {
    let failed = |cause| Error::io(format!("read {}", table.display()), &cause);
    let mut file = BufReader::with_capacity(1 << 17, File::open(table).map_err(failed)?);
    let mut hasher = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = file.fill_buf().map_err(failed)? {
        context.poll()?;
        hasher.update(bytes);
        let read = bytes.len();
        file.consume(read);
    }
    Ok(spell(hasher.finalize()))
}

/// What lies beside a table.
pub enum Beside {
    Nothing,
    /// A side file that describes the table as it is.
    Side(Box<Side>),
    /// A file that is of no use. This completes "FILE.json …".
    Trouble(&'static str),
}

impl Beside {
    pub fn find(table: &Path, context: &Context) -> Result<Self> {
        let path = path_beside(table);
        let Some(file) = (table.is_file() && path.is_file())
            .then(|| File::open(path).ok())
            .flatten()
        else {
            return Ok(Self::Nothing);
        };
        Ok(
            match serde_json::from_reader::<_, Side>(BufReader::new(file)) {
                Ok(side) if side.format_version > VERSION => {
                    Self::Trouble("was written by a later version of grundy")
                }
                Ok(side) if checksum_of(table, context)? == side.checksum => {
                    Self::Side(side.into())
                }
                Ok(_) => Self::Trouble(
                    "no longer matches the table, which has changed since it was written",
                ),
                Err(_) => Self::Trouble("cannot be read as a side file"),
            },
        )
    }
}

impl Side {
    pub(super) fn describe(
        source: &Rows,
        options: &TableOptions,
        columns: &[String],
        rows: u64,
        checksum: u32,
    ) -> Self {
        let recipe = source.recipe();
        Self {
            format_version: VERSION,
            game: recipe.map(|(game, ..)| game.to_string()),
            rule_hash: recipe.and_then(|(game, ..)| game.rule_hash()),
            space: recipe.map(|(_, spec, _)| spec.clone()),
            filter: source.filter().map(|filter| filter.text().to_owned()),
            select: options.select.clone(),
            offset: options.offset,
            exceptions: source.is_exceptions(),
            outcomes: source.schema().grundy.is_none(),
            format: options.format,
            columns: columns.to_vec(),
            rows,
            checksum: spell(checksum),
        }
    }

    /// The command that writes this table, if it was computed.
    pub fn command(&self) -> Option<String> {
        let mut words = vec![format!(
            "grundy table {} {}",
            shell_word(self.game.as_ref()?),
            self.space.as_ref()?
        )];
        words.extend(self.outcomes.then(|| "--outcomes".to_owned()));
        words.extend(self.exceptions.then(|| "--exceptions".to_owned()));
        words.extend(
            self.filter
                .iter()
                .map(|filter| format!("--where {}", shell_word(filter))),
        );
        words.extend(
            self.select
                .iter()
                .map(|select| format!("--select {}", shell_word(select))),
        );
        words.extend(
            (self.format != Format::Csv)
                .then(|| format!("--format {:?}", self.format).to_lowercase()),
        );
        words.extend(self.offset.map(|offset| format!("--offset {offset}")));
        Some(words.join(" "))
    }

    pub(super) fn text(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self).map_err(Error::input)? + "\n")
    }

    /// The side file of `table`, if it has one that still describes it. Otherwise the table stands alone.
    pub(crate) fn load(table: &Path, context: &Context) -> Result<Option<Self>> {
        let path = path_beside(table);
        context.note_input(&path);
        match Beside::find(table, context)? {
            Beside::Side(side) => return Ok(Some(*side)),
            Beside::Trouble(trouble) => {
                context.watcher.warn(&format!(
                    "{} {trouble}; reading the table without it",
                    path.display()
                ));
            }
            Beside::Nothing => {}
        }
        Ok(None)
    }
}
