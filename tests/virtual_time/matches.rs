//! Rounds on a sound network.

use linefeud_core::{Action, Cell, Tick};
use linefeud_protocol::{BoardView, Role, Stage};
use linefeud_server::RoomOptions;

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

#[test]
fn players_and_a_spectator_see_the_same_moves_and_the_same_winner() {
    let mut world = idle::<2>(100);
    let eve = world.watch();
    let ada = world.client(ADA).me().unwrap();
    for action in [Action::LeftWall, Action::TurnClockwise, Action::Hold, Action::Right, Action::HardDrop] {
        world.with(ADA, |client, now| client.act(&[action], now));
        world.run_for(ms(200));
        let truth = BoardView::of(ada, world.truth(ADA).unwrap());
        for viewer in [BOB, eve] {
            assert_eq!(*world.client(viewer).board(ada).unwrap(), truth, "{action:?}");
        }
    }
    assert_eq!(world.truth(ADA).unwrap().piece_number(), 1);
    world.peers[ADA].hands = Hands::dropper(0, 1);
    assert_eq!(places(&world.result()), "bob 1*, ada 2");
}

#[test]
fn a_key_shows_before_any_packet_has_moved() {
    let mut world = idle::<2>(400);
    let x = world.client(ADA).game().unwrap().piece().unwrap().x;
    world.with(ADA, |client, now| client.act(&[Action::Left], now));
    assert_eq!(world.client(ADA).game().unwrap().piece().unwrap().x, x - 1);
    assert_eq!(world.truth(ADA).unwrap().piece().unwrap().x, x);
}

#[test]
fn the_countdown_shows_one_queue_to_all_and_takes_no_keys() {
    let mut world = counting_down([(Hands::Idle, 0), (Hands::Idle, 0)]);
    world.run_for(ms(2990));
    let queue = |world: &World, peer| world.client(peer).game().unwrap().previews().to_vec();
    assert_eq!((queue(&world, ADA).len(), queue(&world, ADA)), (5, queue(&world, BOB)));
    assert!(!world.with(ADA, |client, now| client.act(&[Action::HardDrop], now)));
    world.run_for(ms(20));
    assert!(world.with(ADA, |client, now| client.act(&[Action::HardDrop], now)));
}

#[test]
fn a_bots_garbage_rises_on_a_persons_board() {
    let mut world = playing([(Hands::Idle, 50), (Hands::bot(3, 3.0, 1), 0)]);
    world.run_until(secs(60), "garbage rises", |world| {
        world
            .client(ADA)
            .game()
            .unwrap()
            .state()
            .board
            .rows()
            .first()
            .is_some_and(|row| row.contains(&Cell::Garbage))
    });
    assert_eq!(places(&world.result()), "bob 1*, ada 2");
}

#[test]
fn the_bot_beats_a_player_who_only_drops() {
    for (seed, every) in [(1, 10), (2, 60), (3, 240)] {
        let mut world = playing([(Hands::dropper(every, every), 0), (Hands::bot(3, 1.5, seed), 0)]);
        assert_eq!(places(&world.result()), "bob 1*, ada 2");
    }
}

#[test]
fn knock_outs_on_one_tick_tie() {
    let mut world = playing([(Hands::dropper(60, 10), 0), (Hands::dropper(60, 10), 400)]);
    assert_eq!(places(&world.result()), "ada 1, bob 1");
    assert_eq!(world.seat(ADA, "ada").unwrap().wins, 0);

    let mut world = playing([(Hands::dropper(60, 10), 0), (Hands::dropper(60, 10), 400), (Hands::Idle, 100)]);
    assert_eq!(places(&world.result()), "cy 1*, ada 2, bob 2");
}

#[test]
fn of_two_who_top_out_within_a_round_trip_the_later_tick_wins_on_every_screen() {
    // The server hears of the first death last in one case, and first in the other.
    for (ada_from, bob_from, expected) in [(61, 60, "ada 1*, bob 2"), (60, 61, "bob 1*, ada 2")] {
        let mut world = playing([(Hands::dropper(ada_from, 10), 0), (Hands::dropper(bob_from, 10), 400)]);
        world.watch();
        assert_eq!(places(&world.result()), expected);
    }
}

#[test]
fn a_predicted_death_is_not_shown_until_the_server_confirms_it() {
    let mut world = playing([(Hands::dropper(0, 5), 400), (Hands::Idle, 0)]);
    world.run_until(secs(5), "ada predicts her end", |world| world.client(ADA).game().unwrap().is_over());
    let ada = world.client(ADA);
    assert_eq!((ada.board(ada.me().unwrap()).unwrap().end, ada.outcome()), (None, None));
}

#[test]
fn crossing_attacks_cancel() {
    let mut world = playing([(Hands::Metronome { every: 20 }, 200), (Hands::Metronome { every: 20 }, 300)]);
    world.run_for(secs(60));
    let (ada, bob) = (world.truth(ADA).unwrap().state().stats, world.truth(BOB).unwrap().state().stats);
    assert!(ada.attack > 40, "{ada:?}");
    assert_eq!((ada.risen, bob.risen, bob.cancelled), (0, 0, bob.attack));
}

#[test]
fn attacks_go_to_living_opponents_at_random() {
    let steady = |seed| (Hands::bot(2, 4.0, seed), 0);
    let mut world = playing([(Hands::bot(3, 3.0, 1), 0), steady(2), steady(3), (Hands::dropper(0, 1), 0)]);
    let received = |world: &World, peer| world.truth(peer).unwrap().state().stats.received;
    world.run_until(secs(60), "both are attacked", |world| {
        received(world, BOB) > 10 && received(world, CY) > 10
    });
    assert_eq!(received(&world, 3), 0);
}

#[test]
fn a_rematch_waits_for_the_result_and_for_everyone_and_wins_add_up() {
    let mut world = playing([(Hands::dropper(0, 1), 0), (Hands::Idle, 0)]);
    world.result();
    world.with(ADA, |client, _| client.set_ready(true));
    world.run_for(secs(20));
    assert_eq!(world.room.stage(), Stage::Lobby);

    world.peers[ADA].hands = Hands::dropper(0, 1);
    world.with(BOB, |client, _| client.set_ready(true));
    world.run_for(secs(1));
    assert_eq!((world.result().round, world.seat(ADA, "bob").unwrap().wins), (2, 2));

    [ADA, BOB].into_iter().for_each(|peer| world.with(peer, |client, _| client.set_ready(true)));
    let wait = world.run_until(secs(10), "the next countdown", |world| world.round().is_some());
    assert_eq!(wait.as_millis(), 5000);
}

#[test]
fn whoever_arrives_mid_round_watches_and_plays_the_next() {
    let mut world = idle::<2>(0);
    let cy = world.add("cy", Role::Player, Hands::Idle, ms(50));
    world.run_for(secs(1));
    assert!(
        world.client(cy).game().is_none()
            && world.client(cy).board(world.client(ADA).me().unwrap()).is_some()
    );

    world.peers[ADA].hands = Hands::dropper(0, 1);
    assert_eq!(places(&world.result()), "bob 1*, ada 2");
    [ADA, BOB].into_iter().for_each(|peer| world.peers[peer].is_keen = true);
    world.run_until(secs(10), "cy plays", |world| world.client(cy).can_act());
}

#[test]
fn a_ready_player_who_arrives_in_the_countdown_is_dealt_in() {
    let mut world = counting_down([(Hands::Idle, 0), (Hands::Idle, 0)]);
    world.run_for(secs(2));
    let cy = world.add("cy", Role::Bot, Hands::Idle, ms(0));
    world.run_until(secs(4), "cy plays", |world| world.client(cy).can_act());
    assert_eq!(world.room.games().count(), 3);
}

#[test]
fn whoever_is_knocked_out_watches_the_rest() {
    let mut world =
        playing([(Hands::dropper(0, 1), 0), (Hands::bot(2, 2.0, 1), 0), (Hands::bot(2, 2.0, 2), 0)]);
    world.run_for(secs(10));
    let bob = world.client(BOB).me().unwrap();
    assert_eq!(world.seat(ADA, "ada").unwrap().place, Some(3));
    assert!(world.client(ADA).board(bob).unwrap().stats.pieces > 15);
}

#[test]
fn a_ninth_player_waits_for_a_seat_and_names_stay_distinct() {
    let mut world = World::new(1, RoomOptions::default());
    for name in ["ada", "Ada", "ada", "d", "e", "f", "g", "h", "ada"] {
        world.add(name, Role::Player, Hands::Idle, ms(0));
        world.run_for(ms(1));
    }
    assert_eq!((world.client(8).me(), world.client(8).roster().seats.len()), (None, 8));
    world.with(3, |client, _| client.leave());
    world.run_for(secs(1));
    let names: Vec<_> = world.client(8).roster().seats.iter().map(|seat| seat.name.as_str()).collect();
    assert_eq!(names, ["ada", "Ada-2", "ada-3", "e", "f", "g", "h", "ada-4"]);
}

#[test]
fn garbage_and_keys_from_one_round_never_reach_the_next() {
    let mut world = playing([(Hands::Idle, 100), (Hands::bot(3, 6.0, 1), 0), (Hands::Idle, 0)]);
    world.run_until(secs(60), "cy has garbage queued", |world| {
        world.truth(CY).unwrap().state().garbage.lines() > 0
    });
    world.peers[BOB].hands = Hands::Idle;
    [BOB, CY].into_iter().for_each(|peer| world.with(peer, |client, _| client.set_ready(true)));
    world.run_for(ms(10));

    // Cy's keys are held up until the next round is running.
    world.peers[CY].up_stalled_until = world.now + secs(600);
    assert!(
        world.with(CY, |client, now| client.act(&[Action::Hold, Action::LeftWall, Action::HardDrop], now))
    );
    world.with(ADA, |client, _| client.leave());
    world.peers[BOB].hands = Hands::dropper(0, 1);
    world.run_until(secs(3), "the round ends", |world| world.round().is_none());
    world.peers[BOB].hands = Hands::Idle;
    world.add("dot", Role::Bot, Hands::Idle, ms(0));
    world.peers[CY].up_stalled_until = world.now + secs(4);
    world.run_until(secs(15), "the next round is under way", |world| {
        world.round().is_some_and(|(tick, _)| tick > Tick(60))
    });
    let state = world.truth(CY).unwrap().state();
    assert_eq!((state.stats, state.hold, state.garbage.lines()), (Default::default(), None, 0));
}
