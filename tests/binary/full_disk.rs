//! A server whose disk is really full says so, plays on, and stores all once there is space.

use std::fs;

use linefeud_protocol::replay::Shelf;
use serde_json::{Value, json};

use crate::rig::*;
use crate::web::play_a_round;

fn server_id(house: &House) -> Value {
    Json::join(&house.address, "main", "::1", json!({ "role": "spectator" })).unwrap().1["server"].take()
}

fn winners(house: &House) -> usize {
    let tables = get(&house.address, "/api/standings", "").json();
    tables["all_time"].as_array().unwrap().iter().filter(|row| row["wins"] == 1).count()
}

/// Plays a round on the full disk, frees it, and waits until the lobby shows one more record.
fn play_and_free(house: &House, disk: &Disk<'_>, records: usize) {
    let mut ada = play_a_round(&house.address, "den", &json!({}));
    ada.hear("could not save that replay");
    let problem = eventually(|| {
        let tables = get(&house.address, "/api/standings", "").json();
        tables["problem"].as_str().map(str::to_owned).ok_or(tables.to_string())
    });
    assert!(problem.contains("disk is full"), "{problem}");
    disk.free();
    ada.until("tables", |tables| {
        tables["problem"].is_null() && tables["all_time"].as_array().unwrap().len() == records
    });
}

#[test]
#[ignore = "needs root"]
fn a_first_start_on_a_full_disk_stores_its_id_and_its_rounds_once_there_is_space() {
    on_a_small_disk(|disk| {
        let mut house = House::on(disk, "");
        house.kill_and_restart_after(|home| {
            fs::remove_file(home.join("standings.sqlite")).unwrap();
            fs::remove_dir_all(home.join("rooms")).unwrap();
            disk.fill();
        });
        let id = server_id(&house);
        play_and_free(&house, disk, 2);
        house.wait_until_stored(1, "replays");
        house.kill_and_restart();
        assert_eq!((server_id(&house), winners(&house)), (id, 1));
    });
}

#[test]
#[ignore = "needs root"]
fn a_later_start_on_a_full_disk_keeps_its_id_its_standings_and_its_rooms() {
    on_a_small_disk(|disk| {
        let mut house = House::on(disk, "");
        let id = server_id(&house);
        play_a_round(&house.address, "main", &json!({}))
            .until("tables", |tables| tables["tonight"] != json!([]));
        let _maker = Json::join(&house.address, "party", "::1", json!({ "room_password": "mine" })).unwrap();
        house.wait_until_stored(1, "replays");
        house.kill_and_restart_after(|_| disk.fill());
        assert_eq!((server_id(&house), winners(&house)), (id, 1));
        assert!(
            Json::join(&house.address, "party", "::1", json!({})).err().unwrap().contains("needs a password")
        );
        play_and_free(&house, disk, 4);
        house.kill_and_restart();
        assert_eq!(winners(&house), 2);
    });
}

#[test]
#[ignore = "needs root"]
fn a_result_a_replay_a_ban_and_a_room_are_written_without_anyone_asking() {
    on_a_small_disk(|disk| {
        let mut house = House::on(disk, "");
        disk.fill();
        let mut ada = play_a_round(&house.address, "party", &json!({ "room_password": "mine" }));
        ada.until("tables", |tables| !tables["problem"].is_null());
        assert!(house.operate("ban-address 192.0.2.1").contains("no storage space"));
        disk.free();
        ada.until("tables", |tables| tables["problem"].is_null() && tables["tonight"] != json!([]));
        house.wait_until_stored(1, "replays");
        eventually(|| fs::metadata(house.home.path().join("bans.json")).map_err(|error| error.to_string()));
        house.kill_and_restart();
        assert_eq!(Shelf::list(house.home.path()).len(), 1);
        assert_eq!(house.operate("bans"), "the address 192.0.2.1\n");
        assert!(
            Json::join(&house.address, "party", "::1", json!({})).err().unwrap().contains("needs a password")
        );
    });
}
