//! Notices the moments that deserve the bell.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::steps::{self, Call};
use linefeud_protocol::private::BIG_ATTACK;
use linefeud_protocol::{Flow, Stage};

#[derive(Default)]
pub(super) struct BellTrigger {
    is_counting_down: bool,
    has_outcome: bool,
    call: Option<Call>,
    received: u32,
}

impl BellTrigger {
    /// Returns whether a call to a match, a countdown, an outcome or a big attack has come since the last call.
    pub(super) fn update(&mut self, client: &Client) -> bool {
        let now = Self {
            is_counting_down: matches!(client.stage(), Stage::Round { flow: Flow::Countdown { .. }, .. }),
            has_outcome: client.outcome().is_some(),
            call: steps::call(client).map(|(call, _)| call),
            received: client.game().map_or(0, |game| game.state().stats.received),
        };
        let before = std::mem::replace(self, now);
        self.is_counting_down && !before.is_counting_down
            || self.has_outcome && !before.has_outcome
            || self.call.is_some() && self.call != before.call
            || self.received.saturating_sub(before.received) >= BIG_ATTACK
    }
}
