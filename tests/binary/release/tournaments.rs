//! The released binary, in a tournament that it knows nothing of.

use crate::rig::Version::{New, Old};
use crate::rig::*;

#[test]
#[ignore = "needs the released binary"]
fn an_old_player_wins_a_knockout_by_getting_ready_when_the_chat_says_so_and_an_old_spectator_sees_it() {
    let house = House::new("[rooms.main]\nformat = 'knockout'\nmin_players = 3");
    let join = |version: Version, name: &str| {
        let term = version.term(&format!("join {} --name {name} --ready", house.address));
        term.wait_for(" seats");
        term
    };
    let eve = Old.term(&format!("watch {} --name eve", house.address));
    let [ada, bob, cy] = [(Old, "ada"), (Old, "bob"), (New, "cy")].map(|(version, name)| join(version, name));
    ada.wait_for("Final: you wait for the winner");
    eve.wait_for("NEXT");
    bob.wait_for("Starting in").wait_for_play().drop_until("cy wins");
    ada.wait_for("Semi-final: bob 0–1 cy").wait_for("Final: you play cy").send("\r");
    bob.wait_for("You finish in place 3 of 3");
    cy.wait_for("Press Enter within")
        .send("\r")
        .wait_for("Starting in")
        .wait_for_play()
        .drop_until("ada wins");
    eve.wait_for("ada wins the tournament");
    ada.wait_for("You have won the tournament");
}

#[test]
#[ignore = "needs the released binary"]
fn an_old_server_is_offered_no_tournament_and_none_of_the_newer_orders() {
    let servers_home = home();
    let (_server, address) = Old.serve_in(servers_home.path());
    let ada = New.term(&format!("join {address} --name ada"));
    menu(ada.wait_for("free for all"), "Options").wait_for("Enter applies").send(&RIGHT.repeat(4)).send("\r");
    assert!(!ada.wait_for("modern, teams").send(ESC).wait_for("Add a bot").text().contains("Balance"));
}
