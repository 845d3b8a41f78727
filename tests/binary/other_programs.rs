//! Tests that need more than Rust. `.ci/run` installs the programs and runs them.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::keys::SPRINT;
use crate::rig::*;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Not a kill, after which Xvfb would leave its lock file behind.
        signal(self.0.id(), "TERM");
        self.0.wait().ok();
    }
}

fn output(command: &mut Command) -> String {
    String::from_utf8(command.stderr(Stdio::null()).output().unwrap().stdout).unwrap()
}

#[track_caller]
fn wait_on<T>(screen: impl Fn() -> String, look: impl Fn(&str) -> Option<T>) -> T {
    eventually(|| {
        let text = screen();
        look(&text).ok_or(text)
    })
}

#[track_caller]
fn wait_for_piece(screen: impl Fn() -> String, column: usize, cells: usize) {
    wait_on(screen, |text| {
        well(text, "ada").filter(|well| well.ghost().first() == Some(&column) && well.cells() == cells)
    });
}

fn start_x() -> (Running, String) {
    let mut xvfb = Command::new("Xvfb");
    xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24"]);
    let mut child = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut number = String::new();
    std::io::BufRead::read_line(&mut std::io::BufReader::new(child.stdout.as_mut().unwrap()), &mut number)
        .unwrap();
    (Running(child), format!(":{}", number.trim()))
}

#[test]
#[ignore = "needs kitty, Xvfb and xdotool"]
fn kitty_gives_real_presses_and_releases() {
    let ((_x, display), home) = (start_x(), home());
    fs::write(home.path().join("config.toml"), "[handling]\ndas_ms = 400\narr_ms = 0\n").unwrap();
    let socket = format!("unix:{}", home.path().join("kitty").display());
    let mut kitty = Command::new("kitty");
    kitty.envs(environment(home.path())).env("DISPLAY", &display).env("LIBGL_ALWAYS_SOFTWARE", "1");
    for option in [
        "allow_remote_control=yes",
        "remember_window_size=no",
        "initial_window_width=80c",
        "initial_window_height=24c",
    ] {
        kitty.args(["-o", option]);
    }
    kitty.args(["--config", "NONE", "--listen-on", &socket, BINARY]).args(SPRINT.split(' '));
    let kitty = Running(kitty.stderr(Stdio::null()).spawn().unwrap());
    let screen = || output(Command::new("kitty").args(["@", "--to", &socket, "get-text"]));
    let x =
        |arguments: &str| output(Command::new("xdotool").env("DISPLAY", &display).args(arguments.split(' ')));

    wait_on(screen, |text| text.find("R restarts").and(text.find("NEXT")));
    let window = x(&format!("search --onlyvisible --pid {}", kitty.0.id()));
    x(&format!("windowfocus --sync {} key Return", window.trim()));
    wait_on(screen, |text| text.find("keys: held"));

    x("key Left");
    sleep(Duration::from_millis(600));
    wait_for_piece(screen, 2, 4);
    x("keydown Left");
    wait_for_piece(screen, 0, 4);
    x("keydown Right");
    wait_for_piece(screen, 7, 4);
    x("keyup Right");
    wait_for_piece(screen, 0, 4);
    // Long enough for X's own repeat, which must drop nothing; the next piece finds DAS still charged.
    x("keydown space sleep 1.2 keyup space");
    wait_for_piece(screen, 0, 8);
    x("keyup Left key Caps_Lock key f key Caps_Lock key shift+s key KP_Right");
    wait_for_piece(screen, 1, 8);
    x("key question");
    wait_on(screen, |text| text.find("How to win"));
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
