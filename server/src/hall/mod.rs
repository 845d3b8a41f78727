//! The rooms of a server, by name. A room is made by the first to join it, and goes once it is empty.

mod archive;
mod bell;
mod link;
mod listing;
mod metrics;
mod operator;
mod shared_room;
mod workers;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::SystemTime;

use linefeud_protocol::{Goodbye, Join, Listing, Password, Role, RoomName, ServerId, Tables, Token};
use parking_lot::Mutex;
use tokio::sync::Semaphore;

pub(crate) use self::link::Link;
pub(crate) use self::metrics::Metrics;
use self::shared_room::SharedRoom;
use self::workers::Workers;
use crate::door::{BadBans, Caller, Door, Refusal, Ticket, Visitor};
use crate::options::ServerOptions;
use crate::room::{Charter, FinishedRound, Room};
use crate::standings::Ledger;

const ROOMS_SUGGESTED: usize = 5;

pub(crate) struct Hall {
    pub(crate) options: ServerOptions,
    pub(crate) door: Door,
    id: ServerId,
    workers: Arc<Workers>,
    bot_seats: Arc<Semaphore>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    rooms: BTreeMap<RoomName, Arc<SharedRoom>>,
    is_stopping: bool,
    closed: Option<Goodbye>,
}

impl Hall {
    pub(crate) fn new(options: ServerOptions) -> Result<Self, BadBans> {
        let door = Door::new(&options)?;
        let ledger = options.home.as_deref().map(|home| Ledger::open(home, &options.limits));
        Ok(Self {
            door,
            id: ledger.as_ref().map_or_else(|| ServerId(Token(rand::random())), Ledger::server),
            workers: Arc::new(Workers::start(ledger, &options)),
            bot_seats: Arc::new(Semaphore::new(options.limits.seated_bots as usize)),
            state: Mutex::default(),
            options,
        })
    }

    /// Every way into a room leads through here. The ticket counts the connection.
    pub(crate) fn join(
        self: &Arc<Self>,
        name: &RoomName,
        caller: Caller,
        join: &Join,
    ) -> Result<(Link, Ticket), Refusal> {
        let mut state = self.state.lock();
        if let Some(goodbye) = &state.closed {
            return Err(Refusal::Room(goodbye.clone()));
        }
        let room = state.rooms.get(name).cloned();
        let token = join.seat.filter(|_| join.role != Role::Spectator);
        let visitor = Visitor {
            caller,
            password: join.password.as_ref(),
            room_password: join.room_password.as_ref(),
            operator_secret: join.operator_secret.as_ref(),
            has_seat: room
                .as_ref()
                .zip(token)
                .is_some_and(|(room, token)| room.call(|room, now| room.honours(token, now))),
        };
        let lock = self.lock_of(&state, name);
        self.door.admit(&visitor, lock.clone().flatten().as_ref())?;
        if matches!(lock, Some(None)) && join.room_password.is_some() {
            // Or someone who comes back to a protected room could land in a stranger's open one of that name.
            return Err(Refusal::Room(Goodbye::for_good(
                "this room is open to all; leave out --room-password, or name another room",
            )));
        }
        let ticket = self.door.connect(&visitor)?;
        let mut notices: Vec<_> = self.options.greeting.iter().map(ToString::to_string).collect();
        let room = match room {
            Some(room) => room,
            None if lock.is_some() => self.open(&mut state, name, None),
            None => {
                let founding = self.door.found_room(&visitor)?;
                // The name may be a slip of the finger.
                if join.role != Role::Bot {
                    let others = self.listing(&state).rooms;
                    let others: Vec<_> =
                        others.iter().take(ROOMS_SUGGESTED).map(|room| room.name.as_str()).collect();
                    notices.push(format!("You created the room {name}. Other rooms: {}.", others.join(", ")));
                }
                self.open(&mut state, name, Some((join, founding)))
            }
        };
        let link = Link::open(room, caller, join).map_err(Refusal::Room)?;
        notices.iter().for_each(|notice| link.tell(notice));
        Ok((link, ticket))
    }

    pub(crate) fn rooms(&self, visitor: &Visitor<'_>) -> Result<Listing, Refusal> {
        self.door.admit(visitor, None).map(|()| self.listing(&self.state.lock()))
    }

    /// Of the rooms without a password. `None` if the disk is too busy.
    pub(crate) async fn standings(&self, visitor: &Visitor<'_>) -> Result<Option<Tables>, Refusal> {
        self.door.admit(visitor, None)?;
        Ok(self.workers.open_tables().await)
    }

    /// The newest first. Those of a room that has gone are as protected as it last was.
    pub(crate) fn replays(
        &self,
        visitor: &Visitor<'_>,
        name: &RoomName,
    ) -> Result<Vec<Arc<FinishedRound>>, Refusal> {
        let mut rounds = self.workers.archive.of_room(name);
        let lock = self.lock_of(&self.state.lock(), name).unwrap_or_else(|| rounds.first()?.password.clone());
        self.door.admit(visitor, lock.as_ref())?;
        rounds.retain(|round| round.is_under(lock.as_ref()));
        Ok(rounds)
    }

    pub(crate) fn metrics(&self) -> &Metrics {
        &self.workers.metrics
    }

    /// In Prometheus's format.
    pub(crate) fn measure(&self, visitor: &Visitor<'_>) -> Result<String, Refusal> {
        self.door.admit(visitor, None)?;
        let rooms: Vec<_> = self.each_room().iter().map(|(_, room)| room.read(Room::summary)).collect();
        Ok(self.metrics().render(&rooms))
    }

    /// No more rounds are dealt, in any room.
    pub(crate) fn stop_dealing(&self, notice: &str) {
        let mut state = self.state.lock();
        state.is_stopping = true;
        state.rooms.values().for_each(|room| room.call(|room, now| room.stop_dealing(notice, now)));
    }

    pub(crate) fn is_stopping(&self) -> bool {
        self.state.lock().is_stopping
    }

    /// Whether a round is under way anywhere, or its result is on show.
    pub(crate) fn is_busy(&self) -> bool {
        self.state.lock().rooms.values().any(|room| room.read(Room::is_busy))
    }

    pub(crate) fn close(&self, goodbye: Goodbye) {
        let mut state = self.state.lock();
        state.rooms.values().for_each(|room| room.close(&goodbye));
        state.closed = Some(goodbye);
    }

    /// Waits until the results and replays so far are written.
    pub(crate) async fn flush(&self) {
        self.workers.flush().await;
    }

    pub(crate) fn guests(&self) -> usize {
        self.state.lock().rooms.values().map(|room| room.links()).sum()
    }

    fn each_room(&self) -> Vec<(RoomName, Arc<SharedRoom>)> {
        self.state.lock().rooms.iter().map(|(name, room)| (name.clone(), room.clone())).collect()
    }

    /// `None` if there is no such room; otherwise its password.
    fn lock_of(&self, state: &State, name: &RoomName) -> Option<Option<Password>> {
        let present = state.rooms.get(name).map(|room| room.read(|room| room.password().cloned()));
        let permanent = || self.options.permanent.get(name).map(|room| room.password.clone());
        present.or_else(permanent).or((*name == RoomName::main()).then_some(None))
    }

    /// Without a founder it is `main` or a permanent room.
    fn open(
        self: &Arc<Self>,
        state: &mut State,
        name: &RoomName,
        founder: Option<(&Join, Ticket)>,
    ) -> Arc<SharedRoom> {
        let (join, ticket) = founder.unzip();
        let charter = Charter {
            name: name.clone(),
            founded: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
            server: self.id,
            password: join.and_then(|join| join.room_password.clone()),
            unlisted: join.is_some_and(|join| join.unlisted),
            secret: rand::random(),
        };
        let mut room = Room::new(self.options.room.clone(), charter);
        room.furnish(self.options.permanent.get(name), self.bot_seats.clone(), state.is_stopping);
        let room = Arc::new(SharedRoom::new(room, self.workers.clone()));
        state.rooms.insert(name.clone(), room.clone());
        tokio::spawn(self.clone().keep(name.clone(), room.clone(), ticket));
        room
    }

    /// Runs a room's timers for as long as it exists.
    async fn keep(self: Arc<Self>, name: RoomName, room: Arc<SharedRoom>, _founding: Option<Ticket>) {
        loop {
            room.run_until_over().await;
            // Joining takes this lock too, so nobody can slip into a room that is being removed.
            let mut state = self.state.lock();
            if room.is_over() {
                state.rooms.remove(&name);
                return;
            }
        }
    }
}
