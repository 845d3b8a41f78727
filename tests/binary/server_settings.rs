//! `server.toml`, and the flags and variables over it.

use std::fs;

use serde_json::json;

use crate::rig::*;

/// What `serve --check` says of these settings, and whether it accepts them.
fn check(bytes: impl AsRef<[u8]>) -> (String, bool) {
    let home = home();
    fs::write(home.path().join("server.toml"), bytes).unwrap();
    let output = command(home.path(), "serve --check").output().unwrap();
    (String::from_utf8([output.stdout, output.stderr].concat()).unwrap(), output.status.success())
}

#[test]
fn a_mistake_is_named_by_its_key_and_line_and_no_secret_is_shown() {
    for (settings, expected) in [
        ("prot = 1", "line 1: `prot` is not a setting"),
        ("\nport = 70000", "line 2: `port` must be a whole number from 0 to 65535"),
        ("bind = 'everywhere'", "line 1: `bind` is not usable"),
        ("password = 31337", "line 1: `password` must be text in quotes"),
        ("operator_secret = hunter2", "line 1: this is not valid TOML"),
        ("password = 'hunter2'\npassword_file = 'x'", "line 2: `password_file` is set twice"),
        ("password_file = 'gone'", "there is no such file"),
        ("proxies = ['127.0.0.1', 'nginx']", "line 1: `proxies` is not usable"),
        ("min_players = 9", "line 1: `min_players` is more than the seats"),
        ("[limits]\nrooms = 0", "line 2: `rooms` must be a whole number from 1"),
        ("[limits]\npassword = 'hunter2'", "line 2: `password` is not a setting here"),
        ("[rooms.den]\n\nfirst_to = 50", "line 3: `first_to` must be a whole number from 1 to 20"),
        ("[rooms.den]\nformat = 'chaos'", "line 2: `format` is not usable: unknown variant `chaos`"),
        ("[rooms.den]\nhold = 'off'", "line 2: `hold` must be true or false"),
        ("[rooms.den]\nbots = [6]", "line 2: `bots` must be a whole number from 1 to 5"),
        ("[rooms.den]\nseats = 2\nbots = [1, 1, 1]", "line 1: `den` has fewer `seats`"),
        ("[rooms.'../x']", "line 1: `../x` is not usable"),
        ("[rooms.main]\npassword = 'hunter2'", "line 1: `main` is open to all"),
        ("[rooms.main]\nunlisted = true", "line 1: `main` is always listed"),
    ] {
        let (said, is_valid) = check(settings);
        assert!(!is_valid && said.contains(expected) && said.lines().count() == 1, "{settings}: {said}");
        assert!(!said.contains("hunter2") && !said.contains("31337"), "{said}");
    }
}

#[test]
fn a_file_works_as_people_save_it() {
    let example = include_str!("../../deploy/server.toml");
    let windows = format!(
        "\u{feff}{}",
        example
            .replace('\n', "\r\n")
            .replace("first_to", "First-To")
            .replace("winner_stays_on", "Winner stays on")
    );
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [example.as_bytes(), windows.as_bytes(), &utf16] {
        assert!(check(bytes).0.starts_with("the settings are valid"), "{:?}", check(bytes));
    }
    assert!(check("password = 'hunter2'").0.contains("chmod 600"));
}

#[test]
fn a_flag_beats_a_variable_which_beats_the_file() {
    let home = home();
    fs::write(home.path().join("word"), "filed\r\n").unwrap();
    fs::write(home.path().join("other.toml"), "password_file = 'word'\nname = 'Filed'\nseats = 3").unwrap();
    for (flags, variable, password, name) in [
        ("", "", "filed", "Filed"),
        ("", "set", "set", "Filed"),
        ("--password flag --name Flag", "set", "flag", "Flag"),
    ] {
        let arguments = format!(
            "serve --bind 127.0.0.1 --port 0 --config {} {flags}",
            home.path().join("other.toml").display()
        );
        let mut server = Background::start_with(&arguments, &[("LINEFEUD_PASSWORD", variable)]);
        let listing = get(&server.address(), "/api/rooms", &format!("Linefeud-Password: {password}")).json();
        assert_eq!((&listing["name"], &listing["rooms"][0]["seats"]), (&json!(name), &json!(3)));
    }
}

#[test]
fn a_permanent_room_is_always_listed_keeps_its_options_and_bots_and_no_guest_leads_it() {
    let house = House::new(
        "greeting = 'Mind the gap'\n[rooms.dojo]\nbots = [2, 4]\nclassic = true\npassword = 'bow'",
    );
    let listed = get(&house.address, "/api/rooms", "").json()["rooms"].take();
    assert_eq!(
        (&listed[1]["name"], &listed[1]["players"], &listed[1]["locked"]),
        (&json!("dojo"), &json!(2), &json!(true))
    );
    assert!(
        Json::join(&house.address, "dojo", "::1", json!({ "room_password": "mine" }))
            .err()
            .unwrap()
            .contains("wrong password")
    );
    let ada = Term::run(&format!("watch {} --room dojo --room-password bow", house.address));
    ada.wait_for("bot2").wait_for("bot4").wait_for_play().send("t").wait_for("Mind the gap");
    let (mut guest, _) =
        Json::join(&house.address, "dojo", "::1", json!({ "room_password": "bow" })).unwrap();
    let roster = guest.next("roster");
    assert_eq!((&roster["leader"], &roster["options"]["previews"]), (&json!(null), &json!(1)));
    guest.send(json!({ "order": { "kick": 1 } })).hear("Only the room's leader");
}

#[test]
fn the_bots_of_a_permanent_room_wait_for_its_first_player() {
    let house = House::new("[rooms.dojo]\nbots = [2, 4]");
    let (mut ada, _) = Json::join(&house.address, "dojo", "::1", json!({})).unwrap();
    ada.send(json!({ "say": "hello" })).hear("hello");
    assert_eq!(ada.next("frame")["stage"], "lobby");
}

#[test]
fn a_host_takes_its_password_from_the_environment() {
    let home = home();
    let mut command = Term::command(home.path(), BINARY, "host --bind 127.0.0.1 --port 0");
    command.env("LINEFEUD_PASSWORD", "sesame");
    Term::spawn(command).wait_for("sesame");
}

#[test]
fn a_host_removes_no_replay_of_a_server_that_shares_its_home() {
    let home = home();
    let served = home.path().join("replays/round-20260101-120000-main-ab12cd34.replay");
    fs::create_dir(served.parent().unwrap()).and_then(|()| fs::write(&served, "")).unwrap();
    let host =
        Term::run_in(home.path(), "host --bind 127.0.0.1 --port 0 --min-players 1 --replays 1 --ready");
    host.wait_for_play().drop_until("Game over");
    let is_hosted = |entry: fs::DirEntry| entry.file_name().to_string_lossy().starts_with("hosted-");
    eventually(|| {
        fs::read_dir(served.parent().unwrap())
            .unwrap()
            .flatten()
            .any(is_hosted)
            .then_some(())
            .ok_or("no replay".into())
    });
    assert!(served.exists());
}

#[test]
fn a_list_of_one_server_has_its_name() {
    let (_server, address) = serve("--name box");
    let listed: serde_json::Value =
        serde_json::from_str(&Background::start(&format!("list {address} --json")).finish()).unwrap();
    assert_eq!(listed["servers"][0]["name"], "box");
}
