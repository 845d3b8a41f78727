//! The same messages as text. A packet is an array of objects, each with a message's name as its key.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::from_client::ClientMessage;
use crate::from_server::ServerMessage;
use crate::hello::Hello;
use crate::text::Sentence;
use crate::wire::{Malformed, Message};

pub const JSON_SUBPROTOCOL: &str = "linefeud.json";

pub trait JsonMessage: Serialize + DeserializeOwned {
    #[doc(hidden)]
    const VARIANTS: &[&str];

    fn to_json(messages: &[Self]) -> String {
        serde_json::to_string(messages).expect("wire types always encode")
    }

    /// A packet's messages, without those whose names this version does not know.
    fn read_json(packet: &str) -> Result<Vec<Self>, Malformed> {
        let malformed = |error: serde_json::Error| Malformed::Json(Sentence::new(&error.to_string()));
        let is_known = |name: &str| {
            Self::VARIANTS.iter().any(|variant| variant.eq_ignore_ascii_case(&name.replace('_', "")))
        };
        let messages: Vec<Map<String, Value>> = serde_json::from_str(packet).map_err(malformed)?;
        let known = messages.into_iter().filter(|message| message.keys().any(|name| is_known(name)));
        known.map(|message| serde_json::from_value(message.into()).map_err(malformed)).collect()
    }
}

/// Translates a server's packet. This and [`read_client_json`] are not generic, so they are compiled here. A first
/// build waits longest for the server's crate.
pub fn server_packet_as_json(packet: &[u8]) -> Result<String, Malformed> {
    Ok(ServerMessage::to_json(&ServerMessage::read_all(packet)?))
}

pub fn read_client_json(packet: &[u8]) -> Result<Vec<ClientMessage>, Malformed> {
    ClientMessage::read_json(&String::from_utf8_lossy(packet))
}

#[derive(Serialize, Deserialize)]
struct Greeting {
    hello: Hello,
}

impl Hello {
    pub fn to_json(self) -> String {
        serde_json::to_string(&[Greeting { hello: self }]).expect("wire types always encode")
    }

    /// `None` if the peer is not Linefeud.
    pub fn read_json(packet: &str) -> Option<Self> {
        serde_json::from_str(packet).ok().map(|[Greeting { hello }]: [_; 1]| hello)
    }
}
