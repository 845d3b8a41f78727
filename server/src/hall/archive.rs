//! The server's latest rounds that may be downloaded, with who may do so: a replay's file does not say how
//! its room was protected. The newest files are also held in memory.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{Name, RoomName};
use parking_lot::Mutex;

use super::record::date;
use crate::door::RoomLock;
use crate::room::FinishedRound;

pub(super) const MAX_ROUNDS: usize = 4096;
/// This is enough for a double knockout of 64, at first to 3.
const MAX_ROUNDS_OF_A_ROOM: usize = 1024;
const MAX_FILES_IN_MEMORY: usize = 256;
/// This limit leaves out the newest replay, which is held whatever its size.
const MAX_BYTES_IN_MEMORY: usize = 4 * 1024 * 1024;

/// The newest round comes first.
#[derive(Default)]
pub(super) struct Archive(Mutex<VecDeque<ArchivedReplay>>);

#[derive(Clone)]
pub(crate) struct ArchivedReplay {
    pub(crate) round: Arc<Archived>,
    /// `None` once the replay is only on disk.
    pub(super) file: Option<ReplayFile>,
}

pub(crate) struct Archived {
    /// The name of the download, without its ending.
    pub(crate) stem: String,
    pub(super) room: RoomName,
    pub(crate) number: u32,
    /// When the round ended, in seconds since 1970.
    pub(crate) ended: u64,
    pub(crate) winners: Vec<Name>,
    /// The lock that its room had.
    pub(super) lock: Option<Arc<RoomLock>>,
    /// The date until which the room's spectators have not seen the round end. It is zero without a delay.
    pub(super) hidden_until: Duration,
    /// The file's name in the folder of replays, once it is written.
    pub(super) file_name: OnceLock<String>,
}

impl Archive {
    pub(super) fn keep(&self, finished: &FinishedRound, lock: Option<Arc<RoomLock>>) -> Arc<Archived> {
        let delay = finished.spectator_delay;
        let round = Arc::new(Archived {
            stem: finished.file.stem().to_owned(),
            room: finished.room.clone(),
            number: finished.number,
            ended: finished.ended,
            winners: finished.winners.clone(),
            lock,
            hidden_until: if delay.is_zero() { Duration::ZERO } else { date() + delay },
            file_name: OnceLock::new(),
        });
        let (mut entries, mut bytes) = (self.0.lock(), 0);
        entries.truncate(MAX_ROUNDS - 1);
        for (newer, entry) in (1..).zip(entries.iter_mut().take(MAX_FILES_IN_MEMORY)) {
            bytes += entry.file.as_ref().map_or(0, |file| file.bytes().len());
            entry.file.take_if(|_| newer >= MAX_FILES_IN_MEMORY || bytes > MAX_BYTES_IN_MEMORY);
        }
        entries.push_front(ArchivedReplay { round: round.clone(), file: Some(finished.file.clone()) });
        round
    }

    /// Takes up the rounds from before the server started, the newest first.
    pub(super) fn restore(&self, rounds: Vec<Archived>) {
        self.0
            .lock()
            .extend(rounds.into_iter().map(|round| ArchivedReplay { round: Arc::new(round), file: None }));
    }

    /// The newest round comes first.
    pub(super) fn of_room(&self, name: &RoomName) -> Vec<ArchivedReplay> {
        let entries = self.0.lock();
        entries.iter().filter(|entry| entry.round.room == *name).take(MAX_ROUNDS_OF_A_ROOM).cloned().collect()
    }

    /// The rounds whose replays have been written, the oldest first.
    pub(super) fn written(&self) -> Vec<Arc<Archived>> {
        let entries = self.0.lock();
        entries
            .iter()
            .rev()
            .map(|entry| &entry.round)
            .filter(|round| round.file_name.get().is_some())
            .cloned()
            .collect()
    }

    /// The salt for a new lock. A name keeps its salt while it has protected replays, so that one hash finds
    /// all those that had the same password.
    pub(super) fn salt_for(&self, name: &RoomName) -> [u8; 16] {
        let entries = self.0.lock();
        let mut locks =
            entries.iter().filter(|entry| entry.round.room == *name).flat_map(|entry| &entry.round.lock);
        locks.next().map_or_else(rand::random, |lock| lock.salt())
    }
}
