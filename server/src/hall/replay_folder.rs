//! The thread that writes replays, and reads those that are no longer in memory.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use linefeud_protocol::replay::{MAX_FILE_BYTES, ReplayFile, Shelf};
use tracing::warn;

use super::archive::ArchivedReplay;
use super::worker::{Priority, Tool, Worker};
use crate::options::ServerOptions;
use crate::quota::{Permit, Quota};

/// Fewer jobs may wait here than elsewhere, as replays can be large.
const MAX_QUEUED: u32 = 1024;
/// The most bytes of replays that wait for a disk with space. Beyond that the oldest are given up.
const MAX_UNSAVED_BYTES: usize = MAX_FILE_BYTES;
/// The most downloads that may hold a file from the disk in memory.
const MAX_DOWNLOADS: u32 = 8;

pub(super) struct ReplayFolder {
    worker: Worker<Writer>,
    path: PathBuf,
    downloads: Quota,
}

/// A file's bytes, which count as a download until they are dropped.
pub(super) struct Download {
    bytes: Vec<u8>,
    _permit: Permit,
}

impl AsRef<[u8]> for Download {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

struct Unsaved {
    file: ReplayFile,
    /// This is told the file's name once it is written.
    note_written: Box<dyn FnOnce(String) + Send>,
}

struct Writer {
    /// `None` if the server writes no replays.
    shelf: Option<Shelf>,
    unsaved: VecDeque<Unsaved>,
}

impl ReplayFolder {
    pub(super) fn start(home: &Path, ServerOptions { limits, is_hosted, .. }: &ServerOptions) -> Self {
        let kind = if *is_hosted { "hosted" } else { "round" };
        let shelf = (limits.replays > 0)
            .then(|| Shelf::new(home, kind, limits.replays as usize, u64::from(limits.replays_mib) << 20));
        Self {
            worker: Worker::start(Writer { shelf, unsaved: VecDeque::new() }, MAX_QUEUED),
            path: Shelf::folder(home),
            downloads: Quota::new(MAX_DOWNLOADS),
        }
    }

    /// If the first try fails, `complain` gets a notice for the room.
    pub(super) fn write(
        &self,
        file: ReplayFile,
        note_written: impl FnOnce(String) + Send + 'static,
        complain: impl FnOnce(String) + Send + 'static,
    ) {
        let write = move |writer: &mut Writer| {
            if let Err(error) = writer.take(Unsaved { file, note_written: Box::new(note_written) }) {
                warn!(%error, "a replay is not saved yet");
                // The room is told only the kind of error, as its text may hold a path.
                complain(format!(
                    "The server could not save that replay: {}. It keeps trying.",
                    error.kind()
                ));
            }
        };
        if !self.worker.give(Priority::Urgent, write) {
            warn!("a replay is not saved: the disk cannot keep up");
        }
    }

    /// Leaves out the rounds that are neither in memory nor in the folder. `None` if the disk is too busy.
    pub(super) async fn available(&self, mut entries: Vec<ArchivedReplay>) -> Option<Vec<ArchivedReplay>> {
        let folder = self.path.clone();
        let is_available = move |entry: &ArchivedReplay| {
            entry.file.is_some()
                || entry.round.file_name.get().is_some_and(|name| folder.join(name).is_file())
        };
        let check = move |_: &mut Writer| {
            entries.retain(is_available);
            entries
        };
        self.worker.ask(check).await
    }

    /// `None` if the disk is too busy, or the file has just gone.
    pub(super) async fn read(&self, file_name: &str) -> Option<Download> {
        let (path, downloads) = (self.path.join(file_name), self.downloads.clone());
        let read = move |_: &mut Writer| {
            let mut download = Download { bytes: Vec::new(), _permit: downloads.take()? };
            File::open(path).ok()?.take(MAX_FILE_BYTES as u64).read_to_end(&mut download.bytes).ok()?;
            Some(download)
        };
        self.worker.ask(read).await?
    }

    /// Waits until the replays so far are written.
    pub(super) async fn flush(&self) {
        let close = |writer: &mut Writer| {
            if let Err(error) = writer.save() {
                let replays = writer.unsaved.len();
                warn!(%error, replays, "replays are lost: they could not be written before the stop");
            }
        };
        self.worker.finish(close).await;
    }
}

impl Writer {
    fn take(&mut self, replay: Unsaved) -> io::Result<()> {
        self.unsaved.extend(self.shelf.is_some().then_some(replay));
        while self.unsaved.iter().map(|each| each.file.bytes().len()).sum::<usize>() > MAX_UNSAVED_BYTES {
            self.unsaved.pop_front();
            warn!("a replay is lost: too many wait for the disk");
        }
        self.save()
    }

    /// Writes the replays that wait, oldest first, until one fails.
    fn save(&mut self) -> io::Result<()> {
        while let Some((shelf, replay)) = self.shelf.as_mut().zip(self.unsaved.front()) {
            let path = shelf.keep(&replay.file)?;
            if let Some((replay, name)) = self.unsaved.pop_front().zip(path.file_name()) {
                (replay.note_written)(name.to_string_lossy().into_owned());
            }
        }
        Ok(())
    }
}

impl Tool for Writer {
    fn has_chores(&self) -> bool {
        !self.unsaved.is_empty()
    }

    fn do_chores(&mut self) {
        // The failure was reported at the first try.
        self.save().ok();
    }
}
