//! The side file `FILE.json`: what a table holds, and its checksum.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::ops::Not;
use std::path::{Path, PathBuf};

use grundy_core::{Context, Error, Goal, Result};
use grundy_games::{Bounds, OwnNames};
use serde::{Deserialize, Serialize};

use crate::format::Format;
use crate::label::Label;

const VERSION: u32 = 1;
/// The bytes of a table that are summed between looks at the budget.
const BUFFER: usize = 1 << 17;

/// A side file, key by key.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Side {
    format_version: u32,
    game: Option<String>,
    rule_hash: Option<String>,
    #[serde(default, skip_serializing_if = "has_no_names")]
    names: OwnNames,
    #[serde(default, skip_serializing_if = "Not::not")]
    unordered: bool,
    space: Option<Bounds>,
    filter: Option<String>,
    select: Option<String>,
    offset: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    period: Option<u64>,
    #[serde(default)]
    outcomes: bool,
    #[serde(default)]
    exceptions: bool,
    format: Format,
    columns: Vec<String>,
    /// The number of rows in the table.
    pub rows: u64,
    checksum: String,
}

fn has_no_names(names: &OwnNames) -> bool {
    *names == OwnNames::default()
}

impl Side {
    pub(crate) fn new(label: Label, rows: u64, checksum: u32) -> Self {
        Self {
            format_version: VERSION,
            game: label.game,
            rule_hash: label.rule_hash,
            names: label.names,
            unordered: label.is_unordered,
            space: label.space,
            filter: label.filter,
            select: label.select,
            offset: label.offset,
            period: label.period,
            outcomes: label.goal == Goal::Outcomes,
            exceptions: label.exceptions,
            format: label.format,
            columns: label.columns,
            rows,
            checksum: spell(checksum),
        }
    }

    /// How the table was made.
    pub fn label(self) -> Label {
        Label {
            game: self.game,
            custom_name: None,
            names: self.names,
            rule_hash: self.rule_hash,
            is_unordered: self.unordered,
            space: self.space,
            filter: self.filter,
            select: self.select,
            offset: self.offset,
            period: self.period,
            goal: if self.outcomes {
                Goal::Outcomes
            } else {
                Goal::Values
            },
            exceptions: self.exceptions,
            format: self.format,
            columns: self.columns,
        }
    }

    pub(crate) fn text(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self).map_err(Error::input)? + "\n")
    }
}

/// What lies beside a table.
pub enum Beside {
    /// No side file.
    Nothing,
    /// A side file that describes the table as it is.
    Side(Box<Side>),
    /// A file that is of no use. This completes "FILE.json …".
    Trouble(&'static str),
}

impl Beside {
    /// Reads the side file of `table`, and tests it against the table's bytes.
    pub fn find(table: &Path, context: &Context) -> Result<Self> {
        let path = path_beside(table);
        // Opening anything but a regular file could block.
        if !(table.is_file() && path.is_file()) {
            return Ok(Self::Nothing);
        }
        let Ok(file) = File::open(path) else {
            return Ok(Self::Nothing);
        };
        let Ok(side) = serde_json::from_reader::<_, Side>(BufReader::new(file)) else {
            return Ok(Self::Trouble("cannot be read as a side file"));
        };
        if side.format_version > VERSION {
            return Ok(Self::Trouble("was written by a later version of grundy"));
        }
        if checksum_of(table, context)? != side.checksum {
            let trouble = "no longer matches the table, which has changed since it was written";
            return Ok(Self::Trouble(trouble));
        }
        Ok(Self::Side(side.into()))
    }
}

/// The label of `table`, if it has a side file that still describes it.
pub(crate) fn label_of(table: &Path, context: &Context) -> Result<Option<Label>> {
    let path = path_beside(table);
    context.note_input(&path);
    match Beside::find(table, context)? {
        Beside::Side(side) => Ok(Some(side.label())),
        Beside::Nothing => Ok(None),
        Beside::Trouble(trouble) => {
            let path = path.display();
            context.warn(format!("{path} {trouble}; reading the table without it"));
            Ok(None)
        }
    }
}

/// The side files to write for a `table` whose links lead to `target`.
///
/// One goes by its name. If the target has one of its own, that must not go stale.
pub(crate) fn paths_for(table: &Path, target: &Path) -> Vec<PathBuf> {
    let own = path_beside(table);
    let other = path_beside(target);
    let is_another = table != target
        && fs::canonicalize(&own).ok() != fs::canonicalize(&other).ok()
        && is_side_file(&other);
    if is_another {
        vec![own, other]
    } else {
        vec![own]
    }
}

fn is_side_file(path: &Path) -> bool {
    fs::read(path).is_ok_and(|text| serde_json::from_slice::<Side>(&text).is_ok())
}

fn path_beside(table: &Path) -> PathBuf {
    table.with_added_extension("json")
}

fn spell(checksum: u32) -> String {
    format!("crc32:{checksum:08x}")
}

fn checksum_of(table: &Path, context: &Context) -> Result<String> {
    let failed = |cause| Error::io(format!("read {}", table.display()), &cause);
    let mut file = BufReader::with_capacity(BUFFER, File::open(table).map_err(failed)?);
    let mut hasher = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = file.fill_buf().map_err(failed)? {
        context.poll()?;
        hasher.update(bytes);
        let read = bytes.len();
        file.consume(read);
    }
    Ok(spell(hasher.finalize()))
}
