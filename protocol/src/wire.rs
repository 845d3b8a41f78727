//! Framing: a tag byte, a 16-bit little-endian length and a bincode body. Only this module knows bincode.

use bincode::config::{Config, standard};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::text::Sentence;

const MAX_BODY: usize = u16::MAX as usize;

fn config() -> impl Config {
    // bincode counts a number at its decoded size, which is up to eight times its size on the wire.
    standard().with_limit::<{ 8 * MAX_BODY }>()
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Malformed {
    #[error("a message that is cut short")]
    CutShort,
    /// The decoder's own words are left out, as they can quote the peer's text.
    #[error("a message with tag {0} that cannot be read")]
    Body(u8),
    /// Holds the decoder's words, which help whoever writes a client. They are for that peer, never for a
    /// log.
    #[error("JSON that cannot be read: {0}")]
    Json(Sentence),
}

/// One direction's messages.
pub trait Message: Sized {
    /// Appends this message to a packet.
    fn write(&self, packet: &mut Vec<u8>);

    /// A packet's messages, without those whose tags this version does not know.
    fn read_all(packet: &[u8]) -> Result<Vec<Self>, Malformed>;

    fn to_packet(&self) -> Vec<u8> {
        // This is enough for most boards, which would otherwise make it grow five times.
        let mut packet = Vec::with_capacity(192);
        self.write(&mut packet);
        packet
    }
}

/// Declares a direction's enum and its tags. A released tag keeps its body for good.
///
/// A variant whose body is a type of the `private` module is `#[doc(hidden)]`. Its bytes and its JSON are frozen
/// like any other's, but its Rust type is not.
macro_rules! messages {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $tag:literal => $variant:ident($body:ty),)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant($body),)*
        }

        impl $crate::json::JsonMessage for $name {
            const VARIANTS: &[&str] = &[$(stringify!($variant)),*];
        }

        impl $crate::wire::Message for $name {
            fn write(&self, packet: &mut Vec<u8>) {
                match self {
                    $(Self::$variant(body) => $crate::wire::write_one($tag, body, packet),)*
                }
            }

            fn read_all(mut packet: &[u8]) -> Result<Vec<Self>, $crate::wire::Malformed> {
                let mut messages = Vec::new();
                while !packet.is_empty() {
                    match $crate::wire::split_one(&mut packet)? {
                        $(($tag, body) => messages.push(Self::$variant($crate::wire::read_body($tag, body)?)),)*
                        _ => {}
                    }
                }
                Ok(messages)
            }
        }
    };
}
pub(crate) use messages;

pub(crate) fn write_one(tag: u8, body: &impl Serialize, packet: &mut Vec<u8>) {
    packet.extend([tag, 0, 0]);
    let start = packet.len();
    let length =
        bincode::serde::encode_into_std_write(body, packet, config()).expect("wire types always encode");
    let length = u16::try_from(length).expect("the bounds of wire types keep a body under 64 KiB");
    packet[start - 2..start].copy_from_slice(&length.to_le_bytes());
}

pub(crate) fn split_one<'a>(packet: &mut &'a [u8]) -> Result<(u8, &'a [u8]), Malformed> {
    let (&[tag, low, high], rest) = packet.split_first_chunk().ok_or(Malformed::CutShort)?;
    let (body, rest) =
        rest.split_at_checked(u16::from_le_bytes([low, high]).into()).ok_or(Malformed::CutShort)?;
    *packet = rest;
    Ok((tag, body))
}

/// Inlining this for every message makes `read_all` slow to compile.
#[inline(never)]
pub(crate) fn read_body<T: DeserializeOwned>(tag: u8, body: &[u8]) -> Result<T, Malformed> {
    match bincode::serde::borrow_decode_from_slice(body, config()) {
        Ok((value, length)) if length == body.len() => Ok(value),
        _ => Err(Malformed::Body(tag)),
    }
}

/// Appends a value of a replay, which is encoded like a message's body.
pub(crate) fn append(value: &impl Serialize, bytes: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(value, bytes, config()).expect("wire types always encode");
}

/// Reads a value off the front of `bytes`.
pub(crate) fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let (value, length) = bincode::serde::borrow_decode_from_slice(bytes, config()).ok()?;
    *bytes = &bytes[length..];
    Some(value)
}
