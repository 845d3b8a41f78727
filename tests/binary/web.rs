//! HTTP and JSON, as tools use them. `tests/node/` has the page itself.

use std::io::Read;
use std::path::Path;
use std::process::Command;

use flate2::read::GzDecoder;
use linefeud_protocol::replay::{Playback, Replay};
use serde_json::{Value, json};

use crate::rig::*;

const GZIP: &str = "Accept-Encoding: gzip, deflate, br";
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

/// A file of `server/web/`, by its path there.
struct WebFile {
    name: String,
    bytes: Vec<u8>,
    /// The content type, unless the file is not served.
    kind: Option<&'static str>,
}

/// The files in which the server's build script joins most of the modules.
const JOINED: [&str; 3] = ["joined_base.js", "joined_game.js", "joined_room.js"];

fn web_files() -> Vec<WebFile> {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("server/web");
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(&web).unwrap().to_str().unwrap().to_owned();
        let bytes = std::fs::read(path).unwrap();
        let (name, bytes) = name
            .strip_suffix(".gz")
            .map_or((name.clone(), bytes.clone()), |name| (name.to_owned(), unzip(&bytes)));
        let kind = match name.rsplit('.').next().unwrap() {
            _ if name.split('/').any(|part| part.starts_with('.')) => None,
            "html" => Some("text/html; charset=utf-8"),
            "css" => Some("text/css; charset=utf-8"),
            "js" => Some("text/javascript; charset=utf-8"),
            "svg" => Some("image/svg+xml"),
            "wasm" => Some("application/wasm"),
            _ => None,
        };
        WebFile { name, bytes, kind }
    };
    files_under(&web).into_iter().map(read).collect()
}

/// The paths of the scripts that a served file imports.
fn imports(name: &str, bytes: &[u8]) -> Vec<String> {
    let resolve = |link: &str| {
        let mut path: Vec<_> = name.split('/').collect();
        path.pop();
        for part in link.split('/').filter(|part| *part != ".") {
            if part == ".." { _ = path.pop() } else { path.push(part) }
        }
        path.join("/")
    };
    let text = String::from_utf8_lossy(bytes).replace(' ', "");
    let links = ["from\"", "import\"", "import(\""].into_iter().flat_map(|start| text.split(start).skip(1));
    let links = links.filter_map(|rest| rest.split('"').next()).filter(|link| link.ends_with(".js"));
    links.map(resolve).collect()
}

/// The version in the links of the home page.
fn page_version(address: &str) -> String {
    get(address, "/", "").text().split_once("page/").unwrap().1.split_once('/').unwrap().0.to_owned()
}

fn unzip(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    GzDecoder::new(bytes).read_to_end(&mut plain).unwrap();
    plain
}

#[test]
fn the_whole_page_is_served_under_a_strict_policy_and_a_first_visit_is_under_250_kib() {
    let (_server, address) = serve("");
    let (version, mut size) = (page_version(&address), 0);
    let kind = Some("text/javascript; charset=utf-8");
    let joined = JOINED.map(|name| WebFile { name: name.to_owned(), bytes: Vec::new(), kind });
    // The viewer, practice, the Keys sheet, a tournament's panels and the displays are fetched only when needed.
    let later = ["keys/", "practice/", "tournament/", "wall/", "styles/displays"];
    for WebFile { name, mut bytes, kind } in web_files().into_iter().chain(joined) {
        let is_later = name.contains("viewer") || later.iter().any(|folder| name.starts_with(folder));
        let path = match name.as_str() {
            "home.html" => "/".to_owned(),
            "room.html" => "/r/den?overlay".to_owned(),
            name => format!("/page/{version}/{name}"),
        };
        let reply = get(&address, &path, GZIP);
        let Some(kind) = kind else {
            assert_eq!(reply.status, 404, "{name}");
            continue;
        };
        let can_be_joined = name.ends_with(".js") || name.starts_with("styles/");
        if can_be_joined && reply.status == 404 && !is_later && !JOINED.contains(&name.as_str()) {
            // It is part of a joined file. No script asks for it, as the check of the imports below shows.
            continue;
        }
        if name.ends_with(".js") || name.ends_with(".css") {
            // The browsers' tests show that these still work without their comments and spaces.
            let source = std::mem::replace(&mut bytes, unzip(&reply.body));
            let is_smaller =
                bytes.len() < source.len() || JOINED.contains(&name.as_str()) || name == "style.css";
            assert!(!bytes.is_empty() && is_smaller, "{name}");
            for import in imports(&name, &bytes) {
                assert_eq!(get(&address, &format!("/page/{import}"), "").status, 200, "{import} in {name}");
            }
        }
        if name.ends_with(".html") {
            bytes = String::from_utf8(bytes).unwrap().replace("page/", &format!("page/{version}/")).into();
        } else {
            assert_eq!(reply.header("cache-control"), Some("max-age=31536000, immutable"), "{name}");
            assert!(get(&address, &format!("/page/{name}"), "").body == bytes, "{name}");
        }
        assert!(reply.status == 200 && unzip(&reply.body) == bytes, "{name}");
        assert!(get(&address, &path, "").body == bytes, "{name}");
        assert_eq!(
            ["content-type", "x-content-type-options", "vary"].map(|name| reply.header(name)),
            [kind, "nosniff", "accept-encoding"].map(Some),
            "{name}"
        );
        let policy = match name.rsplit('.').next().unwrap() {
            "css" | "wasm" => None,
            "js" => Some("default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'"),
            _ => Some(
                "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; \
                connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
            ),
        };
        assert_eq!(reply.header("content-security-policy"), policy, "{name}");
        if !is_later {
            let text = String::from_utf8_lossy(&bytes).replace(' ', "").replace("../", "./");
            assert!(!later.iter().any(|folder| text.contains(&format!("from\"./{folder}"))), "{name}");
            size += reply.head.len() + reply.body.len();
        }
    }
    println!("{size} bytes");
    assert!(size < 250 * 1024, "{size}");
}

#[test]
fn a_path_without_a_version_is_sent_again_only_if_the_browser_holds_another() {
    let (_server, address) = serve("");
    let version = page_version(&address);
    let tag = format!("W/\"{version}\"");
    for path in ["/", "/r/den", "/page/style.css"] {
        for (held, status) in [
            (tag.as_str(), 304),
            (&tag[2..], 304),
            (&format!("\"old\", {tag} , W/\"older\""), 304),
            (&format!("\"old\"\nIf-None-Match: {tag}"), 304),
            ("*", 304),
            ("W/\"000000000000\"", 200),
            (&version, 200),
            ("", 200),
        ] {
            let reply = get(&address, path, &format!("{GZIP}\nIf-None-Match: {held}"));
            assert_eq!((reply.status, reply.body.is_empty()), (status, status == 304), "{path} {held}");
            assert_eq!(
                ["etag", "cache-control", "vary"].map(|name| reply.header(name)),
                [&tag, "no-cache", "accept-encoding"].map(Some)
            );
            // Such a 304 is all that a second visit fetches of the page.
            assert!(reply.head.len() < 1024);
        }
    }
}

#[test]
fn another_version_of_a_file_gets_404_and_neither_that_nor_the_api_is_stored() {
    let (_server, address) = serve("");
    let version = page_version(&address);
    for (path, status) in [
        ("/page/000000000000/style.css", 404),
        (&format!("/page/{version}/{version}/style.css"), 404),
        (&format!("/page/{version}/room.html"), 404),
        (&format!("/page/{version}"), 404),
        ("/api/rooms", 200),
    ] {
        let reply = get(&address, path, "If-None-Match: *");
        assert_eq!((reply.status, reply.header("cache-control")), (status, Some("no-store")), "{path}");
    }
}

#[test]
fn a_file_is_gzipped_only_if_the_request_allows_that() {
    let (_server, address) = serve("");
    let plain = get(&address, "/", "");
    assert_eq!(plain.header("content-encoding"), None);
    for (accepted, is_gzipped) in [
        ("gzip", true),
        ("br;q=1.0, GZip ; Q=0.001", true),
        ("*", true),
        ("*;q=0, gzip", true),
        ("", false),
        ("identity, br, gzipped", false),
        ("gzip;q=0", false),
        ("*, gzip; q=0.000", false),
        ("*;q=0, identity", false),
        ("gzip;q=much", false),
    ] {
        let reply = get(&address, "/", &format!("Accept-Encoding: {accepted}"));
        assert_eq!(reply.header("content-encoding"), is_gzipped.then_some("gzip"), "{accepted}");
        assert_eq!(if is_gzipped { unzip(&reply.body) } else { reply.body }, plain.body, "{accepted}");
    }
}

#[test]
fn head_gives_a_files_length_without_its_body() {
    let (_server, address) = serve("");
    for path in ["/", &format!("/page/{}/style.css", page_version(&address))] {
        let head = Reply::to(&address, &format!("HEAD {path} HTTP/1.1\r\n{GZIP}\r\n\r\n"));
        let length = get(&address, path, GZIP).body.len().to_string();
        assert_eq!((head.status, head.header("content-length"), head.body.len()), (200, Some(&*length), 0));
    }
}

#[test]
fn ten_phones_behind_one_address_load_the_page_at_once_and_then_join() {
    const PHONES: usize = 10;
    const CONNECTIONS_OF_A_BROWSER: usize = 6;
    const FILES_ON_EACH: usize = 8;
    // If files counted as requests, this would leave none for the joins.
    let house = House::new("proxies = ['127.0.0.1']\n[limits]\nrequests_per_second = 2");
    let (address, from) = (&house.address, "2001:db8::1");
    let path = format!("/page/{}/style.css", page_version(address));
    let fetch = || get(address, &path, &format!("{GZIP}\nX-Forwarded-For: {from}")).status;
    std::thread::scope(|scope| {
        for _ in 0..PHONES * CONNECTIONS_OF_A_BROWSER {
            scope.spawn(|| assert_eq!([(); FILES_ON_EACH].map(|()| fetch()), [200; FILES_ON_EACH]));
        }
    });
    let joins = [(); PHONES].map(|()| Json::join(address, "main", from, json!({})));
    assert_eq!(joins.map(Result::err), [const { None }; PHONES]);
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
    let address = ada.wait_until("the command", |text| Some(text.split(['"', '/']).nth(1)?.to_owned()));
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

#[test]
fn a_server_on_loopback_has_no_address_for_guests_and_a_proxy_is_told_nothing() {
    let (_server, address) = serve("");
    assert_eq!(get(&address, "/api/address", "").text(), r#"{"address":null}"#);
    assert_eq!(get(&address, "/api/address", "X-Forwarded-For: 203.0.113.9").status, 404);
}
