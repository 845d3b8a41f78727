//! Viewers that read slowly, or not at all.

use linefeud_protocol::{ClientMessage, Heartbeat, Join, Message, Name, Role, ServerMessage};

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
