//! Sets, teams, the queue, and big rooms.

use linefeud_protocol::*;
use linefeud_server::RoomOptions;

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

const DOT: usize = 3;

/// Makes these players top out, in this order, and returns the result.
fn lose(world: &mut World, losers: &[usize]) -> Outcome {
    world.run_until(secs(20), "the round runs", World::is_running);
    (0..).zip(losers).for_each(|(order, &peer)| world.peers[peer].hands = Hands::dropper(order * 60, 1));
    let outcome = world.result();
    world.peers.iter_mut().for_each(|peer| peer.hands = Hands::Idle);
    outcome
}

fn with<const N: usize>(options: Options) -> World {
    lobby([(); N].map(|()| Hands::Idle), options)
}

#[test]
fn the_rounds_of_a_set_follow_without_readying_until_someone_has_enough() {
    let mut world = with::<2>(Options { first_to: 2, ..Options::default() });
    world.start();
    let latecomer = world.add("cy", Role::Player, Hands::Idle, ms(0));
    let ends = [BOB, ADA, BOB]
        .map(|loser| lose(&mut world, &[loser]))
        .map(|outcome| (outcome.standings.len(), outcome.ends_set()));
    assert_eq!(ends, [(2, false), (2, false), (2, true)]);
    assert!(
        matches!(world.room.stage(), Stage::Result { left_ms: 9900.. }),
        "the set has a screen of its own"
    );
    world.run_for(secs(30));
    assert_eq!(world.room.stage(), Stage::Lobby);

    world.start();
    assert_eq!(
        (world.entrants().as_str(), world.seat(latecomer, "ada").unwrap().set_wins),
        ("ada bob cy", 0)
    );
}

#[test]
fn a_set_ends_when_only_one_of_its_players_is_left() {
    let mut world = with::<2>(Options { first_to: 3, ..Options::default() });
    world.start();
    lose(&mut world, &[BOB]);
    world.with(BOB, |client, _| client.leave());
    world.run_for(secs(6));
    assert_eq!(
        (world.room.stage(), world.last_heard(ADA)),
        (Stage::Lobby, "The set is over: too few of its players are left.")
    );
}

#[test]
fn a_team_wins_with_its_last_survivor() {
    let mut world = with::<4>(Options { format: Format::Teams, ..Options::default() });
    world.start();
    assert_eq!(places(&lose(&mut world, &[ADA, BOB, DOT])), "ada 1*, cy 1*, bob 2, dot 2");
    assert_eq!(world.seat(BOB, "ada").unwrap().wins, 1);
}

#[test]
fn no_garbage_goes_to_an_ally_even_when_aimed_at() {
    let steady = |seed| Hands::bot(2, 4.0, seed);
    let mut world = lobby(
        [Hands::bot(3, 3.0, 1), steady(2), Hands::Idle, steady(3)],
        Options { format: Format::Teams, ..Options::default() },
    );
    [BOB, DOT].into_iter().for_each(|peer| world.order(ADA, Order::SetShare(world.id(peer), Share(15))));
    world.start();
    let cy = world.id(CY);
    world.with(ADA, |client, _| client.aim(Aim::Player(cy)));
    world.run_until(secs(60), "ada has attacked", |world| {
        world.truth(ADA).unwrap().state().stats.attack >= 20
    });
    let [ada, bob, _, dot] = [ADA, BOB, CY, DOT].map(|peer| world.truth(peer).unwrap().state().stats);
    assert_eq!(bob.received + dot.received, ada.attack - ada.cancelled);
}

#[test]
fn one_team_alone_cannot_start_until_someone_changes_sides() {
    let mut world = with::<2>(Options { format: Format::Teams, ..Options::default() });
    world.order(ADA, Order::SetTeam(world.id(BOB), Team::Red));
    world.ready(&[ADA, BOB]);
    assert_eq!(world.entrants(), "");
    world.order(BOB, Order::SetTeam(world.id(BOB), Team::Gold));
    assert_eq!(world.entrants(), "ada bob");
}

#[test]
fn the_winner_stays_on_and_the_loser_goes_to_the_end_of_the_queue() {
    let mut world = with::<4>(Options { format: Format::WinnerStaysOn, ..Options::default() });
    for (pair, loser, queue) in [
        ([ADA, BOB], ADA, "bob cy dot ada"),
        ([BOB, CY], CY, "bob dot ada cy"),
        ([BOB, DOT], BOB, "dot ada cy bob"),
    ] {
        world.ready(&pair);
        assert_eq!(lose(&mut world, &[loser]).standings.len(), 2);
        let seats: Vec<_> = world.client(ADA).roster().seats.iter().map(|seat| seat.name.as_str()).collect();
        assert_eq!(seats.join(" "), queue);
    }
}

#[test]
fn messiness_moves_the_hole_within_an_attack_and_the_multiplier_scales_it() {
    for (messiness_percent, attacks) in [(0, 1), (100, 8)] {
        let mut world = lobby(
            [Hands::Metronome { every: 5 }, Hands::Idle],
            Options { messiness_percent, multiplier_percent: 200, ..Options::default() },
        );
        world.start();
        world.run_until(secs(20), "a quad", |world| {
            world.truth(ADA).unwrap().state().last_clear.is_some_and(|clear| clear.attack == 4)
        });
        let queue = &world.truth(BOB).unwrap().state().garbage.0;
        let quad: Vec<_> = queue.iter().filter(|garbage| garbage.due == queue.last().unwrap().due).collect();
        assert_eq!((quad.len(), quad.iter().map(|garbage| garbage.lines).sum()), (attacks, 8_u32));
        assert!(quad.windows(2).all(|pair| pair[0].hole != pair[1].hole));
    }
}

#[test]
fn a_round_of_99_ends_with_one_result() {
    let mut world = World::new(1, RoomOptions { seats: 99, min_players: 99, ..RoomOptions::default() });
    for _ in 0..99 {
        world.add("p", Role::Bot, Hands::Idle, ms(0));
    }
    world.run_until(secs(5), "the round runs", World::is_running);
    (1..99).for_each(|peer| world.peers[peer].hands = Hands::dropper(peer as u32 / 2, 1));
    let outcome = world.result();
    assert_eq!((outcome.standings.len(), outcome.standings[0].name.as_str()), (99, "p"));
    assert_eq!(outcome.standings[98].place, 99);
}
