//! A delay for spectators holds back boards, results and replays, and nothing else.

use linefeud_protocol::{Format, Options, Order, Role, Stage};

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

fn delayed(seconds: u8) -> Options {
    Options { spectator_delay: seconds, ..Options::default() }
}

fn replays_round(world: &mut World, peer: usize) -> Option<u32> {
    world.with(peer, |client, _| client.want_replay());
    world.run_for(ms(300));
    world.with(peer, |client, _| client.poll_replay()).unwrap().ok().map(|replay| replay.header.outcome.round)
}

#[test]
fn someone_who_joins_during_a_round_sees_their_own_seat_at_once() {
    let mut world = lobby([Hands::bot(1, 1.0, 1), Hands::bot(1, 1.0, 2)], delayed(60));
    world.start();
    let cy = world.add("cy", Role::Player, Hands::Idle, ms(20));
    for is_ready in [false, true] {
        world.with(cy, |client, _| client.set_ready(is_ready));
        world.run_for(ms(200));
        assert_eq!(world.seat(cy, "cy").map(|seat| seat.ready), Some(is_ready));
    }
    world.with(ADA, |client, _| client.say("hello"));
    world.run_for(ms(200));
    assert_eq!((world.last_heard(cy), world.client(cy).stage()), ("hello", Stage::Lobby));
}

#[test]
fn wins_handicaps_the_queue_and_the_replay_are_as_late_as_the_result() {
    let options = Options { format: Format::WinnerStaysOn, automatic_handicaps: true, ..delayed(20) };
    let mut world = lobby([Hands::dropper(0, 1), Hands::Idle], options);
    let eve = world.watch();
    let scores = |world: &World| -> Vec<_> {
        let seats = world.client(eve).roster().seats.iter();
        seats.map(|seat| format!("{} {} {}", seat.name, seat.wins, seat.share.0)).collect()
    };
    world.run_for(secs(21));
    world.ready(&[ADA, BOB]);
    world.run_until(secs(10), "bob has won", |world| world.promises.rounds() == 1);
    world.run_for(secs(1));
    assert_eq!(
        (scores(&world), replays_round(&mut world, eve)),
        (vec!["ada 0 100".into(), "bob 0 100".into()], None)
    );

    world.peers[BOB].hands = Hands::dropper(0, 1);
    world.peers[ADA].hands = Hands::Idle;
    world.ready(&[ADA, BOB]);
    world.run_until(secs(15), "ada has won", |world| world.promises.rounds() == 2);
    world.run_until(secs(20), "eve sees a result", |world| world.client(eve).outcome().is_some());
    assert_eq!(places(world.client(eve).outcome().unwrap()), "bob 1*, ada 2");
    assert_eq!((replays_round(&mut world, eve), replays_round(&mut world, ADA)), (Some(1), Some(2)));
    assert_eq!(scores(&world), ["bob 1 80", "ada 0 125"]);
}

#[test]
fn a_change_of_options_reaches_spectators_at_once() {
    let mut world = lobby([Hands::Idle], delayed(60));
    let eve = world.watch();
    world.run_for(secs(1));
    world.order(ADA, Order::SetOptions(Options { first_to: 3, ..delayed(60) }));
    world.run_for(ms(100));
    assert_eq!(world.client(eve).roster().options.first_to, 3);
}

#[test]
fn someone_who_sits_a_set_out_stays_behind_between_its_rounds() {
    let mut world = lobby([Hands::dropper(120, 1), Hands::Idle], Options { first_to: 3, ..delayed(30) });
    world.start();
    let cy = world.add("cy", Role::Player, Hands::Idle, ms(20));
    world.run_until(secs(10), "a round has ended", |world| world.promises.rounds() == 1);
    world.run_for(secs(1));
    assert_eq!((world.client(cy).outcome(), world.client(cy).stage()), (None, Stage::Lobby));
}

#[test]
fn someone_who_sits_out_sees_both_boards_of_their_own_last_round() {
    let options = Options { format: Format::WinnerStaysOn, ..delayed(20) };
    let mut world = lobby([Hands::dropper(300, 1), Hands::Idle, Hands::Idle], options);
    world.start();
    world.run_until(secs(15), "ada has lost", |world| world.promises.rounds() == 1);
    world.ready(&[BOB, CY]);
    world.run_until(secs(15), "the others play", |world| world.entrants() == "bob cy");
    world.run_for(secs(1));
    world.run_until(secs(20), "ada sees her round", |world| world.client(ADA).round().is_some());
    assert!([ADA, BOB].iter().all(|&peer| world.client(ADA).board(world.id(peer)).is_some()));
}
