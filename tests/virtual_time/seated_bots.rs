//! The server's own bots play as a client's do.

use linefeud_core::{Game, Tick};
use linefeud_protocol::{Options, Order, Role};

use crate::scenes::{ADA, lobby};
use crate::world::{Hands, World, ms};

/// A round of ada, a seated bot and a client's bot, in which garbage does little harm.
fn round_of_bots(level: u8, options: Options) -> World {
    let mut world = lobby([Hands::Idle], Options { garbage_delay: 180, garbage_cap: 1, ..options });
    world.order(ADA, Order::AddBot { level });
    world.add("hal", Role::Bot, Hands::bot(level, f64::from(level) / 2.0, 1), ms(0));
    world.run_for(ms(500));
    world.ready(&[ADA]);
    world
}

fn bots_at(world: &mut World, tick: u32) -> [Game; 2] {
    while world.round().is_none_or(|(now, _)| now < Tick(tick)) {
        world.run_for(ms(16));
    }
    [1, 2].map(|board| world.room.games().nth(board).unwrap().1.clone())
}

#[test]
fn both_kinds_of_slow_bot_steer_a_piece_before_it_lands() {
    // These pieces lock by themselves in under half of the two seconds that level 1 takes for a move.
    let mut world = round_of_bots(1, Options { gravity: 14, ..Options::default() });
    for game in bots_at(&mut world, 40 * Tick::PER_SECOND) {
        assert!(!game.is_over() && game.state().stats.lines >= 4, "{:?}", game.state().stats);
    }
}

#[test]
fn both_kinds_of_bot_keep_the_pace_of_their_level() {
    let mut world = round_of_bots(3, Options::default());
    for game in bots_at(&mut world, 40 * Tick::PER_SECOND) {
        assert!((57..=63).contains(&game.piece_number()), "{}", game.piece_number());
    }
}

#[test]
fn a_seated_bots_board_keeps_up_with_the_room_through_its_drops() {
    let mut world = lobby([Hands::Idle], Options::default());
    world.order(ADA, Order::AddBot { level: 1 });
    world.start();
    for _ in 0..1000 {
        world.run_for(ms(10));
        let (tick, game) = (world.round().unwrap().0, world.room.games().nth(1).unwrap().1);
        assert!(tick.since(game.tick()) <= 1, "{tick:?} {:?}", game.tick());
    }
    assert!(world.room.games().nth(1).unwrap().1.piece_number() >= 4);
}

#[test]
fn seated_bots_leave_with_the_last_person_although_a_program_is_connected() {
    let mut world = round_of_bots(1, Options::default());
    let (hal, eve) = (1, world.watch());
    world.run_for(ms(5000));
    for (leaver, seats) in [(ADA, 2), (eve, 1)] {
        world.with(leaver, |client, _| client.leave());
        world.run_for(ms(200));
        assert_eq!(world.client(hal).roster().seats.len(), seats);
    }
}
