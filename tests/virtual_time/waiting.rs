//! Every wait ends, and nobody can keep pushing its end back. The simulator mixes these cases.

use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::{Flow, Format, Options, Order, Role, Stage};

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

fn add(world: &mut World, name: &str) -> usize {
    let peer = world.add(name, Role::Player, Hands::Idle, ms(0));
    world.run_for(ms(50));
    peer
}

fn add_unready(world: &mut World, name: &str) -> usize {
    let peer = world.add(name, Role::Player, Hands::Idle, ms(0));
    world.with(peer, |client, _| client.set_ready(false));
    world.run_for(ms(50));
    peer
}

fn pause(world: &mut World, peer: usize, wants: bool) {
    world.with(peer, |client, _| client.want_pause(wants));
    world.run_for(ms(200));
}

fn paused_against_a_bot() -> World {
    let mut world =
        lobby([Hands::Script([(Tick(30), linefeud_core::Action::Left)].into())], Options::default());
    world.order(ADA, Order::AddBot { level: 3 });
    world.start();
    world.run_for(secs(2));
    pause(&mut world, ADA, true);
    world
}

fn notices(world: &World, peer: usize) -> Vec<&str> {
    world
        .client(peer)
        .chat()
        .filter(|(line, _)| line.from.is_none())
        .map(|(line, _)| line.text.as_str())
        .collect()
}

/// Does something at each interval until a round has begun, and returns how long that took.
fn until_a_round_begins(world: &mut World, every: Duration, mut act: impl FnMut(&mut World)) -> Duration {
    let start = world.now;
    while !world.is_running() {
        assert!(world.now < start + secs(300), "no round has begun");
        act(world);
        world.run_for(every);
    }
    world.now - start
}

#[test]
fn someone_alone_with_bots_pauses_for_as_long_as_they_like() {
    let mut world = paused_against_a_bot();
    world.add("hal", Role::Bot, Hands::Idle, ms(0));
    world.watch();
    world.run_for(secs(1200));
    assert!(world.pause_cause().is_some());
    assert_eq!(notices(&world, ADA), [""; 0]);
}

#[test]
fn a_pause_that_others_wait_for_ends_after_a_warning_and_the_room_goes_on_without_the_absent() {
    let mut world = paused_against_a_bot();
    world.run_for(secs(300));
    let bob = add(&mut world, "bob");
    add(&mut world, "cy");
    assert!((102..=103).contains(&world.run_until(secs(120), "it goes on", World::is_running).as_secs()));
    assert_eq!(
        notices(&world, ADA),
        [
            "Others are waiting, so this pause ends in 100 s.",
            "Others are waiting, so this pause ends in 15 s.",
            "Others are waiting, so the round goes on."
        ]
    );
    world.result();
    assert!(world.run_until(secs(10), "they play", |world| world.entrants() == "bot3 bob cy") < secs(6));
    assert_eq!((world.client(ADA).me(), world.client(bob).roster().leader), (None, Some(world.id(bob))));
}

#[test]
fn someone_who_waits_for_a_seat_or_is_out_of_the_round_also_ends_a_pause() {
    let mut full = lobby([Hands::Idle, Hands::Idle], Options { seats: 2, ..Options::default() });
    full.start();
    add(&mut full, "cy");
    let mut trio = playing([(Hands::Idle, 0), (Hands::Idle, 0), (Hands::dropper(0, 1), 0)]);
    trio.run_for(secs(2));
    for world in [&mut full, &mut trio] {
        [ADA, BOB].into_iter().for_each(|peer| pause(world, peer, true));
        assert!(world.run_until(secs(120), "it goes on", World::is_running) > secs(100));
    }
}

#[test]
fn pausing_again_and_again_uses_up_the_same_time() {
    let mut world = paused_against_a_bot();
    add(&mut world, "bob");
    let start = world.now;
    while !world.is_running() {
        assert!(world.now < start + secs(110));
        pause(&mut world, ADA, false);
        world.run_for(secs(2));
        pause(&mut world, ADA, true);
    }
    assert_eq!(world.last_heard(ADA), "Others are waiting, and the time for pauses is used up.");
}

#[test]
fn a_set_ends_with_the_round_that_a_player_forfeits_by_staying_away() {
    let mut world = lobby([Hands::Idle, Hands::Idle], Options { first_to: 5, ..Options::default() });
    world.start();
    world.run_for(secs(1));
    world.kill(BOB);
    let cy = add(&mut world, "cy");
    world.peers[ADA].is_keen = true;
    assert!(world.run_until(secs(60), "cy plays", |world| world.entrants() == "ada cy") < secs(37));
    assert_eq!((world.promises.rounds(), world.seat(cy, "ada").unwrap().wins), (1, 1));
}

#[test]
fn a_round_that_never_began_is_called_off_and_not_counted() {
    let mut world = lobby([Hands::Idle, Hands::Idle], Options { first_to: 5, ..Options::default() });
    world.ready(&[ADA, BOB]);
    world.kill(BOB);
    let waited = world.run_until(secs(40), "it is called off", |world| world.room.stage() == Stage::Lobby);
    world.run_for(secs(10));
    assert_eq!((waited.as_secs(), world.promises.rounds(), world.replays.len()), (30, 0, 0));
    assert_eq!(world.last_heard(ADA), "bob did not come back, so that round is off.");
    assert!(world.seat(ADA, "ada").is_some_and(|ada| ada.wins == 0 && ada.ready));
}

#[test]
fn a_no_show_goes_to_the_end_of_the_queue() {
    let options = Options { format: Format::WinnerStaysOn, ..Options::default() };
    let mut world = lobby([Hands::Idle, Hands::Idle, Hands::Idle], options);
    world.ready(&[ADA, BOB, CY]);
    world.kill(ADA);
    world.run_until(secs(40), "the others play", |world| world.entrants() == "bob cy");
    world.run_for(ms(50));
    assert_eq!(world.client(BOB).roster().seats[2].name.as_str(), "ada");
}

#[test]
fn a_set_goes_on_without_someone_whose_link_died_in_a_larger_round() {
    let hands = [Hands::Idle, Hands::dropper(900, 1), Hands::dropper(0, 1)];
    let mut world = lobby(hands, Options { first_to: 5, ..Options::default() });
    world.start();
    world.run_for(secs(2));
    world.kill(CY);
    world.result();
    world.run_until(secs(10), "the next round is dealt", |world| world.round().is_some());
    assert_eq!(world.entrants(), "ada bob");
}

#[test]
fn two_who_do_not_play_draw_for_ever_only_while_nobody_waits() {
    let mut world =
        lobby([Hands::Idle, Hands::Idle], Options { first_to: 2, gravity: 19, ..Options::default() });
    world.start();
    world.run_until(secs(120), "they have drawn thrice", |world| world.promises.rounds() == 3);
    world.run_until(secs(20), "another round runs", World::is_running);
    add(&mut world, "cy");
    add(&mut world, "dot");
    world.run_until(secs(20), "the others play", |world| world.entrants() == "cy dot");
    assert_eq!((world.promises.rounds(), world.client(ADA).me(), world.client(BOB).me()), (4, None, None));
}

#[test]
fn a_set_among_seated_bots_gives_way_to_a_person() {
    for format in [Format::FreeForAll, Format::WinnerStaysOn] {
        let mut world =
            lobby([Hands::Idle], Options { format, first_to: 20, gravity: 19, ..Options::default() });
        (0..2).for_each(|_| world.order(ADA, Order::AddBot { level: 1 }));
        world.with(ADA, |client, _| client.want_seat(false));
        world.run_until(secs(10), "the bots play", World::is_running);
        add(&mut world, "bob");
        world.run_until(secs(3600), "bob plays", |world| world.entrants().contains("bob"));
        assert_eq!(world.promises.rounds(), 1);
    }
}

#[test]
fn a_winner_who_had_no_chance_to_act_keeps_their_seat() {
    let mut world = lobby([Hands::Idle, Hands::Idle], Options { first_to: 5, ..Options::default() });
    world.start();
    world.run_for(secs(5));
    world.kill(BOB);
    world.run_for(secs(2));
    pause(&mut world, ADA, true);
    add(&mut world, "cy");
    assert_eq!(places(&world.result()), "ada 1*, bob 2");
    world.run_for(secs(6));
    assert!(world.client(ADA).me().is_some());
}

#[test]
fn a_long_talk_after_a_change_of_options_neither_starts_the_minute_again_nor_uses_it_up() {
    let mut world = lobby([Hands::Idle, Hands::Idle, Hands::Idle], Options::default());
    world.ready(&[BOB, CY]);
    world.run_for(secs(30));
    world.order(ADA, Order::SetOptions(Options { hold: false, ..Options::default() }));
    world.run_for(secs(90));
    world.ready(&[BOB, CY]);
    assert_eq!(world.run_until(secs(60), "a round is dealt", |world| world.round().is_some()).as_secs(), 14);
}

#[test]
fn a_stream_of_newcomers_who_never_get_ready_holds_a_round_back_for_a_minute() {
    let mut world = lobby([Hands::Idle, Hands::Idle, Hands::Idle], Options::default());
    world.ready(&[ADA, BOB]);
    let mut last = CY;
    let waited = until_a_round_begins(&mut world, secs(4), |world| {
        let next = add_unready(world, "eve");
        world.with(std::mem::replace(&mut last, next), |client, _| client.leave());
    });
    assert_eq!((waited.as_secs() / 5, world.entrants().as_str()), (12, "ada bob"));
}

#[test]
fn a_leader_who_keeps_changing_the_options_holds_a_round_back_for_a_minute() {
    let mut world = lobby([Hands::Idle, Hands::Idle, Hands::Idle], Options::default());
    world.ready(&[BOB, CY]);
    let waited = until_a_round_begins(&mut world, secs(2), |world| {
        world.order(
            ADA,
            Order::SetOptions(Options { hold: !world.room.options().hold, ..Options::default() }),
        );
        world.run_for(secs(2));
        world.ready(&[BOB, CY]);
    });
    assert!((secs(60)..secs(70)).contains(&waited), "{waited:?}");
    assert_eq!(world.entrants(), "bob cy");
}

#[test]
fn coming_and_going_starts_a_countdown_again_only_so_often() {
    let mut world = counting_down([(Hands::Idle, 0), (Hands::Idle, 0)]);
    let mut last = None;
    let waited = until_a_round_begins(&mut world, secs(1), |world| match last.take() {
        Some(peer) => world.with(peer, |client, _| client.leave()),
        None => last = Some(add(world, "eve")),
    });
    assert!((secs(9)..secs(14)).contains(&waited), "{waited:?}");
    assert!(matches!(world.round(), Some((_, Flow::Running))));
}

#[test]
fn a_leader_cannot_keep_the_head_of_the_queue_by_ending_each_set() {
    let options = Options { format: Format::WinnerStaysOn, first_to: 5, ..Options::default() };
    let mut world = lobby([Hands::dropper(0, 1), Hands::Idle, Hands::Idle], options);
    world.start();
    world.result();
    world.order(ADA, Order::SetOptions(Options { hold: false, ..options }));
    assert_eq!(world.client(ADA).roster().seats[0].name.as_str(), "cy");
}
