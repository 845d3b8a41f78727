//! A connection's hold on its room. Dropping it disconnects.

use std::sync::Arc;

use linefeud_protocol::{ClientMessage, Goodbye, Join};

use super::bell::Bell;
use super::shared_room::SharedRoom;
use crate::door::{Ban, Caller};
use crate::fingerprint::Fingerprint;
use crate::room::{LinkId, Room, Transmit};

pub(crate) struct Link {
    room: Arc<SharedRoom>,
    id: LinkId,
    bell: Arc<Bell>,
}

impl Link {
    pub(super) fn open(room: Arc<SharedRoom>, caller: Caller, join: &Join) -> Result<Self, Goodbye> {
        let (id, bell) = room.join(caller, join)?;
        Ok(Self { room, id, bell })
    }

    /// Returns the bans that an operator has ordered with it.
    pub(crate) fn receive(&self, messages: Vec<ClientMessage>) -> Vec<Ban> {
        self.room.call(|room, now| {
            room.receive(self.id, messages, now);
            room.take_server_bans()
        })
    }

    pub(crate) fn circle(&self) -> Fingerprint {
        self.room.read(Room::circle)
    }

    pub(crate) fn tell(&self, text: &str) {
        self.room.call(|room, now| room.notify(self.id, text, now));
    }

    /// Cancel-safe: the packet is made in the same poll that returns it.
    pub(crate) async fn transmit(&self) -> Transmit {
        loop {
            self.bell.hear().await;
            if let Some(transmit) = self.room.call(|room, now| room.poll_transmit(self.id, now)) {
                return transmit;
            }
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.room.disconnect(self.id);
    }
}
