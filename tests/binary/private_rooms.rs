//! A private room stays private: while it stands empty, across restarts, and behind its invite.

use std::fs;

use serde_json::{Value, json};

use crate::rig::*;
use crate::web::play_a_round;

fn enter(house: &House, room: &str, fields: Value) -> Result<(Json, Value), String> {
    Json::join(&house.address, room, "192.0.2.1", fields)
}

#[track_caller]
fn refusal(house: &House, room: &str, fields: Value) -> String {
    enter(house, room, fields).err().expect("a refusal")
}

fn key(password: &str) -> Value {
    json!({ "room_password": password })
}

fn rooms(house: &House) -> String {
    let listing = get(&house.address, "/api/rooms", "").json();
    let names = listing["rooms"].as_array().unwrap().iter().map(|room| room["name"].as_str().unwrap());
    names.collect::<Vec<_>>().join(" ")
}

/// A spectator has no seat that is kept, so a room that only they were in is empty as soon as they drop away.
fn make_and_drop(house: &House, room: &str, mut fields: Value) {
    let kept = house.metric("rooms_kept");
    fields["role"] = "spectator".into();
    drop(enter(house, room, fields).unwrap());
    eventually(|| (house.metric("rooms_kept") > kept).then_some(()).ok_or(format!("{room} is not kept")));
}

#[test]
fn the_invite_of_a_protected_room_makes_no_room_and_enters_no_open_one() {
    let house = House::new("");
    let _open = enter(&house, "den", json!({})).unwrap();
    for room in ["party?locked", "party/?overlay&locked=", "den?locked", "main?locked"] {
        for fields in [json!({}), key("mine"), json!({ "operator_secret": SECRET.1 })] {
            assert_eq!(refusal(&house, room, fields), "this room has ended; ask for a new invite");
        }
    }
    let _maker = enter(&house, "party", key("mine")).unwrap();
    assert!(refusal(&house, "party?locked", json!({})).contains("needs a password"));
    assert!(refusal(&house, "party?locked", key("mien")).contains("wrong password"));
    enter(&house, "party?locked", key("mine")).unwrap();
}

#[test]
fn a_private_room_outlasts_its_last_member_dropping_away_but_not_leaving() {
    let house = House::new("");
    make_and_drop(&house, "party", key("mine"));
    make_and_drop(&house, "hideout", json!({ "unlisted": true }));
    assert!(refusal(&house, "party", json!({})).contains("needs a password"));
    assert!(refusal(&house, "party", key("mien")).contains("wrong password"));
    assert!(refusal(&house, "hideout", key("ours")).contains("open to all"));
    assert_eq!(rooms(&house), "main party");
    assert!(house.operate("who").contains("hideout          is empty, and kept for 60 min"));

    let back = [("party?locked", key("mine")), ("hideout", json!({}))]
        .map(|(room, fields)| enter(&house, room, fields));
    assert_eq!(rooms(&house), "main party");
    for (mut member, _) in back.map(Result::unwrap) {
        member.send(json!({ "leave": null })).goodbye();
    }
    house.wait_until_stored(0, "rooms");
    assert!(refusal(&house, "party?locked", key("mine")).contains("has ended"));
}

#[test]
fn a_room_is_stored_before_its_maker_hears_of_it() {
    let mut house = House::new("");
    let _maker = enter(&house, "party", key("Jose\u{301}")).unwrap();
    house.kill_and_restart();
    assert!(refusal(&house, "party", json!({})).contains("needs a password"));
    assert!(refusal(&house, "party", key("Jose")).contains("wrong password"));
    enter(&house, "party?locked", key("José")).unwrap();
}

#[test]
fn rooms_in_use_survive_a_kill_and_a_stop_with_their_options_bans_and_leader() {
    for (room, password, stop) in
        [("party", json!("mine"), "KILL"), ("den", Value::Null, "TERM"), ("main", Value::Null, "KILL")]
    {
        let mut house = House::new("");
        let come = |house: &House, digit: &str| {
            enter(house, room, json!({ "room_password": password, "identity": digit.repeat(32) }))
        };
        let [(mut ada, _), _bob, (mut eve, eves)] = ["1", "2", "3"].map(|digit| come(&house, digit).unwrap());
        let mut options = ada.next("roster")["options"].take();
        options["first_to"] = 5.into();
        ada.send(json!({ "order": { "set_options": options } }))
            .send(json!({ "order": { "ban": eves["you"] } }));
        assert!(eve.goodbye().contains("banned"));
        house.wait_until_stored(1, "rooms WHERE length(bans) > 0");
        signal(house.server.child.id(), stop);
        house.server.child.wait().unwrap();
        house.kill_and_restart();

        assert!(come(&house, "3").err().unwrap().contains("banned you from this room"));
        let [_bob, (mut ada, adas)] = ["2", "1"].map(|digit| come(&house, digit).unwrap());
        let roster = ada.until("roster", |roster| roster["seats"].as_array().unwrap().len() == 2);
        assert_eq!((&roster["leader"], &roster["options"]), (&adas["you"], &options), "{room}");
    }
}

#[test]
fn a_protected_room_keeps_its_standings_whoever_is_first_after_a_restart() {
    let mut house = House::new("");
    play_a_round(&house.address, "party", &key("Jose\u{301}"))
        .until("tables", |tables| tables["tonight"] != json!([]));
    house.kill_and_restart();
    let _operator = enter(&house, "party", json!({ "operator_secret": SECRET.1 })).unwrap();
    assert!(refusal(&house, "party", json!({})).contains("needs a password"));
    let tables = enter(&house, "party", key("José"))
        .unwrap()
        .0
        .until("tables", |tables| tables["tonight"] != json!([]));
    assert_eq!(tables["all_time"][0]["name"], "ada");
    assert_eq!(get(&house.address, "/api/standings", "").json()["all_time"], json!([]));
}

#[test]
fn kept_rooms_count_against_the_limits_until_their_hour_is_up() {
    let mut house = House::new("proxies = ['127.0.0.1']\n[limits]\nrooms = 2\nrooms_per_address = 1");
    let make = |house: &House, room, from| Json::join(&house.address, room, from, key("ours"));
    make_and_drop(&house, "party", key("mine"));
    let _second = make(&house, "den", "192.0.2.2").unwrap();
    house.kill_and_restart();
    assert!(make(&house, "third", "192.0.2.3").err().unwrap().contains("no space for another room"));

    let file = house.rooms_file();
    house.kill_and_restart_after(|_| {
        let nearly_over = "UPDATE rooms SET kept_until = unixepoch() + 2 WHERE name = 'den'";
        assert_eq!(rusqlite::Connection::open(file).unwrap().execute(nearly_over, []), Ok(1));
    });
    eventually(|| (rooms(&house) == "main party").then_some(()).ok_or("den is still there".to_owned()));
    assert!(refusal(&house, "third", json!({})).contains("too many rooms were made from your address"));
    make(&house, "third", "192.0.2.2").unwrap();
}

#[test]
fn guesses_at_a_stored_password_are_limited() {
    let mut house = House::new("[limits]\npassword_guesses_per_minute = 2");
    make_and_drop(&house, "party", key("mine"));
    house.kill_and_restart();
    let refusals = ["a", "b", "mine"].map(|guess| refusal(&house, "party", key(guess)));
    assert!(
        refusals[1].contains("wrong password") && refusals[2].contains("too many passwords"),
        "{refusals:?}"
    );
}

#[test]
fn server_toml_overrules_what_is_stored() {
    let mut house = House::new("[rooms.dojo]\npassword = 'bow'");
    let _members = [("dojo", "bow"), ("party", "mine")]
        .map(|(room, password)| enter(&house, room, key(password)).unwrap());
    house.kill_and_restart_after(|home| {
        fs::write(home.join("server.toml"), "[rooms.dojo]\npassword = 'kneel'\n[rooms.party]").unwrap();
    });
    assert!(refusal(&house, "dojo", key("bow")).contains("wrong password"));
    enter(&house, "dojo", key("kneel")).unwrap();
    enter(&house, "party", json!({})).unwrap();
    house.wait_until_stored(0, "rooms");
}

#[test]
fn a_damaged_file_is_reported_and_left_alone_and_rooms_are_kept_in_memory() {
    let mut house = House::new("");
    let (file, damage) = (house.rooms_file(), [7; 4096]);
    house.kill_and_restart_after(|_| fs::write(&file, damage).unwrap());
    make_and_drop(&house, "party", key("mine"));
    assert!(refusal(&house, "party", json!({})).contains("needs a password"));
    eventually(|| house.log().contains("rooms will not survive a restart").then_some(()).ok_or(house.log()));
    assert!(fs::read(file).unwrap() == damage);
}

#[test]
fn a_host_who_was_killed_gets_the_room_that_their_flags_ask_for() {
    let home = home();
    for (password, former) in [("mine", "none"), ("ours", "mine")] {
        let flags = format!("host --bind 127.0.0.1 --port 0 --room party --room-password {password}");
        let host = Term::run_in(home.path(), &flags);
        let address = host.wait_until("the link", |text| {
            Some(text.split_once("http://")?.1.split_once("/r/")?.0.to_owned())
        });
        assert!(Json::join(&address, "party", "::1", key(former)).err().unwrap().contains("wrong password"));
        Json::join(&address, "party?locked", "::1", key(password)).unwrap();
        signal(host.id(), "KILL");
    }
}

#[test]
fn a_spectator_who_looks_into_a_kept_room_without_a_password_does_not_end_it() {
    let house = House::new("");
    make_and_drop(&house, "hideout", json!({ "unlisted": true }));
    let (mut visitor, _) = enter(&house, "hideout", json!({ "role": "spectator" })).unwrap();
    visitor.send(json!({ "leave": null })).goodbye();
    eventually(|| (house.metric("rooms") == 0).then_some(()).ok_or("the room is in use".to_owned()));
    let _maker = enter(&house, "hideout", json!({})).unwrap();
    assert_eq!(rooms(&house), "main");
}

#[tokio::test]
async fn a_host_who_changes_to_a_kept_room_is_asked_for_its_password() {
    use futures_util::{SinkExt, StreamExt};
    use linefeud_protocol::{ClientMessage, Hello, Join, Lock, Message, Name, Role, ServerMessage};

    let server = linefeud_server::Server::new(Default::default()).unwrap();
    let visit = async |room_password| {
        let url = "ws://localhost/ws/party";
        let (mut socket, _) = tokio_tungstenite::client_async(url, server.connect()).await.unwrap();
        let join = Join { room_password, ..Join::new(Name::salvage("ada"), Role::Spectator) };
        for packet in [Hello::OURS.to_packet(), ClientMessage::Join(join).to_packet()] {
            socket.send(packet.into()).await.unwrap();
        }
        let answer = socket.skip(1).next().await.unwrap().unwrap();
        ServerMessage::read_all(&answer.into_data()).unwrap().remove(0)
    };
    assert!(matches!(visit("mine".parse().ok()).await, ServerMessage::Welcome(_)));
    while server.guests() > 0 {
        tokio::task::yield_now().await;
    }
    assert!(
        matches!(visit(None).await, ServerMessage::Goodbye(goodbye) if goodbye.locked == Some(Lock::Room))
    );
}
