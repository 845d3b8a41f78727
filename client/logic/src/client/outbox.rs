//! What is waiting to go to the server, and the heartbeat that ends each packet of play.

use std::collections::VecDeque;
use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::{ClientMessage, Heartbeat, Hello, Join, MAX_CLIENT_PACKET, Message, Stamp, Support};

const HEARTBEAT_EVERY: Duration = Tick(10).time();

#[derive(Default)]
pub(super) struct Outbox {
    /// The packets that are complete. They go before the draft.
    packets: VecDeque<Vec<u8>>,
    /// The messages of the next packet.
    draft: Vec<u8>,
    last_heartbeat: Duration,
    /// The number of the newest frame on this connection, which heartbeats acknowledge.
    last_frame: u32,
}

impl Outbox {
    /// Drops what was meant for the last connection, and opens a new one. A server wants the `Join` alone
    /// in its packet.
    pub(super) fn greet(&mut self, join: &Join) {
        let [join, support] = [ClientMessage::Join(join.clone()), ClientMessage::Support(Support::OURS)];
        self.packets = [Hello::OURS.to_packet(), join.to_packet(), support.to_packet()].into();
        self.draft.clear();
        self.last_frame = 0;
    }

    pub(super) fn push(&mut self, message: &ClientMessage) {
        if self.draft.len() > MAX_CLIENT_PACKET / 2 {
            self.packets.push_back(std::mem::take(&mut self.draft));
        }
        message.write(&mut self.draft);
    }

    pub(super) fn acknowledge(&mut self, frame: u32) {
        self.last_frame = frame;
    }

    pub(super) fn next_heartbeat(&self) -> Duration {
        self.last_heartbeat + HEARTBEAT_EVERY
    }

    /// The next packet to send. `played_to` is how far the player's own board has got.
    pub(super) fn poll(
        &mut self,
        is_heartbeat_due: bool,
        played_to: Option<Stamp>,
        now: Duration,
    ) -> Option<Vec<u8>> {
        if let Some(packet) = self.packets.pop_front() {
            return Some(packet);
        }
        if self.draft.is_empty() && !is_heartbeat_due {
            return None;
        }
        let heartbeat = Heartbeat { seen: self.last_frame, clock_ms: now.as_millis() as u32, played_to };
        ClientMessage::Heartbeat(heartbeat).write(&mut self.draft);
        self.last_heartbeat = now;
        Some(std::mem::take(&mut self.draft))
    }
}
