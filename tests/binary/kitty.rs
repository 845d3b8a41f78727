//! Real key presses in kitty, on several layouts. `.ci/run` installs the programs and runs these.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

use crate::keys::SPRINT;
use crate::other_programs::{output, wait_for_piece, wait_on};
use crate::rig::*;

/// X's codes for the keys in these places of a US keyboard.
const S: u8 = 39;
const F: u8 = 41;
const C: u8 = 54;
const TWO: u8 = 11;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Not a kill, after which Xvfb would leave its lock file behind.
        if self.0.try_wait().unwrap().is_none() {
            signal(self.0.id(), "TERM");
        }
        self.0.wait().ok();
    }
}

fn start_x(layout: &str) -> (Running, String) {
    let mut xvfb = Command::new("Xvfb");
    xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x800x24"]);
    let mut child = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut number = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
    let (x, display) = (Running(child), format!(":{}", number.trim()));
    assert!(
        Command::new("setxkbmap")
            .env("DISPLAY", &display)
            .args(layout.split(' '))
            .status()
            .unwrap()
            .success()
    );
    (x, display)
}

struct Kitty {
    process: Running,
    display: String,
    socket: String,
    _x: Running,
    _home: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Kitty {
    /// Starts Linefeud with `arguments`, and gives it the keyboard once it shows `text`.
    fn start(layout: &str, arguments: &str, text: &str) -> Self {
        // Kitty draws in software here. Several at once would be so slow that pieces lock by themselves.
        static TURNS: Mutex<()> = Mutex::new(());
        let turn = TURNS.lock().unwrap_or_else(PoisonError::into_inner);
        let ((x, display), home) = (start_x(layout), home());
        fs::write(home.path().join("config.toml"), "[handling]\ndas_ms = 400\narr_ms = 0\n").unwrap();
        let socket = format!("unix:{}", home.path().join("kitty").display());
        let mut command = Command::new("kitty");
        command.envs(environment(home.path())).env("DISPLAY", &display).env("LIBGL_ALWAYS_SOFTWARE", "1");
        for option in [
            "allow_remote_control=yes",
            "remember_window_size=no",
            "initial_window_width=80c",
            "initial_window_height=24c",
        ] {
            command.args(["-o", option]);
        }
        command.args(["--config", "NONE", "--listen-on", &socket, BINARY]).args(arguments.split_whitespace());
        let process = Running(command.stderr(Stdio::null()).spawn().unwrap());
        let kitty = Self { process, display, socket, _x: x, _home: home, _turn: turn };
        kitty.wait_for(text);
        let window = kitty.xdotool(&format!("search --onlyvisible --pid {}", kitty.process.0.id()));
        kitty.xdotool(&format!("windowfocus --sync {}", window.trim()));
        kitty
    }

    fn sprint(layout: &str) -> Self {
        let kitty = Self::start(layout, SPRINT, "NEXT");
        kitty.wait_for("R restarts").send("key Return").wait_for("keys: held");
        kitty
    }

    fn text(&self) -> String {
        output(Command::new("kitty").args(["@", "--to", &self.socket, "get-text"]))
    }

    fn xdotool(&self, arguments: &str) -> String {
        output(Command::new("xdotool").env("DISPLAY", &self.display).args(arguments.split(' ')))
    }

    fn send(&self, commands: &str) -> &Self {
        self.xdotool(commands);
        self
    }

    #[track_caller]
    fn wait_for(&self, wanted: &str) -> &Self {
        wait_on(|| self.text(), |text| text.find(wanted));
        self
    }

    #[track_caller]
    fn wait_for_piece(&self, column: usize, cells: usize) -> &Self {
        wait_for_piece(|| self.text(), column, cells);
        self
    }

    #[track_caller]
    fn wait_for_exit(mut self) {
        eventually(|| self.process.0.try_wait().unwrap().ok_or_else(|| self.text()));
    }
}

#[test]
#[ignore = "needs kitty, Xvfb and xdotool"]
fn presses_and_releases_are_real() {
    let kitty = Kitty::sprint("us");
    kitty.send("key Left");
    sleep(Duration::from_millis(600));
    kitty.wait_for_piece(2, 4).send("keydown Left").wait_for_piece(0, 4);
    kitty.send("keydown Right").wait_for_piece(7, 4).send("keyup Right").wait_for_piece(0, 4);
    // Long enough for X's own repeat, which must drop nothing; the next piece finds DAS still charged.
    kitty.send("keydown space sleep 1.2 keyup space").wait_for_piece(0, 8);
    kitty.send("keyup Left key Caps_Lock key f key Caps_Lock key shift+s key KP_Right").wait_for_piece(1, 8);
    kitty.send("key question").wait_for("How to win");
}

#[test]
#[ignore = "needs kitty, Xvfb and xdotool"]
fn layouts_of_other_scripts_play_and_quit() {
    for layout in ["gr", "il", "ru", "ara"] {
        let kitty = Kitty::sprint(layout);
        kitty.send(&format!("key {F}")).wait_for_piece(7, 4).send(&format!("key {S}")).wait_for_piece(0, 4);
        // The piece that comes out of the queue is back in the middle.
        kitty.send(&format!("key {C}"));
        wait_on(|| kitty.text(), |text| well(text, "ada").filter(|well| well.ghost().first() >= Some(&3)));
        kitty.send(&format!("key ctrl+{C}"));
        kitty.wait_for_exit();
    }
}

#[test]
#[ignore = "needs kitty, Xvfb and xdotool"]
fn latin_layouts_have_the_digits_and_help() {
    // Each has the code of the key that types `?` with Shift.
    for (layout, question_mark) in [("fr", 58), ("de", 20), ("cz", 59), ("us dvorak", 34)] {
        let kitty = Kitty::start(layout, "doctor", "not known yet");
        kitty.send(&format!("key {TWO}")).wait_for("Aim: even");
        kitty.send(&format!("key shift+{question_mark}")).wait_for("Help");
    }
}

#[test]
#[ignore = "needs kitty, Xvfb and xdotool"]
fn menus_and_text_fields_work_on_a_greek_layout() {
    let (kitty, [k, q]) = (Kitty::start("gr", "", "What name"), [45, 24]);
    kitty.send("key Return").wait_for("Settings");
    kitty.send(&format!("key {k} {k} {k} Return")).wait_for("Key preset");
    kitty.send("key Return").wait_for("Enter keeps it").send(&format!("key {C} Return")).wait_for("adaψ");
    kitty.send("key Escape").wait_for("Replays").send(&format!("key {q}"));
    kitty.wait_for_exit();
}
