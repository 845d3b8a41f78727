//! A folder of replays. The start of a file's name says who may remove it.

use std::collections::VecDeque;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::{Replay, ReplayFile};
use crate::atomic_file::{Durability, IfExists, write_atomically};

const EXTENSION: &str = ".replay";

/// A shelf keeps the newest files of one kind, and touches no other. All its methods block.
pub struct Shelf {
    folder: PathBuf,
    kind: &'static str,
    max_files: usize,
    max_bytes: u64,
    /// The shelf's files with their sizes, the oldest first. They are read from the folder at first use.
    kept: Option<VecDeque<(PathBuf, u64)>>,
}

impl Shelf {
    pub const DEFAULT_FILES: usize = 1000;
    pub const DEFAULT_BYTES: u64 = 256 * 1024 * 1024;

    pub fn folder(home: &Path) -> PathBuf {
        home.join("replays")
    }

    /// Makes the shelf of the files that are named `KIND-…`.
    pub fn new(home: &Path, kind: &'static str, max_files: usize, max_bytes: u64) -> Self {
        Self { folder: Self::folder(home), kind, max_files, max_bytes, kept: None }
    }

    /// Writes a file that no shelf removes, unless it is one of that `kind`. It appears whole or not at all.
    pub fn write(home: &Path, kind: &str, file: &ReplayFile) -> io::Result<PathBuf> {
        write_in(&Self::folder(home), kind, file)
    }

    /// Writes a file, and removes the oldest that are over the limits.
    pub fn keep(&mut self, file: &ReplayFile) -> io::Result<PathBuf> {
        let kept = self.kept.get_or_insert_with(|| of_kind(&self.folder, self.kind));
        let path = write_in(&self.folder, self.kind, file)?;
        kept.retain(|(other, _)| *other != path);
        kept.push_back((path.clone(), file.bytes().len() as u64));
        let mut bytes: u64 = kept.iter().map(|(_, size)| size).sum();
        while (kept.len() > self.max_files || bytes > self.max_bytes)
            && let Some((oldest, size)) = kept.pop_front()
        {
            if !is_renamed(&oldest) {
                // An error is ignored, as someone else may have removed the file.
                fs::remove_file(oldest).ok();
            }
            bytes -= size;
        }
        Ok(path)
    }

    /// Lists every replay in a home, the newest first.
    pub fn list(home: &Path) -> Vec<PathBuf> {
        replays(&Self::folder(home)).into_iter().rev().map(|(path, _)| path).collect()
    }
}

fn write_in(folder: &Path, kind: &str, file: &ReplayFile) -> io::Result<PathBuf> {
    let path = folder.join(format!("{kind}-{}{EXTENSION}", file.stem()));
    write_atomically(&path, file.bytes(), IfExists::Replace, Durability::Synced)?;
    Ok(path)
}

/// Lists a folder's replays with their sizes, the oldest first.
fn replays(folder: &Path) -> Vec<(PathBuf, u64)> {
    let describe = |entry: fs::DirEntry| {
        let metadata =
            entry.metadata().ok().filter(|_| entry.file_name().to_string_lossy().ends_with(EXTENSION))?;
        Some((metadata.modified().ok(), entry.path(), metadata.len()))
    };
    let mut files: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(describe).collect();
    files.sort();
    files.into_iter().map(|(_, path, size)| (path, size)).collect()
}

/// Lists the replays of one kind that are still named as they were written, so that renaming one keeps it.
fn of_kind(folder: &Path, kind: &str) -> VecDeque<(PathBuf, u64)> {
    let is_ours = |path: &Path| {
        let name = path.file_stem()?.to_str()?.strip_prefix(kind)?.strip_prefix('-')?;
        let (date, checksum) = (name.split_once('-')?.0, name.rsplit_once('-')?.1);
        Some([date, checksum].iter().all(|part| part.len() == 8 && u32::from_str_radix(part, 16).is_ok()))
    };
    replays(folder).into_iter().filter(|(path, _)| is_ours(path) == Some(true)).collect()
}

/// Checks a name against the file's header: a person's name for it may differ from ours only in the room.
fn is_renamed(path: &Path) -> bool {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let middle = name.split_once('-').and_then(|(_, rest)| rest.rsplit_once('-')).map(|(middle, _)| middle);
    Replay::open(path).is_ok_and(|replay| middle != Some(&replay.header.time_and_room()))
}
