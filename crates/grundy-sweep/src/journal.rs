//! A sweep's records, one to a line behind its CRC-32. Lines are only appended, so a kill can spoil only the last.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use grundy_core::{Context, Error, Result, words};
use grundy_enumerate::files::sync_folder;

use crate::record::Record;

pub(crate) const FILE: &str = "journal.log";

pub(crate) fn encode(records: &[Record]) -> Result<Vec<u8>> {
    let mut lines = Vec::new();
    for record in records {
        let json = serde_json::to_string(record).map_err(Error::input)?;
        writeln!(lines, "{:08x} {json}", crc32fast::hash(json.as_bytes())).map_err(Error::input)?;
    }
    Ok(lines)
}

fn decode(line: &[u8]) -> Option<Record> {
    let (checksum, json) = str::from_utf8(line).ok()?.trim_end().split_once(' ')?;
    (u32::from_str_radix(checksum, 16).ok()? == crc32fast::hash(json.as_bytes()))
        .then(|| serde_json::from_str(json).ok())?
}

/// Visits the sound records, and returns the length of the whole lines.
pub(crate) fn read(
    folder: &Path,
    context: &Context,
    mut visit: impl FnMut(Record) -> Result<()>,
) -> Result<u64> {
    let path = folder.join(FILE);
    let failed = |cause| Error::io(format!("read {}", path.display()), &cause);
    let mut file = match File::open(&path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(0),
        opened => BufReader::new(opened.map_err(failed)?),
    };
    let (mut line, mut length, mut damaged) = (Vec::new(), 0, 0);
    while file.read_until(b'\n', &mut line).map_err(failed)? > 0 && line.ends_with(b"\n") {
        context.spend(8)?;
        match decode(&line) {
            Some(record) => visit(record)?,
            None => damaged += 1,
        }
        length += line.len() as u64;
        line.clear();
    }
    if damaged > 0 {
        context.watcher.warn(&format!(
            "{} has {}, whose work counts as not done",
            path.display(),
            words::counted(damaged, "damaged line")
        ));
    }
    Ok(length)
}

pub(crate) struct Journal {
    file: File,
    path: PathBuf,
    /// The length of the whole lines.
    length: u64,
}

/// Drops what follows the first `length` bytes, and goes on from there.
fn cut(file: &mut File, length: u64) -> io::Result<()> {
    if file.metadata()?.len() > length {
        file.set_len(length)?;
    }
    file.seek(SeekFrom::Start(length)).map(drop)
}

impl Journal {
    /// Opens it for writing after its first `length` bytes.
    pub(crate) fn open(folder: &Path, length: u64) -> Result<Self> {
        let path = folder.join(FILE);
        // On Windows a file that is opened for appending cannot be cut.
        let opened = OpenOptions::new()
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
            .and_then(|mut file| {
                cut(&mut file, length)?;
                sync_folder(folder)?;
                Ok(file)
            });
        Ok(Self {
            file: opened.map_err(|cause| Error::io(format!("write {}", path.display()), &cause))?,
            path,
            length,
        })
    }

    fn failed(&self, cause: &io::Error) -> Error {
        Error::io(format!("write {}", self.path.display()), cause)
            .at("the sweep stops, and keeps what it has finished")
    }

    pub(crate) fn append(&mut self, lines: &[u8]) -> Result<()> {
        if let Err(cause) = self.file.write_all(lines) {
            // Half a line would spoil the next. If this fails too, the next run cuts it off.
            let _ = cut(&mut self.file, self.length);
            return Err(self.failed(&cause));
        }
        self.length += lines.len() as u64;
        Ok(())
    }

    pub(crate) fn sync(&self) -> Result<()> {
        self.file.sync_data().map_err(|cause| self.failed(&cause))
    }
}
