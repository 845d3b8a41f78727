//! Old and new clients play together, on a server of each age.

use serde_json::{Value, json};

use super::wait_for_replay;
use crate::rig::Version::{New, Old};
use crate::rig::*;

/// An old and a new player each win a round, which an old and a new spectator watch.
fn people_play_on(server: Version) {
    let (servers_home, eves_home, joes_home) = (home(), home(), home());
    let (_server, address) = server.serve_in(servers_home.path());
    let eve = Old.term_in(eves_home.path(), &format!("watch {address} --name eve"));
    let joe = New.term_in(joes_home.path(), &format!("watch {address} --name joe"));
    let ada = Old.term(&format!("join {address} --name ada"));
    let bob = New.term(&format!("join {address} --name bob"));
    let everyone = [&ada, &bob, &eve, &joe];
    everyone.iter().for_each(|viewer| _ = viewer.wait_for("2 of 8 seats").wait_for("2 watching"));

    ada.send("t").wait_for("Enter sends").send("from the past\r");
    bob.send("t").wait_for("Enter sends").send("from today\r");
    for viewer in everyone {
        viewer.wait_for("ada: from the past").wait_for("bob: from today");
    }

    ada.send("\r");
    bob.send("\r");
    // Ada drops her first piece at the left wall, and bob drops his at the right one.
    for (player, name, arrow, wall) in [(&ada, "ada", LEFT, 0..2), (&bob, "bob", RIGHT, 18..20)] {
        player.wait_for_play().send(&arrow.repeat(5)).send(" ");
        let seen = player.wait_for_well(name, |well| well.cells() == 8);
        assert!(seen.stack().iter().any(|row| &row[wall.clone()] == "[]"), "{seen:#?}");
        // Only its owner sees a board's ghost.
        let locked = |well: &Well| well.stack().concat().replace("::", "  ").replace(" .", "  ");
        for viewer in everyone {
            viewer.wait_for_well(name, |well| locked(well) == locked(&seen));
        }
    }

    ada.drop_until("bob wins");
    for viewer in everyone {
        viewer.wait_for("1st  bob").wait_for("2nd  ada").wait_for("bob wins");
    }
    // An old server does not say how much garbage was cleared, so there is no VS score to show.
    assert_eq!(joe.wait_for(" app ").text().contains(" VS "), matches!(server, New));
    for (version, spectator, home) in [(Old, &eve, &eves_home), (New, &joe, &joes_home)] {
        spectator.send("v").wait_for("Replay saved");
        let verify = format!("replay {} --verify", wait_for_replay(home.path()).display());
        assert_eq!(version.output_in(home.path(), &verify), "verified: main, round 1: bob wins\n");
    }

    ada.send("\r");
    bob.send("\r").wait_for_play().wait_for("bob * 1").drop_until("ada wins");
    for viewer in everyone {
        viewer.wait_for("Round 2: ada wins");
    }
}

/// An old and a new bot trade garbage. Both report one result, which both binaries get from the replay too.
fn bots_play_on(server: Version) {
    for (strong, weak) in [(Old, New), (New, Old)] {
        let (servers_home, bots_home) = (home(), home());
        let (_server, address) = server.serve_in(servers_home.path());
        let bot = |version: Version, flags| {
            version.start_in(bots_home.path(), &format!("bot {address} --rounds 1 --json {flags}"))
        };
        let weak = bot(weak, "--name weak --level 1 --pps 4");
        let line = bot(strong, "--name strong --level 4 --pps 30").finish();
        assert_eq!(weak.finish(), line);

        let round: Value = serde_json::from_str(&line).unwrap();
        let [winner, loser] = &round["players"].as_array().unwrap()[..] else { panic!("{round}") };
        assert_eq!((&round["winners"], &loser["name"]), (&json!(["strong"]), &json!("weak")));
        let received = loser["received"].as_u64();
        assert!(received > Some(0) && winner["attack"].as_u64() >= received, "{round}");

        let replay = format!("replay {} --json", wait_for_replay(servers_home.path()).display());
        for reader in [Old, New] {
            assert_eq!(reader.output_in(bots_home.path(), &replay), line);
        }
    }
}

#[test]
#[ignore = "needs the released binary"]
fn people_of_both_ages_play_and_watch_on_a_new_server() {
    people_play_on(New);
}

#[test]
#[ignore = "needs the released binary"]
fn people_of_both_ages_play_and_watch_on_an_old_server() {
    people_play_on(Old);
}

#[test]
#[ignore = "needs the released binary"]
fn bots_of_both_ages_agree_with_the_replay_of_a_new_server() {
    bots_play_on(New);
}

#[test]
#[ignore = "needs the released binary"]
fn bots_of_both_ages_agree_with_the_replay_of_an_old_server() {
    bots_play_on(Old);
}
