//! Tournaments on the real server: in terminals, over the API, and across a kill.

use serde_json::{Value, json};

use crate::rig::*;

const OF_MAIN: &str = "/api/rooms/main/tournament";

fn wait_for_tournament(house: &House, path: &str, headers: &str, is_right: impl Fn(&Value) -> bool) -> Value {
    eventually(|| {
        let reply = get(&house.address, path, headers);
        Some(&reply)
            .filter(|reply| reply.status == 200)
            .map(Reply::json)
            .filter(&is_right)
            .ok_or_else(|| reply.text())
    })
}

/// Joins one by one, so that the seats are in this order.
fn gather<const N: usize>(address: &str, names: [&str; N]) -> [Term; N] {
    names.map(|name| {
        let term = Term::run(&format!("join {address} --name {name}"));
        term.wait_for("Press Enter when you are ready");
        term
    })
}

fn concede(term: &Term) {
    menu(term.wait_for("NEXT").wait_for_no("play to practise"), "Concede this round");
}

#[test]
fn a_knockout_takes_one_choice_and_goes_through_a_kill_and_a_correction_to_its_title() {
    let mut house = House::new("");
    let [ada, bob, cy] = gather(&house.address, ["ada", "bob", "cy"]);
    assert_eq!(get(&house.address, OF_MAIN, "").status, 404);
    menu(&ada, "Options")
        .wait_for("Enter applies")
        .send(&RIGHT.repeat(3))
        .wait_for("Time to get ready")
        .send("\r");
    for term in [&ada, &bob, &cy] {
        term.wait_for("With 3 players").send("\r");
    }
    ada.wait_for("Final: you wait for the winner of bob");
    concede(&cy);
    cy.wait_for("bob wins");
    house.wait_until_stored(1, "replays");

    house.kill_and_restart();
    ada.wait_for("goes on from").wait_for("Final: you play bob").wait_for("Press Enter within");
    assert!(ada.bytes().contains('\x07'), "a call rings the bell");
    cy.wait_for("You finish in place 3 of 3");
    ada.send("b")
        .wait_for("Knockout of 3")
        .send(LEFT)
        .send(DOWN)
        .wait_for("Semi-final: bob 1-0 cy")
        .send("\r");
    pick(&ada, "Set the score").wait_for("first to 1").send(DOWN).send(RIGHT).send("\r");
    ada.wait_for("bob 1-0 cy becomes bob 0-1 cy").send("y");
    bob.wait_for("ada, as referee, set the score").wait_for("place 3 of 3");

    bob.send("b").wait_for("ada referees").send(LEFT).send(DOWN).wait_for("1 replay").send("\r");
    assert!(!bob.wait_for("Replay of round 1").text().contains("Set the score"));
    bob.send("\r").wait_for("in view");

    ada.wait_for("Your match is called")
        .send(ESC)
        .wait_for("Press Enter within")
        .send("\r")
        .wait_for("You are ready");
    cy.wait_for("Final: you play ada").send("\r");
    concede(&ada);
    cy.wait_for("You have won the tournament").wait_for("2nd  ada").wait_for("3rd  bob");
    cy.send("\r").wait_for("2nd ada - 3rd bob");
    let told = get(&house.address, OF_MAIN, "").json();
    assert_eq!(told["finished"], true);
    assert_eq!(
        told["places"],
        json!([{ "name": "cy", "place": 1 }, { "name": "ada", "place": 2 }, { "name": "bob", "place": 3 }])
    );
    let matches = told["matches"].as_array().unwrap();
    let results: Vec<_> =
        matches.iter().map(|each| json!([each["players"], each["score"], each["winner"]])).collect();
    assert_eq!(results, [json!([["bob", "cy"], [0, 1], "cy"]), json!([["ada", "cy"], [0, 1], "cy"])]);
    let replay = format!("/api/rooms/main/replays/{}", matches[1]["replays"][0].as_str().unwrap());
    assert_eq!(get(&house.address, &replay, "").status, 200);

    house.kill_and_restart();
    assert_eq!(get(&house.address, OF_MAIN, "").json(), told);
    menu(cy.wait_for("cy wins the tournament"), "Standings").send(LEFT).wait_for("Tournaments");
    assert_eq!(
        get(&house.address, "/api/standings", "").json()["champions"],
        json!([{ "name": "cy", "tournaments_won": 1 }])
    );
}

#[test]
fn a_permanent_room_runs_bots_of_both_kinds_and_tells_of_it_only_with_its_password() {
    let mut house =
        House::new("[rooms.cup]\nformat = 'round_robin'\nbots = [1, 1]\nmin_players = 3\npassword = 'bow'");
    let (path, password) = ("/api/rooms/cup/tournament", "Linefeud-Room-Password: bow");
    let _bot = Background::start(&format!("bot {} --room cup --room-password bow --name tin", house.address));
    let running = wait_for_tournament(&house, path, password, |told| told["finished"] == false);
    assert_eq!(
        (running["matches"].as_array().unwrap().len(), &running["places"], &running["referee"]),
        (3, &json!([]), &Value::Null)
    );
    assert_eq!(get(&house.address, path, "").status, 401);

    house.kill_and_restart();
    let mut command =
        Term::command(house.home.path(), BINARY, &format!("watch {} --room cup --operator", house.address));
    command.env(SECRET.0, SECRET.1);
    let operator = Term::spawn(command);
    operator
        .wait_for("B bracket")
        .send("b")
        .wait_for("Round robin of 3")
        .wait_for("Ties go by the matches between those tied");
    menu(operator.send("b").wait_for_no("Ties go by"), "End the tournament")
        .wait_for("The tournament ends here")
        .send("y");
    let ended = wait_for_tournament(&house, path, password, |told| told["finished"] == true);
    assert_eq!((&ended["abandoned"], &ended["players"]), (&json!(true), &running["players"]));
}

#[test]
fn the_tournament_of_a_room_that_has_gone_keeps_its_password_and_is_not_handed_to_a_new_room() {
    let (house, path) = (House::new(""), "/api/rooms/den/tournament");
    let (mut leader, _) =
        Json::join(&house.address, "den", "::1", json!({ "room_password": "mine" })).unwrap();
    leader
        .send(json!({ "change_options": { "format": "knockout" } }))
        .send(json!({ "order": { "add_bot": { "level": 1 } } }));
    leader.send(json!({ "order": "start" })).hear("The tournament begins, with 2 players. tool referees.");
    leader.send(json!({ "leave": null })).goodbye();
    wait_for_tournament(&house, path, "Linefeud-Room-Password: mine", |told| told["abandoned"] == true);
    assert_eq!(get(&house.address, path, "").status, 401);

    let _stranger = Json::join(&house.address, "den", "::1", json!({})).unwrap();
    assert_eq!(get(&house.address, path, "").status, 404);
}

#[test]
fn whoever_hosts_referees_a_tournament_that_a_guest_has_started() {
    let host = Term::run("host --bind 127.0.0.1 --port 0");
    let address = host.wait_until("the address", |text| {
        Some(text.split("linefeud join ").nth(1)?.split(' ').next()?.to_owned())
    });
    menu(&host, "Watch instead").wait_for("You are watching");
    let [bob, cy] = gather(&address, ["bob", "cy"]);
    menu(&bob, "Options")
        .wait_for("Enter applies")
        .send(&RIGHT.repeat(3))
        .send("\r")
        .wait_for("With 2 players");
    menu(&bob, "Start with all who are seated");
    cy.wait_for("bob referees").wait_for("Press Enter within");
    host.wait_for("B bracket").send("b").wait_for("waits for cy").send("\r");
    pick(&host, "Walk-over for cy");
    bob.wait_for("cy wins the tournament");
}

#[test]
fn a_leader_is_asked_before_an_uneven_start_and_can_balance_teams_and_end_a_set() {
    let house = House::new("");
    let [ada, bob, cy] = gather(&house.address, ["ada", "bob", "cy"]);
    menu(&ada, "Options").wait_for("Enter applies").send(RIGHT).send(DOWN).send(RIGHT).send("\r");
    menu(ada.wait_for("teams are 2 against 1"), "Balance the teams by rating").wait_for("balanced the teams");
    bob.wait_for("balanced the teams").send("\r");
    cy.wait_for("balanced the teams").send("\r");
    ada.wait_until("two who are ready", |text| (text.matches("  ready").count() == 2).then_some(()));
    menu(&ada, "Start with those").wait_for("The teams are uneven: ").send("y");
    menu(ada.wait_for_play(), "End this set").wait_for("The set ends for everyone").send("y");
    cy.wait_for("3 of 8 seats").wait_for("The leader ended the set");
    assert_eq!(house.metric("rounds_total"), 0);
}
