//! A server whose disk is really full.

use serde_json::json;

use crate::rig::*;
use crate::web::play_a_round;

#[test]
#[ignore = "needs root"]
fn play_goes_on_and_the_lobby_says_why_nothing_is_saved() {
    on_a_small_disk(|disk| {
        let mut house = House::on(disk, "");
        disk.fill();
        house.kill_and_restart();
        let mut ada = play_a_round(&house.address, "main", &json!({}));
        let tables = ada.until("tables", |tables| !tables["problem"].is_null());
        assert!(tables["problem"].as_str().unwrap().contains("disk is full"), "{tables}");
        disk.free();
        play_a_round(&house.address, "den", &json!({}));
    });
}
