//! In any room, a leader can end a round or a set without a result.

use linefeud_client_logic::private::ClientExt;
use linefeud_protocol::private::Lead;
use linefeud_protocol::{Options, Stage};

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

impl World {
    pub(crate) fn lead(&mut self, peer: usize, lead: Lead) {
        self.with(peer, |client, _| client.lead(lead));
        self.run_for(ms(50));
    }
}

/// Bob has won a round of a set, and the next is running.
fn in_a_set() -> World {
    let mut world = lobby([Hands::Idle, Hands::Idle], Options { first_to: 3, ..Options::default() });
    world.start();
    world.with(ADA, |client, _| client.concede());
    world.result();
    world.run_until(secs(10), "the next round runs", World::is_running);
    world
}

#[test]
fn only_the_leader_ends_a_round_and_it_has_no_result() {
    let mut world = lobby([Hands::Idle, Hands::Idle], Options::default());
    world.start();
    world.lead(BOB, Lead::EndRound);
    assert_eq!((world.last_heard(BOB), world.is_running()), ("Only the room's leader can do that.", true));
    world.lead(ADA, Lead::EndRound);
    assert_eq!(world.last_heard(BOB), "The leader ended the round without a result.");
    world.run_for(secs(10));
    assert_eq!((world.client(BOB).stage(), world.client(BOB).outcome()), (Stage::Lobby, None));
    assert!(world.replays.is_empty());
    world.lead(ADA, Lead::EndRound);
    assert_eq!(world.last_heard(ADA), "That is over already.");
}

#[test]
fn in_a_set_an_ended_round_is_played_again() {
    let mut world = in_a_set();
    let round = world.room.round().unwrap().id;
    world.lead(ADA, Lead::EndRound);
    world.run_until(secs(5), "it is played again", |world| world.client(BOB).can_act());
    assert_ne!(world.client(BOB).round().unwrap().id, round);
    assert_eq!((world.seat(ADA, "bob").unwrap().set_wins, world.promises.rounds()), (1, 1));
}

#[test]
fn an_ended_set_leaves_no_score_and_the_next_starts_afresh() {
    let mut world = in_a_set();
    world.lead(ADA, Lead::EndSet);
    assert_eq!(world.last_heard(BOB), "The leader ended the set without a result.");
    world.run_for(secs(10));
    assert_eq!((world.client(BOB).stage(), world.seat(ADA, "bob").unwrap().set_wins), (Stage::Lobby, 0));
    world.start();
    world.with(ADA, |client, _| client.concede());
    assert_eq!(world.result().winners().next().unwrap().set_wins, 1);
}
