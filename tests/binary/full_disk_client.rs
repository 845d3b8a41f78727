//! A player whose disk is full: each failure is named, and tried again once there is space.

use std::fs;

use linefeud_protocol::replay::Shelf;

use crate::rig::*;

/// The lobby and the result wrap their sentences, so this looks for the words in a row.
#[track_caller]
fn wait_for_words(term: &Term, words: &str) {
    term.wait_until(words, |text| {
        let panel = text.lines().filter_map(|line| line.rsplit('|').nth(1));
        panel.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ").contains(words).then_some(())
    });
}

#[test]
#[ignore = "needs root, to mount a small disk"]
fn a_player_who_joins_on_a_full_disk_is_told_and_stays_one_person() {
    on_a_small_disk(|disk| {
        let (_server, address) = serve("");
        let start = || Term::run_in(disk.path(), &format!("join {address} --ready"));
        disk.fill();
        let ada = start();
        wait_for_words(&ada, "Your identity is not saved: the disk is full");
        disk.free();
        ada.wait_for("All is saved now");
        assert_eq!(fs::read_to_string(disk.path().join("recent-servers")).unwrap(), format!("{address}\n"));

        let bob = join(&address, "bob");
        let stack =
            ada.wait_for_play().send(" ").wait_for_well("ada", |well| well.cells() == 8).stack().to_vec();
        bob.wait_for_well("ada", |well| well.stack() == stack);
        drop(ada);
        let mut ada = start();
        ada.wait_for("Resuming").wait_for_no("Resuming").wait_for_well("ada", |well| well.stack() == stack);
        bob.drop_until("ada wins");
        ada.send(CTRL_C);
        ada.wait_for_exit();

        let _ada = start();
        bob.wait_for(" seats").send("\r").wait_for_play().drop_until("ada wins");
        eventually(|| {
            let table = get(&address, "/api/standings", "").json()["all_time"].take();
            let is_one = table[0]["name"] == "ada" && table[0]["wins"] == 2 && table[2].is_null();
            is_one.then_some(()).ok_or(table.to_string())
        });
    });
}

#[test]
#[ignore = "needs root, to mount a small disk"]
fn a_known_player_on_a_full_disk_is_told_of_the_seat() {
    on_a_small_disk(|disk| {
        let (_server, address) = serve("");
        let start = |command| Term::run_in(disk.path(), &format!("{command} {address}"));
        start("watch").wait_for("You are watching");
        disk.fill();
        wait_for_words(&start("watch"), "Your recent servers are not saved: the disk is full");
        wait_for_words(&start("join"), "Your seat is not saved, and a crash would lose it: the disk is full");
    });
}

#[test]
#[ignore = "needs root, to mount a small disk"]
fn a_solo_run_says_that_the_disk_is_full_and_is_saved_once_it_is_not() {
    on_a_small_disk(|disk| {
        // The first run finds no database, and the second a sound one.
        for (replays, mode) in [(1, "classic"), (2, "ultra")] {
            disk.fill();
            let term = Term::run_in(disk.path(), &format!("play {mode}"));
            term.wait_for_play().drop_until("Game over");
            wait_for_words(&term, "This run is not saved: the disk is full. Free some space");
            disk.free();
            term.wait_for("New best").wait_for_no("not saved");
            assert_eq!(Shelf::list(disk.path()).len(), replays);
        }
    });
}

#[test]
#[ignore = "needs root, to mount a small disk"]
fn a_setting_that_found_the_disk_full_is_saved_with_the_next() {
    on_a_small_disk(|disk| {
        disk.fill();
        let term = Term::run_in(disk.path(), "");
        term.keep_name().wait_for("Your name is not saved").send("\r");
        term.wait_for("Host").send("jjjjj\rjjj\r").wait_for("the disk is full");
        disk.free();
        term.send("k\r").wait_for_no("the disk is full");
        let saved = fs::read_to_string(disk.path().join("config.toml")).unwrap();
        assert_eq!(saved, "name = \"ada\"\n\n[screen]\nmotion = false\nbell = true\n");
    });
}
