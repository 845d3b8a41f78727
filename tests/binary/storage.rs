//! What a server stores reaches its file, its lobbies, its next run and the other servers in its home.

use std::fs;

use linefeud_protocol::replay::{Replay, Shelf};
use serde_json::{Value, json};

use crate::rig::*;
use crate::web::play_a_round;

fn replays(house: &House, room: &str, headers: &str) -> Result<Vec<Value>, u16> {
    let reply = get(&house.address, &format!("/api/rooms/{room}/replays"), headers);
    reply.json()["replays"].as_array().cloned().ok_or(reply.status)
}

/// Makes a room with one option changed, and returns its leader's link.
fn make_room(house: &House, room: &str, key: &str, value: Value) -> Json {
    let (mut leader, _) = Json::join(&house.address, room, "::1", json!({})).unwrap();
    let mut options = leader.until("roster", |roster| !roster["leader"].is_null())["options"].take();
    options[key] = value;
    leader
        .send(json!({ "order": { "set_options": options } }))
        .until("roster", |roster| roster["options"] == options);
    leader
}

/// The leader leaves once the round runs. Returns the guest's link.
fn lose_to_a_guest(house: &House, room: &str, mut leader: Json) -> Json {
    let (mut guest, _) = Json::join(&house.address, room, "::1", json!({})).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            leader
                .send(json!({ "ready": true }))
                .until("frame", |frame| frame["stage"]["round"]["flow"] == "running");
            leader.send(json!({ "leave": null })).goodbye();
        });
        guest.send(json!({ "ready": true })).next("outcome");
    });
    guest
}

#[test]
fn a_lobby_follows_the_results_of_the_rooms_that_share_its_standings() {
    let house = House::new("");
    let (mut waiting, _) = Json::join(&house.address, "main", "::1", json!({})).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            play_a_round(&house.address, "party", &json!({ "room_password": "mine" }));
            play_a_round(&house.address, "den", &json!({}));
        });
        let tables = waiting.until("tables", |tables| tables["tonight"] != json!([]));
        assert_eq!(tables, get(&house.address, "/api/standings", "").json());
    });
}

#[test]
fn a_stop_stores_the_last_result_however_many_look_ups_wait() {
    let mut house = House::new("[limits]\nstop_seconds = 0");
    let watch = |_| Json::join(&house.address, "stands", "::1", json!({ "role": "spectator" })).unwrap();
    // While another program has the file locked, the standings' thread waits and its queue grows.
    let file = rusqlite::Connection::open(house.home.path().join("standings.sqlite")).unwrap();
    file.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let _spectators: Vec<_> = (0..60).map(watch).collect();
    let mut ada = play_a_round(&house.address, "main", &json!({}));
    signal(house.server.child.id(), "TERM");
    ada.goodbye();
    drop(file);
    assert!(house.server.child.wait().unwrap().success());
    house.kill_and_restart();
    assert_eq!(get(&house.address, "/api/standings", "").json()["all_time"][0]["wins"], 1);
}

#[test]
fn after_a_restart_the_replays_on_disk_are_listed_for_those_who_could_see_them_before() {
    let mut house = House::new("[rooms.dojo]\npassword = 'bow'");
    std::thread::scope(|scope| {
        for (room, password) in [("main", None), ("party", Some("mine")), ("dojo", Some("bow"))] {
            let (address, fields) = (&house.address, json!({ "room_password": password }));
            scope
                .spawn(move || play_a_round(address, room, &fields).send(json!({ "leave": null })).goodbye());
        }
        lose_to_a_guest(&house, "closed", make_room(&house, "closed", "allow_spectators", false.into()));
    });
    house.wait_until_stored(3, "replays");
    house.wait_until_stored(0, "rooms WHERE name = 'party'");
    let before = replays(&house, "main", "").unwrap();
    house.kill_and_restart();

    assert_eq!(replays(&house, "main", "").unwrap(), before);
    let download = format!("/api/rooms/main/replays/{}", before[0]["file"].as_str().unwrap());
    assert_eq!(
        Replay::decode(&get(&house.address, &download, "").body).unwrap().header.room.as_str(),
        "main"
    );
    let count = |room, password| {
        replays(&house, room, &format!("Linefeud-Room-Password: {password}")).map(|replays| replays.len())
    };
    assert_eq!([count("dojo", "mine"), count("dojo", "bow")], [Err(401), Ok(1)]);
    assert_eq!([count("party", "bow"), count("closed", "bow")], [Err(401), Ok(0)]);
    for (password, expected) in [(None, 0), (Some("ours"), 0), (Some("mine"), 1)] {
        let fields = json!({ "room_password": password });
        let (mut maker, _) = eventually(|| Json::join(&house.address, "party", "::1", fields.clone()));
        assert_eq!(count("party", password.unwrap_or("mine")), Ok(expected));
        maker.send(json!({ "leave": null })).goodbye();
        house.wait_until_stored(0, "rooms WHERE name = 'party'");
    }
    assert_eq!(count("party", "mine"), Ok(1));

    Shelf::list(house.home.path()).iter().for_each(|file| fs::remove_file(file).unwrap());
    assert_eq!((count("main", "none"), get(&house.address, &download, "").status), (Ok(0), 404));
}

#[test]
fn a_round_cannot_be_downloaded_before_spectators_have_seen_it_end() {
    let mut house = House::new("");
    std::thread::scope(|scope| {
        for (room, seconds) in [("soon", 5), ("late", 60)] {
            let house = &house;
            scope.spawn(move || {
                lose_to_a_guest(
                    house,
                    room,
                    make_room(house, room, "spectator_delay_seconds", seconds.into()),
                )
            });
        }
    });
    house.wait_until_stored(2, "replays");
    let files = Shelf::list(house.home.path());
    let late = files
        .iter()
        .find_map(|file| file.to_str()?.rsplit_once("/round-").filter(|(_, name)| name.contains("late")));
    let download = format!("/api/rooms/late/replays/{}", late.unwrap().1);
    for _ in ["before a restart", "after it"] {
        eventually(|| replays(&house, "soon", "").unwrap().pop().ok_or("it is still hidden".to_owned()));
        assert_eq!(
            (replays(&house, "late", ""), get(&house.address, &download, "").status),
            (Ok(Vec::new()), 404)
        );
        house.kill_and_restart();
    }
}

#[test]
fn two_servers_in_one_home_keep_each_others_bans_and_their_own_rooms() {
    let mut house = House::new("");
    let (_neighbour, address) = house.neighbour();
    let at_the_neighbour = |task: &str| {
        let output = command(house.home.path(), &format!("operate {address} {task}")).envs([SECRET]).output();
        assert!(output.unwrap().status.success(), "{task}");
    };
    house.operate("ban-address 192.0.2.1");
    house.operate("ban-address 192.0.2.2");
    at_the_neighbour("ban-address 192.0.2.3");
    at_the_neighbour("unban 192.0.2.1");
    house.operate("ban-address 192.0.2.4");
    let make = |address, password| Json::join(address, "party", "::1", json!({ "room_password": password }));
    let own_address = house.address.clone();
    let _makers = [make(&own_address, "mine"), make(&address, "theirs")].map(Result::unwrap);
    house.kill_and_restart();
    assert_eq!(
        house.operate("bans"),
        "the address 192.0.2.2\nthe address 192.0.2.3\nthe address 192.0.2.4\n"
    );
    assert!(make(&own_address, "theirs").err().unwrap().contains("wrong password"));
}

#[test]
fn the_operator_can_name_someone_whose_name_they_cannot_type() {
    let house = House::new("");
    let _members = ["\u{430}da", "Jose\u{301}", "ian", "lan"]
        .map(|name| Json::join(&house.address, "main", "::1", json!({ "name": name })).unwrap());
    assert_eq!(house.operate("kick ada"), "removed \u{430}da from main\n");
    assert_eq!(house.operate("kick LAN"), "removed lan from main\n");
    assert!(house.operate("ban José").contains("banned") && house.operate("unban josé").contains("lifted"));
}

#[test]
fn the_servers_password_may_come_as_a_bearer_token() {
    let house = House::new("password = '100%25 sésame'");
    let status =
        |credentials| get(&house.address, "/metrics", &format!("Authorization: {credentials}")).status;
    assert_eq!(["Bearer 100%25 sésame", "bearer 100%25 sésame"].map(status), [200; 2]);
    assert_eq!(["Bearer barley", "Bearer", "Basic 100%25 sésame"].map(status), [401; 3]);
}
