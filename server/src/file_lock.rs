//! A lock on a file, by which servers that share a home keep out of each other's way.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

/// The lock lasts until the file is dropped. `None` if another server holds it.
pub(crate) fn try_lock(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().create(true).write(true).truncate(false).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(None),
        // A file system without locks can still serve one server.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(file)),
    }
}
