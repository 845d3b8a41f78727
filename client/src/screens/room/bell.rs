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
    /// Returns whether to ring. A call to a match rings even if the bell is not wanted, since a player who has
    /// turned to another window would lose by missing it.
    pub(super) fn update(&mut self, client: &Client, is_wanted: bool) -> bool {
        let now = Self {
            is_counting_down: matches!(client.stage(), Stage::Round { flow: Flow::Countdown { .. }, .. }),
            has_outcome: client.outcome().is_some(),
            call: steps::call(client).map(|(call, _)| call),
            received: client.game().map_or(0, |game| game.state().stats.received),
        };
        let before = std::mem::replace(self, now);
        let is_called = self.call.is_some() && self.call != before.call;
        let has_news = self.is_counting_down && !before.is_counting_down
            || self.has_outcome && !before.has_outcome
            || self.received.saturating_sub(before.received) >= BIG_ATTACK;
        is_called || is_wanted && has_news
    }
}
