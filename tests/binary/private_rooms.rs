//! A private room stays private: while it stands empty, across restarts, and behind its invite.

use serde_json::{Value, json};

use crate::rig::*;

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
