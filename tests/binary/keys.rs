//! Keys as terminals send them.

use std::thread::sleep;
use std::time::Duration;

use crate::rig::*;

/// With this seed the first piece is three cells wide, in columns 3 to 5.
pub(crate) const SPRINT: &str = "play sprint --seed 1";

/// Kitty's encoding of letting Enter go, which proves that releases are reported.
const A_RELEASE: &str = "\x1b[13;1:3u";
const RELEASE_LEFT: &str = "\x1b[1;1:3D";

fn sprint() -> Term {
    let term = Term::run(SPRINT);
    assert_eq!(term.wait_for_play().wait_for_well("ada", |_| true).ghost(), [3, 4, 5]);
    term
}

#[track_caller]
fn wait_for_column(term: &Term, column: usize) {
    term.wait_for_well("ada", |well| well.ghost().first() == Some(&column));
}

/// A key that stuck would have reached its wall by then.
#[track_caller]
fn assert_stays_in_column(term: &Term, column: usize) {
    wait_for_column(term, column);
    sleep(Duration::from_millis(500));
    assert_eq!(well(&term.text(), "ada").unwrap().ghost()[0], column);
}

#[test]
fn keys_are_taps_until_a_release_has_come_and_then_repeat_while_held() {
    let term = sprint();
    assert_stays_in_column(term.wait_for("keys: taps").send(RIGHT), 4);
    assert_stays_in_column(
        term.send(A_RELEASE).wait_for("keys: held").send(&format!("{LEFT}{RELEASE_LEFT}")),
        3,
    );
    wait_for_column(term.send(LEFT), 0);
}

#[test]
fn no_key_sticks_after_losing_focus_or_opening_help() {
    let term = sprint();
    assert_stays_in_column(term.send(A_RELEASE).send(&format!("{RIGHT}\x1b[O")), 4);
    term.send(&format!("{LEFT}\x1b[47;2u"))
        .wait_for("How to win")
        .send("\r")
        .wait_for("Resuming")
        .wait_for_no("Resuming");
    assert_stays_in_column(&term, 3);
}

#[test]
fn capitals_russian_letters_and_the_keypad_play() {
    let term = sprint();
    wait_for_column(term.send("S"), 0);
    wait_for_column(term.send("а"), 7);
    wait_for_column(term.send("\x1b[57417u"), 6);
    wait_for_column(term.send("\x1bOD"), 5);
}

#[test]
fn a_split_arrow_moves_the_piece_and_opens_no_menu() {
    let term = sprint();
    term.send(ESC);
    sleep(Duration::from_millis(30));
    assert_stays_in_column(term.send("[D"), 2);
    assert!(!term.bytes().contains("Menu"));
}

#[test]
fn a_paste_plays_no_moves() {
    let term = sprint();
    wait_for_column(term.send("\x1b[200~s s s s s\x1b[201~").send(RIGHT), 4);
    assert_eq!(well(&term.text(), "ada").unwrap().cells(), 4);
}

#[test]
fn a_held_space_drops_one_piece() {
    let term = sprint();
    wait_for_column(term.send(&(" ".repeat(40) + "s")), 0);
    assert_eq!(well(&term.text(), "ada").unwrap().cells(), 8);
}

#[test]
fn doctor_echoes_keys_and_says_whether_releases_come() {
    let mut term = Term::run("doctor");
    term.wait_for("not known yet").send("x").wait_for("press   X").wait_for("none seen").wait_for("kitty");
    term.send("\x1b[120;1:3u").wait_for("release X").wait_for("Key releases: yes").send(ESC);
    assert_eq!(term.wait_for_exit(), 0);
}
