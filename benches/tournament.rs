//! 64 bots play a double knockout before 200 spectators, on a server that has one core.

mod rig;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::Write;
use std::rc::Rc;
use std::time::{Duration, Instant};

use linefeud_client::Client;
use linefeud_client_logic::private::TournamentExt;
use linefeud_protocol::private::Tournament;
use linefeud_protocol::{Outcome, Role};
use tokio::task::{JoinSet, LocalSet};

use crate::rig::Server;
use crate::rig::player::Player;

const BOTS: usize = 64;
const SPECTATORS: usize = 200;
/// Fast gravity and heavy garbage keep each round short.
const SETTINGS: &str = r#"
[rooms.cup]
format = "double_knockout"
seats = 64
min_players = 64
first_to = 1
gravity = 12
multiplier_percent = 400
"#;
const RESULT_STAYS: Duration = Duration::from_millis(Outcome::SHOWN_MS as u64);
const LONGEST: Duration = Duration::from_secs(30 * 60);

/// What the bots have seen between them.
#[derive(Default)]
struct Sightings {
    /// For each round and each of its players, how long after their last result was due to go it was dealt.
    waits: BTreeMap<u32, Vec<Duration>>,
    finished: Option<Tournament>,
}

impl Sightings {
    /// The time from both players being free to their countdown, shortest first. It includes storing the result.
    fn slacks(&self) -> Vec<Duration> {
        let mut slacks: Vec<_> =
            self.waits.values().filter_map(|waits| waits.iter().min().copied()).collect();
        slacks.sort();
        slacks
    }
}

/// Notes what one bot sees. A bot sees no round but its own.
fn note_in(sightings: Rc<RefCell<Sightings>>) -> impl FnMut(&Client) {
    let (mut last_round, mut ended) = (None, None::<Instant>);
    move |client| {
        let mut sightings = sightings.borrow_mut();
        if let Some(round) = client.round() {
            if last_round.replace(round.id) != Some(round.id) {
                let wait = ended.take().map(|ended| ended.elapsed().saturating_sub(RESULT_STAYS));
                sightings.waits.entry(round.id).or_default().extend(wait);
            }
            // A place is final before its round's result is stored and shown.
            let has_place = |player| client.seat(player).is_some_and(|seat| seat.place.is_some());
            if round.entrants.iter().all(|each| has_place(each.player)) || client.outcome().is_some() {
                ended.get_or_insert_with(Instant::now);
            }
        }
        if sightings.finished.is_none() {
            sightings.finished = client.tournament().filter(|each| !each.is_running()).cloned();
        }
    }
}

async fn measure() {
    let mut settings = tempfile::NamedTempFile::new().unwrap();
    settings.write_all(SETTINGS.as_bytes()).unwrap();
    let server = Server::start(&format!("--config {}", settings.path().display()));
    let (mut tasks, mut meters, sightings) =
        (JoinSet::new(), Vec::new(), Rc::<RefCell<Sightings>>::default());
    for _ in 0..SPECTATORS {
        let spectator = Player::join(&server.address, "cup", Role::Spectator, None).await;
        meters.push(spectator.meter());
        tasks.spawn_local(spectator.play());
    }
    for _ in 0..BOTS {
        let bot = Player::join(&server.address, "cup", Role::Bot, None).await;
        tasks.spawn_local(bot.play_and_look(note_in(sightings.clone())));
    }

    let (began, mut loads, mut downloads) = (Instant::now(), Vec::new(), Vec::new());
    while sightings.borrow().finished.is_none() {
        assert!(tasks.try_join_next().is_none(), "a client has dropped out");
        assert!(began.elapsed() < LONGEST, "the tournament does not end");
        loads.push(rig::activity(server.process.0.id(), Duration::from_secs(1)).await.1.as_secs_f64());
        downloads.push(meters.iter().map(|meter| meter.take().down.bytes).max().unwrap() as f64);
    }
    report(&server, &sightings.borrow(), began.elapsed(), (&loads, &downloads));
}

/// `loads` and `downloads` have a figure for each second.
fn report(server: &Server, sightings: &Sightings, length: Duration, (loads, downloads): (&[f64], &[f64])) {
    let tournament = sightings.finished.as_ref().unwrap();
    assert!(tournament.competitors.len() == BOTS && tournament.champion().is_some());
    assert!(!tournament.matches.iter().any(|each| each.is_walk_over), "a match was not played");
    let mean = |figures: &[f64]| figures.iter().sum::<f64>() / figures.len() as f64;
    let most = |figures: &[f64]| figures.iter().copied().fold(0.0, f64::max);
    let timers = server.metric("tick_lateness_seconds_count");
    let on_time = server.metric("tick_lateness_seconds_bucket{le=\"0.0167\"}");
    let (matches, slacks) =
        (tournament.matches.iter().filter(|each| !each.is_bye()).count(), sightings.slacks());

    println!(
        "{BOTS} bots and {SPECTATORS} spectators: {matches} matches of {} rounds in {length:.0?}",
        sightings.waits.len()
    );
    println!("  of {timers} timers, {:.2}% ran within a tick", 100.0 * on_time / timers);
    println!(
        "  the server's core is {:.0}% busy, and {:.0}% in its busiest second",
        100.0 * mean(loads),
        100.0 * most(loads)
    );
    println!("  bytes a second for a spectator: {:.0}, and {:.0} at most", mean(downloads), most(downloads));
    println!(
        "  from both players being free to their countdown, {} times: median {:.2?}, longest {:.2?}",
        slacks.len(),
        slacks[slacks.len() / 2],
        slacks[slacks.len() - 1]
    );
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(4096).unwrap();
    rig::continue_under(&["taskset", "-c", "1"]);
    LocalSet::new().run_until(measure()).await;
}
