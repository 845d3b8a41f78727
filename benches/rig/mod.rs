//! What the benchmarks share: the real server in a process of its own, players for it, and a duel that times its
//! moves. They read `/proc`, so they need Linux.
#![allow(dead_code, reason = "each benchmark uses a part")]

mod placing;
pub(crate) mod player;
pub(crate) mod traffic;

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use linefeud_client::{Keyring, Route, Session};
use linefeud_core::Action;
use linefeud_protocol::{Join, Name, Options, Order, Role};
use tempfile::TempDir;

/// Longer than a tick, so that no view waits for its turn.
const BETWEEN_PRESSES: Duration = Duration::from_millis(41);

/// Names another binary to measure, such as that of an earlier commit.
const BINARY_VARIABLE: &str = "LINEFEUD_BENCH_BINARY";

pub(crate) static BINARY: LazyLock<String> =
    LazyLock::new(|| std::env::var(BINARY_VARIABLE).unwrap_or_else(|_| build_as_users_do()));

/// The binary that `cargo bench` has built has the benchmarks' profile and features, so this replaces it.
fn build_as_users_do() -> String {
    let binary = env!("CARGO_BIN_EXE_linefeud");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--bin", "linefeud", "--target-dir"]);
    cargo.arg(Path::new(binary).ancestors().nth(2).unwrap()).current_dir(env!("CARGO_MANIFEST_DIR"));
    assert!(cargo.status().unwrap().success());
    binary.to_owned()
}

/// Runs the rest of this benchmark under a program such as `taskset`.
pub(crate) fn continue_under(wrapper: &[&str]) {
    if std::env::var_os("BENCH_IS_WRAPPED").is_none() {
        let mut command = Command::new(wrapper[0]);
        command.args(&wrapper[1..]).arg(std::env::current_exe().unwrap()).args(std::env::args().skip(1));
        command.env("BENCH_IS_WRAPPED", "1").env(BINARY_VARIABLE, &*BINARY);
        std::process::exit(command.status().unwrap().code().unwrap_or(1));
    }
}

/// The time that all a process's threads have had on a processor, and how often they were put on one.
fn scheduled(process: u32) -> (Duration, u64) {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).unwrap().flatten();
    threads.flat_map(|thread| std::fs::read_to_string(thread.path().join("schedstat"))).fold(
        Default::default(),
        |(time, count), line| {
            let numbers: Vec<u64> = line.split_whitespace().flat_map(str::parse).collect();
            (time + Duration::from_nanos(numbers[0]), count + numbers[2])
        },
    )
}

/// Watches a process for a while. Returns its wakes and its time on a processor, for each second.
pub(crate) async fn activity(process: u32, time: Duration) -> (f64, Duration) {
    let before = scheduled(process);
    tokio::time::sleep(time).await;
    let (after, seconds) = (scheduled(process), time.as_secs_f64());
    ((after.1 - before.1) as f64 / seconds, (after.0 - before.0).div_f64(seconds))
}

pub(crate) struct Process(pub(crate) Child);

impl Process {
    /// This benchmark again, in another part that `variable` tells it of. `through` is a program such as
    /// `nice`.
    pub(crate) fn again(through: &str, variable: &str, value: &str) -> Self {
        let mut words = through.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).arg(std::env::current_exe().unwrap()).env(variable, value);
        Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
    }

    pub(crate) fn line(&mut self) -> String {
        BufReader::with_capacity(1, self.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
    }

    pub(crate) fn memory_kib(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok())
            .unwrap()
    }

    pub(crate) fn descriptors(&self) -> usize {
        std::fs::read_dir(format!("/proc/{}/fd", self.0.id())).unwrap().count()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub(crate) struct Server {
    pub(crate) process: Process,
    pub(crate) address: String,
    pub(crate) home: TempDir,
}

impl Server {
    /// Starts a server on the first core alone.
    pub(crate) fn start(flags: &str) -> Self {
        let mut command = Command::new("taskset");
        command.args(["-c", "0", &BINARY]);
        Self::start_by(command, flags)
    }

    pub(crate) fn start_anywhere(flags: &str) -> Self {
        Self::start_by(Command::new(&*BINARY), flags)
    }

    fn start_by(mut command: Command, flags: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        command.args("serve --bind 127.0.0.1 --port 0 --metrics".split(' ').chain(flags.split_whitespace()));
        command.env("LINEFEUD_HOME", home.path()).env("LINEFEUD_NO_LAN", "1");
        let mut process = Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        Self { address: process.line().replace("listening on ws://", ""), process, home }
    }

    pub(crate) fn metric(&self, name: &str) -> f64 {
        let (mut stream, mut text) = (std::net::TcpStream::connect(&self.address).unwrap(), String::new());
        stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").unwrap();
        stream.read_to_string(&mut text).unwrap();
        text.lines().find_map(|line| line.strip_prefix(&format!("linefeud_{name} "))?.parse().ok()).unwrap()
    }
}

pub(crate) async fn open(address: &str, room: &str, join: Join) -> Session {
    Session::open(Route::Remote(address.parse().unwrap()), room.parse().unwrap(), join, Keyring::default())
        .await
        .unwrap()
}

pub(crate) fn guest(role: Role) -> Join {
    Join::new(Name::salvage("guest"), role)
}

/// Two players in the room `main`, whose pieces fall slowly enough to last for three minutes.
pub(crate) struct Duel(pub(crate) [Session; 2]);

impl Duel {
    pub(crate) async fn start(address: &str) -> Self {
        let mut duel = Self([
            open(address, "main", guest(Role::Player)).await,
            open(address, "main", guest(Role::Player)).await,
        ]);
        duel.0[0].client.order(Order::SetOptions(Options { gravity: 1, ..Options::default() }));
        duel.until(|[_, bob]| bob.client.roster().options.gravity == 1, None).await;
        duel.0.iter_mut().for_each(|player| player.client.set_ready(true));
        duel.until(|players| players.iter().all(|player| player.client.can_act()), None).await;
        duel
    }

    pub(crate) async fn until(
        &mut self,
        mut is_done: impl FnMut(&[Session; 2]) -> bool,
        wake_at: Option<Duration>,
    ) {
        while !is_done(&self.0) {
            let [ada, bob] = &mut self.0;
            tokio::select! { biased; () = ada.step(wake_at) => {} () = bob.step(None) => {} }
        }
    }

    /// From one player's shift until the other has it: the median and the 99th percentile.
    pub(crate) async fn measure(&mut self, presses: usize) -> [Duration; 2] {
        let column = |viewer: &Session, ada: &Session| {
            Some(viewer.client.board(ada.client.me()?)?.falling?.cells[0].0)
        };
        let (mut times, mut actions) = (Vec::new(), [Action::Left, Action::Right].into_iter().cycle());
        while times.len() < presses {
            let next = self.0[0].now() + BETWEEN_PRESSES;
            self.until(|[ada, _]| ada.now() >= next, Some(next)).await;
            let (pressed, now, ada) = (Instant::now(), self.0[0].now(), &mut self.0[0].client);
            assert!(ada.game().is_some_and(|game| !game.is_over()), "the round has ended");
            if ada.act(&[actions.next().unwrap()], now) {
                self.until(|[ada, bob]| column(bob, ada) == column(ada, ada), None).await;
                times.push(pressed.elapsed());
            }
        }
        times.sort();
        [times[presses / 2], times[presses * 99 / 100]]
    }
}
