//! A room that its connections' tasks call directly, under a lock that is never held across an await.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

// Unlike the standard clock it runs on while the machine sleeps, so that a room can notice the sleep.
use boot_time::Instant;
use linefeud_protocol::{Goodbye, Join, Name, RoomSummary};
use tokio::sync::Notify;

use super::workers::Workers;
use crate::room::{LinkId, Room, Transmit};

pub(super) struct SharedRoom {
    started: Instant,
    state: Mutex<State>,
    /// Wakes the timer task before its time.
    timer: Notify,
    workers: Workers,
}

struct State {
    room: Room,
    bells: HashMap<LinkId, Arc<Notify>>,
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
    pub(super) fn new(room: Room, workers: Workers) -> Self {
        let state = State { room, bells: HashMap::new(), timer_set: None, is_closed: false };
        Self { started: Instant::now(), state: Mutex::new(state), timer: Notify::new(), workers }
    }

    pub(super) fn join(self: &Arc<Self>, join: &Join) -> Result<Link, Goodbye> {
        self.with(|state, now| {
            let id = state.room.join(join, now)?;
            let bell = state.bells.entry(id).or_default().clone();
            Ok(Link { room: self.clone(), id, bell, name: join.name.clone() })
        })
    }

    pub(super) fn close(self: &Arc<Self>, goodbye: &Goodbye) {
        self.with(|state, _| {
            state.room.close(goodbye);
            state.is_closed = true;
        });
    }

    pub(super) fn summary(&self) -> Option<RoomSummary> {
        self.lock().room.summary()
    }

    pub(super) fn links(&self) -> usize {
        self.lock().bells.len()
    }

    pub(super) fn is_over(&self) -> bool {
        self.lock().is_over()
    }

    pub(super) async fn run_until_over(self: &Arc<Self>) {
        while !self.is_over() {
            let wait = self.with(|state, now| {
                state.room.advance(now);
                state.timer_set = state.room.deadline();
                state.timer_set.map_or(Duration::MAX, |deadline| deadline.saturating_sub(now))
            });
            tokio::time::timeout(wait, self.timer.notified()).await.ok();
        }
    }

    /// For an answer from a worker.
    pub(super) fn call(self: &Arc<Self>, call: impl FnOnce(&mut Room, Duration)) {
        self.with(|state, now| call(&mut state.room, now));
    }

    /// Calls the room, then wakes whoever that gave work.
    fn with<T>(self: &Arc<Self>, call: impl FnOnce(&mut State, Duration) -> T) -> T {
        let mut state = self.lock();
        let result = call(&mut state, self.started.elapsed());
        while let Some(link) = state.room.poll_ready() {
            state.bells.get(&link).into_iter().for_each(|bell| bell.notify_one());
        }
        while let Some(thought) = state.room.poll_thought() {
            self.workers.think(thought, self);
        }
        while let Some(inquiry) = state.room.poll_inquiry() {
            self.workers.inquire(inquiry, self);
        }
        if let Some(replay) = state.room.poll_replay() {
            self.workers.archive(replay, self);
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

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A connection's hold on its room. Dropping it disconnects.
pub(super) struct Link {
    room: Arc<SharedRoom>,
    id: LinkId,
    bell: Arc<Notify>,
    /// As the client asked for it.
    pub(super) name: Name,
}

impl Link {
    pub(super) fn receive(&self, packet: &[u8]) {
        self.room.with(|state, now| state.room.receive(self.id, packet, now));
    }

    pub(super) fn tell(&self, text: &str) {
        self.room.call(|room, now| room.notify(self.id, text, now));
    }

    /// Cancel-safe: the packet is made in the same poll that returns it.
    pub(super) async fn transmit(&self) -> Transmit {
        loop {
            self.bell.notified().await;
            if let Some(transmit) = self.room.with(|state, now| state.room.poll_transmit(self.id, now)) {
                return transmit;
            }
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.room.with(|state, now| {
            state.bells.remove(&self.id);
            state.room.disconnect(self.id, now);
        });
    }
}
