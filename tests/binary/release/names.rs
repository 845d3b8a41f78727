//! Names and passwords with loose accents, which the old binary took byte for byte.

use std::fs;

use crate::rig::Version::{New, Old};
use crate::rig::*;

#[test]
#[ignore = "needs the released binary"]
fn a_new_client_opens_an_old_server_with_a_password_as_it_was_typed() {
    let home = home();
    fs::write(home.path().join("server.toml"), "password = \"cafe\\u0301\"").unwrap();
    let (_server, address) = Old.serve_in(home.path());
    let join = format!("join {address} --password cafe\u{301} --room den --room-password the\u{301} --name");
    let old = Old.term(&format!("{join} ada"));
    old.wait_for(" seats");
    let _new = New.term(&format!("{join} {}", "e\u{301}".repeat(20)));
    old.wait_for(&"é".repeat(10));
}

#[test]
#[ignore = "needs the released binary"]
fn a_record_under_a_loose_name_and_password_is_still_its_players() {
    let [server_home, player_home] = [home(), home()];
    let play = |version: Version, name: &str| {
        let (server, address) = version.serve_in(server_home.path());
        let join = format!("join {address} --room den --room-password the\u{301} --ready --name");
        let winner = version.term_in(player_home.path(), &format!("{join} {name}"));
        version.term(&format!("{join} bob")).wait_for_play().drop_until("wins");
        winner.wait_for("wins");
        signal(server.child.id(), "TERM");
        server.finish();
    };
    play(Old, "Jose\u{301}");
    play(New, "Jose\u{301}");
    play(New, "José");
    let standings = rusqlite::Connection::open(server_home.path().join("standings.sqlite")).unwrap();
    let most_wins = standings.query_row("SELECT max(wins) FROM players", [], |row| row.get(0));
    assert_eq!(most_wins, Ok(3));
}
