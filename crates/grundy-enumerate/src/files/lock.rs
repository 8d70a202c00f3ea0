//! Keeping two runs off one file.

use std::fs::{File, TryLockError};
use std::io;

/// What came of asking for a lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    /// Until the file is closed, or the process dies.
    Held,
    /// Another process has it.
    Taken,
    /// The file system has no locks, as on some clusters.
    Unavailable,
}

/// Tries to lock `file`, which must be open for reading or writing.
///
/// On Windows, a file that is open only for appending cannot be locked.
pub fn lock(file: &File) -> io::Result<Lock> {
    interpret(file.try_lock())
}

fn interpret(tried: Result<(), TryLockError>) -> io::Result<Lock> {
    match tried {
        Ok(()) => Ok(Lock::Held),
        Err(TryLockError::WouldBlock) => Ok(Lock::Taken),
        Err(TryLockError::Error(cause)) if cause.kind() == io::ErrorKind::Unsupported => {
            Ok(Lock::Unavailable)
        }
        // NFS without its lock service.
        #[cfg(unix)]
        Err(TryLockError::Error(cause)) if cause.raw_os_error() == Some(nix::libc::ENOLCK) => {
            Ok(Lock::Unavailable)
        }
        Err(TryLockError::Error(cause)) => Err(cause),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_system_without_locks_is_let_off() {
        let failure = |kind: io::ErrorKind| interpret(Err(TryLockError::Error(kind.into())));
        assert_eq!(
            failure(io::ErrorKind::Unsupported).unwrap(),
            Lock::Unavailable
        );
        assert!(failure(io::ErrorKind::PermissionDenied).is_err());
    }
}
