//! A server with a `server.toml`, an operator and a log, which can be started again in the same home.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{BINARY, Background, Disk, command, environment, eventually, get, home};

pub(crate) const SECRET: (&str, &str) = ("LINEFEUD_OPERATOR_SECRET", "the-secret");

pub(crate) struct House {
    pub(crate) server: Background,
    pub(crate) address: String,
    pub(crate) home: TempDir,
}

impl House {
    pub(crate) fn new(settings: &str) -> Self {
        Self::under("true", settings)
    }

    /// `limit` is a shell command, such as `ulimit -n 100`.
    pub(crate) fn under(limit: &str, settings: &str) -> Self {
        Self::start_in(home(), limit, settings)
    }

    pub(crate) fn on(disk: &Disk<'_>, settings: &str) -> Self {
        Self::start_in(tempfile::tempdir_in(disk.path()).unwrap(), "true", settings)
    }

    fn start_in(home: TempDir, limit: &str, settings: &str) -> Self {
        fs::write(home.path().join("server.toml"), format!("metrics = true\n{settings}")).unwrap();
        let (server, address) = start(&home, limit, "0");
        Self { server, address, home }
    }

    pub(crate) fn kill_and_restart(&mut self) {
        self.kill_and_restart_after(|_| ());
    }

    /// `meanwhile` gets the home while no server runs.
    pub(crate) fn kill_and_restart_after(&mut self, meanwhile: impl FnOnce(&Path)) {
        self.server.child.kill().unwrap();
        self.server.child.wait().unwrap();
        meanwhile(self.home.path());
        self.server = start(&self.home, "true", self.address.rsplit_once(':').unwrap().1).0;
    }

    /// Starts another server in the same home, and returns it with its address.
    pub(crate) fn neighbour(&self) -> (Background, String) {
        start(&self.home, "true", "0")
    }

    /// The file that holds this server's rooms.
    pub(crate) fn rooms_file(&self) -> PathBuf {
        self.home.path().join(format!("rooms/serve-{}.sqlite", self.address.rsplit_once(':').unwrap().1))
    }

    /// Waits until that file has this many rows `from` a table, which may come with a condition.
    #[track_caller]
    pub(crate) fn wait_until_stored(&self, rows: u32, from: &str) {
        eventually(|| {
            let file = rusqlite::Connection::open(self.rooms_file()).map_err(|error| error.to_string())?;
            let count = file.query_row(&format!("SELECT count(*) FROM {from}"), [], |row| row.get(0));
            (count == Ok(rows)).then_some(()).ok_or(format!("{count:?} {from}"))
        });
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.home.path().join("log")).unwrap()
    }

    /// What it prints, or its error.
    pub(crate) fn operate(&self, task: &str) -> String {
        let output = command(self.home.path(), &format!("operate {} {task}", self.address))
            .envs([SECRET])
            .output()
            .unwrap();
        String::from_utf8(if output.status.success() { output.stdout } else { output.stderr }).unwrap()
    }

    pub(crate) fn metric(&self, name: &str) -> u64 {
        let metrics = get(&self.address, "/metrics", "").text();
        metrics
            .lines()
            .find_map(|line| line.strip_prefix(&format!("linefeud_{name} "))?.parse().ok())
            .unwrap_or(0)
    }

    pub(crate) fn refusals(&self, cause: &str) -> u64 {
        self.metric(&format!("refusals_total{{cause=\"{cause}\"}}"))
    }
}

fn start(home: &TempDir, limit: &str, port: &str) -> (Background, String) {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{limit} && exec \"$0\" serve --bind 127.0.0.1 --port {port}"), BINARY]);
    let log = File::options().create(true).append(true).open(home.path().join("log")).unwrap();
    shell
        .envs(environment(home.path()))
        .envs([SECRET])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(log);
    let mut server = Background { child: shell.spawn().unwrap(), _home: super::home() };
    let address = server.address();
    (server, address)
}
