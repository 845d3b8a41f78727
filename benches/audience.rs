//! What 1,000 spectators add to the time from one player's action to the other's view of it.

mod rig;

use std::time::Duration;

use futures_util::SinkExt;
use linefeud_protocol::{ClientMessage, Heartbeat, Hello, Join, Message, Name, Role};
use tokio::net::TcpStream;
use tokio::time::sleep;

use crate::rig::{Duel, Process, Server, guest, open};

const SPECTATORS: u32 = 1000;
const PRESSES: usize = 600;

/// Says that it is there, and never reads.
async fn be_deaf(address: String) {
    let stream = TcpStream::connect(&address).await.unwrap();
    let (mut socket, _) =
        tokio_tungstenite::client_async(format!("ws://{address}/ws"), stream).await.unwrap();
    let join = ClientMessage::Join(Join::new(Name::salvage("deaf"), Role::Spectator));
    let heartbeat = ClientMessage::Heartbeat(Heartbeat { seen: 0, clock_ms: 0, played_to: None }).to_packet();
    let opening = [Hello::OURS.to_packet(), join.to_packet(), ClientMessage::Identify(None).to_packet()];
    for packet in opening.into_iter().chain(std::iter::repeat(heartbeat)) {
        socket.send(packet.into()).await.unwrap();
        sleep(Duration::from_millis(167)).await;
    }
}

async fn be_audience(address: &str) {
    for number in 0..SPECTATORS {
        if number % 10 == 0 {
            tokio::spawn(be_deaf(address.to_owned()));
        } else {
            let mut session = open(address, "main", guest(Role::Spectator)).await;
            tokio::spawn(async move {
                while session.client.failure().is_none() {
                    session.step(None).await;
                }
            });
        }
    }
    sleep(Duration::from_secs(120)).await;
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(4096).unwrap();
    if let Ok(address) = std::env::var("AUDIENCE_OF") {
        return be_audience(&address).await;
    }
    let server = Server::start("");
    let mut duel = Duel::start(&server.address).await;
    let alone = duel.measure(PRESSES).await;
    // Real spectators have machines of their own, so these get the other core, and that last.
    let _audience = Process::again("nice -n 19 taskset -c 1", "AUDIENCE_OF", &server.address);
    duel.until(|[ada, _]| ada.client.roster().spectators == SPECTATORS, None).await;
    let watched = duel.measure(PRESSES).await;
    assert_eq!(duel.0[0].client.roster().spectators, SPECTATORS);
    println!("median and 99th percentile: {alone:.2?} alone, {watched:.2?} with {SPECTATORS} spectators");
}
