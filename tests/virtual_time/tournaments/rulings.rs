//! Each of the referee's acts: what it asks first, what it does, and what everyone is told.

use linefeud_client_logic::private::{ClientExt, TournamentExt};
use linefeud_protocol::Role;
use linefeud_protocol::private::{Act, MatchId, MatchState, Progress, Ruling};

use super::scenes::*;

#[test]
fn only_the_referee_ends_the_referees_pause() {
    let mut world = under_way(4, "");
    world.wait_to_play(BOB);
    assert_eq!(world.rule(Act::Pause(SECOND)), "");
    world.assert_all_heard("ada, as referee, paused bob v cy.");
    world.run_for(secs(1));
    let tick = world.truth(BOB).unwrap().tick();
    world.with(BOB, |client, _| client.want_pause(false));
    world.run_for(secs(110));
    assert_eq!((world.own_match(BOB), world.truth(BOB).unwrap().tick()), (Some(MatchState::Paused), tick));
    world.rule(Act::Resume(SECOND));
    world.assert_all_heard("ada, as referee, let bob v cy go on.");
    world.beat(CY, BOB);
}

#[test]
fn a_pause_stops_the_time_to_get_ready() {
    let mut world = called(2, "");
    world.run_for(secs(10));
    world.rule(Act::Pause(FIRST));
    world.run_for(secs(100));
    world.rule(Act::Resume(FIRST));
    assert_eq!(world.own_match(BOB), Some(MatchState::Called { ready: [true, false], seconds_left: 80 }));
}

#[test]
fn a_pause_ends_with_its_match() {
    let mut world = under_way(2, "");
    world.wait_to_play(BOB);
    world.rule(Act::Pause(FIRST));
    world.with(BOB, |client, _| client.concede());
    world.run_for(secs(1));
    assert_eq!((world.scores(BOB), world.own_match(BOB)), ("ada 1–0 bob".into(), Some(MatchState::Playing)));
    world.rule(Act::PlayAgain(FIRST));
    world.beat(BOB, ADA);
}

#[test]
fn a_round_under_way_is_played_again() {
    let mut world = under_way(2, r#""first_to": 2"#);
    world.beat(BOB, ADA);
    world.wait_to_play(BOB);
    let round = world.client(BOB).round().unwrap().id;
    assert_eq!(world.rule(Act::PlayAgain(FIRST)), "");
    world.assert_all_heard("ada, as referee, called off the round of ada v bob, which is played again.");
    world.wait_to_play(BOB);
    assert_ne!(world.client(BOB).round().unwrap().id, round);
    assert_eq!((world.scores(BOB), world.promises.rounds()), ("ada 0–1 bob".into(), 1));
}

#[test]
fn the_last_round_of_a_finished_tournament_is_played_again() {
    let mut world = under_way(2, "");
    world.beat(BOB, ADA);
    world.run_for(secs(20));
    assert_eq!(world.rule(Act::PlayAgain(FIRST)), "ada 0–1 bob becomes ada 0–0 bob. Nothing else is undone.");
    world.assert_all_heard("ada, as referee, took back the last round, which is played again: ada 0–0 bob.");
    world.beat(ADA, BOB);
    world.assert_all_heard("ada wins the tournament.");
}

#[test]
fn a_score_is_set_and_the_match_goes_on_from_it() {
    let mut world = called(2, r#""first_to": 3"#);
    world.rule(Act::SetScore(FIRST, [3, 3]));
    assert_eq!(world.last_heard(ADA), "That match is first to 3, so it cannot stand at 3–3.");
    assert_eq!(world.rule(Act::SetScore(FIRST, [1, 2])), "");
    world.assert_all_heard("ada, as referee, set the score: ada 1–2 bob.");
    world.ready(&[BOB]);
    world.beat(BOB, ADA);
    assert!(world.client(BOB).outcome().unwrap().ends_set());
    assert_eq!(world.scores(BOB), "ada 1–3 bob");
}

/// Bob has beaten cy, and leads ada in a final whose second round is under way.
fn in_the_final() -> World {
    let mut world = under_way(3, r#""final_first_to": 3"#);
    world.beat(BOB, CY);
    world.beat(BOB, ADA);
    world.wait_to_play(BOB);
    world
}

#[test]
fn a_correction_says_first_what_it_would_undo() {
    let mut world = in_the_final();
    assert_eq!(
        world.rule(Act::SetScore(SECOND, [0, 1])),
        "bob 1–0 cy becomes bob 0–1 cy. This undoes the round that ada v bob are playing, and ada 0–1 bob. \
         Nothing else is undone."
    );
    world.assert_all_heard("ada, as referee, set the score: bob 0–1 cy.");
    world.beat(CY, ADA);
    assert_eq!((world.scores(BOB), world.on_screen(BOB)), ("bob 0–1 cy, ada 0–1 cy".into(), String::new()));
}

#[test]
fn a_yes_to_what_is_no_longer_true_is_asked_again() {
    let mut world = in_the_final();
    let first = world.send_ruling(ADA, Ruling { act: Act::SetScore(SECOND, [0, 1]), consent: 0 }).unwrap();
    world.beat(BOB, ADA);
    let second = world.send_ruling(ADA, first.ruling).unwrap();
    assert_eq!(
        second.text.as_str(),
        "bob 1–0 cy becomes bob 0–1 cy. This undoes ada 0–2 bob. Nothing else is undone."
    );
    assert_eq!(world.scores(CY), "bob 1–0 cy, ada 0–2 bob");
    assert_eq!(world.send_ruling(ADA, second.ruling), None);
    assert_eq!(world.scores(CY), "bob 0–1 cy, ada 0–0 cy");
}

#[test]
fn a_walk_over_ends_a_round_under_way() {
    let mut world = under_way(3, "");
    world.wait_to_play(BOB);
    assert_eq!(
        world.rule(Act::WalkOver(SECOND, 1)),
        "This undoes the round that bob v cy are playing. Nothing else is undone."
    );
    world.assert_all_heard("ada, as referee, gave a walk-over: bob 0–1 cy (walk-over).");
    world.beat(ADA, CY);
}

#[test]
fn a_player_is_removed_and_taken_back() {
    let mut world = called(3, r#""format": "round_robin""#);
    assert_eq!(world.rule(Act::Remove(2)), "cy loses every match that they have left, by walk-over.");
    world.assert_all_heard("ada, as referee, removed cy from the tournament.");
    assert_eq!(world.scores(CY), "bob 1–0 cy (walk-over), ada 1–0 cy (walk-over), ada 0–0 bob");
    assert_eq!(world.outlook(CY), "The referee has removed you from the tournament.");
    assert_eq!(world.rule(Act::Readmit(2)), "");
    world.assert_all_heard("ada, as referee, took cy back in.");
    assert_eq!(world.scores(CY), "bob 0–0 cy, ada 0–0 cy, ada 0–0 bob");
}

#[test]
fn a_latecomer_takes_an_unplayed_bye_even_in_a_full_room() {
    let mut world = under_way(3, r#""seats": 3"#);
    let dot = world.arrive("dot", Role::Player);
    world.peers[dot].answers_calls = true;
    assert_eq!((world.client(dot).competitor(), world.client(dot).me()), (None, None));
    assert_eq!(world.rule(Act::Enter(world.id(dot))), "");
    world.assert_all_heard("ada, as referee, put dot in a bye.");
    world.beat(dot, ADA);
    assert_eq!(world.scores(dot), "ada 0–1 dot, bob 0–0 cy");
    world.rule(Act::Enter(world.id(dot)));
    assert_eq!(world.last_heard(ADA), "They are in the tournament already.");
}

#[test]
fn a_bye_that_has_been_played_on_from_takes_no_latecomer() {
    let mut world = in_the_final();
    let dot = world.arrive("dot", Role::Player);
    world.rule(Act::Enter(world.id(dot)));
    assert_eq!((world.last_heard(ADA), world.seeds()), ("No bye is left unplayed.", "ada bob cy".into()));
}

#[test]
fn the_referee_ends_the_tournament() {
    let mut world = in_the_final();
    assert_eq!(world.rule(Act::End), "The tournament ends here, without a winner.");
    world.assert_all_heard("ada, as referee, ended the tournament.");
    world.assert_all_heard("The tournament was ended without a winner.");
    assert_eq!((world.tournament(BOB).progress, world.on_screen(BOB)), (Progress::Abandoned, String::new()));
    world.set_options(ADA, r#""first_to": 2"#);
    assert_eq!(world.client(BOB).roster().options.first_to, 2);
}

#[test]
fn acts_on_what_does_not_exist_change_nothing() {
    let mut world = called(4, "");
    let before = world.bracket();
    for id in [MatchId(3), MatchId(u16::MAX)] {
        for act in [Act::Pause(id), Act::PlayAgain(id), Act::SetScore(id, [1, 0]), Act::WalkOver(id, 9)] {
            world.rule(act);
            assert_eq!(world.last_heard(ADA), "The players of that match are not known yet.");
        }
    }
    [Act::Remove(200), Act::Readmit(0), Act::Resume(FIRST)].into_iter().for_each(|act| _ = world.rule(act));
    assert_eq!(world.bracket(), before);
}
