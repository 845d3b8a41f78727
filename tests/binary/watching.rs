//! The spectator's screen.

use crate::rig::*;

/// The name on the floor of the leftmost board.
fn in_focus(text: &str) -> Option<String> {
    Some(text.lines().nth(22)?.split_once("- ")?.1.split(' ').next()?.to_owned())
}

#[test]
fn a_crowd_has_a_ranking_a_feed_and_a_focus_that_keys_move() {
    let (_server, address) = serve("--min-players 6");
    let _bots = Background::start(&format!("bot {address} --name b --count 5 --level 1 --pps 0.2"));
    let (ada, eve) = (join(&address, "ada"), Term::run(&format!("watch {address} --name eve")));
    ada.wait_for_play();
    eve.wait_for("6 LEFT").wait_for("arrows focus");
    let first = eve.wait_until("a board in focus", in_focus);
    eve.send(RIGHT).wait_until("another board", |text| in_focus(text).filter(|name| *name != first));
    eve.send(" ").wait_until("the director's board", |text| in_focus(text).filter(|name| *name == first));
    ada.drop_until("You came 6th").wait_for("5 LEFT");
    eve.wait_for("KNOCK-OUTS").wait_for("ada out");
}

#[test]
fn players_see_who_watches_and_all_get_the_table_and_the_chart() {
    let (_server, address) = serve("");
    let eve = Term::run(&format!("watch {address} --name eve"));
    let (ada, bob) = duel(&address, &address);
    ada.wait_for("1 watching: eve");
    assert_eq!(eve.wait_for_play().text().matches("HOLD").count(), 2);
    bob.drop_until("ada wins");
    eve.wait_for("pps  apm   app  VS  sent  cancel  recvd  combo  KOs")
        .wait_for("Height of each stack")
        .wait_for(" seats");
    menu(&eve, "Last round").wait_for("Height of each stack");
}

#[test]
fn a_spectator_changes_rooms_without_restarting() {
    let (_server, address) = serve("");
    let ada = Term::run(&format!("join {address} --room den --room-password mine"));
    ada.wait_for(" seats");
    let eve = Term::run(&format!("watch {address} --name eve"));
    menu(eve.wait_for("main - 0 of"), "Change room").wait_for("1/8 players, password").send(DOWN).send("\r");
    eve.wait_for("The room den needs a password")
        .send("mine\r")
        .wait_for("den - 1 of")
        .wait_for("You are watching");
    ada.wait_for("1 watching: eve");
    menu(&eve, "Change room")
        .wait_for("Type a name")
        .send("New One\r")
        .wait_for("You created the room new-one");
    ada.wait_for_no("watching");
}
