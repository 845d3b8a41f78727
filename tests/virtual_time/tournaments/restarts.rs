//! A result is stored before it is shown, so a server that is killed loses only the rounds in play.

use linefeud_client_logic::private::TournamentExt;
use linefeud_protocol::Order;
use linefeud_protocol::private::{Act, MatchState};

use super::scenes::*;

const NOT_STORED: &str =
    "The server cannot store this tournament, so a restart would lose results. It keeps trying.";

#[test]
fn nothing_of_a_result_is_shown_until_it_is_stored_and_other_matches_play_on() {
    let mut world = under_way(4, "");
    world.disk().delay = secs(2);
    world.beat(ADA, DOT);
    world.run_for(ms(1800));
    assert_eq!((world.scores(ADA), world.client(ADA).outcome()), ("ada 0–0 dot, bob 0–0 cy".into(), None));
    assert_eq!((world.seat(BOB, "ada").unwrap().wins, world.client(BOB).can_act()), (0, true));
    world.beat(CY, BOB);
    world.run_for(ms(100));
    assert_eq!(world.scores(ADA), "ada 1–0 dot, bob 0–0 cy");
    assert_eq!([ADA, CY].map(|peer| world.client(peer).outcome().is_some()), [true, false]);
    world.run_for(secs(2));
    assert_eq!(world.scores(ADA), "ada 1–0 dot, bob 0–1 cy, dot 0–0 bob, ada 0–0 cy");
}

#[test]
fn a_ruling_is_not_announced_until_it_is_stored() {
    let mut world = called(2, "");
    world.disk().delay = secs(2);
    world.rule(Act::WalkOver(FIRST, 1));
    assert_eq!(world.last_heard(BOB), "The tournament begins, with 2 players. ada referees.");
    world.restart_server();
    world.run_for(secs(3));
    assert_eq!(world.scores(BOB), "ada 0–0 bob");
}

#[test]
fn a_restart_loses_only_the_round_in_play() {
    let mut world = under_way(4, r#""first_to": 2"#);
    for (winner, loser) in [(ADA, DOT), (CY, BOB), (ADA, DOT)] {
        world.beat(winner, loser);
    }
    world.wait_to_play(CY);
    world.restart_server();
    world.run_for(secs(1));
    world.assert_all_heard("The tournament goes on from its last finished rounds.");
    assert_eq!(world.scores(DOT), "ada 2–0 dot, bob 0–1 cy");
    world.beat(CY, BOB);
    assert_eq!(world.scores(DOT), "ada 2–0 dot, bob 0–2 cy, dot 0–0 bob, ada 0–0 cy");
    assert!(world.client(ADA).is_referee());
}

#[test]
fn a_restart_keeps_a_pause_and_the_seated_bots() {
    let mut world = gathering(1, "");
    world.order(ADA, Order::AddBot { level: 2 });
    world.begin();
    world.rule(Act::Pause(FIRST));
    world.restart_server();
    world.run_for(secs(100));
    assert_eq!(world.own_match(ADA), Some(MatchState::Paused));
    world.rule(Act::Resume(FIRST));
    world.wait_to_play(ADA);
    assert_eq!(world.on_screen(ADA), "ada v bot2");
}

#[test]
fn nobody_loses_by_walk_over_while_the_room_is_deserted() {
    let mut world = called(2, "");
    [ADA, BOB].into_iter().for_each(|peer| world.kill(peer));
    world.run_for(secs(600));
    world.restart(BOB);
    world.run_for(secs(1));
    assert_eq!(world.scores(BOB), "ada 0–0 bob");
}

#[test]
fn a_finished_tournament_is_still_shown_after_a_restart() {
    let mut world = under_way(2, "");
    world.beat(BOB, ADA);
    world.restart_server();
    world.run_for(secs(2));
    assert_eq!((world.final_places(), world.client(ADA).is_in_tournament()), (vec![2, 1], false));
    assert_eq!(world.outlook(BOB), "You have won the tournament.");
}

#[test]
fn a_disk_that_fails_or_hangs_is_reported_once_and_holds_nothing_up() {
    for (is_failing, delay) in [(true, ms(10)), (false, secs(600))] {
        let mut world = under_way(2, r#""first_to": 2"#);
        (world.disk().is_failing, world.disk().delay) = (is_failing, delay);
        world.beat(BOB, ADA);
        world.beat(BOB, ADA);
        world.run_for(secs(5));
        assert_eq!((world.scores(ADA), world.times_heard(ADA, NOT_STORED)), ("ada 0–2 bob".into(), 1));
    }
}
