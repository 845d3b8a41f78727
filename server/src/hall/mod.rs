//! The rooms of a server, by name. A room is made by the first to join it, and goes once it is empty.

mod archive;
mod link;
mod listing;
mod metrics;
mod operator;
mod shared_room;
mod wakeup;
mod workers;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::SystemTime;

use linefeud_protocol::{Goodbye, Join, Listing, Password, Role, RoomName, ServerId, Tables, Token};
use parking_lot::Mutex;

pub(crate) use self::link::Link;
pub(crate) use self::metrics::Metrics;
pub(crate) use self::operator::Report;
use self::shared_room::SharedRoom;
use self::workers::Workers;
use crate::door::{BadBans, Caller, Door, Refusal, Ticket, Visitor};
use crate::fingerprint::is_same_password;
use crate::options::ServerOptions;
use crate::quota::Quota;
use crate::room::{Charter, FinishedRound, Room};
use crate::standings::Ledger;

const ROOMS_SUGGESTED: usize = 5;

pub(crate) struct Hall {
    pub(crate) options: ServerOptions,
    pub(crate) door: Door,
    id: ServerId,
    workers: Arc<Workers>,
    bot_quota: Quota,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    rooms: BTreeMap<RoomName, Arc<SharedRoom>>,
    is_stopping: bool,
    closed: Option<Goodbye>,
}

/// The room that a websocket asks for.
pub(crate) struct Destination {
    pub(crate) room: RoomName,
    /// Whether it came by a protected room's invite, which leads only into a protected room that exists.
    pub(crate) is_locked: bool,
}

/// What it takes to enter the room of some name.
enum Access {
    /// Whoever joins makes the room.
    NoSuchRoom,
    Open,
    Protected(Password),
}

impl Access {
    fn password(&self) -> Option<&Password> {
        if let Self::Protected(password) = self { Some(password) } else { None }
    }
}

impl Hall {
    pub(crate) fn new(options: ServerOptions) -> Result<Self, BadBans> {
        let door = Door::new(&options)?;
        let ledger = options.home.as_deref().map(|home| Ledger::open(home, &options.limits));
        Ok(Self {
            door,
            id: ledger.as_ref().map_or_else(|| ServerId(Token(rand::random())), Ledger::server),
            workers: Arc::new(Workers::start(ledger, &options)),
            bot_quota: Quota::new(options.limits.seated_bots),
            state: Mutex::default(),
            options,
        })
    }

    /// Every way into a room leads through here. The ticket counts the connection.
    pub(crate) fn join(
        self: &Arc<Self>,
        Destination { room: name, is_locked }: &Destination,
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
                .is_some_and(|(room, token)| room.call(|room, now| room.accept_token(token, now))),
        };
        let access = self.access_to(&state, name);
        self.door.admit(&visitor, access.password())?;
        if *is_locked && access.password().is_none() {
            return Err(Refusal::Room(Goodbye::for_good("this room has ended; ask for a new invite")));
        }
        if matches!(access, Access::Open) && join.room_password.is_some() {
            // Otherwise someone who comes back to a protected room could land in a stranger's open one.
            return Err(Refusal::Room(Goodbye::for_good(
                "this room is open to all; leave out --room-password, or name another room",
            )));
        }
        let ticket = self.door.connect(&visitor)?;
        let mut notices: Vec<_> = self.options.greeting.iter().map(ToString::to_string).collect();
        let room = match room {
            Some(room) => room,
            None if !matches!(access, Access::NoSuchRoom) => self.open(&mut state, name, None),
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

    /// The standings of the rooms without a password; `None` if the disk is too busy.
    pub(crate) async fn standings(&self, visitor: &Visitor<'_>) -> Result<Option<Tables>, Refusal> {
        self.door.admit(visitor, None)?;
        Ok(self.workers.open_tables().await)
    }

    /// A room's replays, the newest first. Those of a room that has gone are as protected as it last was.
    pub(crate) fn replays(
        &self,
        visitor: &Visitor<'_>,
        name: &RoomName,
    ) -> Result<Vec<Arc<FinishedRound>>, Refusal> {
        let rounds = self.workers.archive.of_room(name);
        let password = match self.access_to(&self.state.lock(), name) {
            Access::NoSuchRoom => rounds.first().and_then(|(_, password)| password.clone()),
            access => access.password().cloned(),
        };
        self.door.admit(visitor, password.as_ref())?;
        let is_same = |had: &Option<Password>| match (had, &password) {
            (Some(had), Some(password)) => is_same_password(had, password),
            (had, password) => had.is_none() && password.is_none(),
        };
        Ok(rounds.into_iter().filter(|(_, had)| is_same(had)).map(|(round, _)| round).collect())
    }

    pub(crate) fn metrics(&self) -> &Metrics {
        &self.workers.metrics
    }

    /// The metrics, in Prometheus's format.
    pub(crate) fn measure(&self, visitor: &Visitor<'_>) -> Result<String, Refusal> {
        self.door.admit(visitor, None)?;
        let rooms: Vec<_> = self.each_room().iter().map(|(_, room)| room.read(Room::summary)).collect();
        Ok(self.metrics().render(&rooms))
    }

    /// No more rounds are dealt, in any room.
    pub(crate) fn stop_dealing(&self, notice: &str) {
        let mut state = self.state.lock();
        state.is_stopping = true;
        for room in state.rooms.values() {
            room.call(|room, now| {
                room.stop_dealing();
                room.notify_all(notice, now);
            });
        }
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

    fn access_to(&self, state: &State, name: &RoomName) -> Access {
        let password = match (state.rooms.get(name), self.options.permanent.get(name)) {
            (Some(room), _) => room.password.clone(),
            (None, Some(permanent)) => permanent.password.clone(),
            (None, None) if *name == RoomName::main() => None,
            (None, None) => return Access::NoSuchRoom,
        };
        password.map_or(Access::Open, Access::Protected)
    }

    /// Makes a room. Only `main` and the permanent rooms have no founder.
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
        let permanent = self.options.permanent.get(name);
        let password = permanent.map_or(charter.password.clone(), |room| room.password.clone());
        let mut room = Room::on_server(self.options.room.clone(), charter, permanent, self.bot_quota.clone());
        if state.is_stopping {
            room.stop_dealing();
        }
        let room = Arc::new(SharedRoom::new(room, password, self.workers.clone()));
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
