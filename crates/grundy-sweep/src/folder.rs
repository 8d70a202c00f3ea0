//! A sweep's folder: what it is for, who is writing it, and how far it has come.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;

use grundy_core::{Context, Error, ErrorKind, Result, reject, words};
use grundy_enumerate::files::{self, Lock, write_whole};
use grundy_enumerate::side::Beside;
use serde::{Deserialize, Serialize};

use crate::journal;
use crate::plan::Plan;
use crate::record::{Record, Stop};
use crate::study::{Games, Shard, Study};

const FILE: &str = "sweep.json";
const VERSION: u64 = 1;
/// What a sweep writes in its folder, beside its label.
const CONTENTS: [&str; 6] = [
    "summary.csv",
    "claims.csv",
    "timings.csv",
    "tables",
    "charts",
    journal::FILE,
];
/// A unit's place in the ledger, and in the queue while that is sorted.
const BYTES_PER_UNIT: usize = size_of::<Option<Record>>() + 48;

#[derive(Serialize, Deserialize)]
pub(crate) struct Label {
    format_version: u64,
    pub shard: Option<Shard>,
    pub study: Study,
    /// Of the games, which the journal names only by their numbers. Folders from release 1950a8c have none.
    #[serde(default)]
    checksum: Option<u32>,
}

/// Covers what a period in the journal is a statement about. It is part of the format.
fn checksum(study: &Study) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for job in &study.jobs {
        let names = match &job.games {
            Games::Family(pattern) => std::slice::from_ref(pattern),
            Games::List(names) => names,
        };
        names
            .iter()
            .for_each(|name| hasher.update(format!("{name}\n").as_bytes()));
        hasher.update(&[job.misere.into(), job.outcomes.into()]);
    }
    hasher.finalize()
}

impl Label {
    pub(crate) fn find(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(FILE);
        if !path.exists() {
            return Ok(None);
        }
        let text = fs::read(&path)
            .map_err(|cause| Error::io(format!("read {}", path.display()), &cause))?;
        let damaged = |cause: serde_json::Error| {
            Error::input(format!(
                "{} is damaged ({cause}); the folder is left as it is",
                path.display()
            ))
        };
        let version =
            serde_json::from_slice::<serde_json::Value>(&text).map_err(damaged)?["format_version"]
                .as_u64();
        if let Some(version) = version.filter(|&version| version != VERSION) {
            reject!(
                "{} has format version {version}, and this grundy knows only {VERSION}",
                path.display()
            );
        }
        let label: Self = serde_json::from_slice(&text).map_err(damaged)?;
        if label
            .checksum
            .is_some_and(|stored| stored != checksum(&label.study))
        {
            reject!(
                "the games in {} have been edited, so the folder's results are not about them; undo that, or sweep in another folder",
                path.display()
            );
        }
        Ok(Some(label))
    }

    pub(crate) fn read(folder: &Path) -> Result<Self> {
        Self::find(folder)?.ok_or_else(|| {
            Error::input(format!(
                "{} is not a sweep's folder: it has no {FILE}",
                folder.display()
            ))
        })
    }

    pub(crate) fn write(
        folder: &Path,
        study: &Study,
        shard: Option<Shard>,
        context: &Context,
    ) -> Result<()> {
        let label = Self {
            format_version: VERSION,
            shard,
            study: study.clone(),
            checksum: Some(checksum(study)),
        };
        let text = serde_json::to_string_pretty(&label).map_err(Error::input)? + "\n";
        write_whole(&folder.join(FILE), text.as_bytes(), context)
    }
}

/// Notes the folder's own files as the run's input, so that it does not write over them.
pub(crate) fn note_as_input(folder: &Path, ledger: &Ledger, context: &Context) {
    let of_units = ledger
        .records
        .iter()
        .flatten()
        .flat_map(Record::files)
        .map(String::as_str);
    CONTENTS
        .into_iter()
        .chain([FILE])
        .chain(of_units)
        .for_each(|file| context.note_input(&folder.join(file)));
}

/// Makes the folder and locks it until the file is dropped, or the process dies.
pub(crate) fn claim(folder: &Path, context: &Context) -> Result<File> {
    if let Some(name) = CONTENTS
        .iter()
        .find(|name| folder.join(name).exists())
        .filter(|_| !folder.join(FILE).exists())
    {
        reject!(
            "{} is not a sweep's folder, and its {name} would be overwritten; choose another",
            folder.display()
        );
    }
    let failed = |cause| Error::io(format!("write in {}", folder.display()), &cause);
    fs::create_dir_all(folder).map_err(failed)?;
    let file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(folder.join(".lock"))
        .map_err(failed)?;
    let folder = folder.display();
    match files::lock(&file).map_err(|cause| Error::io(format!("lock {folder}"), &cause))? {
        Lock::Held => {}
        Lock::Unavailable => context.watcher.warn(&format!(
            "the file system of {folder} has no locks; make sure that no other process sweeps in that folder"
        )),
        Lock::Taken => {
            let message =
                format!("another process is sweeping in {folder}; wait for it, or give each shard its own folder");
            return Err(Error::new(ErrorKind::Io, message));
        }
    }
    Ok(file)
}

/// Whether a file that a unit wrote is still whole. A table's side file is checked along with the table.
fn is_whole(path: &Path, context: &Context) -> Result<bool> {
    Ok(match path.extension().and_then(|ending| ending.to_str()) {
        Some("json") => path.is_file(),
        Some("svg") => {
            fs::read(path).is_ok_and(|picture| picture.trim_ascii_end().ends_with(b"</svg>"))
        }
        _ => matches!(Beside::find(path, context)?, Beside::Side(_)),
    })
}

/// The record that counts for each unit.
pub(crate) struct Ledger {
    records: Vec<Option<Record>>,
}

impl Ledger {
    /// Also returns the length of the journal's whole lines.
    pub(crate) fn read(folder: &Path, plan: &Plan, context: &Context) -> Result<(Self, u64)> {
        let work = format!(
            "keeping track of {}",
            words::counted(plan.len() as u64, "game")
        );
        context.need_memory(Self::bytes(plan) as f64, work)?;
        let mut ledger = Self {
            records: vec![None; plan.len()],
        };
        let mut damaged = BTreeSet::new();
        let length = journal::read(folder, context, |record| {
            for file in record.files() {
                if !is_whole(&folder.join(file), context)? {
                    damaged.insert(folder.join(file));
                    return Ok(());
                }
            }
            ledger.enter(plan, record);
            Ok(())
        })?;
        if let Some(first) = damaged.first() {
            let others = match damaged.len() - 1 {
                0 => String::new(),
                more => format!(", like {}", words::counted(more as u64, "other file")),
            };
            context.watcher.warn(&format!(
                "{} is missing or not as it was written{others}, so that work counts as not done",
                first.display()
            ));
        }
        Ok((ledger, length))
    }

    /// The memory that a plan and its ledger take.
    pub(crate) fn bytes(plan: &Plan) -> usize {
        plan.bytes() + plan.len() * BYTES_PER_UNIT
    }

    /// Keeps the record, unless it is for a larger `--max` or a settling one is there already.
    pub(crate) fn enter(&mut self, plan: &Plan, record: Record) {
        let unit = record.unit;
        if unit < plan.len()
            && record.computed <= Some(plan.max(unit))
            && (!self.is_settled(plan, unit) || record.stop == Stop::Proof)
        {
            self.records[unit] = Some(record);
        }
    }

    pub(crate) fn get(&self, unit: usize) -> Option<&Record> {
        self.records[unit].as_ref()
    }

    pub(crate) fn is_settled(&self, plan: &Plan, unit: usize) -> bool {
        self.get(unit)
            .is_some_and(|record| record.settles(plan.max(unit), &plan.unit(unit).job.budget))
    }

    /// Whether the unit has its row: it is settled, or it failed or ran out of budget.
    pub(crate) fn is_over(&self, plan: &Plan, unit: usize) -> bool {
        self.get(unit)
            .is_some_and(|record| record.stop != Stop::Max || record.bound == plan.max(unit))
    }
}
