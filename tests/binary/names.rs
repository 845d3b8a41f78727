//! Names that look alike, and passwords that are typed in two ways.

use serde_json::{Value, json};

use crate::rig::*;

fn join_with(address: &str, room: &str, fields: Value) -> Result<(Json, Value), String> {
    Json::join(address, room, "10.0.0.1", fields)
}

#[test]
fn a_room_shows_names_in_their_normal_form_and_numbers_those_that_look_alike() {
    let (_server, address) = serve("");
    let (loose, composed) = ("e\u{301}".repeat(20), "é".repeat(20));
    let mut members = Vec::new();
    for (typed, shown) in [
        ("ada", "ada"),
        ("ada\u{200d}", "ada-2"),
        ("ada\u{3164}", "ada-3"),
        ("аdа", "аdа-4"),
        ("Jose\u{301}", "José"),
        ("José", "José-2"),
        (&loose, &composed),
        ("👩\u{200d}🚀", "👩\u{200d}🚀"),
        ("علی\u{200c}رضا", "علی\u{200c}رضا"),
    ] {
        let (member, welcome) = join_with(&address, "main", json!({ "name": typed })).unwrap();
        assert_eq!(welcome["name"], shown);
        members.push(member);
    }
}

#[test]
fn a_name_that_shows_nothing_is_refused() {
    let (_server, address) = serve("");
    for blank in ["\u{2800}", "\u{3164}", "\u{115f}\u{1160}", "\u{200d} \u{2800}"] {
        let refusal = join_with(&address, "main", json!({ "name": blank })).err();
        assert_eq!(refusal.as_deref(), Some("a name needs at least one visible character"));
    }
}

#[test]
fn a_password_opens_however_its_accents_are_encoded() {
    let house = House::new("password = \"cafe\\u0301\"");
    let join = |server: &str, room: &str| {
        join_with(&house.address, "den", json!({ "password": server, "room_password": room }))
    };
    let _maker = join("café", "thé").unwrap();
    assert!(join("cafe\u{301}", "the\u{301}").is_ok());
    assert!(join("cafe", "thé").is_err() && join("café", "the").is_err());
}

#[test]
fn the_settings_screen_saves_a_name_in_its_normal_form_and_refuses_a_blank_one() {
    let home = home();
    let term = Term::run_in(home.path(), "");
    term.keep_name()
        .wait_for("Host")
        .send("jjjjj\r")
        .wait_for("Drop guard")
        .send("\r")
        .wait_for("Enter keeps it");
    term.send("\x15\u{2800}\r").wait_for("a name needs at least one");
    term.send(&format!("\x15{}\r", "e\u{301}".repeat(20)));
    eventually(|| {
        let printed = Version::New.output_in(home.path(), "config");
        printed.contains(&format!("name = \"{}\"", "é".repeat(20))).then_some(()).ok_or(printed)
    });
}

#[test]
fn only_the_bare_menu_asks_for_a_name_and_only_once() {
    let home = home();
    Term::run_in(home.path(), "play sprint").wait_for_well("ada", |_| true);
    let first = Term::run_in(home.path(), "");
    first.wait_for("What name").wait_for("ada").send("\x15\r").wait_for("A name needs at least one");
    first.send("zoe\r").wait_for("Host");
    assert!(!Term::run_in(home.path(), "").wait_for("Host").bytes().contains("What name"));
    Term::run_in(home.path(), "play sprint").wait_for_well("zoe", |_| true);
}

#[test]
fn typing_replaces_the_suggested_name_unless_it_has_been_edited() {
    for (keys, name) in [("zoe\r", "zoe"), ("\x7fele\r", "adele")] {
        let home = home();
        Term::run_in(home.path(), "").wait_for("What name").send(keys).wait_for("Host");
        assert!(Version::New.output_in(home.path(), "config").contains(&format!("name = \"{name}\"")));
    }
}
