//! Worlds that many tests start from, and what they ask of them.

use linefeud_client::Client;
use linefeud_client_logic::private::ClientExt;
use linefeud_core::Tick;
use linefeud_core::private::Ruleset;
use linefeud_protocol::private::OptionRow;
use linefeud_protocol::{Flow, Options, Order, Outcome, PauseCause, PlayerId, Role, SeatView, Value};
use linefeud_server::RoomOptions;

use crate::world::{Hands, World, ms, secs};

pub(crate) const ADA: usize = 0;
pub(crate) const BOB: usize = 1;
pub(crate) const CY: usize = 2;
const NAMES: [&str; 4] = ["ada", "bob", "cy", "dot"];

/// Players with these hands and round trips in milliseconds, in their countdown.
pub(crate) fn counting_down<const N: usize>(players: [(Hands, u64); N]) -> World {
    let mut world = World::new(1, RoomOptions { min_players: N as u8, ..RoomOptions::default() });
    for (name, (hands, round_trip)) in NAMES.into_iter().zip(players) {
        world.add(name, Role::Player, hands, ms(round_trip));
    }
    world.run_until(secs(5), "the countdown begins", |world| world.round().is_some());
    world
}

/// The same, once all of them can play.
pub(crate) fn playing<const N: usize>(players: [(Hands, u64); N]) -> World {
    let mut world = counting_down(players);
    world.run_until(secs(5), "all can play", |world| world.peers.iter().all(|peer| peer.client.can_act()));
    world
}

pub(crate) fn idle<const N: usize>(round_trip: u64) -> World {
    playing([(); N].map(|()| (Hands::Idle, round_trip)))
}

impl World {
    pub(crate) fn client(&self, peer: usize) -> &Client {
        &self.peers[peer].client
    }

    /// What one peer sees of the seat with this name.
    pub(crate) fn seat(&self, seen_by: usize, name: &str) -> Option<&SeatView> {
        self.client(seen_by).roster().seats.iter().find(|seat| seat.name.as_str() == name)
    }

    pub(crate) fn watch(&mut self) -> usize {
        self.add("eve", Role::Spectator, Hands::Idle, ms(20))
    }

    pub(crate) fn stall(&mut self, peer: usize, time: std::time::Duration) {
        (self.peers[peer].up_stalled_until, self.peers[peer].down_stalled_until) =
            (self.now + time, self.now + time);
    }

    pub(crate) fn tick(&mut self) -> Tick {
        self.room.advance(self.now);
        self.run_server();
        self.round().expect("a round").0
    }

    pub(crate) fn is_running(&self) -> bool {
        matches!(self.round(), Some((_, Flow::Running)))
    }

    pub(crate) fn pause_cause(&self) -> Option<PauseCause> {
        if let Some((_, Flow::Paused { cause, .. })) = self.round() { Some(cause) } else { None }
    }

    /// Runs until everyone who is still there has the result, which must be the same for all.
    #[track_caller]
    pub(crate) fn result(&mut self) -> Outcome {
        let outcomes = |world: &Self| -> Vec<_> {
            let present =
                world.peers.iter().filter(|peer| peer.is_running && peer.client.failure().is_none());
            present.map(|peer| peer.client.outcome().cloned()).collect()
        };
        self.run_until(secs(600), "all have the result", |world| outcomes(world).iter().all(Option::is_some));
        let outcomes = outcomes(self);
        assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "{outcomes:#?}");
        outcomes[0].clone().unwrap()
    }
}

/// Writes each place as `NAME PLACE`, with a star for a winner.
pub(crate) fn places(outcome: &Outcome) -> String {
    let mut standings = outcome.standings.to_vec();
    standings.sort_by_key(|each| (each.place, each.name.clone()));
    let places = standings
        .iter()
        .map(|each| format!("{} {}{}", each.name, each.place, if each.won { "*" } else { "" }));
    places.collect::<Vec<_>>().join(", ")
}

/// Players at no delay, in a lobby where nobody is ready. Ada leads.
pub(crate) fn lobby<const N: usize>(hands: [Hands; N], options: Options) -> World {
    let mut world = World::new(1, RoomOptions::default());
    for (name, hands) in NAMES.into_iter().zip(hands) {
        let peer = world.add(name, Role::Player, hands, ms(0));
        world.with(peer, |client, _| client.set_ready(false));
        world.run_for(ms(50));
    }
    world.order(ADA, Order::SetOptions(options));
    world
}

impl World {
    pub(crate) fn id(&self, peer: usize) -> PlayerId {
        self.client(peer).id().unwrap()
    }

    pub(crate) fn order(&mut self, peer: usize, order: Order) {
        self.with(peer, |client, _| client.order(order));
        self.run_for(ms(50));
    }

    /// Ada chooses the rules as she would on a screen.
    pub(crate) fn choose(&mut self, ruleset: Ruleset) {
        self.with(ADA, |client, _| {
            let mut options = client.options();
            OptionRow::of_key("rules").unwrap().choose(&mut options, &Value::word(ruleset.name())).unwrap();
            client.change_options(&options);
        });
        self.run_for(ms(200));
    }

    pub(crate) fn ready(&mut self, peers: &[usize]) {
        peers.iter().for_each(|&peer| self.with(peer, |client, _| client.set_ready(true)));
        self.run_for(ms(50));
    }

    /// Readies everyone, and runs to the round's first tick.
    pub(crate) fn start(&mut self) {
        self.ready(&(0..self.peers.len()).collect::<Vec<_>>());
        self.run_until(secs(15), "the round runs", Self::is_running);
    }

    pub(crate) fn entrants(&self) -> String {
        let round = self.room.round().filter(|_| self.round().is_some());
        round
            .iter()
            .flat_map(|round| round.entrants.iter())
            .map(|entrant| entrant.name.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub(crate) fn last_heard(&self, peer: usize) -> &str {
        self.client(peer).chat().next_back().map_or("", |(line, _)| line.text.as_str())
    }
}
