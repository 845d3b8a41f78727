//! Players who do not get ready, drop away, or come back.

use linefeud_client_logic::private::TournamentExt;
use linefeud_protocol::private::MatchState;
use linefeud_protocol::{Order, Role};

use super::scenes::*;

const WARNING: &str = "Get ready within 30 s, or you lose this match by walk-over.";

#[test]
fn someone_who_does_not_get_ready_is_warned_and_then_loses() {
    let mut world = called(2, "");
    assert_eq!(world.own_match(BOB), Some(MatchState::Called { ready: [true, false], seconds_left: 90 }));
    world.run_for(secs(60));
    assert_eq!((world.times_heard(BOB, WARNING), world.times_heard(ADA, WARNING)), (1, 0));
    world.run_for(secs(29));
    assert_eq!(world.own_match(ADA), Some(MatchState::Called { ready: [true, false], seconds_left: 1 }));
    world.run_for(secs(1));
    world.assert_all_heard("bob was not ready in time, so ada wins by walk-over.");
    assert_eq!(world.scores(BOB), "ada 1–0 bob (walk-over)");
}

#[test]
fn someone_who_gets_ready_after_the_warning_plays() {
    let mut world = called(2, "");
    world.run_for(secs(89));
    world.ready(&[BOB]);
    world.beat(BOB, ADA);
    assert_eq!(world.scores(BOB), "ada 0–1 bob");
}

#[test]
fn if_neither_is_ready_the_one_who_is_there_wins_or_else_the_better_seed() {
    for (absent, score) in [(&[][..], "bob 1–0 cy"), (&[BOB], "bob 0–1 cy"), (&[BOB, CY], "bob 1–0 cy")]
    {
        let mut world = called(3, r#""ready_seconds": 15"#);
        absent.iter().for_each(|&peer| world.kill(peer));
        world.run_for(secs(16));
        assert!(world.scores(ADA).starts_with(&format!("{score} (walk-over)")), "{}", world.scores(ADA));
    }
}

#[test]
fn a_hiccup_as_the_time_runs_out_does_not_cost_a_ready_player_the_match() {
    let mut world = called(2, r#""ready_seconds": 15"#);
    world.run_for(secs(12));
    world.stall(ADA, secs(4));
    world.run_for(secs(6));
    assert_eq!(world.scores(BOB), "ada 1–0 bob (walk-over)");
}

#[test]
fn a_ready_player_whose_link_is_down_as_the_time_runs_out_gets_one_allowance() {
    for (comes_back, score) in [(true, "ada 0–0 bob"), (false, "ada 0–1 bob (walk-over)")] {
        let mut world = called(2, r#""ready_seconds": 15"#);
        world.run_for(secs(12));
        world.stall(ADA, secs(if comes_back { 20 } else { 60 }));
        world.run_for(secs(2));
        world.ready(&[BOB]);
        world.run_for(secs(33));
        assert_eq!((world.scores(BOB), world.client(BOB).can_act()), (score.into(), comes_back));
    }
}

#[test]
fn a_dropped_link_pauses_its_own_match_and_the_round_goes_on() {
    let mut world = under_way(4, "");
    world.wait_to_play(BOB);
    let round = world.client(BOB).round().cloned();
    world.kill(BOB);
    world.run_for(secs(20));
    assert_eq!((world.client(ADA).can_act(), world.client(CY).can_act()), (true, false));
    world.restart(BOB);
    world.wait_to_play(BOB);
    assert_eq!(world.client(BOB).round().cloned(), round);
}

#[test]
fn someone_who_stays_away_forfeits_the_round_and_then_the_match() {
    let mut world = under_way(2, r#""first_to": 3, "ready_seconds": 15"#);
    world.beat(BOB, ADA);
    world.wait_to_play(BOB);
    world.kill(BOB);
    world.run_for(secs(29));
    assert_eq!(world.scores(ADA), "ada 0–1 bob");
    world.run_for(secs(2));
    assert_eq!(world.scores(ADA), "ada 1–1 bob");
    world.run_for(secs(20));
    assert_eq!(world.scores(ADA), "ada 3–1 bob (walk-over)");
}

#[test]
fn nobody_stalls_a_match_by_dropping_out_of_each_countdown() {
    let mut world = under_way(2, "");
    while world.tournament(ADA).is_running() {
        assert!(world.now < secs(180), "the match is still open");
        world.run_until(secs(5), "a countdown", |world| world.client(BOB).round().is_some());
        world.kill(BOB);
        world.run_until(secs(40), "it is called off", |world| world.client(ADA).round().is_none());
        world.restart(BOB);
        world.run_for(ms(50));
    }
    assert_eq!(world.scores(ADA), "ada 1–0 bob (walk-over)");
}

#[test]
fn a_seat_is_kept_in_a_full_room_for_someone_who_comes_back_without_its_token() {
    for time_away in [secs(3), secs(130)] {
        let mut world = called(3, r#""seats": 3, "ready_seconds": 300"#);
        world.kill(BOB);
        let eve = world.arrive("eve", Role::Player);
        world.run_for(time_away);
        world.restart_with(BOB, None);
        world.run_for(secs(1));
        assert_eq!((world.client(BOB).competitor(), world.client(eve).me()), (Some(1), None));
        world.ready(&[BOB, CY]);
        world.beat(BOB, CY);
        assert_eq!(world.scores(BOB), "bob 1–0 cy, ada 0–0 bob");
    }
}

#[test]
fn a_stranger_with_a_competitors_name_does_not_get_their_match() {
    let mut world = called(2, "");
    world.with(BOB, |client, _| client.leave());
    world.run_for(secs(1));
    let stranger = world.arrive("bob", Role::Player);
    world.ready(&[stranger]);
    assert_eq!((world.client(stranger).competitor(), world.on_screen(ADA)), (None, String::new()));
}

#[test]
fn seated_bots_play_on_when_the_only_person_comes_back() {
    let mut world = gathering(1, "");
    [1, 2].into_iter().for_each(|level| world.order(ADA, Order::AddBot { level }));
    world.with(ADA, |client, _| client.want_seat(false));
    world.run_for(secs(10));
    world.stall(ADA, secs(200));
    world.run_for(secs(205));
    assert_eq!((world.scores(ADA), world.on_screen(ADA)), ("bot1 0–0 bot2".into(), "bot1 v bot2".into()));
    assert_eq!(world.client(ADA).roster().seats.len(), 2);
}
