//! A sweep's records, each as a line of JSON behind its CRC-32.
//!
//! Lines are only appended, so a kill can spoil only the last.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use grundy_core::{Context, Error, Result, words};
use grundy_enumerate::files::sync_folder;

use crate::folder::JOURNAL;
use crate::record::Record;

/// The cost of reading a line, in the steps of [`Context::spend`].
const STEPS_PER_LINE: u64 = 8;

/// Records with their lines. A thread makes these before it waits for its turn at the journal.
pub(crate) struct Entries {
    pub records: Vec<Record>,
    lines: Vec<u8>,
}

impl Entries {
    pub(crate) fn new(records: Vec<Record>) -> Result<Self> {
        let mut lines = Vec::new();
        for record in &records {
            let json = serde_json::to_string(record).map_err(Error::input)?;
            let checksum = crc32fast::hash(json.as_bytes());
            writeln!(lines, "{checksum:08x} {json}").map_err(Error::input)?;
        }
        Ok(Self { records, lines })
    }
}

/// None if the line is damaged.
fn decode(line: &[u8]) -> Option<Record> {
    let (checksum, json) = str::from_utf8(line).ok()?.trim_end().split_once(' ')?;
    if u32::from_str_radix(checksum, 16).ok()? != crc32fast::hash(json.as_bytes()) {
        return None;
    }
    serde_json::from_str(json).ok()
}

/// Visits the sound records of a folder, and returns the length of the journal's whole lines.
pub(crate) fn read(
    folder: &Path,
    context: &Context,
    mut visit: impl FnMut(Record) -> Result<()>,
) -> Result<u64> {
    let path = folder.join(JOURNAL);
    let failed = |cause| Error::io(format!("read {}", path.display()), &cause);
    let mut file = match File::open(&path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(0),
        opened => BufReader::new(opened.map_err(failed)?),
    };
    let mut line = Vec::new();
    let mut length = 0;
    let mut damaged = 0;
    while file.read_until(b'\n', &mut line).map_err(failed)? > 0 && line.ends_with(b"\n") {
        context.spend(STEPS_PER_LINE)?;
        match decode(&line) {
            Some(record) => visit(record)?,
            None => damaged += 1,
        }
        length += line.len() as u64;
        line.clear();
    }
    if damaged > 0 {
        context.warn(format!(
            "{} has {}, whose work counts as not done",
            path.display(),
            words::counted(damaged, "damaged line")
        ));
    }
    Ok(length)
}

/// A journal that is open for writing.
pub(crate) struct Journal {
    file: File,
    path: PathBuf,
    /// The length of the whole lines.
    length: u64,
}

impl Journal {
    /// Opens it for writing after its first `length` bytes.
    pub(crate) fn open(folder: &Path, length: u64) -> Result<Self> {
        let path = folder.join(JOURNAL);
        let failed = |cause| Error::io(format!("write {}", path.display()), &cause);
        // On Windows a file that is opened for appending cannot be cut.
        let mut file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
            .map_err(failed)?;
        cut(&mut file, length).map_err(failed)?;
        sync_folder(folder).map_err(failed)?;
        Ok(Self { file, path, length })
    }

    pub(crate) fn append(&mut self, entries: &Entries) -> Result<()> {
        if let Err(cause) = self.file.write_all(&entries.lines) {
            // Half a line would spoil the next. If this fails too, the next run cuts it off.
            let _ = cut(&mut self.file, self.length);
            return Err(self.failed(&cause));
        }
        self.length += entries.lines.len() as u64;
        Ok(())
    }

    /// Waits until all its lines are on the disk.
    pub(crate) fn sync(&self) -> Result<()> {
        self.file.sync_data().map_err(|cause| self.failed(&cause))
    }

    fn failed(&self, cause: &io::Error) -> Error {
        Error::io(format!("write {}", self.path.display()), cause)
            .at("the sweep stops, and keeps what it has finished")
    }
}

/// Drops what follows the first `length` bytes, and goes on from there.
fn cut(file: &mut File, length: u64) -> io::Result<()> {
    if file.metadata()?.len() > length {
        file.set_len(length)?;
    }
    file.seek(SeekFrom::Start(length)).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_of_format_1_are_written_as_they_were_read() {
        let sample = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../grundy/tests/samples/v1/sweep/journal.log"
        );
        let text = std::fs::read_to_string(sample).unwrap();
        let records = text.lines().map(|line| decode(line.as_bytes()).unwrap());
        let entries = Entries::new(records.collect()).unwrap();
        assert_eq!(str::from_utf8(&entries.lines).unwrap(), text);
    }
}
