use std::fmt::Debug;

use linefeud_client::Address;
use linefeud_core::Tick;
use linefeud_protocol::replay::{Header, Playback, Replay};
use linefeud_protocol::{ClientMessage, Hello, JsonMessage, Message, ServerMessage};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::Value;

use crate::mutation::{Rng, fuzz, samples, twist, twisted};

const FROM_CLIENT: &str = include_str!("../formats/from-client.txt");
const FROM_SERVER: &str = include_str!("../formats/from-server.txt");

fn damage(bytes: &mut Vec<u8>, alphabet: &[u8], rng: &mut Rng) {
    for _ in 0..rng.random_range(1..5) {
        let start = rng.random_range(0..=bytes.len());
        let range = start..bytes.len().min(start + *[1, 1, 1, 2, 8, 200].choose(rng).unwrap());
        let byte = if rng.random() { *alphabet.choose(rng).unwrap() } else { rng.random() };
        let new = match rng.random_range(0..6) {
            0 => vec![],
            1 => bytes[range.clone()].repeat(rng.random_range(2..9)),
            2 => [&[byte], &bytes[range.clone()]].concat(),
            _ => vec![byte; range.len()],
        };
        bytes.splice(range, new);
    }
}

/// What was taken comes back the same through both encodings.
fn check<M: Message + JsonMessage + PartialEq + Debug>(messages: Vec<M>) {
    assert_eq!(M::read_json(&M::to_json(&messages)).unwrap(), messages);
    assert_eq!(M::read_all(&messages.iter().flat_map(M::to_packet).collect::<Vec<_>>()).unwrap(), messages);
}

fn binary<M: Message + JsonMessage + PartialEq + Debug>(samples: &[Value], rng: &mut Rng) {
    let mut packet = twisted::<M>(samples.choose(rng).unwrap(), rng).to_packet();
    damage(&mut packet, &[0, 1, 2, 250, 251, 252, 253, 255], rng);
    // Usually with a true length, or little would reach the body's decoder.
    if let Some(length) = packet.len().checked_sub(3).filter(|_| rng.random_ratio(7, 8)) {
        packet[1..3].copy_from_slice(&(length as u16).to_le_bytes());
    }
    Hello::read(&packet);
    M::read_all(&packet).into_iter().for_each(check);
}

fn json<M: Message + JsonMessage + PartialEq + Debug>(samples: &[Value], rng: &mut Rng) {
    let mut message = samples.choose(rng).unwrap().clone();
    twist(&mut message, rng);
    let mut bytes = format!("[{message}]").into_bytes();
    if rng.random() {
        damage(&mut bytes, br#"[]{}":,\-.e09u"#, rng);
    }
    let text = String::from_utf8_lossy(&bytes);
    Hello::read_json(&text);
    M::read_json(&text).map_or_else(|error| assert!(!error.to_string().contains(char::is_control)), check);
}

#[test]
fn binary_messages() {
    let (up, down) = (samples(FROM_CLIENT), samples(FROM_SERVER));
    fuzz(5000, |rng| {
        binary::<ClientMessage>(&up, rng);
        binary::<ServerMessage>(&down, rng);
    });
}

#[test]
fn json_messages() {
    let (up, down) = (samples(FROM_CLIENT), samples(FROM_SERVER));
    fuzz(5000, |rng| {
        json::<ClientMessage>(&up, rng);
        json::<ServerMessage>(&down, rng);
    });
}

#[test]
fn replays() {
    let files: [&[u8]; 3] = [
        include_bytes!("../replays/teams.replay"),
        include_bytes!("../replays/classic.replay"),
        include_bytes!("../replays/dig.replay"),
    ];
    fuzz(2000, |rng| {
        let mut bytes = files.choose(rng).unwrap().to_vec();
        if rng.random() {
            let mut replay = Replay::decode(&bytes).unwrap();
            let mut header = serde_json::to_value(&replay.header).unwrap();
            (0..rng.random_range(1..4)).for_each(|_| twist(&mut header, rng));
            replay.header = serde_json::from_value::<Header>(header).unwrap_or(replay.header);
            bytes = replay.encode().unwrap().bytes().to_vec();
        } else {
            // With a true length and checksum, as a forger would write them.
            let mut body = bytes.split_off(16);
            body.truncate(body.len() - 4);
            damage(&mut body, &[11, 12, 13, 14, 251, 252, 255], rng);
            bytes[12..].copy_from_slice(&(body.len() as u32 + 20).to_le_bytes());
            bytes.extend(body);
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        }
        if let Ok(mut playback) = Replay::decode(&bytes).and_then(Playback::new) {
            playback.seek(Tick(rng.random_range(0..2000)));
            playback.remainder(0);
        }
    });
}

#[test]
fn addresses() {
    let typed = [
        "box.local:7000",
        " 192.168.1.20 ",
        "fe80::20%eth0",
        "[fd00::20]:7000",
        "https://games.example/blocks/r/den?overlay",
        "WS://box/ws/",
    ];
    fuzz(20_000, |rng| {
        let mut bytes = typed.choose(rng).unwrap().as_bytes().to_vec();
        damage(&mut bytes, b":/[]%@#?. rws0", rng);
        if let Ok(address) = String::from_utf8_lossy(&bytes).parse::<Address>() {
            let shown = address.to_string();
            assert!(!shown.contains(char::is_control), "{shown:?}");
            assert_eq!(
                shown.parse::<Address>().as_ref().map(Address::host_and_port),
                Ok(address.host_and_port()),
                "{shown}"
            );
        }
    });
}

#[test]
fn a_path_that_looks_like_a_scheme_is_still_a_path() {
    assert_eq!("box/x://y".parse::<Address>().unwrap().to_string(), "box:4410/x:/y");
}

#[test]
fn a_cell_of_an_unknown_code_is_garbage() {
    let board = |cells| ServerMessage::read_all(&[&[6, 22, 0, 1, 1][..], &[cells; 5], &[0; 15]].concat());
    assert_eq!(board(0xff), board(0x88));
    assert!(board(0xff).is_ok());
}

#[test]
fn brackets_hold_only_an_ipv6_address() {
    for text in ["a[fd00:70]", "[box]", "[fd00::20]x"] {
        assert!(text.parse::<Address>().is_err(), "{text}");
    }
}

#[test]
fn a_proxys_path_that_looks_like_a_room_reads_back() {
    let address: Address = "https://box/r/games/r/main".parse().unwrap();
    assert_eq!(address.to_string().parse(), Ok(address.clone()));
    assert_eq!("https://box//r/games//r/main".parse(), Ok(address));
}

#[test]
fn a_sentence_that_is_cut_after_a_space_reads_back() {
    let sentence = linefeud_protocol::Sentence::new(&format!("{} b", "a".repeat(239)));
    assert_eq!(sentence.as_str(), "a".repeat(239));
    check(vec![ClientMessage::Say(sentence)]);
}
