//! A tool's ways in: HTTP, and a websocket that speaks JSON.

use std::io::{Read, Write};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, WebSocket};

use super::stream::Stream;

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: Vec<u8>,
}

/// `headers` has one to a line.
pub(crate) fn get(address: &str, path: &str, headers: &str) -> Reply {
    let headers: String = headers.lines().map(|line| format!("{line}\r\n")).collect();
    Reply::to(address, &format!("GET {path} HTTP/1.1\r\nHost: {address}\r\n{headers}\r\n"))
}

impl Reply {
    pub(crate) fn to(address: &str, request: &str) -> Self {
        let (mut stream, mut bytes) = (Stream::to(address), Vec::new());
        stream.write_all(request.as_bytes()).unwrap();
        // So that a websocket which is granted ends too.
        stream.finish_writing();
        stream.read_to_end(&mut bytes).ok();
        let body = bytes.split_off(bytes.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Self { status: head[9..12].parse().unwrap(), head, body }
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub(crate) fn text(&self) -> String {
        String::from_utf8(self.body.clone()).unwrap()
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

pub(crate) struct Json {
    pub(crate) socket: WebSocket<Stream>,
    unread: Vec<Value>,
}

impl Json {
    /// Past the hellos, as if a proxy had passed it on from the address `from`.
    pub(crate) fn open(address: &str, room: &str, from: &str) -> Self {
        let request = ClientRequestBuilder::new(format!("ws://{address}/ws/{room}").parse().unwrap());
        let request = request.with_sub_protocol("linefeud.json").with_header("X-Forwarded-For", from);
        let mut json =
            Self { socket: tungstenite::client(request, Stream::to(address)).unwrap().0, unread: Vec::new() };
        let hello = json.next("hello");
        json.send(json!({ "hello": hello }));
        json
    }

    /// Joins as a player, with these fields over the usual ones; `identity` is offered if one is asked for.
    /// Gives the last welcome, or the reason of the goodbye.
    pub(crate) fn join(
        address: &str,
        room: &str,
        from: &str,
        fields: Value,
    ) -> Result<(Self, Value), String> {
        let (mut json, mut join) =
            (Self::open(address, room, from), json!({ "name": "tool", "role": "player" }));
        join.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        json.send(json!({ "join": join }));
        let mut welcome = json.try_next("welcome")?;
        if welcome["identity"].is_null() {
            json.send(json!({ "identify": fields["identity"] }));
            welcome = json.try_next("welcome")?;
        }
        Ok((json, welcome))
    }

    pub(crate) fn send(&mut self, message: Value) -> &mut Self {
        self.socket.send(json!([message]).to_string().into()).ok();
        self
    }

    #[track_caller]
    pub(crate) fn next(&mut self, name: &str) -> Value {
        self.try_next(name).unwrap()
    }

    #[track_caller]
    pub(crate) fn until(&mut self, name: &str, is_right: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.next(name)).find(is_right).unwrap()
    }

    /// Waits for a line of chat with these words.
    #[track_caller]
    pub(crate) fn hear(&mut self, words: &str) -> &mut Self {
        self.until("chat", |line| line["text"].as_str().unwrap().contains(words));
        self
    }

    pub(crate) fn goodbye(&mut self) -> String {
        self.try_next("nothing").unwrap_err()
    }

    fn try_next(&mut self, name: &str) -> Result<Value, String> {
        loop {
            while let Some(message) = self.unread.pop() {
                if let Some(goodbye) = message.get("goodbye") {
                    return Err(goodbye["reason"].as_str().unwrap().to_owned());
                } else if let Some(frame) = message.get("frame") {
                    self.send(json!({ "heartbeat": { "seen": frame["number"] } }));
                }
                if let Some(body) = message.get(name) {
                    return Ok(body.clone());
                }
            }
            self.unread = serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap();
            self.unread.reverse();
        }
    }
}
