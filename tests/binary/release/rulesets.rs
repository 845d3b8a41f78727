//! The released binary, in rooms whose rules are newer than it is.

use super::wait_for_replay;
use crate::rig::Version::{New, Old};
use crate::rig::*;

#[test]
#[ignore = "needs the released binary"]
fn the_leader_is_warned_and_an_old_player_watches_surge_and_plays_modern_again() {
    let servers_home = home();
    let (_server, address) = New.serve_in(servers_home.path());
    let ada = New.term(&format!("join {address} --name ada"));
    ada.wait_for("1 of 8 seats");
    let bob = Old.term(&format!("join {address} --name bob"));
    ada.wait_for("bob cannot play surge");
    let step_the_rules = |arrow, ruleset: &str| {
        menu(&ada, "Options").wait_for("Enter applies").wait_for("bob cannot play surge or guideline");
        ada.send(&DOWN.repeat(4)).send(arrow).send("\r").wait_for(&format!("{ruleset}, free for all"));
    };
    step_the_rules(RIGHT, "surge");
    bob.wait_for("rules are newer than").wait_for("1 of 8 seats");

    step_the_rules(LEFT, "modern");
    bob.wait_for("2 of 8 seats").send("\r");
    ada.send("\r").wait_for_play().drop_until("bob wins");
}

#[test]
#[ignore = "needs the released binary"]
fn an_old_spectator_sees_a_whole_round_of_each_newer_ruleset_and_is_told_why_its_replay_does_not_open() {
    for ruleset in ["surge", "guideline"] {
        let (house, home) = (House::new(&format!("[rooms.main]\nrules = '{ruleset}'")), home());
        let [eve, joe] = [(Old, "eve"), (New, "joe")]
            .map(|(version, name)| version.term(&format!("watch {} --name {name}", house.address)));
        eve.wait_for("2 watching");
        joe.wait_for(&format!("{ruleset}, free for all"));
        let bot = |flags| New.start_in(home.path(), &format!("bot {} --rounds 1 {flags}", house.address));
        let _bots = ["--name strong --level 5 --pps 12", "--name weak --level 3 --pps 5"].map(bot);
        eve.wait_for("B2B x").wait_for("strong wins");
        joe.wait_for("strong wins");

        let verify = format!("replay {} --verify", wait_for_replay(house.home.path()).display());
        assert_eq!(New.output_in(home.path(), &verify), "verified: main, round 1: strong wins\n");
        Old.term(&verify).wait_for("upgrade");
    }
}

#[test]
#[ignore = "needs the released binary"]
fn an_old_server_is_offered_only_its_own_rules() {
    let servers_home = home();
    let (_server, address) = Old.serve_in(servers_home.path());
    let ada = New.term(&format!("join {address} --name ada"));
    menu(ada.wait_for("modern, free for all"), "Options").wait_for("Enter applies");
    ada.send(&DOWN.repeat(4)).send(RIGHT).send("\r").wait_for("classic, free for all");
}
