//! Invites on a released server, which ignores `?locked`.

use crate::rig::{Term, Version, get, home};

#[test]
#[ignore = "needs the released binary"]
fn an_invite_makes_no_room_on_a_released_server_and_leads_into_an_unlisted_one() {
    let home = home();
    let (_server, address) = Version::Old.serve_in(home.path());
    for command in ["join", "watch --room-password typo", "bot --room-password typo"] {
        Term::run(&format!("{command} {address}/r/den?locked")).wait_for("this room has ended");
    }
    assert!(!get(&address, "/api/rooms", "").text().contains("den"));

    let ada = Version::Old.term(&format!("join {address} --room den --room-password mine --unlisted"));
    ada.wait_for("You created the room den");
    let bob = Term::run(&format!("join {address}/r/den?locked --name bob"));
    bob.wait_for("needs a password").send("typo\r").wait_for("wrong password").send("mine\r");
    ada.wait_for("den - 2 of 8 seats");
}
