//! The terminal is looked after, whatever happens to the program.

use std::time::Duration;

use linefeud_client::{Home, Settings, Ui};

use crate::rig::*;

#[test]
fn the_terminal_is_restored_on_every_exit() {
    for ending in ["q", CTRL_C, "TERM", "HUP", "INT", "QUIT"] {
        let mut term = Term::run("");
        assert!(term.keep_name().wait_for("Host").screen().alternate_screen());
        if ending.len() == 1 {
            _ = term.send(ending)
        } else {
            signal(term.id(), ending)
        }
        assert_eq!(term.wait_for_exit(), 0, "{ending:?}");
        term.wait_until_restored();
    }
}

/// Runs itself again in a terminal, and panics there.
#[tokio::test]
async fn the_terminal_is_restored_after_a_panic() {
    if std::env::var_os("PANIC_HERE").is_some() {
        std::mem::forget(Ui::open(Home::find().unwrap(), Settings::default()));
        panic!("on purpose");
    }
    let (home, tests) = (home(), std::env::current_exe().unwrap());
    let mut command =
        Term::command(home.path(), tests.to_str().unwrap(), "restored_after_a_panic --nocapture");
    command.env("PANIC_HERE", "1");
    command.env("RUST_BACKTRACE", "0");
    let mut term = Term::spawn(command);
    assert_eq!(term.wait_for_exit(), 101);
    term.wait_for("on purpose").wait_until_restored();
    assert!(term.bytes().contains("\x1b[?1049h"));
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_the_game_is_continued() {
    let term = Term::run("play sprint");
    term.wait_for_play().send("\x1a").wait_until_restored();
    eventually(|| {
        signal(term.id(), "CONT");
        term.screen().alternate_screen().then_some(()).ok_or("no screen".to_owned())
    });
    term.wait_for("Sprint").send(" ").wait_for_well("ada", |well| well.cells() == 8);
}

#[test]
fn a_window_that_is_too_small_says_what_it_needs_and_recovers() {
    let term = Term::run("play sprint");
    term.wait_for("SCORE").resize(50, 12);
    term.wait_for("Window too small: it needs 56x15").wait_for("50x12").resize(80, 24);
    term.wait_for("SCORE");
}

#[test]
fn every_screen_survives_any_size() {
    let (_server, address) = serve("--min-players 3");
    let _bots = Background::start(&format!("bot {address} --count 2 --pps 0.1"));
    let screens = [
        (String::new(), "What name", "", "What name"),
        (String::new(), "What name", "\r", "Host"),
        (String::new(), "What name", "\rj\r", "address"),
        (String::new(), "What name", "\rjjj\r", "Sprint"),
        (String::new(), "What name", "\rjjjjj\r", "Drop guard"),
        (String::new(), "What name", "\rjjjj\r", "None yet"),
        (format!("replay {}", crate::replays::pinned("teams").display()), "in view", "", "in view"),
        (format!("replay {}", crate::replays::pinned("teams").display()), "in view", "\r", "Height of"),
        (String::new(), "What name", "\r?", "How to win"),
        ("doctor".to_owned(), "Key releases", "", "Key releases"),
        (format!("join {address}"), "not ready", "", "not ready"),
        (format!("join {address} --ready"), "NEXT", "", "NEXT"),
        (format!("watch {address}"), "watching", "", "watching"),
    ];
    for (arguments, opening, keys, words) in screens {
        let mut term = Term::run(&arguments);
        term.wait_for(opening).send(keys).wait_for(words);
        for (columns, rows) in [
            (0, 0),
            (1, 1),
            (0, 50),
            (56, 15),
            (60, 15),
            (71, 20),
            (56, 24),
            (57, 25),
            (79, 70),
            (3, 200),
            (700, 24),
            (1000, 300),
            (70, 14),
        ] {
            term.resize(columns, rows);
            std::thread::sleep(Duration::from_millis(25));
        }
        term.wait_for("70x14.").resize(80, 24);
        term.wait_for(words).send(CTRL_C);
        assert_eq!(term.wait_for_exit(), 0);
    }
}

#[test]
fn the_program_ends_when_its_terminal_closes() {
    use std::io::Read;
    let (home, pair) = (home(), portable_pty::native_pty_system().openpty(Default::default()).unwrap());
    let mut child = pair.slave.spawn_command(Term::command(home.path(), BINARY, "play sprint")).unwrap();
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 500]).unwrap();
    drop(pair);
    eventually(|| child.try_wait().unwrap().ok_or("it is still running".to_owned()));
}

#[cfg(target_os = "linux")]
#[test]
fn an_idle_menu_never_wakes() {
    let term = Term::run("");
    term.keep_name().wait_for("Host");
    let cpu_times = || -> Vec<_> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", term.id())).unwrap();
        threads
            .map(|thread| std::fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap())
            .collect()
    };
    eventually(|| {
        let before = cpu_times();
        std::thread::sleep(Duration::from_secs(2));
        (cpu_times() == before).then_some(()).ok_or("a thread ran".to_owned())
    });
}

#[test]
fn the_plain_theme_is_ascii_without_colour() {
    let term = Term::run("play dig");
    let bytes = term.wait_for_play().send("c ?").wait_for("How to win").bytes();
    assert!(bytes.is_ascii() && !bytes.contains("38;") && !bytes.contains("48;"));
}

#[test]
fn wide_and_combining_names_keep_the_layout() {
    let (_server, address) = serve("");
    // These letters have no composed form with an accent, so the name keeps its combining marks.
    let (wide, _combining) = (join(&address, &"李".repeat(20)), join(&address, "zoq\u{301}x\u{301}"));
    let screen = wide.wait_for_play().wait_for("zoq\u{301}x\u{301}").screen();
    let corners: Vec<_> =
        (0..80).filter(|&column| screen.cell(22, column).unwrap().contents() == "+").collect();
    assert_eq!(corners, [9, 30, 49, 70]);
}

#[test]
fn half_a_sequence_after_a_key_does_not_stop_the_screen() {
    let term = Term::run(crate::keys::SPRINT);
    term.wait_for_play();
    for gap in 1..=12 {
        term.send(DOWN);
        std::thread::sleep(std::time::Duration::from_micros(100 * gap));
    }
    term.send("\x1b[").wait_for("0:03");
}
