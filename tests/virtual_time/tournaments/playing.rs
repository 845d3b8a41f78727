//! Matches are played by themselves, side by side, until everyone has a place.

use linefeud_client_logic::private::{ClientExt, TournamentExt};
use linefeud_protocol::{Order, Share, Stage};

use super::scenes::*;

#[test]
fn a_knockout_has_a_match_for_third_place_and_a_longer_final() {
    let mut world = under_way(4, r#""final_first_to": 2"#);
    world.beat(ADA, DOT);
    assert_eq!(world.outlook(BOB), "Semi-final: you play cy, first to 1.");
    world.beat(CY, BOB);
    world.beat(DOT, BOB);
    world.beat(CY, ADA);
    assert!(world.tournament(ADA).is_running());
    world.beat(ADA, CY);
    world.beat(CY, ADA);
    assert_eq!(world.scores(DOT), "ada 1–0 dot, bob 0–1 cy, dot 1–0 bob, ada 1–2 cy");
    assert_eq!(world.final_places(), [2, 4, 1, 3]);
    world.assert_all_heard("cy wins the tournament.");
    assert_eq!(world.tournament(ADA).matches[3].replays, 3);
}

#[test]
fn a_final_that_is_lost_from_the_winners_side_is_played_twice() {
    let mut world = under_way(2, r#""format": "double_knockout""#);
    world.beat(ADA, BOB);
    world.beat(BOB, ADA);
    assert!(world.tournament(ADA).is_running());
    world.beat(BOB, ADA);
    assert_eq!(world.final_places(), [2, 1]);
}

#[test]
fn a_round_robin_breaks_a_tie_by_rounds() {
    let mut world = under_way(3, r#""format": "round_robin", "first_to": 2"#);
    for (winner, loser) in
        [(BOB, CY), (BOB, CY), (CY, ADA), (ADA, CY), (CY, ADA), (ADA, BOB), (BOB, ADA), (ADA, BOB)]
    {
        world.beat(winner, loser);
    }
    assert_eq!(world.final_places(), [2, 1, 3]);
    world.assert_all_heard("bob wins the tournament.");
}

#[test]
fn a_drawn_round_is_played_again_without_anyone_getting_ready() {
    let mut world = called(2, "");
    [ADA, BOB].into_iter().for_each(|peer| world.peers[peer].hands = Hands::dropper(0, 2));
    world.ready(&[BOB]);
    assert_eq!(world.result().winners().count(), 0);
    assert_eq!(world.scores(ADA), "ada 0–0 bob");
    [ADA, BOB].into_iter().for_each(|peer| world.peers[peer].hands = Hands::Idle);
    world.beat(BOB, ADA);
    assert_eq!(world.scores(ADA), "ada 0–1 bob");
}

#[test]
fn ten_draws_in_a_row_give_the_match_to_the_better_seed() {
    let mut world = under_way(2, r#""gravity": 19"#);
    world.run_until(secs(300), "it is over", |world| !world.tournament(BOB).is_running());
    world.run_for(ms(50));
    assert_eq!((world.scores(BOB), world.promises.rounds()), ("ada 1–0 bob (walk-over)".into(), 10));
    world.assert_all_heard("After 10 draws in a row with bob, ada wins as the better seed.");
}

#[test]
fn matches_run_side_by_side_and_attacks_stay_on_their_courts() {
    let mut world = under_way(4, "");
    world.peers[ADA].hands = Hands::bot(4, 5.0, 1);
    world.run_until(secs(30), "dot is attacked", |world| {
        world.truth(DOT).is_some_and(|game| game.state().stats.received > 0)
    });
    assert_eq!(
        [ADA, BOB, CY, DOT].map(|peer| world.on_screen(peer)),
        ["ada v dot", "bob v cy", "bob v cy", "ada v dot"]
    );
    assert_eq!([BOB, CY].map(|peer| world.truth(peer).unwrap().state().stats.received), [0, 0]);
}

#[test]
fn options_and_handicaps_stay_as_they_are_until_it_is_over() {
    let mut world = under_way(3, "");
    let (options, bob) = (world.client(ADA).options(), world.id(BOB));
    world.set_options(BOB, r#""multiplier_percent": 250"#);
    world.order(BOB, Order::SetShare(bob, Share(250)));
    assert_eq!(world.times_heard(BOB, "Only the room's leader can do that."), 2);
    world.set_options(ADA, r#""multiplier_percent": 250"#);
    world.order(ADA, Order::SetShare(world.id(ADA), Share(250)));
    world.order(ADA, Order::Start);
    assert_eq!(world.times_heard(ADA, "That has to wait until the tournament is over."), 3);
    assert_eq!(world.client(CY).options(), options);
}

#[test]
fn a_handicap_from_before_the_start_outlasts_a_new_seat_and_a_restart() {
    let mut world = gathering(2, r#""first_to": 3"#);
    world.order(ADA, Order::SetShare(world.id(BOB), Share(50)));
    world.begin();
    let shares = |world: &World| -> Vec<_> {
        world.client(BOB).round().unwrap().entrants.iter().map(|each| each.share.0).collect()
    };
    world.with(BOB, |client, _| client.leave());
    world.run_for(secs(1));
    world.kill(BOB);
    world.restart_with(BOB, None);
    world.wait_to_play(BOB);
    assert_eq!(shares(&world), [100, 50]);
    world.restart_server();
    world.run_for(secs(1));
    world.wait_to_play(BOB);
    assert_eq!(shares(&world), [100, 50]);
}

#[test]
fn between_matches_time_goes_only_to_the_result() {
    let mut world = under_way(3, "");
    world.ready(&[ADA]);
    world.beat(BOB, CY);
    world.ready(&[BOB]);
    let Stage::Result { left_ms } = world.client(BOB).stage() else { panic!("no result is on show") };
    let wait = world.run_until(secs(20), "the final", |world| world.on_screen(BOB) == "ada v bob");
    assert!(wait <= ms(u64::from(left_ms) + 1), "{wait:?}");
    assert_eq!(
        (world.client(CY).stage(), world.outlook(CY)),
        (Stage::Lobby, "You finish in place 3 of 3.".into())
    );
}

#[test]
fn a_pause_by_its_players_stops_one_match_and_has_a_limit() {
    let mut world = under_way(4, "");
    world.wait_to_play(BOB);
    [BOB, CY].into_iter().for_each(|peer| world.with(peer, |client, _| client.want_pause(true)));
    world.run_for(secs(1));
    assert_eq!((world.client(ADA).can_act(), world.client(BOB).can_act()), (true, false));
    let wait = world.run_until(secs(110), "they play on", |world| world.client(BOB).can_act());
    assert!(wait > secs(100), "{wait:?}");
}

#[test]
fn another_format_takes_the_last_tournament_down() {
    let mut world = under_way(2, "");
    world.beat(ADA, BOB);
    world.run_for(secs(6));
    world.set_options(ADA, r#""format": "free_for_all""#);
    assert_eq!(world.client(BOB).tournament(), None);
    world.start();
    assert_eq!(world.entrants(), "ada bob");
}
