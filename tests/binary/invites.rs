//! A protected room's invite, in the terminal: it asks for the password, and never makes a room.

use crate::rig::*;

const ENDED: &str = "this room has ended";

fn make_den(address: &str, flags: &str) -> Term {
    let ada = Term::run(&format!("join {address} --room den --room-password miné {flags}"));
    ada.wait_for("den - 1 of 8 seats");
    ada
}

fn is_listed(address: &str) -> bool {
    get(address, "/api/rooms", "").text().contains("\"den\"")
}

#[test]
fn an_invite_asks_for_each_password_until_it_is_right() {
    let (_server, address) = serve("--password sesame");
    let ada = make_den(&address, "--password sesame --unlisted");
    let follow = |command: &str, name: &str| {
        let term = Term::run(&format!("{command} http://{address}/r/den?locked --name {name}"));
        term.wait_for("The server at").send("sesame\r").wait_for("The room den needs a password");
        term.send("yours\r").wait_for("wrong password").send("miné\r");
        term
    };
    let guests = [follow("join", "bob"), follow("watch", "eve"), follow("bot", "hal")];
    ada.wait_for("den - 3 of 8 seats").wait_for("1 watching: eve");
    guests[2].wait_for("hal has joined den");
    assert!(
        guests
            .iter()
            .all(|guest| ["sesame", "yours", "miné"].iter().all(|typed| !guest.bytes().contains(typed)))
    );
}

#[test]
fn an_invite_makes_no_room_and_leads_into_no_open_one() {
    let (_server, address) = serve("");
    let assert_refused = || {
        for command in
            ["join", "watch", "bot", "join --room den --room-password mine", "bot --room-password mine"]
        {
            let mut term = Term::run(&format!("{command} {address}/r/den?locked"));
            assert_eq!(term.wait_for_exit(), 1);
            term.wait_for(ENDED);
        }
        Term::run("join")
            .wait_for("Type an address")
            .send(&format!("{address}/r/den?locked\r"))
            .wait_for(ENDED);
    };
    assert_refused();
    assert!(!is_listed(&address));
    let stranger = Term::run(&format!("join {address}/r/den"));
    stranger.wait_for("You created the room den");
    assert_refused();
}

#[test]
fn a_password_that_is_typed_after_the_room_has_ended_does_not_make_it_anew() {
    let (_server, address) = serve("");
    let mut ada = make_den(&address, "");
    let [by_invite, by_picker, by_menu] =
        [format!("join {address}/r/den?locked"), "join".to_owned(), format!("watch {address}")]
            .map(|command| Term::run(&command));
    by_picker.wait_for("Type an address").send(&format!("{address}/r/den\r"));
    menu(by_menu.wait_for("main - 0 of"), "Change room").wait_for("players, password").send(DOWN).send("\r");
    let guests = [by_invite, by_picker, by_menu];
    guests.iter().for_each(|guest| _ = guest.wait_for("The room den needs a password"));
    ada.send(CTRL_C);
    ada.wait_for_exit();
    eventually(|| (!is_listed(&address)).then_some(()).ok_or("den is still listed".to_owned()));
    guests.iter().for_each(|guest| _ = guest.send("typo\r").wait_for(ENDED));
    assert!(!is_listed(&address));
}

#[test]
fn whoever_came_by_an_invite_reconnects_but_never_makes_the_room_again() {
    let (server, address) = serve("");
    let (proxy, ada) = (Proxy::to(&address, 0), make_den(&address, ""));
    let bob = Term::run(&format!("join {}/r/den?locked --name bob --room-password miné", proxy.address));
    bob.wait_for("den - 2 of 8 seats");
    proxy.stall(true);
    bob.wait_for("Reconnecting");
    proxy.stall(false);
    bob.wait_for_no("Reconnecting").wait_for("den - 2 of 8 seats");

    // The next server has another home, and so knows nothing of the room.
    drop((ada, server));
    let port = address.rsplit_once(':').unwrap().1;
    let _server = Background::start(&format!("serve --bind 127.0.0.1 --port {port}"));
    bob.wait_for(ENDED);
    assert!(!is_listed(&address));
}

#[test]
fn a_bot_without_a_terminal_is_told_what_to_give() {
    let (_server, address) = serve("");
    let _ada = make_den(&address, "");
    for (flags, expected) in [
        ("", "give it with --room-password"),
        ("--room-password yours", "the wrong password for this room"),
        ("--room-password miné --count 4 --per-room 2", "which an invite never does"),
    ] {
        let output = command(home().path(), &format!("bot {address}/r/den?locked {flags}")).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(error.contains(expected) && output.status.code() == Some(1), "{error}");
    }
}

#[test]
fn the_hosts_command_for_a_protected_room_is_an_invite() {
    let ada = Term::run("host --bind 127.0.0.1 --port 0 --room den --room-password mine");
    let link = ada.wait_until("the command", |text| Some(text.split('"').nth(1)?.to_owned()));
    assert!(link.ends_with("/r/den?locked"), "{link}");
    Term::run(&format!("join '{link}' --name bob"))
        .wait_for("needs a password")
        .send("mine\r")
        .wait_for("den - 2 of");
}

#[test]
fn no_line_of_a_long_invite_is_a_plain_link() {
    let ada = Term::run("host --bind 127.0.0.1 --port 0 --room game-night --room-password mine");
    ada.wait_for("| /r/game-night?locked ");
}
