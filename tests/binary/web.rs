//! HTTP and JSON, as tools use them. `tests/node/` has the page itself.

use std::path::Path;
use std::process::Command;

use linefeud_protocol::replay::{Playback, Replay};
use serde_json::{Value, json};

use crate::rig::*;

const UPGRADE: &str = "Connection: Upgrade\nUpgrade: websocket\nSec-WebSocket-Version: 13\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==";

/// Ada beats bob, who leaves once the round runs. Returns her link.
pub(crate) fn play_a_round(address: &str, room: &str, fields: &Value) -> Json {
    let [mut ada, mut bob] = ["ada", "bob"].map(|name| {
        let mut fields = fields.clone();
        fields["name"] = name.into();
        Json::join(address, room, "::1", fields).unwrap().0
    });
    std::thread::scope(|scope| {
        scope.spawn(|| {
            bob.send(json!({ "ready": true }))
                .until("frame", |frame| frame["stage"]["round"]["flow"] == "running");
            bob.send(json!({ "leave": null })).goodbye();
        });
        assert_eq!(ada.send(json!({ "ready": true })).next("outcome")["standings"][0]["name"], "ada");
    });
    ada
}

fn files_under(folder: &Path) -> Vec<std::path::PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn the_whole_page_is_served_under_a_strict_policy_and_is_under_150_kib() {
    let ((_server, address), web) = (serve(""), Path::new(env!("CARGO_MANIFEST_DIR")).join("server/web"));
    let mut size = 0;
    for file in files_under(&web) {
        let reply = match file.strip_prefix(&web).unwrap().to_str().unwrap() {
            "wire.d.ts" => continue,
            "home.html" => get(&address, "/", ""),
            "room.html" => get(&address, "/r/den?overlay", ""),
            name => get(&address, &format!("/page/{name}"), ""),
        };
        assert!(reply.status == 200 && reply.body == std::fs::read(&file).unwrap(), "{file:?}");
        assert!(
            reply.head.contains("content-security-policy: default-src 'none'")
                && !reply.head.contains("unsafe")
        );
        let kind = match file.extension().unwrap().to_str().unwrap() {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "svg" => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        assert!(reply.head.contains(&format!("content-type: {kind}\r\n")), "{file:?}");
        size += reply.body.len();
    }
    assert!(size < 150 * 1024, "{size}");
}

#[test]
fn other_paths_get_404_and_other_requests_their_own_status() {
    let (_server, address) = serve("");
    for path in [
        "/x",
        "/page/",
        "/page/wire.d.ts",
        "/page/home.html",
        "/page/draw",
        "/page/draw//card.js",
        "/page/draw\\card.js",
        "/page/../Cargo.toml",
        "/page/%2e%2e/x",
        "//etc/passwd",
        "/r/",
        "/r/..",
        "/r/a/b",
        "/api",
        "/api/rooms/main/replays/..%2fstandings.sqlite",
        "/metrics",
    ] {
        assert_eq!(get(&address, path, "").status, 404, "{path}");
    }
    assert!(get(&address, "/r/Game%20Night/?overlay", "").head.contains("location: ../game-night?overlay"));
    for (old, new, status) in
        [("13", "8", 426), ("==", "", 400), ("Connection", "Connection: keep-alive\nConnection", 101)]
    {
        assert_eq!(get(&address, "/ws/main", &UPGRADE.replace(old, new)).status, status);
    }
    assert_eq!(
        Reply::to(&address, &format!("GET /ws HTTP/1.1\n{UPGRADE}\n\n").replace('\n', "\r\n")).status,
        400
    );
    assert_eq!(get(&address, "/", &format!("Cookie: {}", "x".repeat(20_000))).status, 431);
    assert_eq!(Reply::to(&address, "POST /api/rooms HTTP/1.1\r\n\r\n").status, 405);
    assert_eq!(get(&address, "/healthz", "").text(), "ok\n");
}

#[test]
fn a_websocket_from_another_sites_page_gets_403_unless_that_site_is_allowed() {
    let (_server, address) = serve("--allow-origin https://Friends.example/");
    let own = format!("http://{address}");
    for (origin, status) in [
        (&*own, 101),
        ("https://friends.example", 101),
        ("http://friends.example", 403),
        ("https://friends.example.evil", 403),
        ("http://127.0.0.1:1", 403),
        ("null", 403),
    ] {
        assert_eq!(
            get(&address, "/ws/main", &format!("{UPGRADE}\nOrigin: {origin}")).status,
            status,
            "{origin}"
        );
    }
    assert!(get(&address, "/ws/main", UPGRADE).head.contains("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
}

#[test]
fn json_skips_what_it_does_not_know_and_says_what_it_cannot_read() {
    let (_server, address) = serve("");
    let (mut tool, welcome) =
        Json::join(&address, "main", "::1", json!({ "from_a_later_version": 1 })).unwrap();
    assert_eq!(welcome["seat"].as_str().unwrap().len(), 32);
    tool.send(json!({ "wave": [1] })).send(json!({ "say": "hi\u{1b}[2J" })).hear("hi[2J");
    assert!(tool.send(json!({ "aim": "nobody" })).goodbye().contains("unknown variant `nobody`"));
    for name in ["", "\u{301}"] {
        let refusal = Json::join(&address, "main", "::1", json!({ "name": name })).err().unwrap();
        assert!(refusal.contains("visible character"), "{refusal}");
    }
}

#[test]
fn a_protected_server_wants_its_password_at_every_way_in() {
    let house = House::new("password = 'sésame'");
    for path in ["/api/rooms", "/api/standings", "/api/rooms/main/replays", "/metrics"] {
        for (header, status) in [
            ("", 401),
            ("Linefeud-Password: barley", 401),
            ("Linefeud-Password: s%C3%A9same", 200),
            ("Linefeud-Password: sésame", 200),
        ] {
            assert_eq!(get(&house.address, path, header).status, status, "{path} {header}");
        }
    }
    assert!(Json::join(&house.address, "main", "::1", json!({})).err().unwrap().contains("needs a password"));
    assert!(
        Json::open(&house.address, "main", "::1")
            .send(json!({ "list": "barley" }))
            .goodbye()
            .contains("wrong password")
    );
    assert!(!house.log().contains("same") && !house.log().contains("barley"));
}

#[test]
fn a_protected_rooms_names_standings_and_replays_stay_protected_also_after_it_has_gone() {
    let (_server, address) = serve("");
    let mut ada = play_a_round(&address, "den", &json!({ "room_password": "mine" }));
    assert_eq!(ada.until("tables", |tables| tables["tonight"] != json!([]))["all_time"][0]["name"], "ada");
    let public = ["/api/rooms", "/api/standings"].map(|path| get(&address, path, "").text()).concat();
    assert!(public.contains("den") && !public.contains("ada"), "{public}");
    ada.send(json!({ "leave": null })).goodbye();
    eventually(|| {
        (!get(&address, "/api/rooms", "").text().contains("den")).then_some(()).ok_or("den".to_owned())
    });

    let (list, key) = ("/api/rooms/den/replays", "Linefeud-Room-Password: mine");
    let file = format!("{list}/{}", get(&address, list, key).json()["replays"][0]["file"].as_str().unwrap());
    assert!(Replay::decode(&get(&address, &file, key).body).and_then(Playback::new).is_ok());
    assert_eq!([list, &file].map(|path| get(&address, path, "").status), [401, 401]);
    let _stranger = Json::join(&address, "den", "::1", json!({})).unwrap();
    assert_eq!(
        (get(&address, list, "").json(), get(&address, &file, "").status),
        (json!({ "replays": [] }), 404)
    );
}

#[test]
fn the_hosts_lobby_shows_a_link_without_the_password_and_its_code_on_a_key() {
    let ada = Term::run("host --bind 127.0.0.1 --port 0 --room den --room-password mine");
    let address = ada.wait_until("the command", |text| Some(text.split(['\'', '/']).nth(1)?.to_owned()));
    let link = format!("http://{address}/r/den?locked ");
    ada.wait_for(&link).send("i").wait_for("▀▀▀▀▀").wait_for(&link).send(ESC).wait_for(" seats");
}

#[test]
#[ignore = "needs Python with the package websockets"]
fn the_python_example_finishes_a_round() {
    let (_server, address) = serve("");
    let rival = Background::start(&format!("bot {address} --name bob --rounds 1 --json"));
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/player.py");
    let output =
        Command::new("python3").args([example, &format!("ws://{address}/ws/main")]).output().unwrap();
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "bob wins\n",
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let python = &serde_json::from_str::<Value>(&rival.finish()).unwrap()["players"][1];
    assert!(python["name"] == "python" && python["pieces"].as_u64() > Some(15), "{python}");
}

#[test]
fn a_close_is_always_answered() {
    let (_server, address) = serve("");
    let tools =
        [(); 12].map(|()| Json::join(&address, "main", "::1", json!({ "role": "spectator" })).unwrap().0);
    // After this long a frame is due too, which must not take the answer's place.
    std::thread::sleep(std::time::Duration::from_millis(600));
    for mut tool in tools {
        tool.socket.close(None).unwrap();
        while !tool.socket.read().unwrap().is_close() {}
    }
}
