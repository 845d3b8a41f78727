//! Each limit gives a clear refusal, and none keeps a player from their seat.

use std::io::Read;
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::rig::*;

/// Behind a proxy, so that a test can come from any address.
fn limited(top: &str, limits: &str) -> House {
    House::new(&format!("proxies = ['127.0.0.1']\n{top}\n[limits]\n{}", limits.replace(", ", "\n")))
}

impl House {
    fn enter(&self, room: &str, from: u8, fields: Value) -> Result<(Json, Value), String> {
        Json::join(&self.address, room, &format!("192.0.2.{from}"), fields)
    }

    #[track_caller]
    fn refusal(&self, room: &str, from: u8, fields: Value) -> String {
        self.enter(room, from, fields).err().expect("a refusal")
    }
}

#[test]
fn connections_are_limited_in_all_and_for_each_address_but_a_seat_token_passes() {
    let house = limited("", "connections = 3, connections_per_address = 2");
    let [first, _second] = [1, 1].map(|from| house.enter("main", from, json!({})).unwrap());
    assert!(house.refusal("main", 1, json!({})).contains("too many connections come from your address"));
    let third = house.enter("main", 2, json!({})).unwrap();
    assert!(house.refusal("main", 3, json!({ "seat": "0".repeat(32) })).contains("the server is full"));
    assert_eq!(house.enter("main", 1, json!({ "seat": first.1["seat"] })).unwrap().1["you"], first.1["you"]);
    assert_eq!(["connections", "connections_per_address"].map(|cause| house.refusals(cause)), [1, 1]);
    drop((first, third));
    eventually(|| house.enter("main", 1, json!({})));
}

#[test]
fn loopback_is_exempt_unless_it_is_the_proxy() {
    for (proxies, admitted) in [("[]", 3), ("['127.0.0.1']", 1)] {
        let house = House::new(&format!("proxies = {proxies}\n[limits]\nconnections_per_address = 1"));
        let links = ["127.0.0.1", "nonsense", "127.0.0.1"]
            .map(|from| Json::join(&house.address, "main", from, json!({})));
        assert_eq!(links.iter().flatten().count(), admitted);
    }
}

#[test]
fn after_too_many_guesses_even_the_right_password_waits_unless_it_comes_with_a_seat() {
    let house = limited("password = 'sesame'", "password_guesses_per_minute = 2");
    let (_link, welcome) = house.enter("main", 1, json!({ "password": "sesame" })).unwrap();
    assert!(house.refusal("main", 1, json!({ "password": "a" })).contains("wrong password"));
    let ask = |password: &str| {
        get(
            &house.address,
            "/api/rooms",
            &format!("X-Forwarded-For: 192.0.2.1\nLinefeud-Password: {password}"),
        )
        .status
    };
    assert_eq!([ask("b"), ask("sesame")], [401, 429]);
    assert!(house.refusal("main", 1, json!({ "password": "sesame" })).contains("too many passwords"));
    assert!(
        house
            .refusal("main", 1, json!({ "operator_secret": SECRET.1, "seat": welcome["seat"] }))
            .contains("too many passwords")
    );
    assert!(house.refusal("main", 1, json!({ "seat": welcome["seat"] })).contains("needs a password"));
    house.enter("main", 1, json!({ "password": "sesame", "seat": welcome["seat"] })).unwrap();
    house.enter("main", 2, json!({ "password": "sesame" })).unwrap();
}

#[test]
fn rooms_bots_identities_and_requests_have_limits() {
    let house = limited(
        "",
        "rooms = 2, rooms_per_address = 1, seated_bots = 1, identities_per_address = 3, requests_per_second = 2",
    );
    let (mut first, welcome) = house.enter("a", 1, json!({})).unwrap();
    assert!(house.refusal("b", 1, json!({})).contains("too many rooms were made from your address"));
    let (mut second, _) = house.enter("b", 2, json!({})).unwrap();
    assert!(house.refusal("c", 3, json!({})).contains("no space for another room"));

    let add_bot = json!({ "order": { "add_bot": { "level": 1 } } });
    first.send(add_bot.clone()).until("roster", |roster| roster["seats"][1]["bot"] == true);
    second.send(add_bot).hear("can seat no more bots");

    let newcomers = [(); 4].map(|()| house.enter("main", 4, json!({})));
    assert!(newcomers[2].is_ok() && newcomers[3].as_ref().err().unwrap().contains("too many new players"));
    house.enter("main", 4, json!({ "identity": newcomers[0].as_ref().unwrap().1["identity"] })).unwrap();

    assert!((0..1000).any(|_| get(&house.address, "/api/rooms", "X-Forwarded-For: 192.0.2.1").status == 429));
    house.enter("a", 1, json!({ "seat": welcome["seat"] })).unwrap();
}

#[test]
fn the_oldest_handshake_makes_way_and_the_rest_run_out_of_time() {
    let house = limited("", "handshakes = 4, handshake_seconds = 3");
    let mut silent = [(); 4].map(|()| TcpStream::connect(&house.address).unwrap());
    house.enter("main", 1, json!({})).unwrap();
    assert_eq!(silent[0].read(&mut [0]).unwrap(), 0);
    assert_eq!(silent[3].read(&mut [0]).unwrap(), 0);
    assert_eq!(["handshakes", "handshake_seconds"].map(|cause| house.refusals(cause) > 0), [true; 2]);
}

#[test]
fn a_low_limit_on_descriptors_is_raised_or_else_fitted_to() {
    let crowd = |house: &House| {
        (0..100).map(|_| house.enter("main", 1, json!({ "role": "spectator" }))).collect::<Vec<_>>()
    };
    assert!(crowd(&House::under("ulimit -S -n 64", "")).iter().all(Result::is_ok));

    let house = House::under("ulimit -n 100", "");
    let (_link, welcome) = house.enter("main", 1, json!({})).unwrap();
    let spectators = crowd(&house);
    assert!(spectators[99].as_ref().err().unwrap().contains("the server is full"));
    let _silent: Vec<_> = (0..200).map(|_| TcpStream::connect(&house.address).unwrap()).collect();
    house.enter("main", 1, json!({ "seat": welcome["seat"] })).unwrap();
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs prlimit"]
fn running_out_of_descriptors_neither_ends_the_server_nor_spins_it() {
    let house = House::new("");
    let limit = |files: u32| {
        let arguments = [format!("--pid={}", house.server.child.id()), format!("--nofile={files}:")];
        assert!(std::process::Command::new("prlimit").args(arguments).status().unwrap().success());
    };
    let cpu_ticks = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", house.server.child.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u32>().unwrap()).sum::<u32>()
    };
    limit(4);
    let (_waiting, before) = (TcpStream::connect(&house.address).unwrap(), cpu_ticks());
    std::thread::sleep(std::time::Duration::from_secs(2));
    assert!(
        cpu_ticks() - before < 20 && house.log().matches("cannot accept").count() == 1,
        "{}",
        house.log()
    );
    limit(1000);
    house.enter("main", 1, json!({})).unwrap();
}

#[test]
fn a_seat_token_is_no_licence_for_a_flood() {
    let house = limited("", "requests_per_second = 1");
    let (_link, welcome) = house.enter("main", 1, json!({})).unwrap();
    assert!((0..1000).any(|_| {
        house
            .enter("main", 1, json!({ "seat": welcome["seat"] }))
            .is_err_and(|why| why.contains("too many requests"))
    }));
}

#[test]
fn an_identity_counts_again_in_each_protected_room() {
    let house = limited("", "identities_per_address = 2");
    let enter =
        |room| house.enter(room, 1, json!({ "identity": "1".repeat(32), "room_password": "mine" })).is_ok();
    assert_eq!(["a", "b", "c"].map(enter), [true, true, false]);
}
