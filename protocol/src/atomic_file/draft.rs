//! The file that a write goes to before it gets its name. Its writer holds a lock on it, which the system
//! frees when the process dies, so a draft without a lock is litter.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

const PREFIX: &str = ".tmp-linefeud-";
/// The first release's drafts have this prefix and six letters or digits.
const RELEASED_PREFIX: &str = ".tmp";
/// No write takes this long, so an older draft is litter. The age decides where no lock can: the first release
/// takes no lock, and some file systems have none.
const ABANDONED_AFTER: Duration = Duration::from_secs(10 * 60);

pub(super) fn new_draft(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        let draft = NamedTempFile::with_prefix_in(PREFIX, folder)?;
        // Until it is locked, another process may take it for litter.
        if draft.as_file().lock().is_err() || draft.path().try_exists()? {
            return Ok(draft);
        }
    }
}

/// Removes the drafts that killed processes have left in a folder. It blocks.
pub fn remove_abandoned_drafts(folder: &Path) {
    remove_abandoned(folder, is_draft);
}

/// Only for a folder that Linefeud alone writes to, as the first release's drafts are named like those of
/// many other programs.
pub fn remove_abandoned_drafts_of_any_release(folder: &Path) {
    remove_abandoned(folder, |name| is_draft(name) || is_released_draft(name));
}

fn is_draft(name: &str) -> bool {
    name.starts_with(PREFIX)
}

fn is_released_draft(name: &str) -> bool {
    let is_random = |rest: &str| rest.len() == 6 && rest.bytes().all(|byte| byte.is_ascii_alphanumeric());
    name.strip_prefix(RELEASED_PREFIX).is_some_and(is_random)
}

fn remove_abandoned(folder: &Path, is_candidate: impl Fn(&str) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let Some(name) = name.to_str().filter(|name| is_candidate(name)) else { continue };
        // Opening a pipe could keep us waiting for ever.
        let Some(metadata) = entry.metadata().ok().filter(fs::Metadata::is_file) else { continue };
        let Ok(file) = File::open(entry.path()) else { continue };
        let is_old =
            metadata.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED_AFTER));
        let is_abandoned = match file.try_lock_shared() {
            Ok(()) => is_draft(name) || is_old,
            Err(TryLockError::WouldBlock) => false,
            Err(TryLockError::Error(_)) => is_old,
        };
        if is_abandoned {
            // What cannot be removed now is tried again the next time.
            fs::remove_file(entry.path()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;
    use crate::atomic_file::{Durability, IfExists, write_atomically};

    fn write(path: &Path, if_exists: IfExists) {
        write_atomically(path, b"new", if_exists, Durability::Unsynced).unwrap();
    }

    fn make_old(file: &File) {
        file.set_modified(SystemTime::now() - 2 * ABANDONED_AFTER).unwrap();
    }

    #[test]
    fn a_write_removes_a_dead_writers_draft_but_not_a_living_ones() {
        for if_exists in [IfExists::Replace, IfExists::Fail, IfExists::Edit] {
            let folder = tempfile::tempdir().unwrap();
            // A kill closes the file, and removes nothing.
            let (_, dead) = new_draft(folder.path()).unwrap().keep().unwrap();
            let living = new_draft(folder.path()).unwrap();
            make_old(living.as_file());
            write(&folder.path().join("file"), if_exists);
            assert_eq!((dead.exists(), living.path().exists()), (false, true));
        }
    }

    #[test]
    fn a_released_draft_goes_once_it_is_old_and_only_from_our_own_folders() {
        let folder = tempfile::tempdir().unwrap();
        let paths = [".tmpOld123", ".tmpNew123", ".tmp-notes", ".tmpl"].map(|name| folder.path().join(name));
        let files = paths.each_ref().map(|path| File::create(path).unwrap());
        [0, 2, 3].into_iter().for_each(|index| make_old(&files[index]));
        // Windows may keep a removed file's name until nobody has it open.
        drop(files);
        remove_abandoned_drafts(folder.path());
        assert!(paths.iter().all(|path| path.exists()));
        remove_abandoned_drafts_of_any_release(folder.path());
        assert_eq!(paths.map(|path| path.exists()), [false, true, true, true]);
    }

    #[test]
    fn writers_in_one_folder_never_lose_a_draft_to_each_other() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for path in ["a", "b", "c", "d"].map(|name| folder.path().join(name)) {
                scope.spawn(move || (0..300).for_each(|_| write(&path, IfExists::Replace)));
            }
        });
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
    }
}
