//! Stalls, lost links, coming back and leaving.

use linefeud_client::Health;
use linefeud_core::{Action, Piece, Tick};
use linefeud_protocol::{PauseCause, Presence, Role, Stage};

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

fn presence_of_ada(world: &World) -> Presence {
    world.seat(BOB, "ada").unwrap().presence
}

#[test]
fn a_silent_link_is_noticed_at_both_ends_within_two_seconds() {
    let mut world = idle::<3>(50);
    world.stall(ADA, secs(60));
    world.run_for(ms(700));
    assert_eq!(presence_of_ada(&world), Presence::Lagging);
    world.run_for(ms(400));
    assert!(!world.with(ADA, |client, now| client.act(&[Action::Left], now)), "keys are ignored");
    assert_ne!(world.client(ADA).health(), Health::Good);
    world.run_for(ms(500));
    assert_eq!(presence_of_ada(&world), Presence::Away);
    assert!(matches!(world.client(ADA).health(), Health::Reconnecting { .. }));
}

#[test]
fn play_goes_on_within_two_seconds_of_the_networks_return() {
    for outage in (2000..8000).step_by(170) {
        let mut world = playing([(Hands::bot(3, 2.0, 1), 100), (Hands::Idle, 0)]);
        world.run_for(secs(3));
        let (seat, pieces) = (world.client(ADA).me(), world.truth(ADA).unwrap().piece_number());
        world.sever(ADA);
        world.stall(ADA, ms(outage));
        world.run_for(ms(outage));
        world.run_until(secs(2), "ada plays on", |world| world.client(ADA).can_act());
        assert_eq!(
            (world.client(ADA).me(), world.client(ADA).game().unwrap().piece_number()),
            (seat, pieces)
        );
    }
}

#[test]
fn a_killed_client_gets_its_seat_and_board_back() {
    let mut world = playing([(Hands::bot(3, 2.0, 1), 20), (Hands::Idle, 0)]);
    world.run_for(secs(5));
    world.kill(ADA);
    world.run_for(secs(20));
    let (seat, board) = (world.client(ADA).me(), world.truth(ADA).unwrap().state().board.clone());
    world.restart(ADA);
    world.run_until(secs(2), "ada plays on", |world| world.client(ADA).can_act());
    assert_eq!((world.client(ADA).me(), &world.client(ADA).game().unwrap().state().board), (seat, &board));
    assert_eq!(world.client(ADA).roster().seats.len(), 2);
}

#[test]
fn a_duel_waits_thirty_seconds_in_all_for_each_player() {
    let mut world = idle::<2>(0);
    for peer in [ADA, BOB] {
        world.kill(peer);
        world.run_for(secs(20));
        assert!(matches!(world.pause_cause(), Some(PauseCause::Absent { left_ms: 9_800..=10_200, .. })));
        world.restart(peer);
        world.run_until(secs(2), "play goes on", World::is_running);
    }
    world.kill(ADA);
    let waited = world.run_until(secs(30), "ada forfeits", |world| world.round().is_none());
    assert_eq!(waited.as_millis(), 9000, "the second of the countdown counted too");
    assert_eq!(places(&world.result()), "bob 1*, ada 2");
}

#[test]
fn coming_and_going_cannot_hold_a_duel_for_ever() {
    let mut world = idle::<2>(0);
    for _ in 0..40 {
        world.cut(ADA);
        world.run_for(ms(900));
    }
    assert_eq!(places(world.peers[BOB].outcomes.first().unwrap()), "bob 1*, ada 2");
}

#[test]
fn with_more_players_an_absent_board_plays_on() {
    let mut world = idle::<3>(0);
    world.kill(ADA);
    world.run_for(secs(30));
    assert_eq!((world.is_running(), world.truth(ADA).unwrap().piece_number()), (true, 1));
    assert_eq!(world.tick().since(world.truth(ADA).unwrap().tick()), 60);
}

#[test]
fn a_seat_and_its_wins_are_kept_for_two_minutes() {
    for (away, wins) in [(119, 1), (121, 0)] {
        let mut world = playing([(Hands::Idle, 0), (Hands::dropper(0, 1), 0)]);
        world.result();
        world.kill(ADA);
        world.run_for(secs(away));
        world.restart(ADA);
        world.run_for(secs(1));
        assert_eq!(world.seat(BOB, "ada").unwrap().wins, wins);
    }
}

#[test]
fn nobody_waits_in_the_lobby_for_a_player_who_is_away() {
    let mut world = playing([(Hands::Idle, 0), (Hands::dropper(0, 1), 0)]);
    world.result();
    world.kill(ADA);
    world.peers[BOB].is_keen = true;
    let cy = world.add("cy", Role::Bot, Hands::Idle, ms(0));
    world.run_until(secs(10), "the others play", |world| world.client(cy).can_act());
}

#[test]
fn a_quit_forfeits_at_once() {
    let mut world = playing([(Hands::Idle, 0), (Hands::Idle, 400)]);
    world.with(ADA, |client, _| client.leave());
    world.run_for(ms(201));
    assert_eq!(places(world.client(BOB).outcome().unwrap()), "bob 1*, ada 2");
}

/// Ada leaves; then the others, with a newcomer, must get a round of their own.
fn assert_ada_is_really_out(mut world: World) {
    world.with(ADA, |client, _| client.leave());
    world.peers[BOB].is_keen = true;
    world.peers[BOB].hands = Hands::bot(3, 1.0, 1);
    let cy = world.add("cy", Role::Bot, Hands::Idle, ms(0));
    world.run_until(secs(15), "bob and cy play", |world| {
        world.client(cy).can_act() && world.client(BOB).can_act()
    });
    assert_eq!((world.seat(BOB, "ada"), world.room.games().count()), (None, 2));
}

#[test]
fn a_player_who_leaves_at_any_tick_around_the_start_is_really_out() {
    for tick in 160..200 {
        let mut world = counting_down([(Hands::Idle, 60), (Hands::Idle, 30)]);
        world.run_for(Tick(tick).time());
        assert_ada_is_really_out(world);
    }
}

#[test]
fn a_player_who_leaves_at_any_tick_of_a_pause_is_really_out() {
    for tick in 0..20 {
        let mut world = idle::<2>(60);
        [ADA, BOB].into_iter().for_each(|peer| world.with(peer, |client, _| client.want_pause(true)));
        world.run_for(Tick(tick).time());
        assert_ada_is_really_out(world);
    }
}

#[test]
fn a_player_who_leaves_at_any_tick_of_the_result_is_really_out() {
    for tick in (0..10).chain(290..310) {
        let mut world = playing([(Hands::dropper(0, 1), 60), (Hands::Idle, 30)]);
        world.run_until(secs(5), "the round ends", |world| world.round().is_none());
        world.with(ADA, |client, _| client.set_ready(true));
        world.run_for(Tick(tick).time());
        assert_ada_is_really_out(world);
    }
}

#[test]
fn when_everyone_leaves_mid_round_nothing_stays_behind() {
    for is_killed in [false, true] {
        let mut world = idle::<3>(50);
        for peer in [ADA, BOB, CY] {
            if is_killed { world.kill(peer) } else { world.with(peer, |client, _| client.leave()) }
        }
        world.run_for(if is_killed { secs(121) } else { ms(100) });
        assert!(world.room.is_empty());
        assert_eq!(
            (world.room.stage(), world.room.games().count(), world.room.deadline()),
            (Stage::Lobby, 0, None)
        );
    }
}

#[test]
fn a_hard_drop_that_arrives_after_gravity_locked_its_piece_leaves_the_next_untouched() {
    let mut world = idle::<3>(20);
    world.with(ADA, |client, now| client.act(&[Action::DropToFloor], now));
    world.run_for(ms(100));
    let next = world.truth(ADA).unwrap().previews()[0];
    world.peers[ADA].up_stalled_until = world.now + ms(1700);
    world.run_for(ms(100));
    assert!(world.with(ADA, |client, now| client.act(&[Action::LeftWall, Action::HardDrop], now)));

    // The client learns that the piece locked by itself while its own drop is still unacknowledged.
    world.run_for(ms(1550));
    assert_eq!(world.truth(ADA).unwrap().piece_number(), 1);
    let is_untouched = |game: &linefeud_core::Game| {
        let piece = game.piece().unwrap();
        game.piece_number() == 1 && piece == Piece { y: piece.y, ..Piece::spawned(next) }
    };
    world.run_for(secs(1));
    assert!(is_untouched(world.truth(ADA).unwrap()) && is_untouched(world.client(ADA).game().unwrap()));
    assert_eq!(world.client(ADA).game().unwrap().state().board, world.truth(ADA).unwrap().state().board);
    assert_eq!(world.promises.stale_actions, 1);
}

#[test]
fn input_that_waited_through_a_server_stall_is_applied_at_its_stamps() {
    let mut world = playing([(Hands::bot(3, 5.0, 1), 400), (Hands::bot(3, 5.0, 2), 400)]);
    for _ in 0..10 {
        world.run_for(secs(2));
        world.server_stalled_until = world.now + ms(700);
    }
    assert_eq!((world.promises.moved, world.pause_cause()), (0, None));
}
