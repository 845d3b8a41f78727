//! A room that its connections' tasks call directly, under a lock that is never held across an await.

use std::future::poll_fn;
use std::sync::Arc;
use std::time::Duration;

use arrayvec::ArrayVec;
// Unlike the standard clock, this one runs on while the machine sleeps, so that a room notices the sleep.
use boot_time::Instant;
use linefeud_protocol::{ClientMessage, Goodbye, Join, RoomName, Stage};
use parking_lot::Mutex;
use tracing::debug;

use super::outlet::{Outlet, Sink};
use super::record::{Record, date};
use super::timer::Timer;
use super::workers::Workers;
use crate::door::{Ban, Caller, RoomLock, Target};
use crate::fingerprint::Fingerprint;
use crate::inquiry::Answer;
use crate::room::{DecidedSet, Event, LinkId, LinkMap, Member, Room};
use crate::tournament::{Organiser, TournamentRecord};

/// How many frames the task that has called a room writes itself, which spares waking their sockets' tasks.
/// That is all of a duel's. More would keep a large room locked for long.
const MAX_FRAMES_AT_ONCE: usize = 2;

pub(super) struct SharedRoom {
    pub(super) name: RoomName,
    pub(super) lock: Option<Arc<RoomLock>>,
    started: Instant,
    state: Mutex<State>,
    workers: Arc<Workers>,
}

/// What a packet asks for that its own connection carries out, as it has to wait for the disk.
pub(crate) struct Requests {
    /// The bans that an operator has ordered.
    pub(crate) bans: Vec<Ban>,
    /// The stem of a match's replay.
    pub(crate) replay: Option<String>,
}

struct State {
    room: Room,
    organiser: Organiser,
    /// `None` for a permanent room, and once the hall has taken it: the room then stores nothing.
    record: Option<Record>,
    /// Tables that other rooms' results have changed wait here while a round runs.
    offered_tables: Option<Arc<Answer>>,
    links: LinkMap<Outlet>,
    timer: Timer,
    /// Bans wait here for the operator's own connection, which carries them out and is told how that went.
    ordered_bans: Vec<Ban>,
    is_closed: bool,
}

impl State {
    fn is_over(&self) -> bool {
        self.is_closed || self.room.is_empty()
    }

    fn send_frame(&mut self, link: LinkId) {
        if let Some(Outlet { sink: Some(sink), .. }) = self.links.get(link) {
            sink.send(&mut || self.room.take_frame(link));
        }
    }

    fn wake(&self, link: LinkId) {
        if let Some(Outlet { sink: Some(sink), .. }) = self.links.get(link) {
            sink.wake();
        }
    }

    /// An answer to the room's own inquiry is newer than any tables that wait.
    fn show_standings(&mut self, answer: Answer, now: Duration) {
        self.offered_tables = None;
        self.room.show_standings(answer, now);
    }
}

impl SharedRoom {
    pub(super) fn new(
        name: RoomName,
        (room, organiser): (Room, Organiser),
        lock: Option<Arc<RoomLock>>,
        record: Option<Record>,
        workers: Arc<Workers>,
    ) -> Self {
        let state = State {
            room,
            organiser,
            record,
            offered_tables: None,
            links: LinkMap::default(),
            timer: Timer::new(),
            ordered_bans: Vec::new(),
            is_closed: false,
        };
        Self { name, lock, started: Instant::now(), state: Mutex::new(state), workers }
    }

    pub(super) fn join(self: &Arc<Self>, caller: Caller, join: &Join) -> Result<LinkId, Goodbye> {
        self.with(|state, now| {
            let id = state.room.join(join, now)?;
            if caller == Caller::ThisProcess {
                state.organiser.trust(id);
            }
            state.links.insert(id, Outlet { caller, sink: None });
            Ok(id)
        })
    }

    pub(super) fn set_sink(&self, link: LinkId, sink: Arc<dyn Sink>) {
        if let Some(outlet) = self.state.lock().links.get_mut(link) {
            outlet.sink = Some(sink);
        }
    }

    pub(super) fn disconnect(self: &Arc<Self>, link: LinkId) {
        self.with(|state, now| {
            state.links.remove(link);
            state.room.disconnect(link, now);
        });
    }

    pub(super) fn close(self: &Arc<Self>, goodbye: &Goodbye) {
        self.with(|state, _| {
            state.room.close(goodbye);
            state.is_closed = true;
        });
    }

    pub(super) fn take_record(&self) -> Option<Record> {
        self.state.lock().record.take()
    }

    /// Gives the room its true scope, if it was opened with a stand-in.
    pub(super) fn settle_scope(&self, scope: Fingerprint) {
        let State { room, record, .. } = &mut *self.state.lock();
        if let Some(record) = record.as_ref().filter(|_| room.standings_scope() != scope) {
            room.restore(record.memory(scope));
        }
    }

    pub(super) fn offer_tables(self: &Arc<Self>, tables: Arc<Answer>) {
        self.with(|state, _| state.offered_tables = Some(tables));
    }

    /// Each member comes with where they are connected from, unless they are away or a seated bot.
    pub(super) fn members(&self) -> Vec<(Member, Option<Caller>)> {
        let state = self.state.lock();
        let caller = |member: &Member| Some(state.links.get(member.link?)?.caller);
        state.room.members().map(|member| (member.clone(), caller(&member))).collect()
    }

    pub(super) fn tournament(&self) -> Option<Arc<TournamentRecord>> {
        self.state.lock().organiser.record().cloned()
    }

    pub(super) fn links(&self) -> usize {
        self.state.lock().links.len()
    }

    pub(super) fn is_over(&self) -> bool {
        self.state.lock().is_over()
    }

    pub(super) async fn run_until_over(self: &Arc<Self>) {
        while !self.is_over() {
            self.with(|state, now| {
                if let Some(lateness) = state.room.deadline().and_then(|deadline| now.checked_sub(deadline)) {
                    self.workers.metrics.woke_late(lateness);
                }
                state.room.set_date(date(), now);
                state.room.advance(now);
            });
            poll_fn(|context| self.state.lock().timer.poll(context)).await;
        }
    }

    pub(super) fn read<T>(&self, look: impl FnOnce(&Room) -> T) -> T {
        look(&self.state.lock().room)
    }

    pub(super) fn call<T>(self: &Arc<Self>, call: impl FnOnce(&mut Room, Duration) -> T) -> T {
        self.with(|state, now| call(&mut state.room, now))
    }

    pub(super) fn receive(self: &Arc<Self>, link: LinkId, messages: Vec<ClientMessage>) -> Requests {
        let mut state = self.state.lock();
        let replay = state.organiser.hear(link, &messages);
        state.room.receive(link, messages, self.started.elapsed());
        self.follow_up(&mut state);
        Requests { bans: std::mem::take(&mut state.ordered_bans), replay }
    }

    fn with<T>(self: &Arc<Self>, call: impl FnOnce(&mut State, Duration) -> T) -> T {
        let mut state = self.state.lock();
        let result = call(&mut state, self.started.elapsed());
        self.follow_up(&mut state);
        result
    }

    /// Carries out the room's events, and sets the timer.
    fn follow_up(self: &Arc<Self>, state: &mut State) {
        if let Some(tables) =
            state.offered_tables.take_if(|_| !matches!(state.room.stage(), Stage::Round { .. }))
        {
            state.room.show_standings(Answer::clone(&tables), self.started.elapsed());
        }
        self.run_tournament(state);
        // The players' frames are written last, so that what they tell of has been handed to the workers.
        let mut players = ArrayVec::<_, MAX_FRAMES_AT_ONCE>::new();
        loop {
            match state.room.poll_event() {
                Some(Event::PacketReady { link, is_player: true }) if !players.is_full() => {
                    players.push(link)
                }
                Some(event) => self.carry_out(event, state),
                None if players.is_empty() => break,
                None => players.drain(..).for_each(|link| state.send_frame(link)),
            }
        }
        let deadline = if state.is_over() { Some(Duration::ZERO) } else { state.room.deadline() };
        state.timer.set(deadline, || self.started.elapsed());
    }

    fn carry_out(self: &Arc<Self>, event: Event, state: &mut State) {
        match event {
            Event::PacketReady { link, .. } => state.wake(link),
            Event::Think(thought) => {
                self.workers
                    .think(*thought, self.later(|state, decision, now| state.room.decide(&decision, now)));
            }
            Event::Inquire(inquiry) => {
                self.workers.standings.inquire(inquiry, self.later(State::show_standings))
            }
            Event::RoundOver(round) => {
                self.workers.file(
                    round,
                    self.lock.clone(),
                    self.later(|state, notice: String, now| state.room.notify_all(&notice, now)),
                );
            }
            Event::Remember(memory) => {
                if let Some(record) = &mut state.record {
                    record.remember(*memory);
                    self.workers.store.put(&self.name, record.clone());
                }
            }
            Event::SetDecided(set) => log_set(&set),
            Event::ServerBan { identity, name } => {
                state.ordered_bans.push(Ban { target: Target::Identity(identity), name: Some(name) });
            }
        }
    }

    fn run_tournament(self: &Arc<Self>, state: &mut State) {
        state.organiser.follow(&mut state.room);
        while let Some(record) = state.organiser.poll_store() {
            let answer = self.later(|state, (record, is_stored), now| {
                state.room.advance(now);
                state.organiser.stored(&record, is_stored, &mut state.room);
            });
            let (store, asked) = (&self.workers.store, record.clone());
            store.put_tournament(&self.name, self.lock.clone(), record.clone());
            if let Some(is_stored) = store.save_then(move |is_stored| answer((asked, is_stored))) {
                state.organiser.stored(&record, is_stored, &mut state.room);
                state.organiser.follow(&mut state.room);
            }
        }
    }

    /// A way for a worker to bring its answer to this room, unless the room has gone by then.
    fn later<A>(self: &Arc<Self>, take: fn(&mut State, A, Duration)) -> impl FnOnce(A) + Send + use<A> {
        let room = Arc::downgrade(self);
        move |answer| _ = room.upgrade().inspect(|room| room.with(|state, now| take(state, answer, now)))
    }
}

fn log_set(DecidedSet { room, players }: &DecidedSet) {
    for player in players {
        let (name, identity) = (player.name.as_str(), player.holder.identity());
        debug!(%room, name, ?identity, wins = player.wins, won = player.has_won_the_set, "set decided");
    }
}
