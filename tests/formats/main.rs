//! The wire, as it was released. Each line of `from-client.txt` and `from-server.txt` is a message in binary, and
//! then in JSON. Lines are only ever added. The other files here are read by the tests of their own formats.

mod api;
mod manual;

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use linefeud_client::{Client, Health};
use linefeud_protocol::private::{OPTIONS, OptionRange, OptionSet};
use linefeud_protocol::{
    ClientMessage, Hello, Join, JsonMessage, Malformed, Message, Name, Role, ServerMessage, Value,
};
use linefeud_server::{Server, ServerOptions};

const FROM_CLIENT: &str = include_str!("from-client.txt");
const FROM_SERVER: &str = include_str!("from-server.txt");
const UNKNOWN: [u8; 6] = [250, 3, 0, 1, 2, 3];

fn lines(file: &str) -> impl Iterator<Item = (Vec<u8>, &str)> {
    file.lines().map(|line| {
        let (hex, json) = line.split_once(' ').unwrap();
        (
            (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect(),
            json,
        )
    })
}

fn assert_pinned<M: Message + JsonMessage + PartialEq + Debug>(file: &str) {
    for (bytes, json) in lines(file) {
        let (messages, json) = (M::read_all(&bytes).unwrap(), format!("[{json}]"));
        assert_eq!(messages[0].to_packet(), bytes, "{json}");
        assert_eq!(M::to_json(&messages), json);
        assert_eq!(M::read_json(&json).unwrap(), messages);
    }
    let is_known = |&tag: &u8| M::read_all(&[tag, 1, 0, 255]) == Err(Malformed::Body(tag));
    let pinned: BTreeSet<_> = lines(file).map(|(bytes, _)| bytes[0]).collect();
    assert_eq!(pinned, (0..=255).filter(is_known).collect(), "every tag needs a line");
}

#[test]
fn a_clients_messages_keep_their_bytes_and_their_json() {
    assert_pinned::<ClientMessage>(FROM_CLIENT);
}

#[test]
fn a_servers_messages_keep_their_bytes_and_their_json() {
    assert_pinned::<ServerMessage>(FROM_SERVER);
}

#[test]
fn every_option_and_every_choice_keeps_its_key() {
    let messages = lines(FROM_SERVER).flat_map(|(bytes, _)| ServerMessage::read_all(&bytes).unwrap());
    let pinned: Vec<_> = messages
        .filter_map(|message| if let ServerMessage::Options(values) = message { Some(values) } else { None })
        .collect();
    for values in &pinned {
        let read = OptionSet::default().changed_by(values).unwrap().values();
        for (key, value) in serde_json::json!(values).as_object().unwrap() {
            assert_eq!(serde_json::json!(read.get(key)), *value, "{key}");
        }
    }
    for row in OPTIONS {
        let values: Vec<_> = pinned.iter().filter_map(|values| values.get(row.key)).collect();
        assert!(!values.is_empty(), "`{}` needs a line", row.key);
        let OptionRange::Choice(choices) = row.range else { continue };
        for choice in choices {
            assert!(values.contains(&&Value::word(choice.key)), "`{}` needs a line", choice.key);
        }
    }
}

#[test]
fn the_hello_keeps_its_json() {
    let json = r#"[{"hello":{"oldest_version":1,"newest_version":2,"rules_revision":3}}]"#;
    let hello = Hello { oldest_version: 1, newest_version: 2, rules_revision: 3 };
    assert_eq!((hello.to_json().as_str(), Hello::read_json(json)), (json, Some(hello)));
}

#[test]
fn json_of_an_unknown_name_is_skipped() {
    let packet = r#"[{"emote": {"face": 3}}, {"ready": true}]"#;
    assert_eq!(ClientMessage::read_json(packet), Ok(vec![ClientMessage::Ready(true)]));
}

#[test]
fn a_client_skips_a_tag_that_it_does_not_know() {
    let sample = |tag| lines(FROM_SERVER).map(|(bytes, _)| bytes).find(|bytes| bytes[0] == tag).unwrap();
    let (mut client, now) = (Client::new(Join::new(Name::salvage("ada"), Role::Player)), Duration::ZERO);
    client.connected(now);
    client.receive(&Hello::OURS.to_packet(), now);
    client.receive(&[sample(1), UNKNOWN.to_vec(), sample(4), sample(3)].concat(), now);
    client.receive(&UNKNOWN, now);
    assert_eq!((client.health(), client.roster().seats.len()), (Health::Good, 3));
}

#[tokio::test]
async fn a_server_skips_a_tag_that_it_does_not_know() {
    let server = Server::new(ServerOptions::default()).unwrap();
    let (mut socket, _) =
        tokio_tungstenite::client_async("ws://localhost/ws", server.connect()).await.unwrap();
    let join = ClientMessage::Join(Join::new(Name::salvage("ada"), Role::Player));
    let after_unknown = |message: ClientMessage| [UNKNOWN.to_vec(), message.to_packet()].concat();
    let later = [join, ClientMessage::Identify(None), ClientMessage::Ready(true)].map(after_unknown);
    for packet in [Hello::OURS.to_packet()].into_iter().chain(later) {
        socket.send(packet.into()).await.unwrap();
    }
    let is_ready = |message: &ServerMessage| matches!(message, ServerMessage::Roster(roster) if roster.seats.iter().any(|seat| seat.ready));
    socket.next().await;
    // A server that did not would close the link, at the latest for its silence.
    while !ServerMessage::read_all(&socket.next().await.unwrap().unwrap().into_data())
        .unwrap()
        .iter()
        .any(is_ready)
    {}
}
