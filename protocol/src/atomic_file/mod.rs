//! Writes a file so that it appears whole or not at all.

mod draft;

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use self::draft::new_draft;
pub use self::draft::{remove_abandoned_drafts, remove_abandoned_drafts_of_any_release};

/// Windows refuses to replace a file while another program has it open, as a virus scanner or another writer
/// briefly may. These are the waits before each new attempt.
const RETRY_WAITS_MS: &[u64] = if cfg!(windows) { &[1, 4, 16, 64, 256] } else { &[] };

/// What happens to a file that is at the path already.
#[derive(Clone, Copy, PartialEq)]
pub enum IfExists {
    /// A new file takes its place.
    Replace,
    /// It stays as it is, and the write fails.
    Fail,
    /// Only its contents change, as in an editor: it keeps its permissions, a link to it stays a link, and
    /// the write fails if it is read-only.
    Edit,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Durability {
    /// The write waits for the disk, so that a power cut cannot leave the file empty.
    Synced,
    /// The write does not wait for the disk.
    Unsynced,
}

/// Blocks, and makes the folder if it is missing. Only its owner can read a new file.
pub fn write_atomically(
    path: &Path,
    bytes: &[u8],
    if_exists: IfExists,
    durability: Durability,
) -> io::Result<()> {
    for &wait_ms in RETRY_WAITS_MS {
        match write_once(path, bytes, if_exists, durability) {
            Err(error) if may_be_held_open(&error) => std::thread::sleep(Duration::from_millis(wait_ms)),
            result => return result,
        }
    }
    write_once(path, bytes, if_exists, durability)
}

fn may_be_held_open(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    error.kind() == ErrorKind::PermissionDenied || error.raw_os_error() == Some(SHARING_VIOLATION)
}

fn write_once(path: &Path, bytes: &[u8], if_exists: IfExists, durability: Durability) -> io::Result<()> {
    let edited = (if_exists == IfExists::Edit).then(|| fs::canonicalize(path).ok()).flatten();
    let path = edited.as_deref().unwrap_or(path);
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    remove_abandoned_drafts(folder);
    let mut draft = new_draft(folder)?;
    if if_exists == IfExists::Edit
        && let Ok(old) = fs::metadata(path)
    {
        if old.permissions().readonly() {
            return Err(ErrorKind::PermissionDenied.into());
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    // The draft's own errors would name its random path.
    draft.as_file_mut().write_all(bytes)?;
    if durability == Durability::Synced {
        draft.as_file().sync_all()?;
    }
    match if_exists {
        IfExists::Replace | IfExists::Edit => draft.persist(path)?,
        IfExists::Fail => draft.persist_noclobber(path)?,
    };
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn write(path: &Path, text: &str, if_exists: IfExists) -> Result<(), ErrorKind> {
        write_atomically(path, text.as_bytes(), if_exists, Durability::Synced).map_err(|error| error.kind())
    }

    fn text_and_mode(path: &Path) -> (String, u32) {
        (fs::read_to_string(path).unwrap(), path.metadata().unwrap().permissions().mode() & 0o777)
    }

    #[test]
    fn a_new_file_gets_its_folder_and_only_its_owner_can_read_it() {
        for if_exists in [IfExists::Replace, IfExists::Fail, IfExists::Edit] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("not yet made/file");
            assert_eq!(write(&path, "new", if_exists), Ok(()));
            assert_eq!(text_and_mode(&path), ("new".to_owned(), 0o600));
        }
    }

    #[test]
    fn an_old_file_is_replaced_kept_or_edited_and_no_draft_is_left() {
        for (if_exists, old_mode, result, text, mode, is_link) in [
            (IfExists::Replace, 0o644, Ok(()), "new", 0o600, false),
            (IfExists::Fail, 0o644, Err(ErrorKind::AlreadyExists), "old", 0o644, true),
            (IfExists::Edit, 0o644, Ok(()), "new", 0o644, true),
            (IfExists::Edit, 0o444, Err(ErrorKind::PermissionDenied), "old", 0o444, true),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
            fs::write(&file, "old").unwrap();
            fs::set_permissions(&file, fs::Permissions::from_mode(old_mode)).unwrap();
            symlink(&file, &link).unwrap();
            assert_eq!(write(&link, "new", if_exists), result);
            assert_eq!((text_and_mode(&link), link.is_symlink()), ((text.to_owned(), mode), is_link));
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        }
    }
}
