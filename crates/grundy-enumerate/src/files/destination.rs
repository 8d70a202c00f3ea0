//! What a path that is to be written leads to.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) enum Destination {
    /// A regular file, which need not exist yet. Links are followed, and so stay as they are.
    File(PathBuf),
    /// A device, a pipe, or a file that the process was given open. It can only be written to.
    Stream(File),
}

/// The folder that holds `path`.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."))
}

fn append_to(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).open(path)
}

/// The stream that `path` names, if it is one of the process's open files, as `/dev/fd/1` is.
#[cfg(unix)]
#[allow(
    unsafe_code,
    reason = "nothing safe reaches an open file by its number"
)]
fn inherited(path: &Path) -> Option<io::Result<File>> {
    if fs::canonicalize(folder_of(path)).ok()? != fs::canonicalize("/dev/fd").ok()?
        || !path.exists()
    {
        return None;
    }
    let number = path.file_name()?.to_str()?.parse::<u16>().ok()?;
    // SAFETY: its name exists, so the descriptor is open; it is only borrowed to be duplicated.
    let stream = unsafe { std::os::fd::BorrowedFd::borrow_raw(number.into()) };
    // Opened again by name, it would have an offset of its own, and writes would overlap.
    Some(stream.try_clone_to_owned().map(File::from))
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
                Ok(found) if found.is_symlink() => {
                    let target = folder_of(&path).join(fs::read_link(&path)?);
                    // Linux shows a process's pipes as links whose text is no path.
                    if path.exists() && !target.exists() {
                        return append_to(&path).map(Self::Stream);
                    }
                    path = target;
                }
                Ok(found) if found.is_file() => return Ok(Self::File(path)),
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                    return Ok(Self::File(path));
                }
                // Windows has no metadata for a device such as NUL. Opening tells of any fault.
                _ => return append_to(&path).map(Self::Stream),
            }
        }
        Err(io::Error::other("its links lead in a circle"))
    }
}
