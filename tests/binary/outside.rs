//! Friends on other networks, as far as loopback can show: made-up passwords, and a tunnel's address.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::rig::*;

const URL: &str = "https://games.example/blocks";

#[test]
fn serve_makes_up_a_password_and_keeps_it_out_of_the_log() {
    let mut server = Background::start("serve --bind 127.0.0.1 --port 0 --public");
    let mut lines = BufReader::new(server.child.stdout.take().unwrap()).lines();
    let [address, password] = ["listening on ws://", "the password is "]
        .map(|start| lines.next().unwrap().unwrap().strip_prefix(start).unwrap().to_owned());
    assert_eq!(get(&address, "/api/rooms", "").status, 401);
    assert_eq!(get(&address, "/api/rooms", &format!("Linefeud-Password: {password}")).status, 200);

    let house = House::new("public = true");
    eventually(|| house.log().contains("as LINEFEUD_NO_LAN is set").then_some(()).ok_or(house.log()));
    assert!(!house.log().contains("password"), "{}", house.log());
    assert_eq!(get(&house.address, "/api/rooms", "").status, 401);
}

/// Asks for the rooms from an address that no guest has had. Of all systems only Linux has that one as it is.
#[cfg(target_os = "linux")]
fn status_for_a_newcomer(address: &str, password: &str) -> String {
    use std::io::Write;
    use std::net::{SocketAddr, TcpStream};

    let socket = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from(([127, 0, 0, 2], 0)).into()).unwrap();
    socket.connect(&address.parse::<SocketAddr>().unwrap().into()).unwrap();
    let mut stream = TcpStream::from(socket);
    write!(stream, "GET /api/rooms HTTP/1.0\r\nLinefeud-Password: {password}\r\n\r\n").unwrap();
    std::io::read_to_string(stream).unwrap().split(' ').nth(1).unwrap().to_owned()
}

#[test]
#[cfg(target_os = "linux")]
fn a_password_from_the_menu_is_asked_only_of_newcomers() {
    let ada = Term::run("host --bind 127.0.0.1 --port 0");
    let address = ada.invite();
    let bob = Term::run(&format!("join {address} --name bob"));
    bob.wait_for("2 of 8 seats");
    menu(&ada, "Open to other networks").wait_for("--password");
    let panel = ada.panel();
    let password = panel.split(' ').skip_while(|&word| word != "--password").nth(1).unwrap();

    Term::run(&format!("watch {address} --name eve")).wait_for("2 of 8 seats");
    assert_eq!(status_for_a_newcomer(&address, "wrong"), "401");
    assert_eq!(status_for_a_newcomer(&address, password), "200");
    menu(&ada, "Leave the room").wait_for(password).send("\r").wait_for("2 of 8 seats");
}

#[test]
fn the_lobby_and_its_code_show_a_tunnels_address() {
    let ada = Term::run(&format!("host --bind 127.0.0.1 --port 0 --public-url {URL}/ --password hunter2!"));
    ada.wait_for("Friends join with:");
    assert!(ada.panel().contains("--password hunter2! or in a browser"), "{}", ada.panel());
    assert!(!ada.text().contains("127.0.0.1"));
    ada.send("i").wait_for("▀▀▀▀▀").wait_for(&format!("{URL}/r/main"));
}

#[test]
fn a_password_that_cmd_would_misread_comes_with_advice() {
    Term::run("host --bind 127.0.0.1 --port 0 --password a$b").wait_for("'a$b'").wait_for("In cmd.exe");
}

#[test]
fn a_tunnels_guests_are_let_in_by_its_site_and_are_not_taken_for_this_machine() {
    let house = House::new(&format!("public_url = '{URL}'\n[limits]\nconnections_per_address = 1"));
    let address = &house.address;
    eventually(|| house.log().contains(&format!("{URL}/r/main")).then_some(()).ok_or(house.log()));
    assert_eq!(get(address, "/api/public-url", "").json(), json!({ "url": format!("{URL}/") }));
    assert_eq!(get(address, "/api/address", "").status, 404);

    let socket = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                  Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nOrigin:";
    assert_eq!(get(address, "/ws", &format!("{socket} https://other.example")).status, 403);
    assert_eq!(get(address, "/ws", &format!("{socket} https://games.example")).status, 101);

    let ada = Term::run(&format!("join {address}"));
    ada.wait_for("1 of 8 seats");
    let _bob = Term::run(&format!("join {address} --name bob"));
    eventually(|| (house.refusals("connections_per_address") > 0).then_some(()).ok_or(house.log()));
}
