//! What players cost a server that has one core, beside a bare websocket server that moves as many messages.
//! An argument picks one part: `idle`, `crowd`, or a number of players in duels.

mod bare;
#[path = "../rig/mod.rs"]
mod rig;

use std::rc::Rc;
use std::time::Duration;

use linefeud_core::Tick;
use linefeud_protocol::Role;
use tokio::task::{JoinSet, LocalSet};
use tokio::time::sleep;

use crate::rig::player::{PIECES_PER_SECOND, Player, Table};
use crate::rig::traffic::{Meter, Traffic};
use crate::rig::{Process, Server, guest, open};

/// The countdown, and the first pieces.
const WARM_UP: Duration = Duration::from_secs(8);
const WINDOW: Duration = Duration::from_secs(20);

/// Waits out one window. Returns the server's time on its core, and each connection's traffic.
async fn watch(server: &Process, meters: &[Rc<Meter>]) -> (Duration, Vec<Traffic>) {
    meters.iter().for_each(|meter| drop(meter.take()));
    let (_, busy) = rig::activity(server.0.id(), WINDOW).await;
    (busy * WINDOW.as_secs() as u32, meters.iter().map(|meter| meter.take()).collect())
}

async fn seat(
    tasks: &mut JoinSet<()>,
    server: &Server,
    room: &str,
    role: Role,
    table: Option<Rc<Table>>,
) -> Rc<Meter> {
    let player = Player::join(&server.address, room, role, table).await;
    let meter = player.meter();
    tasks.spawn_local(player.play());
    meter
}

async fn duels(players: usize) {
    let (server, mut tasks, mut meters) = (Server::start(""), JoinSet::new(), Vec::new());
    let empty_kib = server.process.memory_kib();
    for room in 0..players / 2 {
        let (room, table) = (format!("duel-{room}"), Rc::<Table>::default());
        for _ in 0..2 {
            meters.push(seat(&mut tasks, &server, &room, Role::Player, Some(table.clone())).await);
        }
    }
    sleep(WARM_UP).await;
    let ((busy, traffic), (_, own)) =
        tokio::join!(watch(&server.process, &meters), rig::activity(std::process::id(), WINDOW));
    let kib = (server.process.memory_kib() - empty_kib) as f64 / players as f64;
    assert!(tasks.try_join_next().is_none(), "a player has dropped out");
    tasks.shutdown().await;
    drop(server);

    let mut all: Traffic = traffic.into_iter().sum();
    // Figures go by the time that was played, so that the time between two rounds does not flatter any
    // figure.
    let played = all.pieces as f64 / PIECES_PER_SECOND;
    let relay = bare::measure(players, &all).await;
    let [ours, relayed] = [busy, relay.busy].map(|busy| busy.as_secs_f64() * 1e6 / played);
    all.delays.sort();
    let in_a_tick = all.delays.partition_point(|&delay| delay <= Tick(1).time());

    println!(
        "{players} players in duels; the server's core is {:.0}% busy, and theirs {:.0}%",
        100.0 * busy.div_duration_f64(WINDOW),
        100.0 * own.as_secs_f64()
    );
    println!(
        "  each second a player sends {:.1} messages, and gets {:.1} with {:.0} bytes",
        all.up.messages as f64 / played,
        all.down.messages as f64 / played,
        all.down.bytes as f64 / played
    );
    println!(
        "  CPU: {ours:.0} µs a second for each, {:.2} times a bare relay's {relayed:.0}",
        ours / relayed
    );
    println!("  memory: {kib:.1} KiB for each; bare {:.1}", relay.kib);
    println!(
        "  of {} actions, {:.2}% reach the opponent within a tick; median {:.2?}, 99th percentile {:.2?}",
        all.delays.len(),
        100.0 * in_a_tick as f64 / all.delays.len() as f64,
        all.delays[all.delays.len() / 2],
        all.delays[all.delays.len() * 99 / 100]
    );
}

async fn crowd() {
    let (server, mut tasks, mut meters) =
        (Server::start("--seats 99 --min-players 99"), JoinSet::new(), Vec::new());
    for role in [Role::Player; 99].into_iter().chain([Role::Spectator]) {
        meters.push(seat(&mut tasks, &server, "main", role, None).await);
    }
    sleep(WARM_UP).await;
    let (busy, traffic) = watch(&server.process, &meters).await;
    assert!(tasks.try_join_next().is_none(), "a player has dropped out");
    assert_eq!(server.metric("rooms_playing"), 1.0);

    let rate = |traffic: &Traffic| traffic.down.bytes / WINDOW.as_secs();
    let timers = server.metric("tick_lateness_seconds_count");
    let on_time = server.metric("tick_lateness_seconds_bucket{le=\"0.0167\"}");
    println!("a room of 99; the server's core is {:.0}% busy", 100.0 * busy.div_duration_f64(WINDOW));
    println!(
        "  bytes a second: at most {} for a player, and {} for a spectator",
        traffic[..99].iter().map(rate).max().unwrap(),
        rate(&traffic[99])
    );
    println!("  of {timers} timers, {:.2}% ran within a tick", 100.0 * on_time / timers);
}

async fn idle() {
    let (server, mut tasks) = (Server::start(""), JoinSet::new());
    for what in ["an empty server", "a lobby of one", "a lobby of two"] {
        sleep(Duration::from_secs(1)).await;
        let (wakes, busy) = rig::activity(server.process.0.id(), Duration::from_secs(5)).await;
        println!("{what}: {wakes:.1} wakes and {busy:.2?} of CPU a second");
        let mut session = open(&server.address, "main", guest(Role::Player)).await;
        tasks.spawn(async move {
            loop {
                session.step(None).await;
            }
        });
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(16384).unwrap();
    if let Ok(reply_bytes) = std::env::var(bare::VARIABLE) {
        return bare::serve(reply_bytes.parse().unwrap()).await;
    }
    rig::continue_under(&["taskset", "-c", "1"]);

    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let all = ["idle", "200", "1000", "2000", "3000", "crowd"].map(str::to_owned).to_vec();
    for part in if chosen.is_empty() { all } else { chosen } {
        let run = async {
            match part.as_str() {
                "idle" => idle().await,
                "crowd" => crowd().await,
                players => duels(players.parse().expect("idle, crowd, or a number of players")).await,
            }
        };
        LocalSet::new().run_until(run).await;
    }
}
