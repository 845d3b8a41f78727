//! What the terminal tells, and for how long.

use crate::rig::*;

#[test]
fn a_notice_leaves_the_lobby_after_the_next_round_and_what_people_said_stays() {
    let (_server, address) = serve("");
    let ada = Term::run(&format!("join {address}"));
    menu(ada.wait_for(" seats"), "Options").wait_for("Enter applies").send(RIGHT).send("\r");
    ada.wait_for("The options have changed").send("t").wait_for("Enter sends").send("hello\r");
    let _bob = join(&address, "bob");
    ada.wait_for("ada: hello").send("\r").wait_for_play().drop_until("bob wins").wait_for(" seats");
    assert!(!ada.wait_for("ada: hello").text().contains("options have changed"));
    ada.send("t").wait_for("Enter sends").wait_for("The options have changed");
}

#[test]
fn a_pause_shows_its_newest_notice_and_what_is_said() {
    let house = House::new("");
    let (ada, bob) = duel(&house.address, &house.address);
    house.operate("announce before");
    ada.wait_for("says: before").send("p");
    bob.wait_for("asks for a pause").send("p");
    assert!(!ada.wait_for("Paused - P resumes").text().contains("says: before"));
    house.operate("announce during");
    bob.wait_for("says: during").send("t").wait_for("Enter sends").send("back soon\r");
    ada.wait_for("bob: back soon").wait_for_no("back soon");
    ada.wait_for("says: during")
        .wait_for("Paused - P resumes")
        .send("p")
        .wait_for("Resuming")
        .wait_for_no("during");
}

#[test]
fn list_warns_that_a_password_goes_to_every_server_unless_one_is_named() {
    let (_server, address) = serve("");
    let warns = |arguments: &str| {
        let output = command(home().path(), arguments).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap().contains("warning: every server that is found")
    };
    let named = format!("list {address} --password x");
    assert_eq!(["list --password x --json", "list", &named].map(warns), [true, false, false]);
}
