//! A folder of replays. The start of a file's name says who may remove it.

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::ReplayFile;
use super::shelved::{EXTENSION, Shelved, is_named_as, is_renamed, replays_in};
use crate::atomic_file::{Durability, IfExists, remove_abandoned_drafts_of_any_release, write_atomically};

/// A shelf keeps the newest files of one kind, and touches no other. All its methods block.
pub struct Shelf {
    folder: PathBuf,
    kind: &'static str,
    max_files: usize,
    max_bytes: u64,
    /// The shelf's files, the oldest first. Those that it wrote itself are in the order of writing, so a
    /// clock that is set back costs no new round its replay.
    kept: VecDeque<Shelved>,
    /// The files that are named like the shelf's, but have turned out to be renamed.
    spared: HashSet<PathBuf>,
}

impl Shelf {
    pub const DEFAULT_FILES: usize = 1000;
    pub const DEFAULT_BYTES: u64 = 256 * 1024 * 1024;

    pub fn folder(home: &Path) -> PathBuf {
        home.join("replays")
    }

    /// Makes the shelf of the files that are named `KIND-…`.
    pub fn new(home: &Path, kind: &'static str, max_files: usize, max_bytes: u64) -> Self {
        Self {
            folder: Self::folder(home),
            kind,
            max_files,
            max_bytes,
            kept: VecDeque::new(),
            spared: HashSet::new(),
        }
    }

    /// Writes a file that no shelf removes, unless it is one of that `kind`. It appears whole or not at all.
    pub fn write(home: &Path, kind: &str, file: &ReplayFile) -> io::Result<PathBuf> {
        write_in(&Self::folder(home), kind, file)
    }

    /// Writes a file, and removes the oldest that are over the limits, whichever process wrote them.
    pub fn keep(&mut self, file: &ReplayFile) -> io::Result<PathBuf> {
        let path = write_in(&self.folder, self.kind, file)?;
        self.follow_folder();
        if let Some(index) = self.kept.iter().rposition(|each| each.path == path) {
            let newest = self.kept.remove(index);
            self.kept.extend(newest);
        }
        let mut bytes: u64 = self.kept.iter().map(|each| each.size).sum();
        while (self.kept.len() > self.max_files || bytes > self.max_bytes)
            && let Some(oldest) = self.kept.pop_front()
        {
            bytes -= oldest.size;
            if is_renamed(&oldest.path) {
                self.spared.insert(oldest.path);
            } else {
                // An error is ignored, as someone else may have removed the file.
                fs::remove_file(oldest.path).ok();
            }
        }
        Ok(path)
    }

    /// Lists every replay in a home, the newest first.
    pub fn list(home: &Path) -> Vec<PathBuf> {
        let files = Shelved::oldest_first(replays_in(&Self::folder(home)));
        files.into_iter().rev().map(|file| file.path).collect()
    }

    /// Takes in what another server or a person has added to the folder, or removed from it.
    fn follow_folder(&mut self) {
        let mut found: HashSet<_> =
            replays_in(&self.folder).filter(|path| is_named_as(self.kind, path)).collect();
        self.kept.retain(|file| found.remove(&file.path));
        self.spared.retain(|path| found.remove(path));
        for file in Shelved::oldest_first(found) {
            let last_older = self.kept.iter().rposition(|other| other.age <= file.age);
            self.kept.insert(last_older.map_or(0, |index| index + 1), file);
        }
    }
}

fn write_in(folder: &Path, kind: &str, file: &ReplayFile) -> io::Result<PathBuf> {
    let path = folder.join(format!("{kind}-{}{EXTENSION}", file.stem()));
    remove_abandoned_drafts_of_any_release(folder);
    write_atomically(&path, file.bytes(), IfExists::Replace, Durability::Synced)?;
    Ok(path)
}
