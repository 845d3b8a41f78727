//! What the terminal shows in a room that delays its spectators.

use linefeud_protocol::replay::{Replay, Shelf};

use crate::rig::*;

fn delaying(seconds: u8) -> House {
    House::new(&format!("[rooms.main]\nspectator_delay_seconds = {seconds}"))
}

#[test]
fn someone_who_joins_during_a_round_has_a_seat_and_gets_ready_before_the_round_shows() {
    let house = delaying(60);
    let (ada, bob) = duel(&house.address, &house.address);
    let eve = Term::run(&format!("join {} --name eve", house.address));
    eve.wait_for("3 of 8 seats").wait_for("A round without you shows 60 s late").wait_for("Press Enter when");
    assert!(!eve.text().contains("All seats are taken"));
    eve.send("\r").wait_for_no("Press Enter when");
    bob.drop_until("ada wins");
    for player in [&ada, &bob] {
        player.wait_for("Press Enter when").send("\r");
    }
    assert!(!eve.wait_for_play().text().contains("behind"));
    eve.send(" ");
    ada.wait_for("eve");
}

#[test]
fn whoever_sits_out_is_told_of_the_delay_and_saves_the_replay_of_the_result_on_show() {
    let (house, home) = (delaying(20), home());
    let eve = Term::run_in(home.path(), &format!("watch {} --name eve", house.address));
    eve.wait_for("20 s behind");
    let (ada, bob) = duel(&house.address, &house.address);
    bob.drop_until("ada wins");
    for player in [&ada, &bob] {
        player.send("\r");
    }
    ada.wait_for("Starting in").wait_for_play().drop_until("bob wins");
    eve.wait_for("20 s behind - ada wins").send("v").wait_for("Replay saved");
    let saved = Replay::open(&Shelf::list(home.path())[0]).unwrap();
    assert_eq!(saved.header.outcome.winners().next().unwrap().name.as_str(), "ada");

    for player in [&ada, &bob] {
        player.wait_for("Press Enter when").send("\r");
    }
    ada.wait_for_play();
    eve.send("\r").wait_for("20 s behind - You sit this round out - Enter gets you ready");
    eve.send("\r").wait_for("you are ready");
}
