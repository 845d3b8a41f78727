//! The operator's commands, stopping, and what a server says of itself.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::json;

use crate::rig::*;
use crate::web::play_a_round;

const PROXIED: &str = "proxies = ['127.0.0.1']";

#[test]
fn the_operator_leads_any_room_past_its_passwords_and_a_ban_there_is_the_servers() {
    let house = House::new("password = 'sesame'\n[rooms.dojo]\npassword = 'bow'");
    let bob = Term::run(&format!(
        "join {} --password sesame --room dojo --room-password bow --name bob",
        house.address
    ));
    bob.wait_for("1 of 8 seats");
    let home = home();
    let mut command =
        Term::command(home.path(), BINARY, &format!("watch {} --room dojo --operator", house.address));
    command.env(SECRET.0, SECRET.1);
    let ada = Term::spawn(command);
    pick(menu(ada.wait_for("bob"), "Add a bot"), "1");
    bob.wait_for("bot1");
    pick(menu(&ada, "Players").wait_for("attack share").send("\r"), "Ban");
    bob.wait_for("the operator has banned you");
    assert_eq!(house.operate("bans"), "the identity of bob\n");
    assert!(!house.log().contains(SECRET.1));
}

#[test]
fn nothing_is_done_without_the_right_secret() {
    let (house, (_plain, without_operator)) = (House::new(""), serve(""));
    for address in [&house.address, &without_operator] {
        let operation =
            json!({ "operate": { "secret": "guess", "command": { "ban_address": "192.0.2.1" } } });
        assert!(
            Json::open(address, "main", "::1")
                .send(operation)
                .goodbye()
                .contains("not this server's operator secret")
        );
        assert!(Json::join(address, "main", "::1", json!({ "operator_secret": "guess" })).is_err());
    }
    assert_eq!(house.operate("bans"), "nobody is banned\n");
}

#[test]
fn the_operator_lists_announces_and_kicks() {
    let house = House::new(PROXIED);
    let [mut ada, mut bob] = [("ada", "main"), ("bob", "den")].map(|(name, room)| {
        Json::join(&house.address, room, "6.6.6.6, 192.0.2.7", json!({ "name": name })).unwrap().0
    });
    let who = house.operate("who");
    assert_eq!(
        who.split_whitespace().collect::<Vec<_>>().join(" "),
        "den bob plays 192.0.2.7 main ada plays 192.0.2.7"
    );
    house.operate("announce pizza is here");
    [&mut ada, &mut bob].into_iter().for_each(|tool| _ = tool.hear("The operator says: pizza is here"));
    assert!(house.operate("kick bob").contains("nobody in main is called bob"));
    assert_eq!(house.operate("kick BOB --room den"), "removed bob from den\n");
    assert!(bob.goodbye().contains("you may join again"));
}

#[test]
fn bans_hold_at_every_way_in_survive_a_kill_and_can_be_lifted() {
    let mut house = House::new(PROXIED);
    let address = house.address.clone();
    let (mut ada, welcome) = Json::join(&address, "main", "192.0.2.1", json!({ "name": "ada" })).unwrap();
    let (mut bob, _) = Json::join(&address, "main", "2001:db8::1", json!({ "name": "bob" })).unwrap();
    assert_eq!(
        house.operate("ban ada") + &house.operate("ban-address bob"),
        "banned the identity of ada\nbanned the address 2001:db8::, of bob\n"
    );
    assert!(ada.goodbye().contains("banned you") && bob.goodbye().contains("banned your address"));
    house.kill_and_restart();
    let ada =
        || Json::join(&address, "den", "192.0.2.99", json!({ "identity": welcome["identity"] })).map(drop);
    let bob = || Json::join(&address, "den", "2001:db8::2", json!({})).map(drop);
    assert!(ada().unwrap_err().contains("banned you") && bob().unwrap_err().contains("banned your address"));
    for path in ["/", "/page/room.js", "/api/rooms", "/api/standings", "/api/rooms/main/replays"] {
        assert_eq!(
            ["2001:db8::3", "2001:db9::3"].map(|from| get(
                &address,
                path,
                &format!("X-Forwarded-For: {from}")
            )
            .status),
            [403, 200]
        );
    }
    for file in ["bans.json", "standings.sqlite"].map(|name| house.home.path().join(name)) {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    assert!(
        house.operate("unban ada").contains("lifted")
            && house.operate("unban 2001:db8::9").contains("lifted")
    );
    house.kill_and_restart();
    assert_eq!((ada(), bob()), (Ok(()), Ok(())));
}

#[test]
fn a_forwarded_address_is_believed_only_from_a_proxy_and_an_operator_can_lift_their_own_ban() {
    let house = House::new("");
    house.operate("ban-address 127.0.0.1");
    assert!(
        Json::join(&house.address, "main", "192.0.2.1", json!({}))
            .err()
            .unwrap()
            .contains("banned your address")
    );
    assert!(house.operate("unban 127.0.0.1").contains("lifted"));
}

#[test]
fn a_damaged_list_of_bans_stops_the_server_and_is_left_alone() {
    let home = home();
    std::fs::write(home.path().join("bans.json"), "[{").unwrap();
    let output = command(home.path(), "serve --bind 127.0.0.1 --port 0").output().unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8(output.stderr).unwrap().contains("cannot read the bans")
    );
    assert_eq!(std::fs::read(home.path().join("bans.json")).unwrap(), b"[{");
}

#[test]
fn sigterm_lets_the_round_finish_deals_no_other_and_saves() {
    let mut house = House::new("");
    let (ada, bob) = duel(&house.address, &house.address);
    let (mut waiting, _) = Json::join(&house.address, "den", "::1", json!({})).unwrap();
    signal(house.server.child.id(), "TERM");
    waiting
        .hear("The server is stopping")
        .send(json!({ "order": { "add_bot": { "level": 1 } } }))
        .send(json!({ "ready": true }));
    assert_eq!(
        waiting
            .until("roster", |roster| roster["seats"][0]["ready"] == true)
            .get("seats")
            .unwrap()
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert_eq!(
        (waiting.next("frame")["stage"].take(), get(&house.address, "/healthz", "").status),
        (json!("lobby"), 503)
    );
    bob.drop_until("ada wins");
    ada.wait_for("the server has stopped");
    assert!(house.server.child.wait().unwrap().success());
    house.kill_and_restart();
    ada.wait_for("All time: ada 1, bob 0");
}

#[test]
fn a_round_that_goes_on_does_not_keep_the_server_past_its_time() {
    let house = House::new("[limits]\nstop_seconds = 1");
    let _players = duel(&house.address, &house.address);
    signal(house.server.child.id(), "TERM");
    house.server.finish();
}

/// Starts `serve` in a terminal by a shell's `script`, in which `$0` is the binary.
fn serve_in_terminal(home: &Path, script: &str) -> Term {
    std::fs::write(home.join("server.toml"), "bind = '127.0.0.1'\nport = 0\n[limits]\nstop_seconds = 3600")
        .unwrap();
    let mut command = Term::command(home, "sh", "-c");
    command.args([script, BINARY]);
    Term::spawn(command)
}

fn address_in(output: &str) -> Option<String> {
    Some(output.split_once("listening on ws://")?.1.split_once('\n')?.0.trim().to_owned())
}

#[test]
fn a_server_whose_terminal_closes_says_goodbye_without_waiting_for_the_round() {
    let home = home();
    let mut server = serve_in_terminal(home.path(), "exec $0 serve");
    let address = eventually(|| address_in(&server.bytes()).ok_or(server.bytes()));
    let (ada, _bob) = duel(&address, &address);
    signal(server.id(), "HUP");
    ada.wait_for("the server has stopped");
    assert_eq!(server.wait_for_exit(), 0);
}

#[test]
fn a_server_under_nohup_outlasts_its_terminal() {
    let home = home();
    let server = serve_in_terminal(home.path(), "cd $LINEFEUD_HOME && exec nohup $0 serve");
    let output = || std::fs::read_to_string(home.path().join("nohup.out")).unwrap_or_default();
    let address = eventually(|| address_in(&output()).ok_or_else(output));
    signal(server.id(), "HUP");
    duel(&address, &address);
}

#[test]
fn a_kill_while_results_are_being_written_leaves_each_whole() {
    let mut house = House::new("");
    let mut stored = 0;
    for delay in [0, 3, 12] {
        let address = house.address.clone();
        std::thread::scope(|scope| {
            let rounds: Vec<_> = (0..6)
                .map(|room| (room, &address))
                .map(|(room, address)| {
                    scope.spawn(move || play_a_round(address, &format!("r{room}"), &json!({})))
                })
                .collect();
            rounds.into_iter().for_each(|round| drop(round.join().unwrap()));
        });
        std::thread::sleep(std::time::Duration::from_millis(delay));
        house.kill_and_restart();
        let database = rusqlite::Connection::open(house.home.path().join("standings.sqlite")).unwrap();
        let count = |query: &str| {
            database.query_row(&format!("SELECT {query}"), [], |row| row.get::<_, u32>(0)).unwrap()
        };
        let rounds = count("count(*) FROM rounds");
        assert!(rounds >= std::mem::replace(&mut stored, rounds));
        assert_eq!(["count(*) FROM results", "count(*) FROM rivals"].map(count), [2 * rounds; 2]);
        assert_eq!(count("coalesce(sum(wins), 0) FROM players"), rounds);
        assert!(get(&address, "/api/standings", "").json()["problem"].is_null());
        for file in linefeud_protocol::replay::Shelf::list(house.home.path()) {
            assert!(linefeud_protocol::replay::Replay::open(&file).is_ok());
        }
    }
    assert!(stored > 0);
}

#[test]
fn the_metrics_count_and_the_log_keeps_each_event_to_a_line() {
    let house = House::new("");
    let _ada = play_a_round(&house.address, "main", &json!({}));
    let _eve =
        Json::join(&house.address, "main", "::1", json!({ "name": "e\" room=\"x", "role": "spectator" }))
            .unwrap();
    assert_eq!(["rooms", "players", "spectators", "rounds_total"].map(|name| house.metric(name)), [1; 4]);
    assert!(house.metric("tick_lateness_seconds_count") > 0);
    let log = eventually(|| {
        Some(house.log()).filter(|log| log.contains(r#"name="e\" room=\"x""#)).ok_or_else(|| house.log())
    });
    assert!(
        log.contains(r#"round over room=main round=1 winners=["ada"]"#)
            && log.lines().all(|line| line.starts_with("20")),
        "{log}"
    );
}
