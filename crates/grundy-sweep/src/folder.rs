//! A sweep's folder: the names of its files, and the lock that keeps out a second writer.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use grundy_core::{Context, Error, ErrorKind, Result, reject};
use grundy_enumerate::Format;
use grundy_enumerate::files::{self, Lock};
use grundy_enumerate::side::Beside;

pub(crate) const LABEL: &str = "sweep.json";
pub(crate) const JOURNAL: &str = "journal.log";
pub(crate) const SUMMARY: &str = "summary.csv";
pub(crate) const CLAIMS: &str = "claims.csv";
pub(crate) const TIMINGS: &str = "timings.csv";
const TABLES: &str = "tables";
const CHARTS: &str = "charts";
const LOCK: &str = ".lock";

/// What a sweep writes in its folder, beside its label.
pub(crate) const CONTENTS: [&str; 6] = [SUMMARY, CLAIMS, TIMINGS, TABLES, CHARTS, JOURNAL];

const CHART_ENDING: &str = ".svg";
/// What a side file adds to the name of its table.
const SIDE_ENDING: &str = ".json";

/// The path of a table within the folder.
pub(crate) fn table_file(stem: &str, format: Format) -> String {
    format!("{TABLES}/{stem}.{}", format.ending())
}

/// The path of the file that describes a table.
pub(crate) fn side_file(table: &str) -> String {
    format!("{table}{SIDE_ENDING}")
}

/// The path of a chart within the folder. A job's charts are numbered from 1.
pub(crate) fn chart_file(stem: &str, number: usize) -> String {
    format!("{CHARTS}/{stem}-{number}{CHART_ENDING}")
}

pub(crate) fn is_chart(file: &str) -> bool {
    file.ends_with(CHART_ENDING)
}

/// The SVG of a chart.
pub(crate) fn read_chart(folder: &Path, file: &str) -> Result<String> {
    let path = folder.join(file);
    fs::read_to_string(&path).map_err(|cause| Error::io(format!("read {}", path.display()), &cause))
}

/// The full path for a file that is about to be written. The folders on the way to it are made.
pub(crate) fn make_way(folder: &Path, file: &str) -> Result<PathBuf> {
    let path = folder.join(file);
    let parent = path.parent().unwrap_or(folder);
    fs::create_dir_all(parent)
        .map_err(|cause| Error::io(format!("create {}", parent.display()), &cause))?;
    Ok(path)
}

/// Whether a file that a unit wrote is still as it was written.
pub(crate) fn is_whole(folder: &Path, file: &str, context: &Context) -> Result<bool> {
    let path = folder.join(file);
    if is_chart(file) {
        let is_closed = |svg: Vec<u8>| svg.trim_ascii_end().ends_with(b"</svg>");
        Ok(fs::read(path).is_ok_and(is_closed))
    } else if file.ends_with(SIDE_ENDING) {
        // A side file's contents are tested when its table is, so here it need only exist.
        Ok(path.is_file())
    } else {
        Ok(matches!(Beside::find(&path, context)?, Beside::Side(_)))
    }
}

/// Makes the folder, and locks it until the returned file is dropped or the process dies.
pub(crate) fn lock(folder: &Path, context: &Context) -> Result<File> {
    refuse_foreign_files(folder)?;
    let name = folder.display();
    let failed = |cause| Error::io(format!("write in {name}"), &cause);
    fs::create_dir_all(folder).map_err(failed)?;
    let file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(folder.join(LOCK))
        .map_err(failed)?;
    match files::lock(&file).map_err(|cause| Error::io(format!("lock {name}"), &cause))? {
        Lock::Held => {}
        Lock::Unavailable => context.warn(format!(
            "the file system of {name} has no locks; \
             make sure that no other process sweeps in that folder"
        )),
        Lock::Taken => {
            let message = format!(
                "another process is sweeping in {name}; \
                 wait for it, or give each shard its own folder"
            );
            return Err(Error::new(ErrorKind::Io, message));
        }
    }
    Ok(file)
}

/// A folder without a label is not a sweep's, so nothing in it may be replaced.
fn refuse_foreign_files(folder: &Path) -> Result<()> {
    let has = |file: &str| folder.join(file).exists();
    if let Some(file) = CONTENTS.into_iter().find(|file| has(file))
        && !has(LABEL)
    {
        reject!(
            "{} is not a sweep's folder, and its {file} would be overwritten; choose another",
            folder.display()
        );
    }
    Ok(())
}
