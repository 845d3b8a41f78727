//! The rooms of a server, by name. A room is made by the first to join it, and goes once it is empty.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use std::time::SystemTime;

use linefeud_protocol::replay::Shelf;
use linefeud_protocol::{Goodbye, Join, Listing, Role, RoomName, ServerId, Token};

use super::ServerOptions;
use super::shared_room::{Link, SharedRoom};
use super::workers::Workers;
use crate::door::Errand;
use crate::room::{Charter, Room};
use crate::standings::Ledger;

const MAX_ROOMS: usize = 2048;
const ROOMS_SUGGESTED: usize = 5;

pub(super) enum Reception {
    Joined(Link),
    Listed(Listing),
    Refused(Goodbye),
}

pub(super) struct Hall {
    options: ServerOptions,
    id: ServerId,
    pub(super) workers: Workers,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    rooms: HashMap<RoomName, Arc<SharedRoom>>,
    closed: Option<Goodbye>,
}

impl Hall {
    pub(super) fn new(options: ServerOptions) -> Self {
        let ledger = options.home.as_deref().map(Ledger::open);
        let id = ledger.as_ref().map_or_else(|| ServerId(Token(rand::random())), Ledger::server);
        let home = options.home.as_deref().filter(|_| options.replays > 0);
        let shelf = home.map(|home| Shelf::new(home, "round", options.replays, Shelf::DEFAULT_BYTES));
        Self { options, id, workers: Workers::start(ledger, shelf), state: Mutex::default() }
    }

    /// Every way into a room leads through here.
    pub(super) fn enter(self: &Arc<Self>, name: &RoomName, hello: &[u8], request: &[u8]) -> Reception {
        match self.options.door.admit(hello, request) {
            Ok(Errand::Join(join)) => {
                self.join(name, join).map_or_else(Reception::Refused, Reception::Joined)
            }
            Ok(Errand::List) => Reception::Listed(self.listing(&self.lock())),
            Err(goodbye) => Reception::Refused(goodbye),
        }
    }

    fn listing(&self, state: &State) -> Listing {
        let main = RoomName::main();
        let mut rooms: Vec<_> = state.rooms.values().filter_map(|room| room.summary()).collect();
        if !state.rooms.contains_key(&main) {
            rooms.extend(self.new_room(&main, None).summary());
        }
        rooms.sort_by_key(|room| (room.name != main, Reverse(room.players), room.name.clone()));
        Listing { rooms: rooms.into_iter().collect() }
    }

    fn join(self: &Arc<Self>, name: &RoomName, join: Join) -> Result<Link, Goodbye> {
        let mut state = self.lock();
        if let Some(goodbye) = &state.closed {
            return Err(goodbye.clone());
        }
        if let Some(room) = state.rooms.get(name) {
            return room.join(&join);
        }
        let is_main = *name == RoomName::main();
        if state.rooms.len() >= MAX_ROOMS && !is_main {
            return Err(Goodbye::for_good("the server has no space for another room; join one that exists"));
        }
        let others = (!is_main && join.role != Role::Bot).then(|| self.listing(&state));
        let room = Arc::new(SharedRoom::new(
            self.new_room(name, Some(&join).filter(|_| !is_main)),
            self.workers.clone(),
        ));
        state.rooms.insert(name.clone(), room.clone());
        tokio::spawn(self.clone().keep(name.clone(), room.clone()));
        let link = room.join(&join)?;
        // The name may be a slip of the finger.
        if let Some(others) = others {
            let others: Vec<_> =
                others.rooms.iter().take(ROOMS_SUGGESTED).map(|room| room.name.as_str()).collect();
            link.tell(&format!("You created the room {name}. Other rooms: {}.", others.join(", ")));
        }
        Ok(link)
    }

    fn new_room(&self, name: &RoomName, founder: Option<&Join>) -> Room {
        let password = founder.and_then(|join| join.room_password.clone());
        let unlisted = founder.is_some_and(|join| join.unlisted);
        let founded = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Room::new(
            self.options.room.clone(),
            Charter {
                name: name.clone(),
                founded,
                server: self.id,
                password,
                unlisted,
                secret: rand::random(),
            },
        )
    }

    pub(super) fn close(&self, goodbye: Goodbye) {
        let mut state = self.lock();
        state.rooms.values().for_each(|room| room.close(&goodbye));
        state.closed = Some(goodbye);
    }

    pub(super) fn guests(&self) -> usize {
        self.lock().rooms.values().map(|room| room.links()).sum()
    }

    /// Runs a room's timers for as long as it exists.
    async fn keep(self: Arc<Self>, name: RoomName, room: Arc<SharedRoom>) {
        loop {
            room.run_until_over().await;
            // Joining takes this lock too, so nobody can slip into a room that is being removed.
            let mut state = self.lock();
            if room.is_over() {
                state.rooms.remove(&name);
                return;
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
