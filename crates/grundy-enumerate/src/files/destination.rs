//! What a path that is to be written leads to.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) enum Destination {
    /// A regular file, which need not exist yet. Links are followed, so that they lead to the new contents.
    File(PathBuf),
    /// A device, a pipe, or a file that the process was given open. It cannot be replaced, only written to.
    Stream(File),
}

/// The folder that holds `path`.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

fn append_to(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).open(path)
}

/// The stream that `path` names, if it is in the folder of the process's open files, as `/dev/fd/1` is.
#[cfg(unix)]
fn inherited(path: &Path) -> Option<io::Result<File>> {
    use std::os::fd::AsFd;

    if fs::canonicalize(folder_of(path)).ok()? != fs::canonicalize("/dev/fd").ok()? {
        return None;
    }
    // Opened again, these would have an offset of their own, and what is printed later would overwrite them.
    Some(match path.file_name()?.to_str() {
        Some("1") => io::stdout().as_fd().try_clone_to_owned().map(File::from),
        Some("2") => io::stderr().as_fd().try_clone_to_owned().map(File::from),
        _ => append_to(path),
    })
}

#[cfg(not(unix))]
fn inherited(_path: &Path) -> Option<io::Result<File>> {
    None
}

impl Destination {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            if let Some(stream) = inherited(&path) {
                return stream.map(Self::Stream);
            }
            match fs::symlink_metadata(&path) {
                Ok(found) if found.is_symlink() => path = folder_of(&path).join(fs::read_link(&path)?),
                Ok(found) if found.is_file() => return Ok(Self::File(path)),
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Self::File(path)),
                // Windows has no metadata for a device such as NUL. Opening tells what is wrong, if anything is.
                _ => return append_to(&path).map(Self::Stream),
            }
        }
        Err(io::Error::other("its links lead in a circle"))
    }
}
