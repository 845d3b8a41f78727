//! A room's life in the hall: the join that makes or wakes it, and what becomes of it once it is empty.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use linefeud_protocol::private::{ROOM_HAS_ENDED, ROOM_IS_OPEN};
use linefeud_protocol::{Goodbye, Join, Role, RoomName};
use tracing::warn;

use super::link::Link;
use super::record::{Record, date};
use super::shared_room::SharedRoom;
use super::{Access, Hall, State};
use crate::door::{Caller, Refusal, Ticket, Visitor};
use crate::fingerprint::Fingerprint;
use crate::room::{Charter, Room};
use crate::tournament::Organiser;

const ROOMS_SUGGESTED: usize = 5;
/// How long the maker of a private room waits for it to be stored.
const STORING_TIME: Duration = Duration::from_secs(2);

/// The room that a websocket asks for.
pub(crate) struct Destination {
    pub(crate) room: RoomName,
    /// Whether it came by a protected room's invite, which leads only into a protected room that exists.
    pub(crate) is_locked: bool,
}

impl Hall {
    /// Every way into a room leads through here. The ticket counts the connection.
    pub(crate) async fn join(
        self: &Arc<Self>,
        destination: &Destination,
        caller: Caller,
        join: &Join,
    ) -> Result<(Link, Ticket), Refusal> {
        self.restore_rooms();
        let access = self.access_to(&self.state(), &destination.room);
        let unsealed = match access.lock() {
            Some(lock) => self.door.unseal(&Visitor::joining(caller, join), lock).await,
            None => Ok(()),
        };
        if caller == Caller::ThisProcess && !std::mem::replace(&mut self.state().has_host_joined, true) {
            // A host's flags say what their room is, whatever an earlier run has left. In any later room the
            // host is a guest.
            self.state()
                .kept
                .end_where(|name, record| *name == destination.room && !is_asked_for(record, join));
        } else {
            unsealed?;
        }
        let entered = self.enter(destination, caller, join)?;
        if matches!(access, Access::NoSuchRoom) && (join.room_password.is_some() || join.unlisted) {
            // The maker hears of the room only now, so no invite can go out to a room that a kill would open.
            tokio::time::timeout(STORING_TIME, self.workers.store.saved()).await.ok();
        }
        Ok(entered)
    }

    /// Keeps the rooms that the last run has left, as far as the limits and `server.toml` allow now.
    pub(super) fn restore_rooms(&self) {
        let (now, mut stored) = (date(), self.workers.store.take_found());
        if stored.is_empty() {
            return;
        }
        stored.iter_mut().for_each(|(name, record)| {
            record.has_tournament = self.workers.store.has_running_tournament(name)
        });
        stored.sort_by_key(|(_, record)| {
            Reverse((record.is_precious(), record.kept_until.unwrap_or(Duration::MAX)))
        });
        let mut state = self.state();
        stored.retain(|(name, _)| !state.rooms.contains_key(name) && state.kept.get(name).is_none());
        for (name, mut record) in stored {
            if record.has_ended(now) || self.options.permanent.contains_key(&name) {
                self.workers.store.remove(&name);
                continue;
            }
            let seats = &mut record.options.released.seats;
            *seats = self.options.room.min_players.max(*seats);
            match (name != RoomName::main()).then(|| self.door.restore_room(record.founder)).transpose() {
                Ok(ticket) => state.kept.keep(name, record, ticket, now),
                Err(refusal) => {
                    warn!(room = %name, limit = refusal.cause(), "a stored room is ended by a limit");
                    self.workers.store.remove(&name);
                }
            }
        }
    }

    fn enter(
        self: &Arc<Self>,
        Destination { room: name, is_locked }: &Destination,
        caller: Caller,
        join: &Join,
    ) -> Result<(Link, Ticket), Refusal> {
        let mut state = self.state();
        if let Some(goodbye) = &state.closed {
            return Err(Refusal::Room(goodbye.clone()));
        }
        let room = state.rooms.get(name).cloned();
        let token = join.seat.filter(|_| join.role != Role::Spectator);
        let has_seat = room
            .as_ref()
            .zip(token)
            .is_some_and(|(room, token)| room.call(|room, now| room.accept_token(token, now)));
        let visitor = Visitor { has_seat, ..Visitor::joining(caller, join) };
        let access = self.access_to(&state, name);
        self.door.admit(&visitor, access.lock().map(Arc::as_ref))?;
        if *is_locked && access.lock().is_none() {
            return Err(Refusal::Room(Goodbye::for_good(ROOM_HAS_ENDED)));
        }
        if matches!(access, Access::Open) && join.room_password.is_some() {
            // Otherwise someone who comes back to a protected room could land in a stranger's open one.
            return Err(Refusal::Room(Goodbye::for_good(ROOM_IS_OPEN)));
        }
        let ticket = self.door.connect(&visitor)?;
        let mut notices: Vec<_> = self.options.greeting.iter().map(ToString::to_string).collect();
        let room = match room {
            Some(room) => room,
            None if matches!(access, Access::NoSuchRoom) => {
                let founding = self.door.found_room(&visitor)?;
                // The name may be a slip of the finger.
                if join.role != Role::Bot {
                    let others = self.listing(&state).rooms;
                    let others: Vec<_> =
                        others.iter().take(ROOMS_SUGGESTED).map(|room| room.name.as_str()).collect();
                    notices.push(format!("You created the room {name}. Other rooms: {}.", others.join(", ")));
                }
                self.open(&mut state, name, self.found(name, caller, join), Some(founding))
            }
            None => {
                let as_set_up =
                    || (Record::new(access.lock().cloned(), None, self.options.room.first_options()), None);
                let (record, founding) = state.kept.take(name).unwrap_or_else(as_set_up);
                self.open(&mut state, name, record, founding)
            }
        };
        if let Some(scope) = access.lock().and_then(|lock| lock.scope()) {
            room.settle_scope(scope);
        }
        let link = Link::open(room, caller, join).map_err(Refusal::Room)?;
        notices.iter().for_each(|notice| link.tell(notice));
        Ok((link, ticket))
    }

    /// The record of the room that this join makes.
    fn found(&self, name: &RoomName, caller: Caller, join: &Join) -> Record {
        let lock = join.room_password.as_ref().map(|password| self.workers.new_lock(name, password));
        let mut options = self.options.room.first_options();
        options.released.unlisted = join.unlisted;
        Record::new(lock, caller.limited_address(), options)
    }

    /// Puts a room to use. Only `main` and the permanent rooms have no `founding` ticket.
    fn open(
        self: &Arc<Self>,
        state: &mut State,
        name: &RoomName,
        record: Record,
        founding: Option<Ticket>,
    ) -> Arc<SharedRoom> {
        let (lock, permanent) = (record.lock.clone(), self.options.permanent.get(name));
        let charter = Charter {
            name: name.clone(),
            founded: date(),
            server: self.workers.standings.server(),
            // The record or `server.toml` says how the room is protected.
            password: None,
            unlisted: false,
            secret: rand::random(),
        };
        let mut room = Room::on_server(self.options.room.clone(), charter, permanent, self.bot_quota.clone());
        let waited_until = record.kept_until;
        let tournament =
            self.inherit_tournament(name, lock.as_ref(), permanent.is_none() && waited_until.is_none());
        // `server.toml` says what a permanent room is, so nothing of one is kept.
        let record = Some(record).filter(|_| permanent.is_none());
        if let Some(record) = &record {
            // Only the operator gets past a sealed lock. The true scope follows once the password is known.
            let stand_in = || Fingerprint::from_bytes(rand::random());
            let scope = lock.as_ref().map(|lock| lock.scope().unwrap_or_else(stand_in));
            room.restore(record.memory(scope.unwrap_or(Fingerprint::OPEN_ROOMS)));
        }
        if state.is_stopping {
            room.stop_dealing();
        }
        let organiser = Organiser::new(&mut room, rand::random(), tournament);
        let room =
            Arc::new(SharedRoom::new(name.clone(), (room, organiser), lock, record, self.workers.clone()));
        state.rooms.insert(name.clone(), room.clone());
        tokio::spawn(self.clone().run(room.clone(), founding, waited_until));
        room
    }

    /// Runs a room's timers for as long as it is in use, and then keeps it or ends it. A room that had been
    /// kept would have `waited_until` that date.
    async fn run(
        self: Arc<Self>,
        room: Arc<SharedRoom>,
        founding: Option<Ticket>,
        waited_until: Option<Duration>,
    ) {
        let mut state = loop {
            room.run_until_over().await;
            // Joining takes this lock too, so nobody can slip into a room that is being removed.
            let state = self.state();
            if room.is_over() {
                break state;
            }
        };
        state.rooms.remove(&room.name);
        let Some(mut record) = room.take_record() else { return };
        record.has_tournament = self.workers.store.has_running_tournament(&room.name);
        if !record.is_precious() {
            // After a restart, someone who only passes through does not end the wait for the others.
            record.kept_until = waited_until;
        }
        // Anyone can look into a waiting room that has no password, so only a player's leave ends one.
        let was_only_visited =
            waited_until.is_some() && record.lock.is_none() && !room.read(Room::has_had_player);
        if was_only_visited
            || (record.is_precious() || waited_until.is_some()) && !room.read(Room::have_all_left)
        {
            state.kept.keep(room.name.clone(), record, founding, date());
        } else {
            self.workers.store.remove(&room.name);
        }
    }
}

/// Whether a kept room is protected just as this join would make it.
fn is_asked_for(record: &Record, join: &Join) -> bool {
    let has_that_lock = match (&record.lock, &join.room_password) {
        (Some(lock), Some(password)) => lock.opens_with(password),
        (lock, password) => lock.is_none() && password.is_none(),
    };
    has_that_lock && (record.options.released.unlisted || !join.unlisted)
}
