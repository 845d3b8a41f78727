//! Runs the binary as users do, each run with a home of its own.

mod disk;
mod house;
mod json;
mod menus;
mod network;
mod proxy;
mod router;
mod screen;
mod stream;
mod term;
mod tls;
mod version;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub(crate) use self::disk::{Disk, on_a_small_disk};
pub(crate) use self::house::{House, SECRET};
pub(crate) use self::json::{Json, Reply, get};
pub(crate) use self::menus::{menu, pick};
pub(crate) use self::network::{Machine, Network};
pub(crate) use self::proxy::Proxy;
pub(crate) use self::router::{OUTER_IP, Router, Speaks};
pub(crate) use self::screen::{Well, well};
pub(crate) use self::term::Term;
pub(crate) use self::tls::TlsFront;
pub(crate) use self::version::Version;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_linefeud");

pub(crate) const LEFT: &str = "\x1b[D";
pub(crate) const RIGHT: &str = "\x1b[C";
pub(crate) const UP: &str = "\x1b[A";
pub(crate) const DOWN: &str = "\x1b[B";
pub(crate) const ESC: &str = "\x1b";
pub(crate) const CTRL_C: &str = "\x03";

/// Generous: it is reached only by a test that fails.
const PATIENCE: Duration = Duration::from_secs(40);

/// Polls until `look` finds something; its error describes what it saw instead.
#[track_caller]
pub(crate) fn eventually<T>(mut look: impl FnMut() -> Result<T, String>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match look() {
            Ok(found) => return found,
            Err(seen) => assert!(Instant::now() < deadline, "gave up waiting: {seen}"),
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub(crate) fn home() -> TempDir {
    tempfile::tempdir().unwrap()
}

pub(crate) fn environment(home: &Path) -> [(&str, &str); 5] {
    let home = home.to_str().unwrap();
    [
        ("LINEFEUD_HOME", home),
        ("LINEFEUD_NO_LAN", "1"),
        ("USER", "ada"),
        ("TERM", "xterm-256color"),
        ("NO_COLOR", "1"),
    ]
}

pub(crate) fn command(home: &Path, arguments: &str) -> Command {
    command_of(BINARY, home, arguments)
}

fn command_of(program: &str, home: &Path, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).envs(environment(home)).stdin(Stdio::null());
    command
}

pub(crate) fn signal(process: u32, name: &str) {
    let kill = Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).status();
    assert!(kill.unwrap().success());
}

/// A process without a terminal, which ends with the test.
pub(crate) struct Background {
    pub(crate) child: Child,
    _home: TempDir,
}

impl Background {
    pub(crate) fn start(arguments: &str) -> Self {
        Self::start_with(arguments, &[])
    }

    pub(crate) fn start_with(arguments: &str, variables: &[(&str, &str)]) -> Self {
        let home = home();
        let mut command = command(home.path(), arguments);
        command.envs(variables.iter().copied());
        Self::spawn(command, home)
    }

    fn spawn(mut command: Command, home: TempDir) -> Self {
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        Self { child: command.spawn().unwrap(), _home: home }
    }

    /// Reads a server's first line, and returns the address in it.
    pub(crate) fn address(&mut self) -> String {
        let mut line = String::new();
        BufReader::new(self.child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        line.trim_end().strip_prefix("listening on ws://").expect(&line).to_owned()
    }

    /// Waits for a successful end, and returns the standard output.
    pub(crate) fn finish(mut self) -> String {
        let status = eventually(|| self.child.try_wait().unwrap().ok_or("it is still running".to_owned()));
        assert!(status.success(), "{status}");
        std::io::read_to_string(self.child.stdout.take().unwrap()).unwrap()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub(crate) fn serve(flags: &str) -> (Background, String) {
    let mut server = Background::start(&format!("serve --bind 127.0.0.1 --port 0 {flags}"));
    let address = server.address();
    (server, address)
}

pub(crate) fn join(address: &str, name: &str) -> Term {
    Term::run(&format!("join {address} --name {name} --ready"))
}

/// Ada and bob, once their round is running. They may reach the server by different addresses.
pub(crate) fn duel(for_ada: &str, for_bob: &str) -> (Term, Term) {
    let (ada, bob) = (join(for_ada, "ada"), join(for_bob, "bob"));
    ada.wait_for_play();
    bob.wait_for_play();
    (ada, bob)
}
