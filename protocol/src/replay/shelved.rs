//! What the name of a replay's file says: `KIND-DATE-TIME-ROOM-CHECKSUM.replay`, unless a person changed it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::NaiveDateTime;

use super::Replay;
use super::file::TIME_FORMAT;

pub(super) const EXTENSION: &str = ".replay";

/// A replay on disk.
pub(super) struct Shelved {
    pub(super) path: PathBuf,
    pub(super) size: u64,
    /// When its round ended, in seconds since 1970. The file's own time only orders the rounds of one second,
    /// since a copy changes it.
    pub(super) age: (u64, SystemTime),
}

impl Shelved {
    pub(super) fn oldest_first(paths: impl IntoIterator<Item = PathBuf>) -> Vec<Self> {
        let mut files: Vec<_> = paths.into_iter().filter_map(Self::at).collect();
        files.sort_by(|one, other| (one.age, &one.path).cmp(&(other.age, &other.path)));
        files
    }

    fn at(path: PathBuf) -> Option<Self> {
        let metadata = path.symlink_metadata().ok()?;
        let modified = metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH);
        let ended = time_in_name(&path)
            .or_else(|| Some(Replay::open(&path).ok()?.header.ended))
            .unwrap_or_else(|| modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs());
        Some(Self { path, size: metadata.len(), age: (ended, modified) })
    }
}

pub(super) fn replays_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_name().to_string_lossy().ends_with(EXTENSION)).map(|entry| entry.path())
}

/// Whether a file is named like those that a shelf of this kind writes. Renaming a file keeps it.
pub(super) fn is_named_as(kind: &str, path: &Path) -> bool {
    let parts = || {
        let name = path.file_stem()?.to_str()?.strip_prefix(kind)?.strip_prefix('-')?;
        Some([name.split_once('-')?.0, name.rsplit_once('-')?.1])
    };
    let is_eight_digits = |part: &&str| part.len() == 8 && u32::from_str_radix(part, 16).is_ok();
    parts().is_some_and(|date_and_checksum| date_and_checksum.iter().all(is_eight_digits))
}

/// Checks a name against the file's header: a person's name for it may differ from ours only in the room.
pub(super) fn is_renamed(path: &Path) -> bool {
    Replay::open(path).is_ok_and(|replay| time_and_room(path) != Some(&replay.header.time_and_room()))
}

fn time_and_room(path: &Path) -> Option<&str> {
    Some(path.file_stem()?.to_str()?.split_once('-')?.1.rsplit_once('-')?.0)
}

fn time_in_name(path: &Path) -> Option<u64> {
    let (time, _) = NaiveDateTime::parse_and_remainder(time_and_room(path)?, TIME_FORMAT).ok()?;
    time.and_utc().timestamp().try_into().ok()
}
