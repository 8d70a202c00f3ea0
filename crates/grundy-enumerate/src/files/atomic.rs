//! Files that appear whole or not at all, and then outlast a power cut.

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use grundy_core::{Context, Error, ErrorKind, Result};
use same_file::Handle;

use super::destination::{Destination, folder_of};
use super::inputs::spare_inputs;
use super::lock::{Lock, lock};

/// The partial files of this process. Files are put in place while this is locked.
static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn unfinished() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the partial files of this process, and then calls `exit`.
///
/// This is for a process that must end while its threads are at work.
pub fn abandon_files<T>(exit: impl FnOnce() -> T) -> T {
    let unfinished = unfinished();
    for partial in &*unfinished {
        // The next run reclaims what is left.
        let _ = fs::remove_file(partial);
    }
    exit()
}

/// Written as `.NAME.partial`, then renamed.
///
/// The name is fixed and locked, so the next run reclaims what a killed one left, and two
/// runs cannot mix their output. A device or a pipe is written directly.
pub struct AtomicFile<'a> {
    file: File,
    path: PathBuf,
    partial: Option<PathBuf>,
    context: &'a Context,
}

fn partial_beside(path: &Path, tag: &str) -> io::Result<PathBuf> {
    let name = path
        .file_name()
        .ok_or_else(|| io::Error::other("that is not a file name"))?;
    Ok(path.with_file_name(format!(".{}{tag}.partial", name.to_string_lossy())))
}

/// An empty partial file for `path` that no other run can write. None if another run has it.
fn claim_partial(path: &Path) -> io::Result<Option<(File, PathBuf)>> {
    let partial = partial_beside(path, "")?;
    if partial.is_symlink() {
        return Err(io::Error::other(format!(
            "the link {} is in the way",
            partial.display()
        )));
    }
    let file = OpenOptions::new()
        .write(true)
        .create(true)
        .truncate(false)
        .open(&partial)?;
    match lock(&file)? {
        Lock::Taken => Ok(None),
        Lock::Held => {
            // Between the opening and the locking, its last owner may have renamed it into place.
            let opened = Handle::from_file(file.try_clone()?)?;
            if !Handle::from_path(&partial).is_ok_and(|named| named == opened) {
                return Ok(None);
            }
            file.set_len(0)?;
            Ok(Some((file, partial)))
        }
        Lock::Unavailable => {
            // A name of its own keeps runs apart too, though nobody reclaims it after a kill.
            let _ = fs::remove_file(&partial);
            let unique = RandomState::new().hash_one(std::process::id());
            let partial = partial_beside(path, &format!(".{unique:016x}"))?;
            Ok(Some((File::create_new(&partial)?, partial)))
        }
    }
}

/// Closes a handle and says if that fails, as it can on a network disk. Dropping it would not.
#[cfg(unix)]
fn close(file: File) -> io::Result<()> {
    Ok(nix::unistd::close(file)?)
}

#[cfg(not(unix))]
fn close(_file: File) -> io::Result<()> {
    Ok(())
}

/// Waits until the names in `folder` are on the disk.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};

    match File::open(folder).and_then(|folder| folder.sync_all()) {
        // Windows opens no folder, some file systems flush none, and a folder
        // may be writable but not readable.
        Err(cause) if matches!(cause.kind(), PermissionDenied | InvalidInput | Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}

impl<'a> AtomicFile<'a> {
    /// Claims `path`. Fails if the run reads that file, or another run is writing it.
    pub fn create(path: &Path, context: &'a Context) -> Result<Self> {
        let failed = |cause| Error::io(format!("write {}", path.display()), &cause);
        spare_inputs(path, context)?;
        let path = match Destination::of(path).map_err(failed)? {
            Destination::Stream(file) => {
                return Ok(Self {
                    file,
                    path: path.to_owned(),
                    partial: None,
                    context,
                });
            }
            Destination::File(target) => target,
        };
        spare_inputs(&partial_beside(&path, "").map_err(failed)?, context)?;
        let Some((file, partial)) = claim_partial(&path).map_err(failed)? else {
            let message = format!("another process is writing {}; wait for it", path.display());
            return Err(Error::new(ErrorKind::Io, message));
        };
        unfinished().insert(partial.clone());
        if let Ok(earlier) = fs::metadata(&path) {
            // Not every file system keeps permissions.
            let _ = file.set_permissions(earlier.permissions());
        }
        Ok(Self {
            file,
            path,
            partial: Some(partial),
            context,
        })
    }

    /// Whether it is a file that will be put in place, and not a stream.
    pub fn is_regular(&self) -> bool {
        self.partial.is_some()
    }

    /// Where it will be, with links followed.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The bytes that its disk has free, if that can be told.
    pub fn free_space(&self) -> Option<u64> {
        fs4::available_space(self.partial.as_ref()?).ok()
    }

    /// For writing to it. [`Self::failed`] words any error.
    pub fn writer(&mut self) -> &mut File {
        &mut self.file
    }

    /// The error for a failed write to it.
    pub fn failed(&self, cause: &io::Error) -> Error {
        Error::io(format!("write {}", self.path.display()), cause)
    }

    /// Adds `bytes` to it.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file
            .write_all(bytes)
            .map_err(|cause| self.failed(&cause))
    }

    /// Whatever can go wrong with the contents does so here, while the earlier file is in place.
    fn seal(&self) -> Result<()> {
        if !self.is_regular() {
            return Ok(());
        }
        // A claim may have read more rule files since this was created.
        spare_inputs(&self.path, self.context)?;
        // A copy of the handle is closed, since the lock must last until the file is renamed.
        let closed = self
            .file
            .sync_all()
            .and_then(|()| close(self.file.try_clone()?));
        closed.map_err(|cause| self.failed(&cause))
    }

    fn put_in_place(&mut self, unfinished: &mut BTreeSet<PathBuf>) -> Result<()> {
        if let Some(partial) = &self.partial {
            fs::rename(partial, &self.path).map_err(|cause| self.failed(&cause))?;
            unfinished.remove(partial);
        }
        self.partial = None;
        Ok(())
    }

    fn sync_name(&self) -> Result<()> {
        sync_folder(folder_of(&self.path)).map_err(|cause| self.failed(&cause))
    }

    /// Puts it in place. Dropping it instead leaves the earlier file as it was.
    pub fn commit(mut self) -> Result<()> {
        if !self.is_regular() {
            return Ok(());
        }
        self.seal()?;
        self.put_in_place(&mut unfinished())?;
        self.sync_name()
    }

    /// Commits a regular file and others that describe it.
    ///
    /// Even a kill never leaves it beside an earlier description.
    pub fn commit_with(mut self, mut descriptions: Vec<Self>) -> Result<()> {
        self.seal()?;
        descriptions.iter().try_for_each(Self::seal)?;
        self.context.poll()?;
        {
            let mut unfinished = unfinished();
            for earlier in descriptions
                .iter()
                .filter(|description| description.is_regular() && description.path.exists())
            {
                fs::remove_file(&earlier.path).map_err(|cause| earlier.failed(&cause))?;
            }
            self.put_in_place(&mut unfinished)?;
            descriptions
                .iter_mut()
                .try_for_each(|description| description.put_in_place(&mut unfinished))?;
        }
        self.sync_name()
    }
}

impl Drop for AtomicFile<'_> {
    fn drop(&mut self) {
        if let Some(partial) = &self.partial {
            let mut unfinished = unfinished();
            // The error that brought us here is the one worth reporting.
            let _ = fs::remove_file(partial);
            unfinished.remove(partial);
        }
    }
}

/// Writes a file whole or not at all.
pub fn write_whole(path: &Path, bytes: &[u8], context: &Context) -> Result<()> {
    let mut file = AtomicFile::create(path, context)?;
    file.write(bytes)?;
    file.commit()
}
