//! A join that arrives after its client has given it up must not take the seat from the one that got in.

use linefeud_client::Health;
use linefeud_protocol::{Join, Name, Order, Role};

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

fn duel() -> World {
    playing([(Hands::bot(1, 1.0, 1), 50), (Hands::bot(1, 1.0, 2), 50)])
}

fn with_bobs_token(world: &World) -> Join {
    Join { seat: world.client(BOB).token(), ..Join::new(Name::salvage("bob"), Role::Player) }
}

#[test]
fn a_join_that_was_held_back_changes_nothing() {
    let mut world = duel();
    world.peers[BOB].next_connection_held_for = secs(8);
    world.cut(BOB);
    world.run_for(secs(1));
    world.run_until(secs(6), "bob plays again", |world| world.client(BOB).can_act());
    for _ in 0..600 {
        world.run_for(ms(10));
        assert!(world.is_running() && world.client(BOB).health() == Health::Good);
        assert_eq!((world.client(ADA).roster().seats.len(), world.client(ADA).roster().spectators), (2, 0));
    }
}

#[test]
fn a_late_join_whose_close_never_arrives_changes_nothing_either() {
    let mut world = duel();
    world.room.join(&with_bobs_token(&world), world.now).unwrap();
    for _ in 0..150 {
        world.run_for(ms(100));
        assert!(world.is_running() && world.client(BOB).health() == Health::Good);
    }
}

#[test]
fn a_late_join_during_a_stall_costs_a_reconnect_and_not_the_game() {
    let mut world = duel();
    world.peers[BOB].up_stalled_until = world.now + ms(1700);
    world.run_for(ms(1600));
    world.room.join(&with_bobs_token(&world), world.now).unwrap();
    world.run_for(secs(8));
    assert!(world.client(BOB).failure().is_none() && world.is_running());
    assert_eq!(world.client(BOB).me(), Some(world.id(BOB)));
}

#[test]
fn a_claim_ends_with_its_seat() {
    let mut world = duel();
    let link = world.room.join(&with_bobs_token(&world), world.now).unwrap();
    world.order(ADA, Order::Kick(world.id(BOB)));
    assert!(world.room.poll_transmit(link, world.now).unwrap().is_last);
    assert!(world.client(BOB).failure().is_some());
}
