//! A machine with a client on it, and its way to the server.

use std::time::Duration;

use linefeud_client::Client;
use linefeud_client_logic::private::TournamentExt;
use linefeud_protocol::private::{MatchState, Prospect};
use linefeud_protocol::{ClientMessage, Join, Message, Outcome};

use super::Hands;

pub(crate) struct Peer {
    pub(crate) client: Client,
    pub(crate) hands: Hands,
    /// Marks itself ready whenever it is not.
    pub(crate) is_keen: bool,
    /// Gets ready whenever it is called to a tournament's match.
    pub(crate) answers_calls: bool,
    /// Never says what it supports, so that the server takes it for a released client.
    pub(crate) is_released: bool,
    pub(crate) is_running: bool,
    pub(crate) outcomes: Vec<Outcome>,

    /// The delay each way.
    pub(crate) delay: Duration,
    pub(crate) jitter: Duration,
    pub(crate) down_bytes_per_second: Option<u32>,
    pub(crate) up_stalled_until: Duration,
    pub(crate) down_stalled_until: Duration,
    /// How long all that it sends on its next connection is held back.
    pub(crate) next_connection_held_for: Duration,
    /// Its clock's speed, in thousandths of the true one, and that clock's reading at the world's start.
    pub(crate) clock_speed: u32,
    pub(crate) clock_offset: Duration,

    pub(crate) join: Join,
    pub(super) connection: Option<usize>,
    /// When each attempt to connect began.
    pub(super) attempts: Vec<Duration>,
    pub(super) wakes_at: Option<Duration>,
}

impl Peer {
    pub(super) fn new(join: Join, hands: Hands, round_trip: Duration) -> Self {
        Self {
            client: Client::new(join.clone()),
            hands,
            is_keen: false,
            answers_calls: false,
            is_released: false,
            is_running: true,
            outcomes: Vec::new(),
            delay: round_trip / 2,
            jitter: Duration::ZERO,
            down_bytes_per_second: None,
            up_stalled_until: Duration::ZERO,
            down_stalled_until: Duration::ZERO,
            next_connection_held_for: Duration::ZERO,
            clock_speed: 1000,
            clock_offset: Duration::ZERO,
            join,
            connection: None,
            attempts: Vec::new(),
            wakes_at: Some(Duration::ZERO),
        }
    }

    pub(crate) fn clock(&self, now: Duration) -> Duration {
        self.clock_offset + now * self.clock_speed / 1000
    }

    /// The true time at which its clock has reached `reading`.
    pub(super) fn true_time(&self, reading: Duration) -> Duration {
        reading.saturating_sub(self.clock_offset) * 1000 / self.clock_speed + Duration::from_nanos(2)
    }

    /// When the oldest attempt gets through its TCP and websocket handshakes.
    pub(super) fn connects_at(&self, server_stalled_until: Duration) -> Option<Duration> {
        let clear = self.up_stalled_until.max(self.down_stalled_until).max(server_stalled_until);
        // A first packet that is lost is not sent again for a second.
        let first_try = |&began: &Duration| {
            began + Duration::from_secs(clear.saturating_sub(began).as_secs_f64().ceil() as u64)
        };
        self.attempts.iter().map(first_try).min().map(|time| time + self.delay * 4)
    }

    pub(super) fn as_it_would_send(&self, packet: Vec<u8>) -> Vec<u8> {
        if !self.is_released {
            return packet;
        }
        let messages = ClientMessage::read_all(&packet).unwrap();
        let is_released =
            |each: &&ClientMessage| !matches!(each, ClientMessage::Support(_) | ClientMessage::Watch(_));
        messages.iter().filter(is_released).flat_map(Message::to_packet).collect()
    }

    /// It answers only beside a heartbeat, so that it does not flood the server while its answer travels.
    pub(super) fn answer_call(&mut self, now: Duration) {
        let client = &mut self.client;
        if !self.answers_calls || client.deadline().is_none_or(|due| due > now) {
            return;
        }
        if let Some(Prospect::Live(_, MatchState::Called { .. })) = client.prospect() {
            match client.me().and_then(|me| client.seat(me)) {
                Some(seat) if seat.ready => {}
                Some(_) => client.set_ready(true),
                None => client.want_seat(true),
            }
        }
    }

    /// Returns when it wants to run again, by its own clock.
    pub(super) fn think(&mut self, now: Duration) -> Option<Duration> {
        let wish = self.hands.play(&mut self.client, now);
        self.outcomes.extend(self.client.poll_outcome());
        wish
    }
}
