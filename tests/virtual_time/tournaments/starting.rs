//! When a tournament starts, who is entered, and how they are seeded.

use std::collections::BTreeSet;

use linefeud_client_logic::private::{ClientExt, TournamentExt};
use linefeud_protocol::private::{Act, Lead};
use linefeud_protocol::{Order, Role};

use super::scenes::*;

#[test]
fn it_starts_after_a_countdown_once_all_are_ready() {
    let mut world = gathering(3, "");
    world.ready(&[ADA, BOB]);
    world.run_for(secs(70));
    assert_eq!((world.client(CY).schedule().starts_in, world.client(CY).me().is_some()), (None, true));
    world.ready(&[CY]);
    assert_eq!(world.client(ADA).schedule().starts_in, Some(3));
    world.run_for(secs(2));
    assert_eq!((world.client(ADA).schedule().starts_in, world.bracket()), (Some(1), None));
    world.run_for(secs(1));
    world.assert_all_heard("The tournament begins, with 3 players. ada referees.");
    assert_eq!((world.on_screen(ADA), world.on_screen(BOB)), (String::new(), "bob v cy".into()));
}

#[test]
fn the_countdown_stops_when_someone_is_no_longer_ready() {
    let mut world = gathering(2, "");
    world.ready(&[ADA, BOB]);
    world.run_for(secs(2));
    world.with(BOB, |client, _| client.set_ready(false));
    world.run_for(secs(10));
    assert_eq!((world.client(ADA).schedule().starts_in, world.bracket()), (None, None));
}

#[test]
fn the_leaders_word_enters_everyone_seated_and_nobody_elses_does() {
    let mut world = gathering(3, "");
    world.arrive("eve", Role::Spectator);
    world.order(BOB, Order::Start);
    assert_eq!((world.bracket(), world.last_heard(BOB)), (None, "Only the room's leader can do that."));
    world.order(ADA, Order::Start);
    assert_eq!(world.seeds(), "ada bob cy");
}

#[test]
fn one_player_is_too_few() {
    let world = called(1, "");
    assert_eq!((world.bracket(), world.last_heard(ADA)), (None, "A tournament needs two players."));
}

#[test]
fn a_word_that_a_change_of_format_overtakes_starts_no_later_tournament() {
    let mut world = gathering(2, "");
    world.with(ADA, |client, _| {
        let mut options = client.options();
        options.tournament.format = None;
        client.order(Order::Start);
        client.change_options(&options);
    });
    world.run_for(secs(1));
    world.set_options(ADA, r#""format": "knockout""#);
    assert_eq!(world.bracket(), None);
}

#[test]
fn bots_of_both_kinds_play_it_out() {
    let mut world = gathering(1, r#""gravity": 19"#);
    world.order(ADA, Order::AddBot { level: 1 });
    let engine = world.arrive("engine", Role::Bot);
    world.peers[engine].hands = Hands::dropper(60, 1);
    world.begin();
    assert_eq!(world.seeds(), "ada bot1 engine");
    world.run_until(secs(120), "it is over", |world| !world.client(ADA).is_in_tournament());
    assert_eq!(world.scores(engine), "bot1 1–0 engine, ada 0–1 bot1");
}

#[test]
fn seeds_by_rating_give_the_strongest_the_byes() {
    let mut world = gathering(1, r#""seeding": "rating""#);
    [1, 5, 2, 4].into_iter().for_each(|level| world.order(ADA, Order::AddBot { level }));
    world.begin();
    assert_eq!(world.seeds(), "bot5 bot4 ada bot2 bot1");
    assert_eq!(world.scores(ADA), "bot2 0–0 bot1, bot4 0–0 ada");
}

#[test]
fn seeds_follow_the_leaders_order() {
    let mut world = gathering(3, "");
    let cy = world.id(CY);
    world.with(ADA, |client, _| client.lead(Lead::MoveSeat(cy, 0)));
    world.begin();
    assert_eq!((world.seeds(), world.scores(CY)), ("cy ada bob".into(), "ada 0–0 bob".into()));
    assert_eq!(world.outlook(CY), "Final: you wait for the winner of ada v bob.");
}

#[test]
fn seeds_by_chance_come_in_every_order() {
    let mut world = gathering(3, r#""seeding": "chance""#);
    let mut orders = BTreeSet::new();
    for _ in 0..40 {
        world.order(ADA, Order::Start);
        orders.insert(world.seeds());
        world.rule(Act::End);
    }
    assert_eq!(orders.len(), 6, "{orders:?}");
}

#[test]
fn the_next_does_not_start_until_all_are_ready_again() {
    let mut world = under_way(2, "");
    world.beat(BOB, ADA);
    world.ready(&[ADA, BOB]);
    world.run_for(secs(60));
    assert_eq!(world.scores(ADA), "ada 0–1 bob");
    world.ready(&[ADA, BOB]);
    world.run_for(secs(4));
    assert_eq!((world.scores(ADA), world.on_screen(ADA)), ("ada 0–0 bob".into(), "ada v bob".into()));
}
