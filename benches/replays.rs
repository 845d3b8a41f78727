//! The size of a replay, and the time to verify it and to seek in it.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/virtual_time/world/mod.rs"]
mod world;

use std::time::{Duration, Instant};

use linefeud_core::{Gravity, Rules, Scoring, Tick};
use linefeud_protocol::replay::{Playback, Replay, ReplayFile};
use linefeud_protocol::{Options, Order, Role, Stage};
use linefeud_server::RoomOptions;

use crate::world::{Hands, World, ms, secs};

/// Bots at 3 pieces a second, whose attacks are weak enough for the round to last `minutes`.
fn record(players: usize, minutes: u64, rules: Rules) -> ReplayFile {
    let mut world = World::new(
        1,
        RoomOptions { rules: Some(rules), min_players: players as u8, ..RoomOptions::default() },
    );
    for seed in 0..players {
        world.add("bot", Role::Player, Hands::bot(3, 3.0, seed as u64), ms(0));
        world.run_for(ms(50));
        world.with(0, |client, _| {
            client.order(Order::SetOptions(Options { multiplier_percent: 25, ..Options::default() }))
        });
        world.peers[seed].is_keen = true;
    }
    world.run_for(secs(60 * minutes + 4));
    assert!(
        matches!(world.room.stage(), Stage::Round { .. }) && world.replays.is_empty(),
        "the round ended early"
    );
    (1..players).for_each(|peer| world.with(peer, |client, _| client.leave()));
    world.run_for(secs(2));
    world.replays.remove(0)
}

fn open(file: &ReplayFile) -> Playback {
    Replay::decode(file.bytes()).and_then(Playback::new).unwrap()
}

/// Shortest first.
fn times(runs: u32, mut work: impl FnMut(u32)) -> Vec<Duration> {
    let time = |run| {
        let start = Instant::now();
        work(run);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..runs).map(time).collect();
    times.sort();
    times
}

fn main() {
    let duel = record(2, 3, Rules::MODERN);
    let median = times(101, |_| drop(open(&duel)))[50];
    let speed = open(&duel).length().time().div_duration_f64(median);
    println!(
        "a duel of 3 minutes: {} bytes, verified in {median:.2?}, {speed:.0} times real time",
        duel.bytes().len()
    );

    let mut long =
        open(&record(8, 30, Rules { gravity: Gravity::Steady, scoring: Scoring::Classic, ..Rules::MODERN }));
    let length = long.length().0;
    let seeks = times(1001, |run| long.seek(Tick(run * 70_001 % length)));
    println!(
        "8 players for 30 minutes: a seek takes {:.2?} at the median, and {:.2?} at most",
        seeks[500], seeks[1000]
    );
}
