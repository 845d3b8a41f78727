//! What 1,000 spectators add to the time from one player's action to the other's view of it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use futures_util::SinkExt;
use linefeud_client::{Keyring, Route, Session};
use linefeud_core::Action;
use linefeud_protocol::{
    ClientMessage, Heartbeat, Hello, Join, Message, Name, Options, Order, Role, RoomName,
};
use tokio::net::TcpStream;
use tokio::time::sleep;

const SPECTATORS: u32 = 1000;
const PRESSES: usize = 600;
/// Longer than a tick, so that no view waits for its turn.
const BETWEEN_PRESSES: Duration = Duration::from_millis(41);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

async fn open(address: &str, role: Role) -> Session {
    let (route, join) = (Route::Remote(address.parse().unwrap()), Join::new(Name::salvage("guest"), role));
    Session::open(route, RoomName::main(), join, Keyring::default()).await.unwrap()
}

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
            let mut session = open(address, Role::Spectator).await;
            tokio::spawn(async move {
                while session.client.failure().is_none() {
                    session.step(None).await;
                }
            });
        }
    }
    sleep(Duration::from_secs(120)).await;
}

async fn until(
    players: &mut [Session; 2],
    mut is_done: impl FnMut(&[Session; 2]) -> bool,
    wake_at: Option<Duration>,
) {
    while !is_done(players) {
        let [ada, bob] = players;
        tokio::select! { biased; () = ada.step(wake_at) => {} () = bob.step(None) => {} }
    }
}

/// The median and the 99th percentile.
async fn measure(players: &mut [Session; 2]) -> [Duration; 2] {
    let mut times = Vec::new();
    for action in [Action::Left, Action::Right].into_iter().cycle() {
        let next = players[0].now() + BETWEEN_PRESSES;
        until(players, |[ada, _]| ada.now() >= next, Some(next)).await;
        let column = |viewer: &Session, ada: &Session| {
            Some(viewer.client.board(ada.client.me()?)?.falling?.cells[0].0)
        };
        let (pressed, now) = (Instant::now(), players[0].now());
        assert!(players[0].client.act(&[action], now) || players[0].client.can_act(), "the round has ended");
        until(players, |[ada, bob]| column(bob, ada) == column(ada, ada), None).await;
        times.push(pressed.elapsed());
        if times.len() == PRESSES {
            break;
        }
    }
    times.sort();
    [times[PRESSES / 2], times[PRESSES * 99 / 100]]
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(4096).unwrap();
    if let Ok(address) = std::env::var("AUDIENCE_OF") {
        return be_audience(&address).await;
    }
    let home = tempfile::tempdir().unwrap();
    let mut serve = Command::new(env!("CARGO_BIN_EXE_linefeud"));
    serve
        .args(["serve", "--bind", "127.0.0.1", "--port", "0"])
        .env("LINEFEUD_HOME", home.path())
        .env("LINEFEUD_NO_LAN", "1");
    let mut server = Process(serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = line.trim_start_matches("listening on ws://");

    let mut players = [open(address, Role::Player).await, open(address, Role::Player).await];
    players[0].client.order(Order::SetOptions(Options { gravity: 1, ..Options::default() }));
    until(&mut players, |[_, bob]| bob.client.roster().options.gravity == 1, None).await;
    players.iter_mut().for_each(|player| player.client.set_ready(true));
    until(&mut players, |players| players.iter().all(|player| player.client.can_act()), None).await;
    let alone = measure(&mut players).await;

    // Real spectators have machines of their own, so these get the processor last.
    let mut nice = Command::new("nice");
    let _audience = Process(
        nice.args(["-n", "19"])
            .arg(std::env::current_exe().unwrap())
            .env("AUDIENCE_OF", address)
            .spawn()
            .unwrap(),
    );
    until(&mut players, |[ada, _]| ada.client.roster().spectators == SPECTATORS, None).await;
    let watched = measure(&mut players).await;
    assert_eq!(players[0].client.roster().spectators, SPECTATORS);
    println!("median and 99th percentile: {alone:.2?} alone, {watched:.2?} with {SPECTATORS} spectators");
}
