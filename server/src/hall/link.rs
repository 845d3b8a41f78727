//! A connection's hold on its room. Dropping it disconnects.

use std::sync::Arc;

use linefeud_protocol::replay::ReplayFile;
use linefeud_protocol::{ClientMessage, Goodbye, Join};

use super::outlet::Sink;
use super::shared_room::{Requests, SharedRoom};
use crate::door::Caller;
use crate::fingerprint::Fingerprint;
use crate::room::{LinkId, Room, Transmit};

pub(crate) struct Link {
    room: Arc<SharedRoom>,
    id: LinkId,
}

impl Link {
    pub(super) fn open(room: Arc<SharedRoom>, caller: Caller, join: &Join) -> Result<Self, Goodbye> {
        Ok(Self { id: room.join(caller, join)?, room })
    }

    pub(crate) fn receive(&self, messages: Vec<ClientMessage>) -> Requests {
        self.room.receive(self.id, messages)
    }

    pub(crate) fn standings_scope(&self) -> Fingerprint {
        self.room.read(Room::standings_scope)
    }

    pub(crate) fn send_replay(&self, file: Option<ReplayFile>) {
        self.room.call(|room, now| room.send_replay(self.id, file, now));
    }

    pub(crate) fn tell(&self, text: &str) {
        self.room.call(|room, now| room.notify(self.id, text, now));
    }

    /// Lets the room write to the connection's socket, for as long as this link lasts.
    pub(crate) fn lend(&self, sink: Arc<dyn Sink>) {
        self.room.set_sink(self.id, sink);
    }

    pub(crate) fn transmit(&self) -> Option<Transmit> {
        self.room.call(|room, now| room.poll_transmit(self.id, now))
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.room.disconnect(self.id);
    }
}
