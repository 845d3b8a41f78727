//! The smallest window that is promised, 60x15, has all that a duel needs.

use crate::rig::*;

fn short(arguments: &str) -> Term {
    let term = Term::run(arguments);
    term.wait_until("a first frame", |text| (!text.trim().is_empty()).then_some(()));
    term.resize(60, 15);
    term
}

#[test]
fn the_menus_fit() {
    let term = short("");
    term.keep_name().wait_for("Host").wait_for("Quit").send("jjj\r").wait_for("Sprint").wait_for("Practice");
    term.send(ESC)
        .wait_for("Replays")
        .send("jj\r")
        .wait_for("DAS")
        .send(&"j".repeat(14))
        .wait_for("> Move left");
    term.send(ESC)
        .wait_for("Replays")
        .send("?")
        .wait_for("Move")
        .wait_for("Rotate 180")
        .wait_for("Hard drop");
}

#[test]
fn a_duel_is_hosted_played_and_won() {
    let ada = short("host --bind 127.0.0.1 --port 0");
    let _bob = join(&ada.invite(), "bob");
    ada.wait_for(" practise ")
        .send(ESC)
        .wait_for("more below")
        .send(ESC)
        .wait_for("2 of 8 seats")
        .wait_for("bob")
        .wait_for("Enter")
        .send("\r")
        .wait_for_play();
    ada.wait_for("HOLD").wait_for("ada").wait_for("bob").drop_until("bob wins");
    ada.wait_for("1st  bob").wait_for("2nd  ada").wait_for("Round 1: bob wins");
}
