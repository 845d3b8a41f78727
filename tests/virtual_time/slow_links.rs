//! Viewers that read slowly, or not at all.

use linefeud_client::Health;
use linefeud_protocol::{ClientMessage, Heartbeat, Join, Message, Name, Options, Role, ServerMessage};

use crate::scenes::*;
use crate::world::{Hands, World, ms, secs};

fn busy_duel() -> World {
    playing([(Hands::bot(2, 10.0, 1), 0), (Hands::bot(2, 10.0, 2), 0)])
}

fn heartbeat() -> Vec<u8> {
    ClientMessage::Heartbeat(Heartbeat { seen: 0, clock_ms: 0, played_to: None }).to_packet()
}

#[test]
fn a_viewer_on_a_slow_link_sees_the_present_at_a_lower_rate() {
    let mut world = busy_duel();
    let eve = world.watch();
    // A quarter of what these two boards take at full rate.
    world.peers[eve].down_bytes_per_second = Some(600);
    world.run_for(secs(8));
    let ada = world.client(ADA).me().unwrap();
    for _ in 0..200 {
        world.run_for(ms(100));
        let pieces_behind =
            world.truth(ADA).unwrap().piece_number() - world.client(eve).board(ada).unwrap().stats.pieces;
        assert!(pieces_behind <= 15, "{pieces_behind} pieces behind, at 10 a second");
    }
}

#[test]
fn views_stop_for_a_viewer_that_acknowledges_none() {
    let mut world = busy_duel();
    let link = world.join_directly(&Join::new(Name::salvage("deaf"), Role::Spectator));
    let mut bytes_each_second = [0; 10];
    for step in 0..1000 {
        world.run_for(ms(10));
        world.room.receive(link, ClientMessage::read_all(&heartbeat()).unwrap(), world.now);
        bytes_each_second[step / 100] +=
            world.room.poll_transmit(link, world.now).map_or(0, |sent| sent.packet.len());
    }
    assert!(
        bytes_each_second[0] > 1000 && bytes_each_second[2..].iter().all(|&bytes| bytes < 40),
        "{bytes_each_second:?}"
    );
}

#[test]
fn a_viewer_that_never_reads_is_dropped_once_its_mail_overflows() {
    let mut world = busy_duel();
    let link = world.join_directly(&Join::new(Name::salvage("deaf"), Role::Spectator));
    for peer in &mut world.peers {
        (peer.is_keen, peer.hands) = (true, Hands::masher(1));
    }
    world.run_for(secs(1));
    while world.client(ADA).roster().spectators == 1 {
        assert!(world.promises.rounds() < 2000, "64 KiB holds fewer results than this");
        world.room.receive(link, ClientMessage::read_all(&heartbeat()).unwrap(), world.now);
        world.run_for(secs(5));
    }
    let last = world.room.poll_transmit(link, world.now).unwrap();
    assert!(
        last.is_last
            && matches!(ServerMessage::read_all(&last.packet).unwrap()[..], [ServerMessage::Goodbye(_)])
    );
    assert!(world.promises.rounds() > 500, "the players played on meanwhile");
}

/// Watches for 15 s, and returns how often ada's board changed and by how many pieces it was behind at most.
fn watch_for_15_seconds(world: &mut World, viewer: usize) -> (u32, u32) {
    let (ada, mut last, mut updates, mut most_behind) = (world.id(ADA), None, 0, 0);
    for _ in 0..1500 {
        world.run_for(ms(10));
        assert_eq!(world.client(viewer).health(), Health::Good);
        let board = world.client(viewer).board(ada).unwrap().into_owned();
        most_behind = most_behind.max(world.truth(ADA).unwrap().piece_number() - board.stats.pieces);
        updates += u32::from(last.replace(board.clone()) != Some(board));
    }
    (updates, most_behind)
}

#[test]
fn a_viewer_sees_the_present_at_round_trips_of_up_to_three_seconds() {
    for round_trip in [800, 1200, 1600, 2200, 3000] {
        let mut world = busy_duel();
        let eve = world.add("eve", Role::Spectator, Hands::Idle, ms(round_trip));
        world.run_for(ms(5 * round_trip));
        let (updates, behind) = watch_for_15_seconds(&mut world, eve);
        // Ten pieces fall in a second, so the way down alone takes a two-hundredth of these milliseconds.
        assert!(
            updates > 100 && u64::from(behind) <= round_trip / 200 + 4,
            "{round_trip}: {updates} {behind}"
        );
    }
}

#[test]
fn the_window_follows_a_link_that_grows_longer_and_shorter_again() {
    let mut world = playing([(Hands::bot(1, 2.0, 1), 0), (Hands::bot(1, 2.0, 2), 0)]);
    let eve = world.watch();
    world.run_for(secs(1));
    for (each_way, most_behind) in [(700, 3), (10, 1)] {
        world.peers[eve].delay = ms(each_way);
        world.run_for(secs(6));
        let (updates, behind) = watch_for_15_seconds(&mut world, eve);
        assert!(updates >= 30 && behind <= most_behind, "{each_way}: {updates} {behind}");
    }
}

#[test]
fn a_player_at_a_round_trip_of_three_seconds_stays_in_the_lobby_and_gets_ready() {
    let mut world = lobby([Hands::Idle], Options::default());
    let bob = world.add("bob", Role::Player, Hands::Idle, secs(3));
    world.run_until(secs(12), "bob is in", |world| world.client(bob).health() == Health::Good);
    for _ in 0..300 {
        world.run_for(ms(100));
        assert_eq!(world.client(bob).health(), Health::Good);
    }
    assert!(world.seat(bob, "bob").unwrap().ready);
}
