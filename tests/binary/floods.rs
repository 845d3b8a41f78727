//! A duel goes on beside 500 bad connections of each kind, on a server with little memory.
#![cfg(target_os = "linux")]

use std::time::Duration;

use linefeud_protocol::{ClientMessage, Heartbeat, Hello, Join, Message, Name, Role};
use rand::{Rng, SeedableRng};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::sleep;

use crate::rig::*;

const CONNECTIONS: usize = 500;
const UPGRADE: &[u8] = b"GET /ws/main HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";

/// A websocket frame with a mask of zeros.
fn frame(first_byte: u8, payload: &[u8]) -> Vec<u8> {
    [&[first_byte, 0x80 | payload.len() as u8, 0, 0, 0, 0], payload].concat()
}

/// Each kind's name, what it opens with, and what it then sends ten times a second.
fn kinds() -> [(&'static str, Vec<u8>, Vec<u8>); 7] {
    let join = ClientMessage::Join(Join::new(Name::salvage("pest"), Role::Spectator));
    let packets = [Hello::OURS.to_packet(), join.to_packet(), ClientMessage::Identify(None).to_packet()];
    let joined = [UPGRADE, &packets.map(|packet| frame(0x82, &packet)).concat()].concat();
    // It claims to have read everything, so that the server keeps sending.
    let heartbeat = ClientMessage::Heartbeat(Heartbeat { seen: u32::MAX, clock_ms: 0, played_to: None });
    let mut noise = vec![0; 4096];
    rand::rngs::ChaCha8Rng::seed_from_u64(1).fill_bytes(&mut noise);
    [
        ("silent", vec![], vec![]),
        ("half a header", [&UPGRADE[..40], &[b'x'; 15_000]].concat(), b"x".into()),
        ("random bytes", noise.clone(), noise.clone()),
        (
            "a huge declared length",
            [&joined[..], &[0x82, 0xff, 0x7f, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]].concat(),
            noise,
        ),
        ("endless fragments", [joined.clone(), frame(0x02, &[])].concat(), frame(0x00, &[]).repeat(600)),
        ("ping floods", joined.clone(), frame(0x89, &[7; 100]).repeat(200)),
        ("never reading", joined, frame(0x82, &heartbeat.to_packet())),
    ]
}

async fn pester(mut stream: TcpStream, opening: Vec<u8>, again: Vec<u8>) -> std::io::Result<()> {
    stream.write_all(&opening).await?;
    for _ in 0..600 {
        sleep(Duration::from_millis(100)).await;
        stream.write_all(&again).await?;
    }
    Ok(())
}

fn memory_kib(house: &House, field: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", house.server.child.id())).unwrap();
    status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse().ok()).unwrap()
}

#[test]
#[ignore = "needs the machine to itself"]
fn a_duel_goes_on_beside_500_bad_connections_of_each_kind() {
    rlimit::increase_nofile_limit(4096).unwrap();
    for (kind, opening, again) in kinds() {
        // Each worker thread's stack counts against the cap.
        let house = House::under("ulimit -d 98304 && export TOKIO_WORKER_THREADS=2", "");
        let (ada, bob) = duel(&house.address, &house.address);
        let before = memory_kib(&house, "VmRSS:");
        let pests =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        for _ in 0..CONNECTIONS {
            let stream = pests.block_on(TcpStream::connect(&house.address)).unwrap();
            pests.spawn(pester(stream, opening.clone(), again.clone()));
        }
        // At the walls only, so that no row can fill.
        for (keys, cells) in [("s ", 8), ("f ", 12), ("s ", 16), ("f ", 20)] {
            std::thread::sleep(Duration::from_millis(700));
            ada.send(keys);
            bob.wait_for_well("ada", |well| well.cells() == cells);
        }
        let grown = memory_kib(&house, "VmHWM:") - before;
        println!("{kind}: {:.1} MiB", grown as f64 / 1024.0);
        assert!(grown < 25 * 1024, "{kind}: {grown} KiB");
        bob.drop_until("ada wins");
        assert!(
            !["Paused", "Reconnecting", "No word"]
                .iter()
                .any(|trouble| (ada.bytes() + &bob.bytes()).contains(trouble)),
            "{kind}"
        );
    }
}
