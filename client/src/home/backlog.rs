//! The small files that wait to be written. One that fails stays here, for as long as the program runs, so
//! that it can be read meanwhile and written later.

use std::collections::BTreeMap;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use linefeud_protocol::private::{Durability, IfExists, write_atomically};

#[derive(Default)]
pub(super) struct Backlog(Mutex<BTreeMap<PathBuf, (String, IfExists)>>);

impl Backlog {
    pub(super) fn add(&self, path: PathBuf, text: String, if_exists: IfExists) {
        self.files().insert(path, (text, if_exists));
    }

    pub(super) fn text_of(&self, path: &Path) -> Option<String> {
        self.files().get(path).map(|(text, _)| text.clone())
    }

    pub(super) fn paths_in(&self, folder: &Path) -> Vec<PathBuf> {
        self.files().keys().filter(|path| path.parent() == Some(folder)).cloned().collect()
    }

    /// Writes all that it can, and returns the first failure.
    pub(super) fn write(&self) -> io::Result<()> {
        let mut failure = None;
        self.files().retain(|path, (text, if_exists)| {
            match write_atomically(path, text.as_bytes(), *if_exists, Durability::Synced) {
                // Another window was first.
                Err(_) if *if_exists == IfExists::Fail && path.exists() => false,
                Err(error) => {
                    failure.get_or_insert(error);
                    true
                }
                Ok(()) => false,
            }
        });
        failure.map_or(Ok(()), Err)
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, (String, IfExists)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Backlog {
    fn drop(&mut self) {
        self.write().ok();
    }
}

/// Shows only the paths, since the texts hold tokens.
impl fmt::Debug for Backlog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.files().keys()).finish()
    }
}
