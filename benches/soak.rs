//! 200 players who join, leave, stall and lose their links, for `LINEFEUD_SOAK_MINUTES` (by default 3).
//! It fails if memory or descriptors grow after the first third, or if a round has not exactly one result.

mod rig;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use linefeud_client::{Bot, Session};
use linefeud_core::bot::Level;
use linefeud_protocol::replay::{Playback, Replay, Shelf};
use linefeud_protocol::{Flow, Join, Outcome, Role, Stage};
use rand::random_range;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

use crate::rig::{Server, guest, open};

const PLAYERS: usize = 200;
const ROOMS: usize = 50;
const SAMPLES: u32 = 30;

/// Each result by its room and round, as the first client to report it saw it.
type Results = Arc<Mutex<BTreeMap<(String, u32), Outcome>>>;

fn note(session: &mut Session, room: &str, results: &Results) -> Option<Outcome> {
    let outcome = session.client.poll_outcome()?;
    assert_eq!(
        *results.lock().unwrap().entry((room.to_owned(), outcome.round)).or_insert(outcome.clone()),
        outcome
    );
    Some(outcome)
}

/// Keeps a room open, and sees every round that begins there end once.
async fn witness(address: String, room: String, results: Results) {
    let (mut session, mut running, mut finished) =
        (open(&address, &room, guest(Role::Spectator)).await, None, 0);
    loop {
        session.step(None).await;
        if let Some(outcome) = note(&mut session, &room, &results) {
            finished += 1;
            assert!(outcome.round == finished && running.take().is_none_or(|id| id == outcome.id));
        } else if let (Stage::Round { flow: Flow::Running, .. }, Some(round)) =
            (session.client.stage(), session.client.round())
        {
            assert_eq!(*running.get_or_insert(round.id), round.id, "a round in {room} had no result");
        }
    }
}

async fn play(address: String, results: Results) {
    let (mut room, mut seat) = (String::new(), None);
    loop {
        if seat.is_none() {
            // Some rooms are made, and go again.
            room = if random_range(0..10) == 0 {
                format!("own-{}", rand::random::<u64>())
            } else {
                format!("soak-{}", random_range(0..ROOMS))
            };
        }
        let mut session = open(&address, &room, Join { seat, ..guest(Role::Player) }).await;
        let mut bot =
            Bot::new(Level::new(random_range(1..=3)).unwrap(), Some(random_range(0.5..4.0)), rand::random());
        for _ in 0..random_range(1..=60) {
            session.client.set_ready(true);
            let playing = async {
                loop {
                    session.step_with(&mut bot).await;
                    note(&mut session, &room, &results);
                }
            };
            timeout(Duration::from_secs(1), playing).await.ok();
            if random_range(0..100) == 0 {
                sleep(Duration::from_millis(random_range(500..12_000))).await;
            }
        }
        // Half come back for their seat, a few leave it to expire, and the rest give it up.
        seat = session.client.token().filter(|_| rand::random());
        if seat.is_none() && random_range(0..5) > 0 {
            session.leave().await;
        } else {
            drop(session);
        }
        sleep(Duration::from_millis(random_range(0..3000))).await;
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let minutes: u64 = std::env::var("LINEFEUD_SOAK_MINUTES").map_or(3, |minutes| minutes.parse().unwrap());
    let (server, results, mut tasks) =
        (Server::start("--replays 100000"), Results::default(), JoinSet::new());
    for room in 0..ROOMS {
        tasks.spawn(witness(server.address.clone(), format!("soak-{room}"), results.clone()));
    }
    (0..PLAYERS).for_each(|_| _ = tasks.spawn(play(server.address.clone(), results.clone())));

    let (started, mut samples) = (Instant::now(), Vec::new());
    for _ in 0..SAMPLES {
        if let Ok(ended) = timeout(Duration::from_secs(60 * minutes) / SAMPLES, tasks.join_next()).await {
            panic!("{ended:?}");
        }
        samples.push([server.process.memory_kib(), server.process.descriptors() as u64]);
        println!("{:4} s: {:?} KiB and descriptors", started.elapsed().as_secs(), samples[samples.len() - 1]);
    }
    tasks.shutdown().await;
    // The last replays need time to be written.
    sleep(Duration::from_secs(1)).await;

    let thirds: Vec<_> = samples.chunks(samples.len() / 3).collect();
    for (index, what) in ["KiB", "descriptors"].into_iter().enumerate() {
        let [middle, last] =
            [1, 2].map(|third| thirds[third].iter().map(|sample| sample[index]).max().unwrap());
        println!("at most {middle} {what} in the second third, and {last} in the last");
        assert!(last * 100 <= middle * 105, "that has grown");
    }
    let files = Shelf::list(server.home.path());
    let replays: Vec<_> = files
        .iter()
        .map(|file| Replay::open(file).and_then(Playback::new).unwrap().header().clone())
        .collect();
    let results = results.lock().unwrap();
    for ((room, round), outcome) in results.iter() {
        let recorded: Vec<_> = replays
            .iter()
            .filter(|header| header.room.as_str() == room && header.outcome.round == *round)
            .collect();
        assert!(recorded.len() == 1 && recorded[0].outcome == *outcome, "round {round} of {room}");
    }
    println!("{} rounds, each with one result and one replay that verifies", results.len());
}
