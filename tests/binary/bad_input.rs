//! Each mistake gets one sentence, with its cause and the next step.

use std::io::Write;
use std::net::{TcpListener, TcpStream};

use linefeud_protocol::{ClientMessage, Hello, Join, JsonMessage, Message as _, Name, Role, ServerMessage};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::rig::*;

#[track_caller]
fn assert_fails(arguments: &str, expected: &str) {
    let output = command(home().path(), arguments).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(error.contains(expected) && error.lines().count() == 1, "{error}");
    assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty());
    assert!(!error.trim_end().contains(char::is_control), "{error:?}");
}

/// The address of something that treats its first caller as `answer` says.
fn impostor(answer: impl FnOnce(&mut TcpStream) + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        answer(&mut stream);
        std::io::copy(&mut stream, &mut std::io::sink()).ok();
    });
    address
}

fn websocket_that_says(messages: Vec<Message>) -> String {
    impostor(|stream| {
        let mut socket = tungstenite::accept(stream).unwrap();
        messages.into_iter().for_each(|message| socket.send(message).unwrap());
    })
}

#[test]
fn a_port_in_use() {
    let (_server, address) = serve("");
    let port = address.rsplit_once(':').unwrap().1;
    assert_fails(
        &format!("serve --bind 127.0.0.1 --port {port}"),
        "is in use; stop the program that has it, or pick another",
    );
    let mut host = Term::run(&format!("host --bind 127.0.0.1 --port {port}"));
    assert_eq!(host.wait_for_exit(), 1);
    host.wait_for("is in use");
}

#[test]
fn nobody_listening() {
    assert_fails("bot 127.0.0.1:1", "cannot join 127.0.0.1:1: nobody is listening there; check");
    assert_fails("list 127.0.0.1:1 --json", "cannot list 127.0.0.1:1: nobody is listening there; check");
}

#[test]
fn an_unknown_host_name() {
    // A label too long for DNS, so that no query leaves this machine.
    assert_fails(&format!("bot {}.invalid", "x".repeat(64)), "no machine of that name was found; check");
}

#[test]
fn something_that_is_not_a_linefeud_server() {
    for greeting in ["HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n", "SSH-2.0-OpenSSH_9.2\r\n"] {
        let address = impostor(move |stream| stream.write_all(greeting.as_bytes()).unwrap());
        assert_fails(&format!("bot {address}"), "it is not a Linefeud server; check");
    }
    assert_fails(
        &format!("bot {}", websocket_that_says(vec![Message::text("hi")])),
        "it is not a Linefeud server",
    );
}

#[test]
fn something_that_never_answers() {
    assert_fails(&format!("bot {}", impostor(|_| ())), "did not answer as a Linefeud server; check");
    assert_fails(
        &format!("bot {}", websocket_that_says(vec![])),
        "did not answer as a Linefeud server; check",
    );
}

#[test]
fn a_server_of_another_protocol_version() {
    for (version, advice) in [(9, "upgrade Linefeud on this machine"), (0, "ask the host to upgrade")] {
        let hello = Hello { oldest_version: version, newest_version: version, ..Hello::OURS };
        let address = websocket_that_says(vec![Message::binary(hello.to_packet())]);
        assert_fails(&format!("bot {address}"), &format!("it speaks another protocol version; {advice}"));
    }
}

#[test]
fn a_server_that_sends_nonsense() {
    let address =
        websocket_that_says(vec![Message::binary(Hello::OURS.to_packet()), Message::binary(vec![3, 200, 0])]);
    assert_fails(&format!("bot {address}"), "the server sent a message that is cut short");
}

#[test]
fn no_terminal() {
    for arguments in [
        "",
        "host --bind 127.0.0.1",
        "join",
        "watch",
        "join 127.0.0.1",
        "watch 127.0.0.1",
        "play sprint",
        "doctor",
    ] {
        assert_fails(arguments, "needs a terminal");
    }
    assert_fails("replay tests/replays/duel.replay", "use --verify or --json");
}

#[test]
fn a_missing_replay_is_reported_once() {
    assert_fails("replay gone", "(os error 2); check the path\n");
}

#[test]
fn bad_values() {
    assert_fails("bot 127.0.0.1 --name a\x1b[2Jb", "a name cannot hold control characters");
    assert_fails(
        &format!("bot 127.0.0.1 --name {}", "a".repeat(21)),
        "a name can have at most 20 characters",
    );
    assert_fails("bot 127.0.0.1:99999", "a port is a number from 1 to 65535");
    assert_fails("list ftp://127.0.0.1", "only ws, wss, http and https links work");
    assert_fails("bot 127.0.0.1 --room ../x", "a room name can hold only");
    assert_fails("bot 127.0.0.1 --pps nan", "give a number from 0.01 to 60");
    assert_fails("bot 127.0.0.1 --room-password x", "the room main is open to all");
    assert_fails("serve --bind 127.0.0.1 --seats 2 --min-players 3", "no round could start");
    assert_fails(
        "join 127.0.0.1:1 --secret-file secret",
        "--secret-file is for the operator; add --operator",
    );
    assert_fails("play sprint --endless", "only marathon can be endless");
}

#[test]
fn wrong_and_missing_passwords() {
    let (_server, address) = serve("--password sesame");
    assert_fails(&format!("bot {address}"), "this server needs a password; give it with --password");
    assert_fails(&format!("bot {address} --password barley"), "the wrong password for this server");
    let den = format!("{address} --password sesame --room den");
    let first = Term::run(&format!("join {den} --room-password mine"));
    first.wait_for("den - 1 of 8 seats");
    assert_fails(&format!("bot {den}"), "this room needs a password; give it with --room-password");
    assert_fails(&format!("bot {den} --room-password yours"), "the wrong password for this room");
}

fn raw_client(address: &str, hello: Hello) -> WebSocket<TcpStream> {
    let (mut socket, _) =
        tungstenite::client(format!("ws://{address}/ws/main"), TcpStream::connect(address).unwrap()).unwrap();
    assert_eq!(Hello::read(&socket.read().unwrap().into_data()), Some(Hello::OURS));
    socket.send(Message::binary(hello.to_packet())).unwrap();
    socket
        .send(Message::binary(ClientMessage::Join(Join::new(Name::salvage("raw"), Role::Player)).to_packet()))
        .unwrap();
    socket
}

fn next<T>(socket: &mut WebSocket<TcpStream>, pick: impl Fn(ServerMessage) -> Option<T>) -> T {
    loop {
        if let Some(found) =
            ServerMessage::read_all(&socket.read().unwrap().into_data()).unwrap().into_iter().find_map(&pick)
        {
            return found;
        }
    }
}

fn goodbye(socket: &mut WebSocket<TcpStream>) -> String {
    next(socket, |message| {
        if let ServerMessage::Goodbye(goodbye) = message { Some(goodbye.reason.to_string()) } else { None }
    })
}

#[test]
fn a_client_of_another_version_is_told_and_one_with_other_rules_watches() {
    let (_server, address) = serve("");
    let mut newer = raw_client(&address, Hello { oldest_version: 9, newest_version: 9, ..Hello::OURS });
    assert!(goodbye(&mut newer).ends_with("another protocol version; ask the host to upgrade Linefeud"));
    for (rules_revision, is_seated) in [(Hello::OURS.rules_revision, true), (99, false)] {
        let mut socket = raw_client(&address, Hello { rules_revision, ..Hello::OURS });
        socket.send(Message::binary(ClientMessage::Identify(None).to_packet())).unwrap();
        let seat = next(&mut socket, |message| match message {
            ServerMessage::Welcome(welcome) if welcome.identity.is_some() => Some(welcome.seat),
            _ => None,
        });
        assert_eq!(seat.is_some(), is_seated);
    }
}

#[test]
fn a_malformed_or_oversized_message_closes_only_that_connection() {
    let (_server, address) = serve("");
    let (ada, bob) = duel(&address, &address);
    for (message, cause) in [
        (Message::binary(vec![3, 1, 0, 255]), "a message with tag 3 that cannot be read"),
        (Message::binary(vec![0; 3000]), "a message of over 2048 bytes"),
        (Message::text("hello"), "a text message"),
    ] {
        let mut socket = raw_client(&address, Hello::OURS);
        socket.send(message).unwrap();
        assert!(goodbye(&mut socket).contains(cause));
    }
    ada.send(" ");
    bob.wait_for_well("ada", |well| well.cells() == 8);
}

#[test]
fn a_servers_escape_codes_stay_text_and_an_impossible_board_is_an_error() {
    let says = |json: &str| {
        let packet: Vec<_> =
            ServerMessage::read_json(json).unwrap().iter().flat_map(ServerMessage::to_packet).collect();
        // The decoder has cleaned the text, so the codes go in after it.
        let packet: Vec<_> = packet.into_iter().map(|byte| if byte == b'^' { 0x1b } else { byte }).collect();
        format!(
            "bot {}",
            websocket_that_says(vec![Message::binary(Hello::OURS.to_packet()), Message::binary(packet)])
        )
    };
    assert_fails(&says(r#"[{"goodbye": {"reason": "^]0;owned^[2J", "retry": false}}]"#), "]0;owned[2J");
    assert_fails(
        &says(r#"[{"chat": {"from": "^[2J", "text": ""}}]"#),
        "a message with tag 11 that cannot be read",
    );
    let sample = |name: &str| {
        include_str!("../formats/from-server.txt")
            .lines()
            .find_map(|line| line.find(&format!("{{\"{name}\"")).map(|start| &line[start..]))
            .unwrap()
    };
    let full_row = sample("own_board").replace("####.#####", "##########");
    assert_fails(
        &says(&format!("[{}, {}, {full_row}]", sample("round"), sample("rules"))),
        "an impossible board, with a full row",
    );
}
