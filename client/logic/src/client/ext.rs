//! What Linefeud's own screens ask of a client, beyond its public methods.

use std::time::Duration;

use linefeud_core::{Action, Tick};
use linefeud_protocol::{ChatLine, Entrant, Join, Mismatch, PlayerId, Rival, SeatView, Sentence, Tables};

use super::Client;
use super::link::Socket;
use crate::keys::Playfield;

/// The methods of [`Client`] that are not part of its public interface.
pub trait ClientExt {
    /// The smoothed round trip to the server.
    fn ping(&self) -> Option<Duration>;

    /// The request that a new connection would join with.
    fn request(&self) -> &Join;

    /// Which side is older, if this client's rules differ from the server's so that it can only watch.
    fn rules_mismatch(&self) -> Option<Mismatch>;

    fn is_leader(&self) -> bool;

    /// Whether this client has a seat or is waiting for one.
    fn wants_seat(&self) -> bool;

    fn my_seat(&self) -> Option<&SeatView>;

    fn tables(&self) -> &Tables;

    fn rivals(&self) -> &[Rival];

    /// Adds a line to the chat, for this client only.
    fn note(&mut self, text: &str);

    fn entrant(&self, player: PlayerId) -> Option<&Entrant>;

    /// The latest knock-out: who went out, who did it, and how many ticks ago.
    fn knock_out(&self) -> Option<(PlayerId, PlayerId, u32)>;

    /// The round's tick, by this client's own clock.
    fn tick(&self) -> Tick;

    /// The time at which the boards next move by themselves.
    fn next_tick(&self) -> Option<Duration>;
}

impl ClientExt for Client {
    fn ping(&self) -> Option<Duration> {
        self.ping
    }

    fn request(&self) -> &Join {
        &self.join
    }

    fn rules_mismatch(&self) -> Option<Mismatch> {
        self.rules_mismatch
    }

    fn is_leader(&self) -> bool {
        self.id().is_some() && self.roster.leader == self.id()
    }

    fn wants_seat(&self) -> bool {
        self.welcome.as_ref().is_some_and(|welcome| welcome.wants_seat)
    }

    fn my_seat(&self) -> Option<&SeatView> {
        self.seat(self.me()?)
    }

    fn tables(&self) -> &Tables {
        &self.social.tables
    }

    fn rivals(&self) -> &[Rival] {
        &self.social.rivals
    }

    fn note(&mut self, text: &str) {
        self.social.hear(ChatLine { from: None, text: Sentence::new(text) }, None);
    }

    fn entrant(&self, player: PlayerId) -> Option<&Entrant> {
        self.round()?.entrants.iter().find(|entrant| entrant.player == player)
    }

    fn knock_out(&self) -> Option<(PlayerId, PlayerId, u32)> {
        let (victim, victor, tick) = self.round.as_ref()?.knock_out?;
        Some((victim, victor, self.tick().since(tick)))
    }

    fn tick(&self) -> Tick {
        self.round.as_ref().map_or(Tick(0), |round| round.tick())
    }

    fn next_tick(&self) -> Option<Duration> {
        self.round.as_ref().filter(|_| self.link.socket == Socket::Open)?.next_tick()
    }
}

impl Playfield for Client {
    fn play(&mut self, actions: &[Action], now: Duration) -> bool {
        self.act(actions, now)
    }

    fn since_self_lock(&self) -> Option<Duration> {
        let locked = self.round.as_ref()?.prediction.as_ref()?.locked_itself?;
        Some(self.tick().back(locked.0).time())
    }
}
