//! The rooms of a server, by name. A room is made by the first to join it. It ends once it is empty, unless
//! it is private and its last member only dropped away.

mod archive;
mod ban_saver;
mod downloads;
mod joining;
mod kept;
mod link;
mod listing;
mod metrics;
mod operator;
mod outlet;
mod record;
mod replay_folder;
mod shared_room;
mod standings;
mod store;
mod timer;
mod tournaments;
mod worker;
mod workers;

use std::collections::{BTreeMap, HashMap};
use std::net::SocketAddr;
use std::sync::OnceLock;
use std::sync::{Arc, Weak};

use linefeud_protocol::{Goodbye, Listing, RoomName};
use parking_lot::{Mutex, MutexGuard};

pub(crate) use self::archive::ArchivedReplay;
use self::ban_saver::BanSaver;
pub(crate) use self::joining::Destination;
use self::kept::KeptRooms;
pub(crate) use self::link::Link;
pub(crate) use self::metrics::Metrics;
pub(crate) use self::operator::Report;
pub(crate) use self::outlet::Sink;
pub(crate) use self::shared_room::Requests;
use self::shared_room::SharedRoom;
use self::standings::NewTables;
use self::workers::Workers;
use crate::door::{BadBans, Door, Refusal, RoomLock, Visitor};
use crate::inquiry::Answer;
use crate::options::ServerOptions;
use crate::quota::Quota;
use crate::room::Room;

pub(crate) struct Hall {
    pub(crate) options: ServerOptions,
    pub(crate) door: Door,
    /// The address of the server's first listener.
    pub(crate) bound: OnceLock<SocketAddr>,
    workers: Arc<Workers>,
    ban_saver: BanSaver,
    bot_quota: Quota,
    /// The locks of the permanent rooms that have a password.
    permanent_locks: HashMap<RoomName, Arc<RoomLock>>,
    state: Mutex<State>,
}

/// A name is that of a room in use or of a kept one, never both.
struct State {
    rooms: BTreeMap<RoomName, Arc<SharedRoom>>,
    kept: KeptRooms,
    has_host_joined: bool,
    is_stopping: bool,
    closed: Option<Goodbye>,
}

/// What it takes to enter the room of some name.
enum Access {
    /// Whoever joins makes the room.
    NoSuchRoom,
    Open,
    Protected(Arc<RoomLock>),
}

impl Access {
    fn lock(&self) -> Option<&Arc<RoomLock>> {
        if let Self::Protected(lock) = self { Some(lock) } else { None }
    }
}

impl Hall {
    pub(crate) fn new(options: ServerOptions) -> Result<Arc<Self>, BadBans> {
        let door = Door::new(&options)?;
        let hall = Arc::new_cyclic(|hall: &Weak<Self>| {
            let hall = hall.clone();
            let workers = Workers::start(&options, move |tables| {
                hall.upgrade().into_iter().for_each(|hall| hall.follow_standings(tables));
            });
            let locks = options.permanent.iter().filter_map(|(name, room)| {
                Some((name.clone(), workers.new_lock(name, room.password.as_ref()?)))
            });
            let kept = KeptRooms::new(workers.store.clone());
            Self {
                ban_saver: BanSaver::start(door.bans.clone()),
                door,
                bound: OnceLock::new(),
                permanent_locks: locks.collect(),
                workers: Arc::new(workers),
                bot_quota: Quota::new(options.limits.seated_bots),
                state: Mutex::new(State {
                    rooms: BTreeMap::new(),
                    kept,
                    has_host_joined: false,
                    is_stopping: false,
                    closed: None,
                }),
                options,
            }
        });
        hall.restore_rooms();
        Ok(hall)
    }

    pub(crate) fn rooms(&self, visitor: &Visitor<'_>) -> Result<Listing, Refusal> {
        self.door.admit(visitor, None).map(|()| self.listing(&self.state()))
    }

    /// The standings of the rooms without a password; `None` if the disk is too busy.
    pub(crate) async fn standings(&self, visitor: &Visitor<'_>) -> Result<Option<Answer>, Refusal> {
        self.door.admit(visitor, None)?;
        Ok(self.workers.standings.open_tables().await)
    }

    pub(crate) fn metrics(&self) -> &Metrics {
        &self.workers.metrics
    }

    /// The metrics, in Prometheus's format.
    pub(crate) fn measure(&self, visitor: &Visitor<'_>) -> Result<String, Refusal> {
        self.door.admit(visitor, None)?;
        let rooms: Vec<_> = self.each_room().iter().map(|(_, room)| room.read(Room::summary)).collect();
        let kept = self.state().kept.iter().count();
        Ok(self.metrics().render(&rooms, kept))
    }

    /// No more rounds are dealt, in any room.
    pub(crate) fn stop_dealing(&self, notice: &str) {
        let mut state = self.state();
        state.is_stopping = true;
        for room in state.rooms.values() {
            room.call(|room, now| {
                room.stop_dealing();
                room.notify_all(notice, now);
            });
        }
    }

    pub(crate) fn is_stopping(&self) -> bool {
        self.state().is_stopping
    }

    /// Whether a round is under way anywhere, or its result is on show.
    pub(crate) fn is_busy(&self) -> bool {
        self.state().rooms.values().any(|room| room.read(Room::is_busy))
    }

    /// The rooms stay stored for the next start, unless the goodbye tells everyone not to come back.
    pub(crate) fn close(&self, goodbye: Goodbye) {
        let mut state = self.state();
        for (name, room) in &state.rooms {
            // A room that its last member has just left may not have been removed yet.
            if room.take_record().is_some() && (!goodbye.retry || room.read(Room::have_all_left)) {
                self.workers.store.remove(name);
            }
            room.close(&goodbye);
        }
        state.kept.end_where(|_, _| !goodbye.retry);
        state.closed = Some(goodbye);
    }

    /// Waits until all that the server stores is written.
    pub(crate) async fn flush(&self) {
        tokio::join!(self.workers.flush(), self.ban_saver.flush());
    }

    pub(crate) fn guests(&self) -> usize {
        self.state().rooms.values().map(|room| room.links()).sum()
    }

    /// Locks the rooms. Nobody sees a kept one whose time is up.
    fn state(&self) -> MutexGuard<'_, State> {
        let (mut state, now) = (self.state.lock(), record::date());
        state.kept.end_where(|_, record| record.has_ended(now));
        state
    }

    fn each_room(&self) -> Vec<(RoomName, Arc<SharedRoom>)> {
        self.state().rooms.iter().map(|(name, room)| (name.clone(), room.clone())).collect()
    }

    fn access_to(&self, state: &State, name: &RoomName) -> Access {
        let lock = match (state.rooms.get(name), state.kept.get(name)) {
            (Some(room), _) => room.lock.as_ref(),
            (None, Some(record)) => record.lock.as_ref(),
            _ if self.options.permanent.contains_key(name) => self.permanent_locks.get(name),
            _ if *name == RoomName::main() => None,
            _ => return Access::NoSuchRoom,
        };
        lock.cloned().map_or(Access::Open, Access::Protected)
    }

    /// Gives each room its tables if they have changed. Those of a scope are read once.
    fn follow_standings(&self, new_tables: NewTables<'_>) {
        let mut by_scope = BTreeMap::new();
        for (_, room) in self.each_room() {
            let scope = room.read(Room::standings_scope);
            if let Some(tables) = by_scope.entry(scope).or_insert_with(|| new_tables(scope).map(Arc::new)) {
                room.offer_tables(tables.clone());
            }
        }
    }
}
