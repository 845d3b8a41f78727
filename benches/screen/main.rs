//! From a key to the screen, beside Debian's vitetris; and from a command to its first frame.
//! It runs in a network namespace of its own, since vitetris listens on every interface.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/binary/rig/proxy.rs"]
mod proxy;
#[path = "../rig/mod.rs"]
mod rig;
mod terminal;

use std::ops::Range;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::proxy::Proxy;
use crate::rig::{BINARY, Server};
use crate::terminal::Terminal;

const PEER: &str = "/usr/games/vitetris";
const DUELS: u16 = 8;
const PRESSES: usize = 40;
const KEYS: [&str; 2] = ["\x1b[D", "\x1b[C"];
const COUNTDOWN: Duration = Duration::from_secs(3);
const STARTS: usize = 21;

#[derive(Default)]
struct Samples {
    own: Vec<Duration>,
    opponent: Vec<Duration>,
    bytes: Vec<usize>,
}

impl Samples {
    fn take(&mut self, duel: Duel) {
        let (own, theirs) = (duel.player.shifts(), duel.opponent.shifts());
        for press in duel.presses {
            let [own, theirs] =
                [&own, &theirs].map(|shifts| shifts.iter().find(|(at, _)| press.contains(at)));
            self.own.extend(own.map(|(at, _)| *at - press.start));
            self.bytes.extend(own.map(|(_, bytes)| bytes));
            self.opponent.extend(theirs.map(|(at, _)| *at - press.start));
        }
    }

    fn report(mut self, name: &str) -> [Duration; 2] {
        let seen = self.own.len().min(self.opponent.len());
        assert!(seen > PRESSES * usize::from(DUELS) * 3 / 4, "only {seen} presses were seen in {name}");
        let (own, opponent, bytes) =
            (median(&mut self.own), median(&mut self.opponent), median(&mut self.bytes));
        println!("  {name}: own screen {own:.0?}, opponent's {opponent:.2?}, {bytes} bytes a shift");
        [own, opponent]
    }
}

fn median<T: Ord + Copy>(values: &mut [T]) -> T {
    *values.select_nth_unstable(values.len() / 2).1
}

struct Duel {
    player: Terminal,
    opponent: Terminal,
    presses: Vec<Range<Instant>>,
    _proxy: Proxy,
}

impl Duel {
    fn ours(server: &Server, round_trip_ms: u64) -> Self {
        let proxy = Proxy::to(&server.address, round_trip_ms);
        let join = |address| Terminal::run(&BINARY, &format!("join {address} --ready"));
        let (opponent, player) = (join(&server.address), join(&proxy.address));
        player.wait_for("NEXT");
        Self { player, opponent, presses: Vec::new(), _proxy: proxy }
    }

    fn theirs(round_trip_ms: u64) -> Self {
        // It cannot listen again on a port that it has just used.
        let port = rand::random_range(10_000..30_000);
        let proxy = Proxy::to(&format!("127.0.0.1:{port}"), round_trip_ms);
        let mut opponent = Terminal::run(PEER, &format!("-listen {port}"));
        sleep(Duration::from_millis(400));
        let mut player = Terminal::run(PEER, &format!("-connect {}", proxy.address));
        for (prompt, key) in [("PLAYER", "\r"), ("PRESS KEY", "x")] {
            for terminal in [&mut player, &mut opponent] {
                terminal.wait_for(prompt);
                sleep(Duration::from_millis(400));
                terminal.press(key);
            }
        }
        Self { player, opponent, presses: Vec::new(), _proxy: proxy }
    }

    fn press(&mut self, key: &str) {
        let pressed = self.player.press(key);
        // Longer than the round trip, and out of step with any frame clock.
        sleep(Duration::from_micros(rand::random_range(110_000..150_000)));
        self.presses.push(pressed..Instant::now());
    }
}

fn keys(round_trip_ms: u64) {
    let (mut ours, mut theirs) = (Samples::default(), Samples::default());
    for _ in 0..DUELS {
        let server = Server::start_anywhere("");
        let (mut our_duel, mut their_duel) =
            (Duel::ours(&server, round_trip_ms), Duel::theirs(round_trip_ms));
        sleep(COUNTDOWN);
        // Key by key, so that a slow spell of the machine hits both alike.
        for key in KEYS.into_iter().cycle().take(PRESSES) {
            our_duel.press(key);
            their_duel.press(key);
        }
        ours.take(our_duel);
        theirs.take(their_duel);
    }
    println!("medians at a round trip of {round_trip_ms} ms");
    let (ours, theirs) = (ours.report("Linefeud"), theirs.report("vitetris"));
    let [own, opponent] = [0, 1].map(|screen| ours[screen].div_duration_f64(theirs[screen]));
    println!("  Linefeud takes {own:.2} and {opponent:.3} times as long");
}

async fn starts() {
    let server = Server::start_anywhere("--seats 99");
    let join = format!("join {}", server.address);
    for (arguments, words) in
        [("", "What name"), ("host --bind 127.0.0.1 --port 0", "seats"), (&join, "seats")]
    {
        let mut times = [(); STARTS].map(|()| Terminal::run(&BINARY, arguments).wait_for(words));
        let terminal = Terminal::run(&BINARY, arguments);
        sleep(Duration::from_secs(1));
        let (wakes, busy) = rig::activity(terminal.id(), Duration::from_secs(5)).await;
        println!(
            "linefeud {arguments}: first frame after {:.1?}; then {wakes:.1} wakes and {busy:.2?} of CPU a second",
            median(&mut times)
        );
    }
}

fn main() {
    assert!(std::fs::exists(PEER).unwrap(), "this needs Debian's vitetris");
    rig::continue_under(&[
        "unshare",
        "--net",
        "--map-root-user",
        "sh",
        "-c",
        r#"ip link set lo up && exec "$0" "$@""#,
    ]);
    tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(starts());
    keys(0);
    keys(100);
}
