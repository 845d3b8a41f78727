//! The old binary fills a home, and the new one opens it.

use serde_json::json;

use super::wait_for_replay;
use crate::keys::SPRINT;
use crate::rig::Version::{New, Old};
use crate::rig::*;
use crate::solo::row;

#[test]
#[ignore = "needs the released binary"]
fn settings_that_the_old_screen_saved_are_in_force() {
    let home = home();
    let old = Old.term_in(home.path(), "");
    old.wait_for("Host").send("jjjjj\r").wait_for("Drop guard").send("\r").wait_for("Enter keeps it");
    old.send("\x15zoe\r").wait_for("zoe").send("jjjj\r95\r").wait_for("95 ms");
    old.send("jjjjj").wait_for("A adds").send("\rm");
    let printed = eventually(|| {
        let printed = Old.output_in(home.path(), "config");
        if printed.contains("left = [\"m\"]") { Ok(printed) } else { Err(printed) }
    });
    drop(old);

    let in_force = New.output_in(home.path(), "config");
    for line in printed.lines().chain(["name = \"zoe\"", "das_ms = 95"]) {
        assert!(in_force.lines().any(|other| other == line), "{line} is not in\n{in_force}");
    }
    New.term_in(home.path(), SPRINT)
        .wait_for_play()
        .send("mm")
        .wait_for_well("zoe", |well| well.ghost()[0] == 1);
}

#[test]
#[ignore = "needs the released binary"]
fn an_old_best_stands_and_its_replay_plays() {
    let home = home();
    let old = Old.term_in(home.path(), "play classic --seed 1");
    old.wait_for_play().drop_until("New best");
    let labels = ["Time", "Score", "Pieces"];
    let best = labels.map(|label| row(&old, label).remove(0));
    let replay = format!("replay {} --json", wait_for_replay(home.path()).display());
    drop(old);

    let result = New.output_in(home.path(), &replay);
    assert_eq!(result, Old.output_in(home.path(), &replay));
    assert!(result.contains(&format!("\"pieces\":{},", best[2])), "{result}");
    // Soft drops score half as much as hard ones.
    let new = New.term_in(home.path(), "play classic --seed 1");
    new.wait_for_play().send("d").drop_until("Your best stands");
    assert_eq!(labels.map(|label| row(&new, label).remove(1)), best);
}

#[test]
#[ignore = "needs the released binary"]
fn identities_standings_bans_and_replays_outlast_an_upgrade() {
    let (servers_home, players_home) = (home(), home());
    let (servers_home, players_home) = (servers_home.path(), players_home.path());
    let join = |version: Version, address: &str, name: &str| {
        version.term_in(players_home, &format!("join {address} --name {name} --ready"))
    };
    let operate = |version: Version, address: &str, task: &str| {
        version.output_in(servers_home, &format!("operate {address} {task}"))
    };

    let (server, address) = Old.serve_in(servers_home);
    let ada = join(Old, &address, "ada");
    // The replay lists its players in the order in which they came.
    ada.wait_for("1 of 8 seats");
    let bob = join(Old, &address, "bob");
    bob.wait_for_play().drop_until("ada wins").wait_for("Tonight: ada 1, bob 0");
    let replay = wait_for_replay(servers_home);
    assert_eq!(operate(Old, &address, "ban bob"), "banned the identity of bob\n");
    operate(Old, &address, "ban-address 192.0.2.1");
    let bans = operate(Old, &address, "bans");
    drop((server, ada, bob));

    let (_server, address) = New.serve_in(servers_home);
    assert_eq!(
        get(&address, "/api/standings", "").json()["all_time"],
        json!([
            { "name": "ada", "wins": 1, "rounds": 1, "rating": 1105 },
            { "name": "bob", "wins": 0, "rounds": 1, "rating": 895 },
        ])
    );
    assert_eq!(bans, "the identity of bob\nthe address 192.0.2.1\n");
    assert_eq!(operate(New, &address, "bans"), bans);
    // The ban is of an identity, and so is the record against bob: both show that the old identities are in
    // use.
    join(New, &address, "bob").wait_for("cannot join").wait_for("banned you");
    let ada = join(New, &address, "ada");
    menu(ada.wait_for("All time: ada 1, bob 0"), "Standings")
        .wait_for("1105")
        .send(RIGHT)
        .wait_for("bob                1      0");

    assert_eq!(
        New.output_in(servers_home, &format!("replay {} --verify", replay.display())),
        "verified: main, round 1: ada wins\n"
    );
    New.term_in(servers_home, "")
        .keep_name()
        .wait_for("Replays")
        .send("jjjj\r")
        .wait_for("1 replay")
        .wait_for("ada, bob")
        .send("\r")
        .wait_for("in view");
}
