//! Replays from the command line, in a server's home, and on the screen.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use linefeud_protocol::replay::{Playback, Replay, Shelf};

use crate::rig::*;

pub(crate) fn pinned(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/replays/{name}.replay"))
}

fn view(name: &str) -> Term {
    let term = Term::run(&format!("replay {}", pinned(name).display()));
    term.wait_for("> 1x").send(" ").wait_for("paused");
    term
}

fn json_of(path: &Path) -> String {
    Background::start(&format!("replay {} --json", path.display())).finish()
}

fn wait_for_files(home: &Path, count: usize) -> Vec<PathBuf> {
    eventually(|| {
        Some(Shelf::list(home)).filter(|files| files.len() == count).ok_or(format!("{:?}", Shelf::list(home)))
    })
}

fn serve_in(home: &Path, flags: &str) -> (Background, String) {
    let arguments = format!("serve --bind 127.0.0.1 --port 0 {flags}");
    let mut server = Background::start_with(&arguments, &[("LINEFEUD_HOME", home.to_str().unwrap())]);
    let address = server.address();
    (server, address)
}

#[test]
fn the_pinned_replays_still_give_their_results() {
    for name in ["duel", "teams", "classic", "dig", "surge", "guideline", "deep-dig"] {
        assert_eq!(json_of(&pinned(name)), fs::read_to_string(pinned(name).with_extension("json")).unwrap());
    }
}

#[test]
fn a_server_records_what_its_bots_report_and_keeps_the_newest() {
    let home = home();
    let (_server, address) = serve_in(home.path(), "--replays 1");
    let rival = Background::start(&format!("bot {address} --name ../../x --level 1 --pps 30"));
    let live = Background::start(&format!("bot {address} --name /y --pps 30 --rounds 2 --json")).finish();
    let last = live.lines().nth(1).unwrap();
    let file = eventually(|| {
        let files = wait_for_files(home.path(), 1);
        let is_second = Replay::open(&files[0]).is_ok_and(|replay| replay.header.outcome.round == 2);
        is_second.then(|| files[0].clone()).ok_or("the first round".to_owned())
    });
    drop(rival);
    assert_eq!(json_of(&file).trim_end(), last);
    assert!(
        Background::start(&format!("replay {} --verify", file.display()))
            .finish()
            .starts_with("verified: main, round 2")
    );
}

#[test]
fn verifying_says_who_won() {
    for (file, verdict) in [("duel", "bob wins"), ("teams", "team Red wins"), ("dig", "a solo game")] {
        let line = Background::start(&format!("replay tests/replays/{file}.replay --verify")).finish();
        assert_eq!(line, format!("verified: main, round 1: {verdict}\n"));
    }
}

#[test]
fn a_replay_that_cannot_be_written_is_reported_and_can_still_be_saved() {
    let (servers_home, eves_home) = (home(), home());
    fs::write(servers_home.path().join("replays"), "in the way").unwrap();
    let (_server, address) = serve_in(servers_home.path(), "");
    let eve = Term::run_in(eves_home.path(), &format!("watch {address} --name eve"));
    eve.wait_for(" seats").send("v").wait_for("No replay is saved: this room has none");
    let (ada, bob) = duel(&address, &address);
    bob.drop_until("ada wins");
    eve.wait_for("V saves the replay").send("v").wait_for("Replay saved");
    ada.wait_for("could not save that");
    let saved = wait_for_files(eves_home.path(), 1);
    assert!(json_of(&saved[0]).contains(r#""winners":["ada"]"#));
    Term::run_in(eves_home.path(), "")
        .keep_name()
        .wait_for("Replays")
        .send("jjjj\r")
        .wait_for("saved main")
        .send("\r")
        .wait_for("in view");
}

#[test]
fn solo_runs_are_recorded_and_a_best_is_set_apart() {
    let home = home();
    Term::run_in(home.path(), "play classic").wait_for_play().drop_until("New best");
    Term::run_in(home.path(), "play versus --bots 3").wait_for_play().drop_until("you came 4th");
    let files = wait_for_files(home.path(), 2);
    for (file, (kind, game)) in files.iter().zip([("solo-", "versus-3-3"), ("best-", "classic-1")]) {
        assert!(
            file.file_name().unwrap().to_str().unwrap().starts_with(kind) && json_of(file).contains(game)
        );
    }
}

#[test]
fn each_kind_of_bad_file_gets_its_own_sentence_and_status_1() {
    let (home, good) = (home(), fs::read(pinned("duel")).unwrap());
    let changed = |index: usize| [&good[..index], &[good[index] + 1], &good[index + 1..]].concat();
    let files = [
        (Vec::new(), "is empty"),
        (good[..good.len() / 2].to_vec(), "cut short"),
        (changed(99), "damaged"),
        (changed(8), "later version"),
        (b"\x89PNG\r\n\x1a\n and so on and so on".to_vec(), "not a Linefeud replay"),
    ];
    let mut cases =
        vec![("/dev/zero".into(), "not a Linefeud replay"), (home.path().join("gone"), "No such file")];
    for (index, (bytes, words)) in files.into_iter().enumerate() {
        cases.push((home.path().join(index.to_string()), words));
        fs::write(&cases.last().unwrap().0, bytes).unwrap();
    }
    for ((path, words), flag) in
        cases.iter().flat_map(|case| ["", "--verify", "--json"].map(|flag| (case, flag)))
    {
        let output = command(home.path(), &format!("replay {} {flag}", path.display())).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1) && output.stdout.is_empty() && error.contains(words),
            "{error}"
        );
    }
}

#[test]
fn keys_seek_step_jump_and_change_the_speed() {
    let term = view("duel");
    term.send("0").wait_for(" 0:00 /").wait_for_well("ada", |well| well.cells() == 4);
    term.send("..").wait_for_well("ada", |well| well.cells() == 12);
    term.send(",").wait_for_well("ada", |well| well.cells() == 8);
    term.send(RIGHT).send(RIGHT).wait_for(" 0:10 /").send(LEFT).wait_for(" 0:05 /");
    term.send(&DOWN.repeat(3))
        .wait_for("0.25x")
        .send("0n")
        .wait_for_no(" 0:00 /")
        .send("b")
        .wait_for(" 0:00 /");
    term.send(&UP.repeat(6)).send("9 ").wait_for("8x").wait_for("Height of each stack").wait_for("cancel");
}

#[test]
fn taking_over_plays_on_from_that_board_and_can_be_tried_again() {
    let term = view("duel");
    let before = term.send("0..").wait_for_well("ada", |well| well.cells() == 12);
    assert_eq!(term.send("t").wait_for("You take over from ada").wait_for_well("you", |_| true), before);
    term.send(" ").wait_for_well("you", |well| well.cells() == 16);
    term.wait_for("incoming").drop_until("Your game ended");
    assert_eq!(term.send("r").wait_for("any move starts").wait_for_well("you", |_| true), before);
    assert_eq!(term.send(ESC).wait_for("paused").wait_for_well("ada", |_| true), before);
}

#[test]
#[ignore = "needs Node and the packages of tests/node"]
fn the_communitys_package_reads_an_exported_fumen() {
    let term = view("duel");
    term.send("7f").wait_for("v115@");
    let fumen: String = term
        .text()
        .lines()
        .skip_while(|line| !line.starts_with("v115@"))
        .take_while(|line| !line.is_empty())
        .collect();
    assert!(term.bytes().contains("\x1b]52;c;djExNU"), "it goes to the clipboard");
    let script = "const [page] = require('tetris-fumen').decoder.decode(process.argv[1]);
        console.log(page.field.str({garbage: false}), page.comment, page.flags.quiz)";
    let mut node = Command::new("node");
    let output = node
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/node"))
        .args(["-e", script, &fumen])
        .output()
        .unwrap();

    let mut playback = Playback::new(Replay::open(&pinned("duel")).unwrap()).unwrap();
    playback.seek(linefeud_core::Tick(playback.length().0 * 7 / 10));
    let game = playback.games().next().unwrap();
    let field = format!("{:?}", game.state().board).trim().replace('.', "_").replace('#', "X");
    let next: String = game.previews().iter().map(|kind| format!("{kind:?}")).collect();
    let quiz = format!("#Q=[{:?}]({:?}){next}", game.state().hold.unwrap(), game.piece().unwrap().kind);
    assert_eq!(String::from_utf8(output.stdout).unwrap(), format!("{field} {quiz} true\n"));
}
