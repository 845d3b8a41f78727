//! Tournaments that many tests start from, and what they ask of them.

use linefeud_client_logic::private::{ClientExt, TournamentExt};
use linefeud_core::Action;
use linefeud_protocol::private::{Act, MatchId, MatchState, Prospect, Question, Ruling, Tournament};
use linefeud_protocol::{Order, Role};
use linefeud_server::RoomOptions;

pub(super) use crate::scenes::{ADA, BOB, CY};
pub(super) use crate::world::{Hands, World, ms, secs};

pub(super) const DOT: usize = 3;
const NAMES: [&str; 6] = ["ada", "bob", "cy", "dot", "eli", "fay"];

/// The first two matches of a knockout. With four players they are ada v dot, and bob v cy.
pub(super) const FIRST: MatchId = MatchId(0);
pub(super) const SECOND: MatchId = MatchId(1);

/// Players in the lobby of a knockout, seeded in their order. Ada leads, and `options` is JSON without its braces.
pub(super) fn gathering(players: usize, options: &str) -> World {
    let mut world = World::with_organiser(1, RoomOptions::default());
    for name in &NAMES[..players] {
        world.arrive(name, Role::Player);
    }
    world.set_options(ADA, r#""format": "knockout", "seeding": "leaders_order""#);
    world.set_options(ADA, options);
    world
}

/// The same, once it has begun. Everyone answers their calls.
pub(super) fn under_way(players: usize, options: &str) -> World {
    let mut world = gathering(players, options);
    world.begin();
    world
}

/// The same, but nobody gets ready unless the test says so. The leader's word has made ada ready.
pub(super) fn called(players: usize, options: &str) -> World {
    let mut world = gathering(players, options);
    world.order(ADA, Order::Start);
    world
}

impl World {
    pub(crate) fn arrive(&mut self, name: &str, role: Role) -> usize {
        let peer = self.add(name, role, Hands::Idle, ms(0));
        self.with(peer, |client, _| client.set_ready(false));
        self.run_for(ms(50));
        peer
    }

    pub(crate) fn set_options(&mut self, peer: usize, options: &str) {
        let changes = serde_json::from_str(&format!("{{{options}}}")).unwrap();
        self.with(peer, |client, _| client.change_options(&client.options().changed_by(&changes).unwrap()));
        self.run_for(ms(50));
    }

    pub(super) fn begin(&mut self) {
        self.peers.iter_mut().for_each(|peer| peer.answers_calls = true);
        self.order(ADA, Order::Start);
    }

    #[track_caller]
    pub(super) fn wait_to_play(&mut self, peer: usize) {
        self.run_until(secs(30), "they can play", |world| world.client(peer).can_act());
    }

    /// Waits for their next round, in which the loser concedes.
    #[track_caller]
    pub(super) fn beat(&mut self, winner: usize, loser: usize) {
        self.wait_to_play(loser);
        assert_eq!(self.client(winner).round(), self.client(loser).round(), "they are in different rounds");
        self.with(winner, |client, now| client.act(&[Action::Left], now));
        self.with(loser, |client, _| client.concede());
        self.run_for(ms(100));
    }

    /// Returns what the server asks, if it does.
    pub(super) fn send_ruling(&mut self, peer: usize, ruling: Ruling) -> Option<Question> {
        self.with(peer, |client, _| client.rule(ruling));
        self.run_for(ms(50));
        self.with(peer, |client, _| client.poll_question())
    }

    /// Ada rules, and says yes. Returns what she was asked, which is empty if nothing was.
    pub(super) fn rule(&mut self, act: Act) -> String {
        let before = self.bracket();
        let Some(question) = self.send_ruling(ADA, Ruling { act, consent: 0 }) else { return String::new() };
        assert_eq!(self.bracket(), before, "a question has changed something");
        assert_eq!(self.send_ruling(ADA, question.ruling), None);
        question.text.to_string()
    }

    pub(super) fn tournament(&self, seen_by: usize) -> &Tournament {
        self.client(seen_by).tournament().expect("a tournament")
    }

    /// The score of each match whose players are known.
    pub(super) fn scores(&self, seen_by: usize) -> String {
        let tournament = self.tournament(seen_by);
        let known = tournament.matches.iter().filter(|each| each.players().is_some());
        known.map(|each| tournament.score_line(each)).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn seeds(&self) -> String {
        self.tournament(ADA).competitors.iter().map(|each| each.name.as_str()).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn final_places(&self) -> Vec<u8> {
        self.tournament(ADA).competitors.iter().map(|each| each.place.unwrap()).collect()
    }

    /// Who plays in the round that a peer sees.
    pub(super) fn on_screen(&self, peer: usize) -> String {
        let entrants = self.client(peer).round().into_iter().flat_map(|round| round.entrants.iter());
        entrants.map(|each| each.name.as_str()).collect::<Vec<_>>().join(" v ")
    }

    pub(super) fn outlook(&self, peer: usize) -> String {
        let client = self.client(peer);
        self.tournament(peer).prospect_sentence(client.prospect().unwrap(), client.competitor().unwrap())
    }

    pub(super) fn own_match(&self, peer: usize) -> Option<MatchState> {
        if let Some(Prospect::Live(_, state)) = self.client(peer).prospect() { Some(state) } else { None }
    }

    pub(super) fn times_heard(&self, peer: usize, text: &str) -> usize {
        self.client(peer).chat().filter(|(line, _)| line.text.as_str() == text).count()
    }

    #[track_caller]
    pub(super) fn assert_all_heard(&self, text: &str) {
        for peer in (0..self.peers.len()).filter(|&peer| self.peers[peer].is_running) {
            let chat: Vec<_> = self.client(peer).chat().map(|(line, _)| line.text.as_str()).collect();
            assert!(chat.contains(&text), "peer {peer} has not heard {text:?}, but {chat:#?}");
        }
    }
}
