//! A room that its connections' tasks call directly, under a lock that is never held across an await.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

// Unlike the standard clock it runs on while the machine sleeps, so that a room can notice the sleep.
use boot_time::Instant;
use linefeud_protocol::{Goodbye, Join};
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::bell::Bell;
use super::workers::Workers;
use crate::door::Caller;
use crate::room::{LinkId, Member, Room};

pub(super) struct SharedRoom {
    started: Instant,
    state: Mutex<State>,
    /// Wakes the timer task before its time.
    timer: Notify,
    workers: Arc<Workers>,
}

struct State {
    room: Room,
    /// Each with the bell that wakes its task.
    links: BTreeMap<LinkId, (Caller, Arc<Bell>)>,
    /// When the timer task wakes by itself.
    timer_set: Option<Duration>,
    is_closed: bool,
}

impl State {
    fn is_over(&self) -> bool {
        self.is_closed || self.room.is_empty()
    }
}

impl SharedRoom {
    pub(super) fn new(room: Room, workers: Arc<Workers>) -> Self {
        let state = State { room, links: BTreeMap::new(), timer_set: None, is_closed: false };
        Self { started: Instant::now(), state: Mutex::new(state), timer: Notify::new(), workers }
    }

    pub(super) fn join(
        self: &Arc<Self>,
        caller: Caller,
        join: &Join,
    ) -> Result<(LinkId, Arc<Bell>), Goodbye> {
        self.with(|state, now| {
            let (id, bell) = (state.room.join(join, now)?, Arc::<Bell>::default());
            state.links.insert(id, (caller, bell.clone()));
            Ok((id, bell))
        })
    }

    pub(super) fn disconnect(self: &Arc<Self>, link: LinkId) {
        self.with(|state, now| {
            state.links.remove(&link);
            state.room.disconnect(link, now);
        });
    }

    pub(super) fn close(self: &Arc<Self>, goodbye: &Goodbye) {
        self.with(|state, _| {
            state.room.close(goodbye);
            state.is_closed = true;
        });
    }

    /// Each with where they are connected from, unless they are away or the server's own bot.
    pub(super) fn members(&self) -> Vec<(Member, Option<Caller>)> {
        let state = self.state.lock();
        let caller = |member: &Member| Some(state.links.get(&member.link?)?.0);
        state.room.members().map(|member| (member.clone(), caller(&member))).collect()
    }

    pub(super) fn links(&self) -> usize {
        self.state.lock().links.len()
    }

    pub(super) fn is_over(&self) -> bool {
        self.state.lock().is_over()
    }

    pub(super) async fn run_until_over(self: &Arc<Self>) {
        while !self.is_over() {
            let wait = self.with(|state, now| {
                if let Some(lateness) = state.room.deadline().and_then(|deadline| now.checked_sub(deadline)) {
                    self.workers.metrics.woke_late(lateness);
                }
                state.room.advance(now);
                state.timer_set = state.room.deadline();
                state.timer_set.map_or(Duration::MAX, |deadline| deadline.saturating_sub(now))
            });
            tokio::time::timeout(wait, self.timer.notified()).await.ok();
        }
    }

    pub(super) fn read<T>(&self, look: impl FnOnce(&Room) -> T) -> T {
        look(&self.state.lock().room)
    }

    pub(super) fn call<T>(self: &Arc<Self>, call: impl FnOnce(&mut Room, Duration) -> T) -> T {
        self.with(|state, now| call(&mut state.room, now))
    }

    /// Calls the room, then wakes whoever that gave work.
    fn with<T>(self: &Arc<Self>, call: impl FnOnce(&mut State, Duration) -> T) -> T {
        let mut state = self.state.lock();
        let result = call(&mut state, self.started.elapsed());
        while let Some(link) = state.room.poll_ready() {
            state.links.get(&link).inspect(|(_, bell)| bell.ring());
        }
        while let Some(thought) = state.room.poll_thought() {
            self.workers.think(thought, self);
        }
        while let Some(inquiry) = state.room.poll_inquiry() {
            self.workers.inquire(inquiry, self);
        }
        if state.room.poll_round_over() {
            self.workers.file(state.room.last_round(), self);
        }
        let deadline = state.room.deadline();
        if state.is_over()
            || deadline.is_some_and(|deadline| state.timer_set.is_none_or(|set| deadline < set))
        {
            state.timer_set = deadline;
            self.timer.notify_one();
        }
        result
    }
}
