//! The terminal's commands behind a round trip of 3 s.

use crate::rig::*;

const ROUND_TRIP_MS: u64 = 3000;

#[test]
fn list_and_the_picker_get_the_rooms() {
    let (_server, address) = serve("");
    let (proxy, home) = (Proxy::to(&address, ROUND_TRIP_MS), home());
    std::fs::write(home.path().join("recent-servers"), &proxy.address).unwrap();
    let picker = Term::run_in(home.path(), "join");
    assert!(Background::start(&format!("list {}", proxy.address)).finish().contains("main  0/8 players"));
    picker.wait_for("> main").send("\r").wait_for("main - 1 of 8 seats");
}

#[test]
fn a_player_and_a_spectator_each_stay_on_one_connection_through_a_round() {
    let house = House::new("");
    let proxy = Proxy::to(&house.address, ROUND_TRIP_MS);
    let (ada, eve) = (join(&proxy.address, "ada"), Term::run(&format!("watch {} --name eve", proxy.address)));
    ada.wait_for("1 watching: eve");
    let bob = join(&house.address, "bob");
    bob.wait_for_play().send(" ");
    for far in [&ada, &eve] {
        far.wait_for_well("bob", |well| well.cells() == 8);
    }
    bob.drop_until("ada wins");
    for far in [&ada, &eve] {
        far.wait_for("ada wins");
    }
    assert_eq!(house.log().matches(" connected").count(), 3, "{}", house.log());
}
