//! Tests that need more than Rust. `.ci/run` installs the programs and runs them.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::keys::SPRINT;
use crate::rig::*;

pub(crate) fn output(command: &mut Command) -> String {
    String::from_utf8(command.stderr(Stdio::null()).output().unwrap().stdout).unwrap()
}

#[track_caller]
pub(crate) fn wait_on<T>(screen: impl Fn() -> String, look: impl Fn(&str) -> Option<T>) -> T {
    eventually(|| {
        let text = screen();
        look(&text).ok_or(text)
    })
}

#[track_caller]
pub(crate) fn wait_for_piece(screen: impl Fn() -> String, column: usize, cells: usize) {
    wait_on(screen, |text| {
        well(text, "ada").filter(|well| well.ghost().first() == Some(&column) && well.cells() == cells)
    });
}

#[test]
#[ignore = "needs tmux"]
fn tmux_falls_back_to_taps() {
    let home = home();
    let tmux = |arguments: &str| {
        let mut tmux = Command::new("tmux");
        tmux.envs(environment(home.path())).arg("-S").arg(home.path().join("tmux")).args(["-f", "/dev/null"]);
        output(tmux.args(arguments.split(' ').map(|word| if word == "BINARY" { BINARY } else { word })))
    };
    tmux(&format!("new-session -d -x 80 -y 24 BINARY {SPRINT}"));
    let _server = Guard(|| _ = tmux("kill-server"));
    let screen = || tmux("capture-pane -p");
    // That hint also shows for a moment before the countdown, when there is no board yet.
    wait_on(screen, |text| text.find("R restarts").and(text.find("NEXT")).and(text.find("keys: taps")));
    for (keys, column, cells) in
        [("Left Left", 1, 4), ("f", 7, 4), ("Home", 0, 4), ("Space Space Space Space s Right", 1, 8)]
    {
        tmux(&format!("send-keys {keys}"));
        wait_for_piece(screen, column, cells);
    }
}

struct Guard<F: FnMut()>(F);

impl<F: FnMut()> Drop for Guard<F> {
    fn drop(&mut self) {
        self.0();
    }
}

#[test]
#[ignore = "needs faketime"]
fn a_wall_clock_that_jumps_by_an_hour_changes_nothing() {
    let home = home();
    let offset = home.path().join("offset");
    fs::write(&offset, "+0").unwrap();
    let library = output(Command::new("faketime").args(["-m", "now", "printenv", "LD_PRELOAD"]));
    let variables = [
        ("LD_PRELOAD", library.trim()),
        ("FAKETIME_TIMESTAMP_FILE", offset.to_str().unwrap()),
        ("FAKETIME_NO_CACHE", "1"),
        ("FAKETIME_DONT_FAKE_MONOTONIC", "1"),
    ];
    let wall_clock =
        || output(Command::new("date").arg("+%s").envs(variables)).trim().parse::<i64>().unwrap();
    let mut server = Background::start_with("serve --bind 127.0.0.1 --port 0", &variables);
    let address = server.address();
    let start = |home: &Path, name: &str| {
        let mut command = Term::command(home, BINARY, &format!("join {address} --name {name} --ready"));
        variables.into_iter().for_each(|(name, value)| command.env(name, value));
        Term::spawn(command)
    };
    let (ada, bob) = (start(home.path(), "ada"), start(home.path(), "bob"));
    ada.wait_for_play();

    for (jump, time, cells) in [("+1h", "0:02", 8), ("-1h", "0:04", 12)] {
        let before = wall_clock();
        fs::write(offset.with_extension("new"), jump).unwrap();
        fs::rename(offset.with_extension("new"), &offset).unwrap();
        assert!((wall_clock() - before).abs() >= 3599);
        ada.wait_for(time).send(" ");
        bob.wait_for_well("ada", |well| well.cells() == cells);
    }
    assert!(
        ![ada, bob]
            .iter()
            .any(|term| term.bytes().contains("Paused") || term.bytes().contains("Reconnecting"))
    );
}
