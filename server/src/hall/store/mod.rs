//! Stores the rooms, their tournaments and the list of downloads in SQLite, so that they outlast the server.
//!
//! Callers only change what is in memory. A thread then brings the file in line with that, so changes never
//! queue up, and a write that has failed loses nothing while the server runs.

mod file;
mod place;
#[cfg(test)]
mod tests;
mod tournaments;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use linefeud_protocol::RoomName;
use parking_lot::Mutex;
use tracing::{info, warn};

use self::file::File;
use self::place::Place;
use self::tournaments::{StoredTournament, Tournaments};
use super::archive::Archive;
use super::record::{Record, date};
use super::worker::{Priority, Tool, Worker};
use crate::database::Trouble;
use crate::door::RoomLock;
use crate::options::ServerOptions;
use crate::tournament::TournamentRecord;

/// The most makers of rooms who may wait for a write.
const MAX_QUEUED: u32 = 1024;

type Records = BTreeMap<RoomName, Arc<Record>>;

pub(super) struct Store {
    wanted: Arc<Wanted>,
    /// A server without a home stores nothing.
    worker: Option<Worker<Writer>>,
}

/// What the file should hold.
struct Wanted {
    rooms: Mutex<Records>,
    /// The rooms that were read from the file, until the hall has taken them.
    found: Mutex<Vec<(RoomName, Record)>>,
    tournaments: Mutex<Tournaments>,
    archive: Arc<Archive>,
    /// Whether anything has changed since the last try to write began.
    has_changed: AtomicBool,
}

struct Writer {
    wanted: Arc<Wanted>,
    place: Place,
    file: Option<File>,
    /// Why the last try failed.
    trouble: Option<Trouble>,
    is_closed: bool,
}

impl Store {
    /// Reads what is stored, and gives its rounds to the archive. Opening never fails: without its file a
    /// server keeps its rooms in memory.
    pub(super) fn open(options: &ServerOptions, archive: Arc<Archive>) -> Self {
        let wanted = Arc::new(Wanted {
            rooms: Mutex::default(),
            found: Mutex::default(),
            tournaments: Mutex::default(),
            archive,
            has_changed: false.into(),
        });
        let start = |place| {
            let mut writer =
                Writer { wanted: wanted.clone(), place, file: None, trouble: None, is_closed: false };
            let loaded = writer.load().map(drop);
            writer.report(loaded);
            Worker::start(writer, MAX_QUEUED)
        };
        Self { worker: Place::of(options).map(start), wanted }
    }

    /// The rooms that the last run has left. Each comes once: at the start, or when the file can be read.
    pub(super) fn take_found(&self) -> Vec<(RoomName, Record)> {
        std::mem::take(&mut self.wanted.found.lock())
    }

    pub(super) fn put(&self, name: &RoomName, record: Record) {
        self.wanted.rooms.lock().insert(name.clone(), Arc::new(record));
        self.save_soon();
    }

    /// A room's tournament ends with the room, and stays as its last one.
    pub(super) fn remove(&self, name: &RoomName) {
        self.wanted.rooms.lock().remove(name);
        self.abandon_tournament(name);
    }

    pub(super) fn tournament(&self, name: &RoomName) -> Option<Arc<StoredTournament>> {
        self.wanted.tournaments.lock().0.get(name).cloned()
    }

    pub(super) fn has_running_tournament(&self, name: &RoomName) -> bool {
        self.tournament(name).is_some_and(|stored| stored.is_running)
    }

    pub(super) fn put_tournament(
        &self,
        name: &RoomName,
        lock: Option<Arc<RoomLock>>,
        record: Arc<TournamentRecord>,
    ) {
        self.wanted.tournaments.lock().put(name, StoredTournament::new(lock, date(), record));
        self.save_soon();
    }

    pub(super) fn abandon_tournament(&self, name: &RoomName) {
        match self.tournament(name).and_then(|stored| Some((stored.lock.clone(), stored.record.abandoned()?)))
        {
            Some((lock, record)) => self.put_tournament(name, lock, Arc::new(record)),
            None => self.save_soon(),
        }
    }

    pub(super) fn forget_tournament(&self, name: &RoomName) {
        self.wanted.tournaments.lock().0.remove(name);
        self.save_soon();
    }

    /// Tells `answer`, on the store's thread, whether the changes so far are written. If that is known at once,
    /// it is returned instead. A server without a home has nothing to fail at.
    pub(super) fn save_then(&self, answer: impl FnOnce(bool) + Send + 'static) -> Option<bool> {
        let Some(worker) = &self.worker else { return Some(true) };
        let save = |writer: &mut Writer| {
            writer.save();
            answer(writer.trouble.is_none());
        };
        (!worker.give(Priority::Urgent, save)).then_some(false)
    }

    pub(super) fn save_soon(&self) {
        if let Some(worker) = &self.worker
            && !self.wanted.has_changed.swap(true, Ordering::AcqRel)
        {
            worker.give(Priority::Ordinary, Writer::save);
        }
    }

    /// Waits until the changes so far are written, or have failed to be.
    pub(super) async fn saved(&self) {
        if let Some(worker) = &self.worker {
            worker.ask(Writer::save).await;
        }
    }

    /// Tries one last time to write what waits, and gives the file up to the next server, which may be in
    /// this process.
    pub(super) async fn close(&self) {
        if let Some(worker) = &self.worker {
            worker.finish(Writer::close).await;
        }
    }
}

impl Writer {
    /// Opens and reads the file, unless that is done. A room that has been made meanwhile keeps its name.
    fn load(&mut self) -> Result<&mut File, Trouble> {
        let file = match self.file.take() {
            Some(file) => file,
            None => {
                let mut file = File::open(&self.place)?;
                let (mut stored, rounds) = file.read()?;
                let tournaments = file.read_tournaments()?;
                self.wanted.tournaments.lock().add_missing(tournaments);
                let mut rooms = self.wanted.rooms.lock();
                stored.retain(|name, _| !rooms.contains_key(name));
                let found = stored.iter().map(|(name, record)| (name.clone(), Record::clone(record)));
                self.wanted.found.lock().extend(found);
                rooms.extend(stored);
                drop(rooms);
                self.wanted.archive.restore(rounds);
                file
            }
        };
        Ok(self.file.insert(file))
    }

    fn save(&mut self) {
        let has_changed = self.wanted.has_changed.swap(false, Ordering::AcqRel);
        if !self.is_closed && self.trouble.as_ref().map_or(has_changed, Trouble::may_pass) {
            let written = self.write();
            self.report(written);
        }
    }

    fn close(&mut self) {
        self.save();
        (self.file, self.trouble, self.is_closed) = (None, None, true);
    }

    fn write(&mut self) -> Result<(), Trouble> {
        let wanted = self.wanted.clone();
        let file = self.load()?;
        let rooms = wanted.rooms.lock().clone();
        let tournaments = wanted.tournaments.lock().clone();
        Ok(file.write(rooms, tournaments, &wanted.archive.written())?)
    }

    fn report(&mut self, outcome: Result<(), Trouble>) {
        let [before, now] =
            [self.trouble.as_ref(), outcome.as_ref().err()].map(|each| each.map(Trouble::to_string));
        match now {
            _ if now == before => {}
            Some(trouble) => warn!(file = ?self.place.path(), "rooms will not survive a restart: {trouble}"),
            None => info!("rooms are being stored again"),
        }
        self.trouble = outcome.err();
    }
}

impl Tool for Writer {
    fn has_chores(&self) -> bool {
        self.wanted.has_changed.load(Ordering::Acquire)
            || self.trouble.as_ref().is_some_and(Trouble::may_pass)
    }

    fn do_chores(&mut self) {
        self.save();
    }
}
